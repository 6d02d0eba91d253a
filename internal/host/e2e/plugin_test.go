//go:build hosts

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A pluginUser has a host that runs Waymark's hooks from a plugin.
type pluginUser struct {
	*site
	model   *model
	host    string // for guard install
	heading string // of its part of docs/install.md
	prefix  string // what a command starts with
	// open starts the host and a new session. Each call of say is a turn, and returns what the user sees.
	open func(hasHooks bool) (say func(string) string)
	quit func()
}

func TestClaudePlugin(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	u := pluginUser{site: openSite(w), model: w.serve(messagesWire), host: "claude-code", heading: "Claude Code", prefix: "/waymark "}
	u.quit = func() {} // it ends with each turn
	u.open = func(bool) func(string) string {
		turns := 0
		return func(text string) string {
			turns++
			return promptClaude(w, u.model, text, turns > 1)
		}
	}
	w.run(claudeProgram(), "plugin", "validate", filepath.Join(u.releases, "1/plugins"))
	u.followTheDocs()
}

// The terminal draws an answer as Markdown, and logs it otherwise than -p does.
func TestClaudePluginInTheTerminal(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	openSite(w).follow(installPage("Claude Code", "sh")[0])
	m := w.serve(messagesWire)
	m.rewind(w, runs(3, "cat __absent__.py")...)
	ui := openTerminal(w, m)
	ui.say("Work.", "Done.")
	m.rewind(w, response{text: "Went on."})
	ui.say("/waymark retro", "`cat __absent__.py` failed 3 times")
	if m.received("") {
		t.Error("the command made a request")
	}
	ui.say("Go on.", "Went on.")
	if m.received("R1-1") {
		t.Error("the answer reached the model")
	}
	if !m.received("<command-args>retro") {
		t.Error("the docs say that the model later sees the line that was typed")
	}
}

// Codex fetches an update as it starts, and then asks for trust again.
func TestCodexPluginUpdatesItself(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	s, m := openSite(w), w.serve(codexScripts.wire)
	configureCodexPlugins(w, m)
	s.follow(installPage("Codex", "sh")[0])
	c := startCodex(w)
	c.approveHooks()
	c.stop()

	s.publish("2")
	c = startCodex(w)
	var listed json.RawMessage
	for deadline := time.Now().Add(patience); !bytes.Contains(listed, []byte(secondVersion)); time.Sleep(pollPause) {
		if time.Now().After(deadline) {
			t.Fatalf("there was no update: %s", listed)
		}
		c.call("hooks/list", object{"cwds": []string{w.project}}, &listed)
	}
	if !bytes.Contains(listed, []byte(`"trustStatus":`)) || bytes.Contains(listed, []byte(`"trustStatus":"trusted"`)) {
		t.Errorf("the hooks need no new trust: %s", listed)
	}
}

func configureCodexPlugins(w *world, m *model) {
	configureCodex(w, m, "", "mock")
	w.run("sed", "-i", "s/plugins = false/plugins = true, remote_plugin = false/", filepath.Join(w.home, ".codex/config.toml"))
}

func TestCodexPlugin(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	u := pluginUser{site: openSite(w), model: w.serve(codexScripts.wire), host: "codex", heading: "Codex", prefix: "waymark "}
	configureCodexPlugins(w, u.model)
	c := &codexClient{stop: func() {}}
	u.quit = func() { c.stop() }
	u.open = func(hasHooks bool) func(string) string {
		c.stop()
		c = startCodex(w)
		if hasHooks {
			c.approveHooks()
		}
		c.startThread()
		return func(text string) string {
			c.hookRuns = nil
			c.say(text)
			return strings.Join(c.hookRuns, "\n")
		}
	}
	u.followTheDocs()
}

