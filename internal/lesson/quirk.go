package lesson

import (
	"strings"

	"github.com/waymark/waymark/internal/i18n"
)

// A quirk is a way in which a shell or a system reads a command otherwise than it was
// meant. It strikes any program, so its troubles are one lesson whatever they ran, and
// its cure is a way of writing the same command, which can do no harm.
type quirk struct {
	advice i18n.Message
	says   func(line string) bool    // the line of the cause shows it
	needs  func(command string) bool // if set, the command that failed must be of this form
	cures  func(command string) bool // a command that worked is written so as to avoid it
	covers func(line string) bool    // a line of the instructions gives the advice
}

const (
	quotePatterns i18n.Message = "Quote a URL, a path with brackets or an option such as `--include='*.md'`, " +
		"or zsh takes it for a pattern"
	quoteEquals   i18n.Message = "Quote a word that starts with `=`, as in `echo '==='`, or zsh stops there"
	renameStatus  i18n.Message = "Do not name a shell variable `status`, which is read-only in zsh"
	splitCommands i18n.Message = "PowerShell has no `&&`: run each command by itself, and check that it worked"
	useHereString i18n.Message = "PowerShell has no `<<` here-document: " +
		"pipe a here-string (`@'` to `'@`) to the command"
	dropTimeout      i18n.Message = "There is no `timeout` command, so leave it out"
	giveSuffix       i18n.Message = "Write `sed -i ''` for `sed -i`, as the `sed` of macOS needs a suffix there"
	useGlobOption    i18n.Message = "Give `rg` a folder and `-g PATTERN`, since the shell does not expand `*` in a path"
	useAbsolutePaths i18n.Message = "The shell stays in the folder of the last `cd`, so use absolute paths"
	giveEncoding     i18n.Message = "Run `Get-Content` with `-Encoding UTF8`, or it garbles text that is not ASCII"
)

func lacking(part string) func(string) bool {
	return func(command string) bool { return !strings.Contains(command, part) }
}

var quirks = []*quirk{
	{
		advice: quotePatterns,
		says:   containing(`no matches found: (--[a-z-]+=|[^*]*[?\[][^*]*$)`),
		cures:  containing(`--[a-z-]+=['"]`, `['"]--[a-z-]+=`, `['"][^'" ]*[?\[]`, `\\[?\[]`),
		covers: containing(`(?i)(quot|引号).*(glob|pattern|--include|url|bracket|通配|括号)`),
	},
	{
		advice: quoteEquals,
		says:   containing(`: =\S* not found$`), cures: lacking(" =="),
		covers: containing(`(?i)(quot|引号).*(==|\x60=)`),
	},
	{
		advice: renameStatus,
		says:   containing(`read-only variable: status$`), cures: lacking("status="),
		covers: containing(`(?i)\bstatus\b.*(read-?only|reserved|只读)`),
	},
	{
		advice: dropTimeout,
		says:   containing(`not found: timeout$`, `\btimeout: (command not found|未找到命令)`), cures: lacking("timeout "),
		covers: containing(`(?i)(\bno|\bnot|n.t|没有|不要).{0,12}\x60timeout\x60`),
	},
	{
		advice: giveSuffix,
		says:   containing(`^sed: \d+: "[^"\s]*[./]`), // it took the file for the script
		cures:  containing(`\bsed( -E)? -i (''|"")`),
		covers: containing(`\bsed -i (''|"")`),
		needs:  containing(`\bsed( -E)? -i +([^'" ]|'[^']|"[^"])`),
	},
	{
		advice: splitCommands,
		says:   containing(`&&.*(statement separator|语句分隔符)`), cures: lacking("&&"),
		covers: containing(`(?i)powershell.*(no|not|never|n.t|不).*&&`),
	},
	{
		advice: useHereString,
		says:   containing(`Missing file specification`, `缺少文件规范`), cures: containing(`@['"]`),
		covers: containing(`(?i)powershell.*(here-?(doc|string)|<<)`),
	},
	{
		advice: useGlobOption,
		says:   containing(`^rg: .*\*.*os error 123`), cures: containing(`\brg\b.* (-g|--glob)\b`),
		covers: containing(`\brg\b.*(-g|--glob)\b`),
	},
}

// These quirks are not told by a line of the output alone.
var (
	leftInFolder = &quirk{
		advice: useAbsolutePaths,
		cures:  func(string) bool { return true },
		covers: containing(`(?i)absolute path|\bgit -C\b|绝对路径`),
	}
	misreadText = &quirk{
		advice: giveEncoding,
		cures:  containing(`(?i)Get-Content\b.*-Encoding[ :]+['"]?utf-?8`),
		covers: containing(`(?i)-Encoding +utf-?8`),
	}
)

// quirkOf returns the quirk that explains a cause, or nil.
func quirkOf(c cause, command string) *quirk {
	for _, q := range quirks {
		if c.class&machine != 0 && q.says(c.line) && (q.needs == nil || q.needs(command)) {
			return q
		}
	}
	return nil
}

// mark makes a trouble one of the quirk's.
func (q *quirk) mark(t *trouble) {
	t.quirk, t.signature, t.class = q, string(q.advice), machine
	if q == leftInFolder {
		t.class = setup // a teammate's shell does the same
	}
}

// garbles are what common characters in UTF-8 look like in the code pages 936 and 1252:
// Chinese punctuation and particles, curly quotes, dashes and accented letters.
var garbles = []string{"锛", "銆", "鐨", "鈥", "涓€", "â€", "Ã©", "Ã¤", "Ã¼", "Ã£", "ï¼", "ã€"}

// garbledLine returns a line in which Get-Content read UTF-8 as something else, or "".
func garbledLine(command, output string) string {
	const least = 3 // one or two may be the file's own
	if !strings.Contains(command, "Get-Content") || misreadText.cures(command) {
		return ""
	}
	count := 0
	for line := range ends(output, headBytes, tailBytes) {
		for _, garble := range garbles {
			count += strings.Count(line, garble)
		}
		if count >= least {
			return line
		}
	}
	return ""
}
