package hook_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/internal/host/claudecode"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/codex"
	"github.com/waymark/waymark/internal/host/hook"
	"github.com/waymark/waymark/internal/host/hosttest"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o700) != nil {
		t.Fatal("cannot write", path)
	}
}

// installed returns the only entry for an event, after an installation that changes nothing
// when it is repeated.
func installed(t *testing.T, env cli.Env, host hook.Host, request hook.Request, event string) hook.Entry {
	t.Helper()
	var contents []byte
	for round := range 2 {
		plan, err := hook.Plan(env, host, request)
		if err != nil {
			t.Fatal(err)
		}
		if changed, err := plan.Apply(); err != nil || changed && round > 0 {
			t.Fatalf("round %d: %v\n%s%s", round, err, contents, plan.Contents)
		}
		contents = plan.Contents
	}
	entries, err := hook.Entries(contents)
	if err != nil || len(entries) != len(host.Events()) {
		t.Fatalf("%v: %s", err, contents)
	}
	for _, entry := range entries {
		if entry.Event == event {
			return entry
		}
	}
	t.Fatalf("no %s in %s", event, contents)
	return hook.Entry{}
}

func TestInstallKeepsWhatTheUserEdited(t *testing.T) {
	const marked = " hook --waymark=claude-code"
	for _, c := range []struct{ name, before, after string }{
		{
			"other members",
			`{"timeout": 30, "command": "'/old/guard'` + marked + ` --mode warn || true", "statusMessage": "…"}`,
			`{"timeout": 30, "command": "'NEW' guard` + marked + ` --mode block || true", "statusMessage": "…"}`,
		},
		{
			"a variable, a flag and a redirection",
			`{"command": "LANG=zh nice guard` + marked + ` --mode=warn --config \"$HOME/a b.yaml\" 2>>/tmp/log; true"}`,
			`{"command": "LANG=zh nice 'NEW' guard` + marked + ` --mode block --config \"$HOME/a b.yaml\" 2>>/tmp/log; true"}`,
		},
		{
			"another spelling of the same program",
			`{"command": "\"$HOME/bin/waymark\" guard` + marked + `"}`,
			`{"command": "\"$HOME/bin/waymark\" guard` + marked + ` --mode block"}`,
		},
		{
			"a test before it",
			`{"command": "[ -n \"$CI\" ] || '/it'\\''s/waymark' guard` + marked + ` --mode off"}`,
			`{"command": "[ -n \"$CI\" ] || 'NEW' guard` + marked + ` --mode block"}`,
		},
		{
			"no shell",
			`{"args": ["hook", "--waymark=claude-code", "--lang", "zh"], "command": "/old/guard"}`,
			`{"args": ["guard","hook","--waymark=claude-code","--lang","zh","--mode","block"], "command": "NEW"}`,
		},
		{
			"a comment",
			`{"command": "/old/waymark guard` + marked + ` # mine"}`,
			`{"command": "'NEW' guard` + marked + ` --mode block # mine"}`,
		},
		{"a subshell", `{"command": "(waymark guard` + marked + `)"}`, `{"command": "(waymark guard` + marked + `)"}`},
		{"a search", `{"command": "$(which guard)` + marked + `"}`, `{"command": "$(which guard)` + marked + `"}`},
		{"wrapped", `{"command": "sh -c 'guard` + marked + `'"}`, `{"command": "sh -c 'guard` + marked + `'"}`},
	} {
		env := hosttest.Env(t)
		env.Prefix = "waymark "
		program := filepath.Join(env.Home, "bin", "waymark")
		write(t, program, "")
		write(t, filepath.Join(env.Home, ".claude", "settings.json"),
			`{"hooks":{"PreToolUse":[{"matcher":"Bash","hooks":[{"command":"lint"},`+c.before+`]}]}}`)
		entry := installed(t, env, claudecode.Hooks{}, hook.Request{Program: program, Mode: "block", OS: "linux"}, "PreToolUse")
		if diff := cmp.Diff(strings.Replace(c.after, "NEW", program, 1), entry.Hook.Raw()); diff != "" {
			t.Errorf("%s: %s", c.name, diff)
		}
		if entry.Matcher != "Bash" || entry.Group != 0 || entry.Index != 1 {
			t.Errorf("%s: it has moved to %q, %d, %d", c.name, entry.Matcher, entry.Group, entry.Index)
		}
	}
}

