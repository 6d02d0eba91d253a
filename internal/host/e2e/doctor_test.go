//go:build hosts

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/host/doctor"
)

// A patient has one host. Each diagnosis is compared with what that host then does.
type patient struct {
	*world
	model *model
	host  string
	// work plays the model's script in a new session.
	work func()
}

func (p patient) diagnose() doctor.Host {
	p.Helper()
	out, _ := p.command(filepath.Join(builtDir, "waymark"), "doctor", "--json").Output() // it may exit with 1
	var report doctor.Report
	if err := json.Unmarshal(out, &report); err != nil {
		p.Fatalf("%v: %s", err, out)
	}
	for _, host := range report.Hosts {
		if host.Name == p.host {
			return host
		}
	}
	p.Fatalf("no %s in %s", p.host, out)
	return doctor.Host{}
}

// expect checks the state, and that a loop is noticed if and only if the state says so.
func (p patient) expect(when string, want doctor.State) {
	p.Helper()
	if got := p.diagnose(); got.State != want {
		p.Errorf("%s: want %s: %+v", when, want, got)
	}
	p.model.rewind(p.world, runs(3, failing)...)
	p.work()
	if strings.Count(p.read("runs"), "run") < 2 { // now and then Codex itself drops one
		p.Fatalf("%s: there was no loop", when)
	}
	shouldRun := want == doctor.Live || want == doctor.Ready
	if p.model.received(notice) != shouldRun {
		p.Errorf("%s: the state is %s, but a notice was sent: %v", when, want, !shouldRun)
	}
	if got := p.diagnose(); got.Logs == 0 || shouldRun && (got.State != doctor.Live || got.Installations[0].Version == "") {
		p.Errorf("%s, after a session: %+v", when, got)
	}
}

// while checks the state with a file edited, and then puts the file back.
func (p patient) while(file, old, replacement string, want doctor.State) {
	p.Helper()
	path := filepath.Join(p.home, file)
	text, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(text), old) {
		p.Fatalf("%s has no %q: %v\n%s", file, old, err, text)
	}
	p.write(path, strings.Replace(string(text), old, replacement, 1))
	p.expect("with "+replacement, want)
	p.write(path, string(text))
}

func (p patient) removeProgram() {
	p.Helper()
	if err := os.Remove(p.diagnose().Installations[0].Program); err != nil {
		p.Fatal(err)
	}
	p.expect("without its program", doctor.ProgramGone)
}

// installHook installs a copy of the program, which a test may delete.
func (p patient) installHook(mode string) {
	program := filepath.Join(p.home, "it's here")
	p.run("cp", filepath.Join(builtDir, "waymark"), program)
	p.run(program, "guard", "install", p.host, "--mode", mode)
}

func (p patient) installPlugin(s *site, heading string) {
	s.follow(installPage(heading, "sh")[0])
	p.run(filepath.Join(builtDir, "waymark"), "guard", "mode", "warn", "--default")
}

func claudePatient(t *testing.T) patient {
	t.Parallel()
	w := newWorld(t)
	m := w.serve(messagesWire)
	return patient{w, m, "claude-code", func() { promptClaude(w, m, "Work.", false) }}
}

func TestDoctorClaudeHook(t *testing.T) {
	p := claudePatient(t)
	p.expect("at first", doctor.Missing)
	p.installHook("warn")
	p.expect("installed", doctor.Ready)
	p.while(".claude/settings.json", "{", `{"disableAllHooks": true,`, doctor.TurnedOff)
	local := filepath.Join(p.project, ".claude/settings.local.json")
	p.write(local, `{"disableAllHooks": true}`)
	p.expect("turned off in the project", doctor.TurnedOff)
	p.write(local, `{"disableAllHooks": false}`)
	p.while(".claude/settings.json", "{", `{"disableAllHooks": true,`, doctor.Live)
	p.removeProgram()
}

func TestDoctorClaudePlugin(t *testing.T) {
	p := claudePatient(t)
	s := openSite(p.world)
	p.installPlugin(s, "Claude Code")
	p.expect("installed", doctor.Ready)
	p.while(".claude/settings.json", "{", `{"disableAllHooks": true,`, doctor.TurnedOff)
	p.run(claudeProgram(), "plugin", "disable", "waymark@waymark")
	p.expect("disabled", doctor.TurnedOff)
	p.run(claudeProgram(), "plugin", "enable", "waymark@waymark")
	s.publish("2")
	s.follow(installPage("Claude Code", "sh")[1])
	p.expect("updated", doctor.Live)
	p.expectVersion(secondVersion)
	p.removeProgram()
	p.followTheAdvice("Install the plugin again: ")
	p.expect("installed again", doctor.Live)
	s.follow(installPage("Claude Code", "sh")[2])
	p.expect("removed", doctor.Missing)
}