func (u pluginUser) followTheDocs() {
	steps := installPage(u.heading, "sh")
	install, update, remove := steps[0], steps[1], steps[2]

	u.follow(install)
	say := u.open(true)
	u.expectLoop("before the guard is on", say, "[0 0 0 0]")
	u.expectAnswer(say, installPage(u.heading, "text")[0], "warn")

	say = u.open(true)
	u.expectLoop("installed", say, "[0 0 1 1]")
	u.expectAnswer(say, u.prefix+"guard status", "R1 ×1")
	u.expectAnswer(say, u.prefix+"retro", "R1-1")
	u.expectAnswer(say, u.prefix+"--version", firstVersion)
	say("Go on.")
	for _, text := range []string{"R1 ×1", "R1-1", firstVersion} {
		if got := fmt.Sprint(u.model.mentions(text)); got != "[0]" {
			u.Errorf("%q in the next request: %s", text, got)
		}
	}
	if !u.model.received(notice) {
		u.Error("the next request is not of the same session")
	}

	u.quit()
	u.publish("2")
	u.follow(update)
	say = u.open(true)
	u.expectLoop("updated", say, "[0 0 1 1]")
	u.expectExamined(secondVersion)
	u.expectAnswer(say, u.prefix+"--version", secondVersion)

	program := u.program()
	u.run(program, "guard", "install", u.host, "--mode", "block")
	say = u.open(true)
	u.expectLoop("with the hook too", say, "[0 0 1 1]")
	u.expectRuns(3) // counted twice, the third would be denied
	u.expectAnswer(say, "waymark guard status", "R1 ×1")
	u.run(program, "guard", "uninstall", u.host)

	u.quit()
	u.follow(remove)
	u.expectLoop("removed", u.open(false), "[0 0 0 0]")
}

// expectLoop plays three failures, and counts the notices in each request.
func (u pluginUser) expectLoop(when string, say func(string) string, want string) {
	u.Helper()
	u.model.rewind(u.world, runs(3, failing)...)
	shown := say("Work.")
	if got := fmt.Sprint(u.model.mentions(notice)); got != want {
		u.Errorf("%s: notices in each request: %s, want %s\n%s", when, got, want, shown)
	}
}

// expectAnswer types a command, which must be answered once and make no request.
func (u pluginUser) expectAnswer(say func(string) string, line, want string) {
	u.Helper()
	u.model.rewind(u.world)
	shown := say(line)
	if !strings.Contains(shown, want) || strings.Count(shown, "R1 ×1") > 1 {
		u.Errorf("%s: want %q, once, in: %s", line, want, shown)
	}
	if u.model.received("") {
		u.Errorf("%s made a request", line)
	}
}

func TestDshPlugin(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	s := openSite(w)
	d := newDshProfile(w, "web")
	steps := installPage("dsh", "sh")
	install, remove := steps[0], steps[1]
	loop := func(want ...int) (session string) {
		t.Helper()
		session = d.call("session.create", object{"workspaceId": d.workspace})
		d.turn(session, "Work.", runs(3, failing)...)
		d.expectMentions(notice, want...)
		return session
	}

	s.follow(install)
	stop := d.startWeb()
	d.awaitPrinted("version " + firstVersion)
	d.expect(loop(0, 0, 0, 0), installPage("dsh", "text")[0], "success")
	session := loop(0, 0, 1, 1)
	d.rewind()
	d.expect(session, "/waymark retro", "R1-1")
	d.turn(session, "Go on.")
	d.expectMentions("R1-1", 0)
	d.expectMentions("/waymark retro", 0)
	stop()

	s.publish("2")
	s.follow(install)
	stop = d.startWeb()
	d.awaitPrinted("version " + secondVersion)
	loop(0, 0, 1, 1)
	s.expectExamined(secondVersion)
	stop()

	s.follow(remove)
	d.startWeb()
	loop(0, 0, 0, 0)
}

func TestInstallScript(t *testing.T) {
	t.Parallel()
	s := openSite(newWorld(t))
	expectVersion := func(program, want string) {
		t.Helper()
		if got := s.run(program, "--version"); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	expectVersion(s.program(), firstVersion)
	s.publish("2")
	program := s.program()
	expectVersion(program, secondVersion)

	// The first release's archive, with the second's checksums.
	mixed := filepath.Join(s.root, "download")
	s.run("sh", "-ec", `rm "$0"; mkdir "$0"; cp "$1"/1/*.tar.gz "$1"/2/checksums.txt "$1"/2/install.sh "$0"`, mixed, s.releases)
	printed, err := s.command("sh", filepath.Join(mixed, "install.sh")).CombinedOutput()
	if err == nil || !strings.Contains(string(printed), "does not match its checksum") {
		t.Errorf("a wrong archive gave %v: %s", err, printed)
	}
	expectVersion(program, secondVersion)
	if left, _ := os.ReadDir(filepath.Dir(program)); len(left) != 1 {
		t.Errorf("the folder has %v", left)
	}
}