func TestUninstallLeavesTheUsersCommands(t *testing.T) {
	const ours = "waymark guard hook --waymark=codex"
	for line, stays := range map[string]bool{
		ours + " || exit 1":                       false,
		"A='b;c' nice " + ours + " >x 2>&1; true": false,
		"& " + ours + " # mine; really":           false,
		"./audit.sh; " + ours:                     true,
		"tee -a log | " + ours + " || true":       true,
		ours + " && notify-send done":             true,
		ours + " # first\n./audit.sh":             true,
		"sh -c './audit.sh; " + ours + "'":        true,
	} {
		env := hosttest.Env(t)
		path, _ := hook.SettingsPath(env, codex.Hooks{})
		write(t, path, fmt.Sprintf(`{"hooks":{"Stop":[{"hooks":[{"command":%q},{"command":%q}]}]}}`, line, ours))
		plan, err := hook.Plan(env, codex.Hooks{}, hook.Request{Remove: true, OS: "linux"})
		if err != nil {
			t.Fatal(err)
		}
		_, err = plan.Apply()
		want := "{}"
		if stays {
			want = fmt.Sprintf(`{"hooks":{"Stop":[{"hooks":[{"command":%q}]}]}}`, line)
		}
		if got, _ := os.ReadFile(path); string(got) != want || (err != nil) != stays {
			t.Errorf("%q: %v: %s", line, err, got)
		}
	}
}

func TestOnlyAProgramThatWillNotLastIsCopied(t *testing.T) {
	for folder, isCopied := range map[string]bool{
		"go-build123/b001/exe":                        true,
		"cache/ab/" + strings.Repeat("ab", 32) + "-d": true,
		"src/django-builder/bin":                      false,
	} {
		env := hosttest.Env(t)
		program := filepath.Join(env.Home, folder, "waymark")
		write(t, program, "program")
		entry := installed(t, env, codex.Hooks{}, hook.Request{Program: program}, "Stop")
		if strings.Contains(entry.Hook.Raw(), "waymark-guard") != isCopied {
			t.Errorf("%s: %s", folder, entry.Hook.Raw())
		}
	}
}

func TestAFailedUninstallKeepsTheProgram(t *testing.T) {
	env := hosttest.Env(t)
	program := filepath.Join(env.Home, "go-build1", "waymark")
	write(t, program, "program")
	kept, _, _ := installed(t, env, codex.Hooks{}, hook.Request{Program: program}, "Stop").Runs(env)
	plan, err := hook.Plan(env, codex.Hooks{}, hook.Request{Remove: true})
	if err != nil || os.Chmod(plan.Path, 0o400) != nil {
		t.Fatal("cannot make the settings read-only", err)
	}
	if _, err := plan.Apply(); err == nil {
		t.Error("read-only settings were changed")
	}
	if _, err := os.Stat(kept); err != nil {
		t.Error(err)
	}
}

func TestInstallRefusesWhatTheHostWouldNotRead(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"", `{"hooks":{},"model":"m","hooks":{}}`, `"hooks" twice`},
		{"", `{"hooks":{"Stop":[],"Stop":[]}}`, `"Stop" twice`},
		{"inside", "", "not a plain file"},
	} {
		env := hosttest.Env(t)
		path, _ := hook.SettingsPath(env, codex.Hooks{})
		write(t, filepath.Join(path, c.name), c.text)
		_, err := hook.Plan(env, codex.Hooks{}, hook.Request{Program: "/bin/waymark"})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v, want %s", c.text, err, c.want)
		}
	}
}

func TestTheMatcherFollowsTheMode(t *testing.T) {
	env := hosttest.Env(t)
	for _, step := range []struct {
		request hook.Request
		want    string
	}{
		{hook.Request{}, "auto"}, {hook.Request{Mode: "warn"}, ""}, {hook.Request{}, ""}, {hook.Request{Mode: "observe"}, "auto"},
	} {
		step.request.Program = "/bin/guard"
		if got := installed(t, env, claudecode.Hooks{}, step.request, "PreCompact").Matcher; got != step.want {
			t.Errorf("after %+v the matcher is %q, want %q", step.request, got, step.want)
		}
	}
}