func (p patient) expectVersion(want string) {
	p.Helper()
	if got := p.diagnose().Installations[0].Version; !strings.HasPrefix(got, want) {
		p.Errorf("the version is %s, want %s", got, want)
	}
}

// followTheAdvice runs the command that follows some words in the first step.
func (p patient) followTheAdvice(words string) {
	p.Helper()
	_, command, _ := strings.Cut(p.diagnose().Installations[0].Next[0], words)
	p.run("sh", "-ec", command)
}

func codexPatient(t *testing.T) patient {
	t.Parallel()
	w := newWorld(t)
	m := w.serve(codexScripts.wire)
	configureCodex(w, m, "", "mock")
	w.run("sed", "-i", "s/plugins = false/plugins = true, remote_plugin = false/", filepath.Join(w.home, ".codex/config.toml"))
	return patient{w, m, "codex", func() {
		w.run("env", "MOCK_KEY=dummy", codexProgram(), "exec", "--skip-git-repo-check", "Work.")
	}}
}

func (p patient) approve() {
	c := startCodex(p.world)
	c.approveHooks()
	c.stop()
}

func TestDoctorCodexHook(t *testing.T) {
	p := codexPatient(t)
	p.expect("at first", doctor.Missing)
	p.write(filepath.Join(p.home, ".codex/hooks.json"), `{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"true"}]}]}}`)
	p.installHook("block")
	p.expect("installed", doctor.NotApproved)
	p.approve()
	p.expect("approved", doctor.Ready)
	p.installHook("warn")
	p.expect("changed", doctor.NotApproved)
	p.run("sed", "-i", `s/"timeout": 10/"statusMessage": "<é>"/; s/{"hooks": \[/{"matcher": ".*", "hooks": [/`, filepath.Join(p.home, ".codex/hooks.json"))
	p.approve()
	p.expect("edited and approved", doctor.Live)
	p.while(".codex/config.toml", "features = {", "features = { hooks = false,", doctor.TurnedOff)
	p.run("sed", "-i", `s/^trusted_hash/enabled = false\n&/`, filepath.Join(p.home, ".codex/config.toml"))
	p.expect("turned off in /hooks", doctor.TurnedOff)
	p.run("sed", "-i", `/^enabled = false/d`, filepath.Join(p.home, ".codex/config.toml"))
	p.removeProgram()
}

func TestDoctorCodexPlugin(t *testing.T) {
	p := codexPatient(t)
	s := openSite(p.world)
	p.installPlugin(s, "Codex")
	p.expect("installed", doctor.NotApproved)
	p.approve()
	p.expect("approved", doctor.Ready)
	p.while(".codex/config.toml", "enabled = true", "enabled = false", doctor.TurnedOff)
	p.while(".codex/config.toml", "plugins = true", "plugins = false", doctor.TurnedOff)
	p.while(".codex/config.toml", "features = {", "features = { hooks = false,", doctor.TurnedOff)
	s.publish("2")
	s.follow(installPage("Codex", "sh")[1])
	p.expect("updated", doctor.NotApproved)
	p.approve()
	p.expect("approved again", doctor.Live)
	p.expectVersion(secondVersion)
	p.removeProgram()
	p.followTheAdvice("Install the plugin again: ")
	p.expect("installed again", doctor.Live)
	s.follow(installPage("Codex", "sh")[2])
	p.expect("removed", doctor.Missing)
}

func TestDoctorDsh(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	s, d := openSite(w), newDshProfile(w, "headless")
	p := patient{w, d.model, "dsh", func() { d.run(d.program, "--profile", "headless", "Work.") }}
	p.expect("at first", doctor.Missing)
	s.follow(strings.Replace(installPage("dsh", "sh")[0], "--profile web", "--profile headless", 1))
	p.run(filepath.Join(builtDir, "waymark"), "guard", "mode", "warn", "--default")
	p.expect("installed", doctor.Ready)
	p.expectVersion(firstVersion)

	const patch = ".dsh/profiles/headless/cordis.patch.yml"
	p.while(patch, "[]", "- id: waymark\n  disabled: true", doctor.TurnedOff)
	p.while(patch, "[]", "- id: waymark\n  config: {mode: warn, failLoopMn: 3}", doctor.Broken)
	for _, text := range []string{"[]\n- id: waymark\n", "# no rows\n", "- id: waymark\n  config: {mode: off}\n"} {
		p.write(filepath.Join(p.home, patch), text)
		starts := p.command(d.program, "--profile", "headless", "--dump-config").Run() == nil
		if got := p.diagnose(); (got.State != doctor.Broken) != starts {
			t.Errorf("with %q dsh starts: %v, but: %+v", text, starts, got)
		}
	}
	p.write(filepath.Join(p.home, patch), "[]\n")
	p.removeProgram()
	p.followTheAdvice("Install the plugin again: ")
	p.expect("installed again", doctor.Live)
}
