package guardcmd

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/host/hosttest"
)

func TestInstallAndUninstall(t *testing.T) {
	const theirs = `{"matcher": "Bash", "hooks": [{"type": "command", "command": "lint <x>"}]}`
	for _, settings := range []string{
		"{}\n",
		`{"z":1.50,"a":"\u00e9"}`,
		"\uFEFF{\r\n\t\"model\": \"x\"\r\n}\r\n",
		"{\n  \"hooks\": {\n    \"Stop\": [" + theirs + "],\n    \"PreToolUse\": [\n      " + theirs + "\n    ]\n  },\n  \"env\": {}\n}\n",
	} {
		for host, file := range map[string]string{"claude-code": ".claude/settings.json", "codex": ".codex/hooks.json"} {
			env := hosttest.Env(t)
			path := filepath.Join(env.Home, file)
			write(t, path, settings)
			after := func(args string) (output, contents string) {
				code, output := command(env, "", args)
				data, err := os.ReadFile(path)
				if code != 0 || err != nil {
					t.Fatalf("%s: exit %d, %v: %s", args, code, err, env.Stderr)
				}
				return output, string(data)
			}
			printed, untouched := after("install " + host + " --mode warn --print")
			after("install " + host + " --mode block")
			said, once := after("install " + host + " --mode warn")
			_, twice := after("install " + host + " --mode warn")
			_, removed := after("uninstall " + host)
			if untouched != settings || removed != settings || once != twice || len(printed) != len(once) || !strings.Contains(once, "--mode warn") {
				t.Errorf("%s with %q:\ninstalled %s\nuninstalled %q", host, settings, once, removed)
			}
			if strings.Contains(strings.ToLower(said), "approve") != (host == "codex") {
				t.Errorf("%s: %s", host, said)
			}
		}
	}
}

func TestSettingsThatCannotBeParsedAreLeft(t *testing.T) {
	for _, settings := range []string{"{", "// note\n{}", "[]", "null", `{"hooks":[]}`, `{"hooks":null}`, `{"hooks":{"PreToolUse":{}}}`, `{"hooks":{"PreToolUse":null}}`} {
		env := hosttest.Env(t)
		path := filepath.Join(env.Home, ".claude", "settings.json")
		write(t, path, settings)
		code, _ := command(env, "", "install claude-code")
		entries, _ := os.ReadDir(filepath.Dir(path))
		if data, _ := os.ReadFile(path); code != 2 || string(data) != settings || len(entries) != 1 {
			t.Errorf("%s: exit %d, and now %s", settings, code, data)
		}
	}
}

func TestUninstallDeletesTheState(t *testing.T) {
	env := hosttest.Env(t)
	command(env, `{"hook_event_name":"UserPromptSubmit","session_id":"s","prompt":"Never push."}`, "hook --waymark=claude-code")
	states := func() (n int) {
		_ = filepath.WalkDir(env.Home, func(path string, _ os.DirEntry, _ error) error {
			if strings.HasSuffix(path, ".state") {
				n++
			}
			return nil
		})
		return n
	}
	for _, step := range []struct {
		args string
		want int
	}{{"uninstall claude-code --print", 1}, {"uninstall codex", 1}, {"uninstall claude-code", 0}} {
		if code, _ := command(env, "", step.args); code != 0 || states() != step.want {
			t.Errorf("%s: exit %d and %d states, want %d: %s", step.args, code, states(), step.want, env.Stderr)
		}
	}
}