func TestWindowsPaths(t *testing.T) {
	const spaced, released = `C:\Users\Kim O'Neil\waymark.exe`, `"\"C:/Old Place/guard.exe\" hook --waymark=%s --mode warn"`
	for _, c := range []struct {
		host          hook.Host
		program, want string
	}{
		{codex.Hooks{}, `C:\bin\waymark.exe`, `"C:/bin/waymark.exe guard hook --waymark=codex --mode warn"`},
		{codex.Hooks{}, spaced, `"& 'C:/Users/Kim O''Neil/waymark.exe' guard hook --waymark=codex --mode warn"`},
		{claudecode.Hooks{}, `C:\bin\waymark.exe`, `"C:/bin/waymark.exe guard hook --waymark=claude-code --mode warn"`},
		{claudecode.Hooks{}, spaced, `"C:/Users/Kim O'Neil/waymark.exe", "args": ["guard","hook","--waymark=claude-code","--mode","warn"]`},
	} {
		env := hosttest.Env(t)
		env.Prefix = "waymark "
		path, _ := hook.SettingsPath(env, c.host)
		write(t, path, `{"hooks":{"Stop":[{"hooks":[{"command": `+fmt.Sprintf(released, c.host.Name())+`}]}]}}`)
		for _, event := range []string{"Stop", "PreToolUse"} { // one is updated, and one is new
			if got := installed(t, env, c.host, hook.Request{Program: c.program, OS: "windows"}, event).Hook.Raw(); !strings.Contains(got, c.want) {
				t.Errorf("%s: got %s, want %s", event, got, c.want)
			}
		}
	}
}

func TestShellsRunTheInstalledCommand(t *testing.T) {
	if filepath.Separator != '/' {
		t.Skip("the program of this test is a script")
	}
	for _, shell := range []struct{ name, system string }{{"sh", "linux"}, {"pwsh", "windows"}} {
		t.Run(shell.name, func(t *testing.T) {
			if _, err := exec.LookPath(shell.name); err != nil {
				t.Skip(err)
			}
			env := hosttest.Env(t)
			folder := filepath.Join(env.Home, "Kim O'Neil’s $HOME (x86) & co")
			request := hook.Request{Program: folder + "/guard", Config: folder + "/c.yaml", OS: shell.system}
			write(t, request.Program, "#!/bin/sh\nprintf '%s\\n' \"$@\"; cat\n")
			run := exec.Command(shell.name, "-c", installed(t, env, codex.Hooks{}, request, "Stop").Hook.Get("command").Text())
			run.Stdin = strings.NewReader("payload")
			run.Env = append(os.Environ(), "HOME="+env.Home, "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off")
			out, err := run.CombinedOutput()
			if want := "hook\n--waymark=codex\n--config\n" + request.Config + "\npayload"; err != nil || strings.TrimSpace(string(out)) != want {
				t.Errorf("%s: %v: %s", run.Args[2], err, out)
			}
		})
	}
}

func TestAPluginHasTheEventsOfAnInstalledHook(t *testing.T) {
	for _, host := range []hook.Host{claudecode.Hooks{}, codex.Hooks{}} {
		data, err := hook.PluginHooks(host)
		if err != nil || !json.Valid(data) || strings.Contains(string(data), "--mode") {
			t.Fatalf("%v: %s", err, data)
		}
		entries, _ := hook.Entries(data)
		var events []string
		for _, entry := range entries {
			events = append(events, entry.Event)
			// /compact would show the agent the command, even in mode off.
			if strings.HasSuffix(entry.Event, "Compact") && entry.Matcher != "auto" {
				t.Errorf("%s has the matcher %q", entry.Event, entry.Matcher)
			}
		}
		if diff := cmp.Diff(host.Events(), events); diff != "" {
			t.Error(diff)
		}
	}
}
