package lesson

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/waymark/waymark/internal/i18n"
)

// A quirk is a way in which a shell or a system reads a command otherwise than it was
// meant. It strikes any program, so its troubles are one lesson whatever they ran, and
// its cure is a way of writing the same command, which can do no harm.
type quirk struct {
	name string
	// says tests the line of the cause, and typed the command that failed. Either may be nil.
	says, typed func(string) bool
	// cures tests a later command that worked. If it is nil, any that avoids the quirk will do.
	cures func(string) bool
	// advice is nil if the cure differs from project to project.
	advice func(i18n.Language, *trouble) string
	// covers tests whether a line of the instructions gives the advice.
	covers func(string) bool
	// isShared is set if it is the same on a teammate's machine.
	isShared bool
}

// containing returns a test of whether a text has a match of one of the patterns.
func containing(patterns ...string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)` + strings.Join(patterns, "|")) })
	return func(text string) bool { return compiled().MatchString(text) }
}

var quirks = []*quirk{
	{
		name: "pattern in an option", says: containing(`no matches found: --[a-z-]+=[\w*.]+$`),
		cures:  containing(`--[a-z-]+=['"]`, `['"]--[a-z-]+=`),
		covers: containing(`(?i)(quot|引号).*(glob|pattern|--include|通配)`),
		advice: func(l i18n.Language, t *trouble) string {
			flag, pattern, _ := strings.Cut(t.error[strings.LastIndex(t.error, " ")+1:], "=")
			return l.Sprintf("Quote a pattern in an option, as in %s", code(flag+"='"+pattern+"'"))
		},
	},
	{
		name: "pattern in a name", says: containing(`no matches found: [^-*][^*]*[?\[][^*]*$`),
		cures:  containing(`['"][^'" ]*[?\[]`, `\\[?\[]`),
		covers: containing(`(?i)(quot|引号).*(url|bracket|gh api|括号)`),
		advice: func(l i18n.Language, _ *trouble) string {
			return l.Text("Quote a path or URL that has brackets or a question mark, or zsh takes it for a pattern")
		},
	},
	{
		name: "equals sign", says: containing(`: =\S* not found$`), typed: containing(`\s==+`),
		covers: containing(`(?i)(quot|引号).*(==|\x60=)`),
		advice: func(l i18n.Language, _ *trouble) string {
			return l.Text("Quote a word that starts with `=`, as in `echo '==='`, or zsh stops there")
		},
	},
	{
		name: "read-only status", says: containing(`read-only variable: status$`), typed: containing(`\bstatus\b`),
		covers: containing(`(?i)\bstatus\b.*(read-?only|reserved|只读)`),
		advice: func(l i18n.Language, _ *trouble) string {
			return l.Text("Do not name a shell variable `status`, which is read-only in zsh")
		},
	},
	{
		name: "and-and", says: containing(`&&.*(statement separator|语句分隔符)`), typed: containing(`&&`),
		covers: containing(`(?i)powershell.*(no|not|never|n.t|不).*&&`),
		advice: func(l i18n.Language, _ *trouble) string {
			return l.Text("PowerShell has no `&&`: run each command by itself, and check that it worked")
		},
	},
	{
		name: "here-document", says: containing(`Missing file specification`, `缺少文件规范`), typed: containing(`<<`),
		covers: containing(`(?i)powershell.*(here-?(doc|string)|<<)`),
		advice: func(l i18n.Language, _ *trouble) string {
			return l.Text("PowerShell has no `<<` here-document: pipe a here-string (`@'` to `'@`) to the command")
		},
	},
	{
		name: "wildcard path", says: containing(`^rg: .*\*.*os error 123`), cures: containing(`\brg\b.* (-g|--glob)\b`),
		covers: containing(`\brg\b.*(-g|--glob)\b`),
		advice: func(l i18n.Language, _ *trouble) string {
			return l.Text("Give `rg` a folder and `-g PATTERN`, since the shell does not expand `*` in a path")
		},
	},
	{name: "script policy", says: containing(`running scripts is disabled`, `禁止运行脚本`)},
	{name: "default encoding", says: containing(`'(gbk|cp\d+|charmap|ascii)' codec can't`)},
}

// These quirks are not told by a line of the output alone.
var (
	leftInFolder = &quirk{
		name: "left in a folder", isShared: true,
		covers: containing(`(?i)absolute path|\bgit -C\b|绝对路径`),
		advice: func(l i18n.Language, _ *trouble) string {
			return l.Text("The shell stays in the folder of the last `cd`, so use absolute paths")
		},
	}
	misreadText = &quirk{
		name: "misread text", cures: containing(`(?i)Get-Content\b.*-Encoding[ :]+['"]?utf-?8`),
		covers: containing(`(?i)-Encoding +utf-?8`),
		advice: func(l i18n.Language, _ *trouble) string {
			return l.Text("Run `Get-Content` with `-Encoding UTF8`, or it garbles text that is not ASCII")
		},
	}
)

// quirkOf returns the quirk that explains a line of a command's output, or nil.
func quirkOf(line, command string) *quirk {
	i := slices.IndexFunc(quirks, func(q *quirk) bool { return q.says(line) && (q.typed == nil || q.typed(command)) })
	if i < 0 {
		return nil
	}
	return quirks[i]
}

func (q *quirk) isAvoidedBy(command string) bool {
	if q.cures != nil {
		return q.cures(command)
	}
	return q.typed == nil || !q.typed(command)
}

// mark makes a trouble one of the quirk's.
func (q *quirk) mark(t *trouble) {
	t.signature, t.class = "quirk "+q.name, machine
	if q.isShared {
		t.class = setup
	}
	if q.advice != nil {
		t.quirk = q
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
	count, first := 0, ""
	for line := range ends(output, headBytes, tailBytes) {
		for _, garble := range garbles {
			count += strings.Count(line, garble)
		}
		if count > 0 && first == "" {
			first = line
		}
		if count >= least {
			return first
		}
	}
	return ""
}
