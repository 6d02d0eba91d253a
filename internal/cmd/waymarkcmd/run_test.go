package waymarkcmd

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/internal/cmd/grammar"
	"github.com/waymark/waymark/internal/host/hosttest"
)

func run(t *testing.T, args string) (code int, output string) {
	var out strings.Builder
	env := hosttest.Env(t)
	env.Args, env.Stdout, env.Stderr = strings.Fields(args), &out, &out
	return Run(env), out.String()
}

func TestCommands(t *testing.T) {
	for _, c := range []struct {
		args, want string
		code       int
	}{
		{"", "  waymark doctor", 0},
		{"--help --lang zh", "复盘", 0},
		{"--version", "waymark devel\n", 0},
		{"help guard", "\n  waymark guard allow ID", 0},
		{"retro --help", "\n  waymark retro last\n", 0},
		{"compaction --help --lang zh", "\n  waymark compaction last --pin", 0},
		{"retro nope", "(waymark retro list shows", 2},
		{"guard status", "run waymark guard install HOST", 2},
		{"guard install codex --print", " guard hook --waymark=codex", 0},
		{"guard install codex --plugin", "--print", 2},
		{"doctor --json", `"state": "missing"`, 0},
		{"chat --host claude-code --session s -- guard uninstall codex", "(see /waymark help)", 0},
		{"chat --host codex --session s --", "\n  waymark guard status", 0},
		{"chat --host vim -- retro", "claude-code or codex", 2},
		{"completion tcsh", "name one shell", 2},
		{"--json doctor", `"state": "missing"`, 0},
		{"--lang zh doctor", "未安装", 0},
		{"--lang zh", "复盘", 0},
		{"--help guard", "waymark guard allow ID", 0},
		{"--lang=zh docter", "did you mean waymark doctor?", 2},
		{"--html retro", "unknown flag: --html", 2},
		{"guard install dsh", "dsh plugin --profile web add", 2},
		{"__complete guard install --mode =", "observe\nwarn", 0},
		{"__complete guard install --mode = warn", "codex", 0},
		{"completion --help", "  waymark completion bash|", 0},
		{"help completion", "Print the script", 0},
		{"docter", `unknown command "docter": did you mean waymark doctor?`, 2},
		{"status", "did you mean waymark guard status?", 2},
		{"install codex", "did you mean waymark guard install?", 2},
		{"xyzzy", `unknown command "xyzzy" (see`, 2},
	} {
		if code, out := run(t, c.args); code != c.code || !strings.Contains(out, c.want) {
			t.Errorf("%q: exit %d, want %d and %q: %s", c.args, code, c.code, c.want, out)
		}
	}
}

func flagsUnder(word grammar.Word) (flags []string) {
	for _, flag := range word.Flags {
		flags = append(flags, strings.TrimSuffix(flag, "="))
	}
	for _, next := range word.Next {
		flags = append(flags, flagsUnder(next)...)
	}
	return flags
}

func TestTheGrammarHasTheFlagsOfTheHelp(t *testing.T) {
	set := func(flags []string) []string {
		return slices.Compact(slices.Sorted(slices.Values(append(flags, "--help"))))
	}
	for _, command := range []string{"retro", "guard", "compaction", "doctor"} {
		_, help := run(t, command+" --help")
		documented := regexp.MustCompile(`--[a-z]+`).FindAllString(help, -1)
		if diff := cmp.Diff(set(documented), set(flagsUnder(grammar.Read([]string{command}).Word))); diff != "" {
			t.Errorf("%s: %s", command, diff)
		}
	}
}

func TestShellsComplete(t *testing.T) {
	folder := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", folder, "../../../examples/waymark").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	// Each script prints what "waymark guard install --mode o" may become.
	for shell, script := range map[string]string{
		"bash": `eval "$(waymark completion bash)"; COMP_WORDS=(waymark guard install --mode o); COMP_CWORD=4
			_waymark; echo "${COMPREPLY[@]}"`,
		"zsh": `compdef() { : }; compadd() { echo ${(M)@:#o*} }; eval "$(waymark completion zsh)"
			words=(waymark guard install --mode o); CURRENT=5; _waymark`,
		"fish": `waymark completion fish | source; complete -C 'waymark guard install --mode o'`,
		"pwsh": `waymark completion powershell | Out-String | Invoke-Expression
			(TabExpansion2 'waymark guard install --mode o').CompletionMatches.CompletionText`,
	} {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil {
				t.Skip(err)
			}
			cmd := exec.Command(shell, "-c", script)
			cmd.Dir = t.TempDir()
			cmd.Env = append(os.Environ(), "HOME="+t.TempDir(), "PATH="+folder+string(filepath.ListSeparator)+os.Getenv("PATH"),
				"POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off")
			out, err := cmd.CombinedOutput()
			if got := slices.Sorted(strings.FieldsSeq(string(out))); err != nil || !slices.Equal(got, []string{"observe", "off"}) {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
}
