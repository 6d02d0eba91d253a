package guardcmd

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/host/cli"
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

func settingsAfter(t *testing.T, env cli.Env, args string) (said, settings string) {
	t.Helper()
	code, said := command(env, "", args)
	if code != 0 {
		t.Fatalf("%s: exit %d: %s", args, code, env.Stderr)
	}
	data, err := os.ReadFile(filepath.Join(env.Home, ".claude", "settings.json"))
	if err != nil {
		t.Fatal(err)
	}
	return said, string(data)
}

func TestInstallingAgainKeepsTheFlags(t *testing.T) {
	env := hosttest.Env(t)
	write(t, filepath.Join(env.Cwd, "my settings.yaml"), "live: {failWarnMin: 3}\n")
	env.Args, env.Stdout = []string{"install", "claude-code", "--mode", "warn", "--config", "my settings.yaml", "--lang", "zh"}, io.Discard
	if Run(env) != 0 {
		t.Fatal(env.Stderr)
	}
	_, first := command(env, "", "install claude-code --print")
	said, second := settingsAfter(t, env, "install claude-code")
	flags := fmt.Sprintf("--mode warn --config '%s' --lang zh", filepath.Join(env.Cwd, "my settings.yaml"))
	if first != second || strings.Count(second, flags) != 10 || !strings.Contains(said, "in mode warn") {
		t.Errorf("%s%s", said, second)
	}
	if code, _ := command(env, "", "install claude-code --config missing.yaml"); code != 2 {
		t.Error("a config that is not there was installed")
	}
}

func TestInstallWarnsOfHooksThatAreTurnedOff(t *testing.T) {
	for _, c := range []struct{ host, file, text string }{
		{"claude-code", "~/.claude/settings.json", `{"disableAllHooks": true}`},
		{"claude-code", "./.claude/settings.local.json", `{"disableAllHooks": true}`},
		{"codex", "~/.codex/config.toml", "[features]\nhooks = false\n"},
		{"codex", "~/.codex/config.toml", "features = { apps = true, hooks = false }\n"},
		{"codex", "~/.codex/config.toml", "features.hooks = false\n"},
	} {
		env := hosttest.Env(t)
		path := filepath.Join(map[byte]string{'~': env.Home, '.': env.Cwd}[c.file[0]], c.file[2:])
		_, before := command(env, "", "install "+c.host)
		write(t, path, c.text)
		_, after := command(env, "", "install "+c.host)
		if strings.Contains(before, "No hook will run") || !strings.Contains(after, "No hook will run") || !strings.Contains(after, path) {
			t.Errorf("%+v: %s, then %s", c, before, after)
		}
	}
}

func TestStatusBeforeAnySession(t *testing.T) {
	env := hosttest.Env(t)
	if code, _ := command(env, "", "status"); code != 2 || !strings.Contains(fmt.Sprint(env.Stderr), "is not installed") {
		t.Errorf("exit %d: %s", code, env.Stderr)
	}
	command(env, "", "install codex --mode warn")
	if code, out := command(env, "", "status"); code != 0 || !strings.Contains(out, "is installed in") || !strings.Contains(out, "/hooks") {
		t.Errorf("exit %d: %s", code, out)
	}
}

func TestInstallNamesALinkThatOutlastsAnUpgrade(t *testing.T) {
	env, built := hosttest.Env(t), build(t, "../../../examples/waymark")
	link := filepath.Join(env.Home, "bin", "waymark")
	versioned := filepath.Join(env.Home, "cellar", "1.0", "waymark")
	write(t, versioned, "")
	if os.Rename(built, versioned) != nil || os.Mkdir(filepath.Dir(link), 0o700) != nil || os.Symlink(versioned, link) != nil {
		t.Skip("there are no links here")
	}
	for _, typed := range []string{"waymark", "bin/waymark", versioned} {
		install := exec.Command(versioned, "guard", "install", "codex", "--print")
		install.Args[0], install.Dir, install.Env = typed, env.Home, []string{"HOME=" + env.Home, "PATH=" + filepath.Dir(link)}
		if out, err := install.CombinedOutput(); err != nil || !strings.Contains(string(out), link+"' guard hook") {
			t.Errorf("as %s: %v: %s", typed, err, out)
		}
	}
}
