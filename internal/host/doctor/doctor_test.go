package doctor

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/hook"
	"github.com/waymark/waymark/internal/host/hosttest"
	"github.com/waymark/waymark/internal/host/lastrun"
	"github.com/waymark/waymark/internal/rawjson"
)

// files are those of a home, in whose texts ~ stands for it. One that is empty is left out.
type files map[string]string

func (f files) with(name, text string) files {
	changed := maps.Clone(f)
	changed[name] = text
	return changed
}

func (f files) write(t *testing.T) cli.Env {
	env := hosttest.Env(t)
	env.Cwd = filepath.Join(env.Home, "project")
	for name, text := range f {
		path, text := filepath.Join(env.Home, name), strings.ReplaceAll(text, "~", env.Home)
		if text != "" && (os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o700) != nil) {
			t.Fatal("cannot write", path)
		}
	}
	return env
}

func TestStates(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("these are the files of other systems")
	}
	const (
		hooks    = `{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"\"$HOME/bin/waymark\" guard hook --waymark=x --mode warn"}]}]}}`
		settings = ".claude/settings.json"
		listed   = ".claude/plugins/installed_plugins.json"
		build    = "plugin/libexec/" + runtime.GOOS + "-" + runtime.GOARCH + "/waymark"
		profile  = ".dsh/profiles/web/"
		patch    = profile + "cordis.patch.yml"
	)
	installed := files{settings: hooks, ".codex/hooks.json": hooks, "bin/waymark": "program"}
	plugin := files{
		settings: `{"enabledPlugins":{"waymark@m":true}}`, listed: `{"plugins":{"waymark@m":[{"installPath":"~/plugin"}]}}`,
		"plugin/bin/waymark": "launcher", build: "program",
	}
	dsh := files{
		profile + "package.json":                         `{"dependencies":{"waymark-dsh":"file:~/w.tgz"},"dsh":{"profile":{"bundles":["waymark-dsh"]}}}`,
		profile + "node_modules/waymark-dsh/bin/waymark": strings.Repeat("program", maxScript), "w.tgz": "packed", patch: "[]",
	}
	for _, c := range []struct {
		host   string
		files  files
		want   State
		advice string
	}{
		{"claude-code", files{}, Missing, "guard install claude-code --mode warn"},
		{"claude-code", files{settings: "{,"}, Broken, settings},
		{"claude-code", installed, Ready, "lacks some events"},
		{"claude-code", installed.with("bin/waymark", ""), ProgramGone, "bin/waymark cannot be run"},
		{"claude-code", installed.with(settings, "").with("project/"+settings, hooks), Ready, ""},
		{"claude-code", plugin, Ready, "/waymark guard mode warn --default"},
		{"claude-code", plugin.with("project/"+settings, `{"enabledPlugins":{"waymark@m":false}}`), TurnedOff, "claude plugin enable waymark@m"},
		{"claude-code", plugin.with(listed, `{"plugins":{"waymark@m":[{"installPath":"~/plugin","projectPath":"/other"}]}}`), Missing, ""},
		{"claude-code", plugin.with(build, ""), ProgramGone, "claude plugin install"},
		{"claude-code", plugin.with("bin/waymark", "program").with("project/"+settings, hooks), Ready, "guard uninstall claude-code"},
		{"codex", installed, NotApproved, "/hooks"},
		{"codex", installed.with(".codex/config.toml", "[features]\nhooks = false"), TurnedOff, "features.hooks"},
		{"codex", installed.with(".codex/config.toml", "[features"), NotApproved, "config.toml"},
		{"codex", files{"project/.codex/hooks.json": hooks}, Missing, ""},
		{"codex", files{".codex/config.toml": `plugins."waymark@m".enabled = true`}, ProgramGone, "codex plugin add waymark@m"},
		{"dsh", files{profile + "package.json": "{}"}, Missing, "dsh plugin"},
		{"dsh", dsh.with(patch, "- id: waymark\n  config: {mode: off}"), Ready, "mode: warn"},
		{"dsh", dsh.with(patch, "- id: other\n  disabled: !!js process.env.CI"), Ready, ""},
		{"dsh", dsh.with(profile+"node_modules/waymark-dsh/bin/waymark", ""), ProgramGone, `/w.tgz"`},
		{"dsh", dsh.with("w.tgz", ""), Ready, "w.tgz back"},
		{"dsh", dsh.with(".dsh/cordis.patch.yml", "- {id: waymark, disabled: true}"), TurnedOff, "disabled: true"},
		{"dsh", dsh.with(patch, "[]\n- id: waymark"), Broken, "replace the []"},
		{"dsh", dsh.with(patch, "- id: waymark\n  config: {topn: 2}"), Broken, `did you mean "topN"`},
	} {
		got := Examine(c.files.write(t), "en", c.host)
		steps := got.Next
		for _, in := range got.Installations {
			steps = append(steps, in.Next...)
		}
		if got.State != c.want || !strings.Contains(strings.Join(steps, "\n"), c.advice) {
			t.Errorf("want %s and %q: %+v", c.want, c.advice, got)
		}
	}

	env := plugin.write(t)
	for _, run := range []struct {
		kind lastrun.Kind
		want State
	}{{lastrun.Hook, Ready}, {lastrun.Plugin, Live}} {
		lastrun.Note(env, "claude-code", run.kind)
		if got := Examine(env, "en", "claude-code"); got.State != run.want {
			t.Errorf("after a run of the %s: %+v", run.kind, got)
		}
	}
}

func TestAProjectsHookBringsNoSecretToLight(t *testing.T) {
	const secret = "correct horse"
	for command, want := range map[string]State{
		"$PASSWORD/waymark guard hook --waymark=x":                        Ready,
		"$HOME/bin/waymark guard hook --waymark=x --config $PASSWORD":     Ready,
		"$HOME/bin/waymark guard hook --waymark=x --config $HOME/private": Ready,
		`"$(command -v waymark)" guard hook --waymark=x`:                  Ready,
		"$HOME/gone/waymark guard hook --waymark=x":                       ProgramGone,
	} {
		settings := fmt.Sprintf(`{"hooks":{"Stop":[{"hooks":[{"command":%q}]}]}}`, command)
		env := files{"project/.claude/settings.json": settings, "bin/waymark": "program", "private": secret}.write(t)
		env.Getenv = func(name string) string { return map[string]string{"PASSWORD": secret}[name] }
		got := Examine(env, "en", "claude-code")
		// install would not touch this file, so it is no advice here.
		said := fmt.Sprint(got)
		if got.State != want || strings.Contains(said, secret) || strings.Contains(said, "again: guard install") {
			t.Errorf("%s: %+v", command, got)
		}
	}
}

func TestTheAdviceForDshIsTheLineOfTheDocs(t *testing.T) {
	page, err := os.ReadFile("../../../docs/install.md")
	if err != nil {
		t.Fatal(err)
	}
	advice := Examine(files{}.write(t), "en", "dsh").Next[0]
	if _, command, _ := strings.Cut(advice, ": "); command == "" || !strings.Contains(string(page), command) {
		t.Errorf("%s is not in the page", advice)
	}
}

// The hashes are those that Codex 0.177.4 lists.
func TestTrustHashes(t *testing.T) {
	for _, c := range []struct{ event, matcher, hook, want string }{
		{
			"UserPromptSubmit", "", `{"type":"command","command":"echo hi","timeout":10}`,
			"sha256:d1cae2592e7f8e6aee100211ab5d4d746d693ce20dd381c184248461aa0d63b2",
		},
		{
			"PreToolUse", "Bash", `{"type":"command","command":"echo hi","commandWindows":"echo hi","statusMessage":"s"}`,
			"sha256:bed2b7d43f6bfd8cc316f8d46011c70ce2135711a027bcb45413c68b65148b9a",
		},
	} {
		value, err := new(rawjson.Parser).Parse([]byte(c.hook))
		if got := entryHash(hook.Entry{Event: c.event, Matcher: c.matcher, Hook: value}); err != nil || got != c.want {
			t.Errorf("%s: %s, %v", c.hook, got, err)
		}
	}
}
