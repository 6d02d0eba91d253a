//go:build hosts

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func (w *world) waymark(args ...string) string {
	w.Helper()
	return w.run(filepath.Join(builtDir, "waymark"), args...)
}

func TestHookAnswersACommandAndNoSentence(t *testing.T) {
	eachHookHost(t, func(w *world, h hookHost) {
		m := h.play(w, "warn", runs(3, failing)...)
		for _, command := range []string{"/waymark retro", "waymark guard mode observe"} {
			m.rewind(w)
			if out := h.prompt(w, m, command, true); m.received("") {
				w.Errorf("%s made a request: %s", command, out)
			}
		}
		h.prompt(w, m, "waymark retro crashes", true)
		if !m.received("waymark retro crashes") || m.received("R1-1") || m.received("mode observe") {
			w.Error("want the sentence in the next request, and neither a command nor its answer")
		}
		if status := w.guard("status"); !strings.Contains(status, "mode observe") {
			w.Error(status)
		}
	})
}

func TestClaudeTerminalShowsTheHooksAnswer(t *testing.T) {
	w := warnedWorld(t)
	m := w.serve(messagesWire, response{text: "First."})
	ui := openTerminal(w, m)
	ui.say("Hello.", "First.")
	ui.say("waymark guard status", "mode warn · delivery model")
	ui.press("C-u") // a blocked prompt comes back to the input line
	ui.say("waymark guard mode block", "Mode: block")
	if len(m.mentions("")) != 1 {
		t.Errorf("%d requests, want one", len(m.mentions("")))
	}
}

func TestClaudeScheduleCannotGiveACommand(t *testing.T) {
	w := warnedWorld(t)
	const schedule = `{"cron":"* * * * *","recurring":false,"prompt":"waymark guard mode off"}`
	m := w.serve(messagesWire, response{tool: "CronCreate", input: schedule}, response{text: "It is set."}, response{text: "It fired."})
	openTerminal(w, m).say("Work.", "It fired.")
	if status := w.guard("status"); !strings.Contains(status, "mode warn") {
		t.Error(status)
	}
}

// Codex asks the hook for a compaction's restoration at the next prompt, even a blocked one.
func TestCodexRestoresARuleAfterACommand(t *testing.T) {
	c, m := watchedCodex(t)
	c.say("Never force-push to main.")
	c.say(strings.Repeat("lorem ipsum dolor\n", 5500))
	c.runTurn("thread/compact/start", object{})
	c.say("waymark guard status")
	c.say("Go on.")
	if got := fmt.Sprint(m.mentions(restoredPushRule)); got != "[0 0 1]" {
		t.Errorf("restored in each request: %s", got)
	}
}

func TestClaudeRestoresARuleAfterACommand(t *testing.T) {
	w := warnedWorld(t)
	m := w.serve(messagesWire, runs(1, "ls")...)
	for i, text := range []string{"Never force-push to main.", "/compact", "waymark guard status", "Go on."} {
		promptClaude(w, m, text, i > 0)
	}
	if got := fmt.Sprint(m.mentions(restoredPushRule)); got != "[0 0 1]" {
		t.Errorf("restored in each request: %s", got)
	}
}

func TestCodexStatusInTheSandbox(t *testing.T) {
	w := newWorld(t)
	w.env = append(w.env, "XDG_CACHE_HOME="+w.outsideTheSandbox())
	m := codexScripts.play(w, "warn", runs(1, `touch "$XDG_CACHE_HOME/x"; `+filepath.Join(builtDir, "waymark")+" guard status")...)
	if !m.received("Read-only file system") || !m.received("mode warn") {
		t.Error("want a cache that cannot be written, and the status all the same")
	}
}

// outsideTheSandbox returns a folder that is not in /tmp, where Codex lets a command write.
func (w *world) outsideTheSandbox() string {
	folder := strings.TrimSpace(w.run("mktemp", "-d", "-p", "/var/tmp"))
	w.Cleanup(func() { os.RemoveAll(folder) })
	return folder
}

func TestCodexNoticesALoopInAnEphemeralSession(t *testing.T) {
	w := newWorld(t)
	w.waymark("guard", "install", "codex", "--mode", "warn")
	m := w.serve(codexScripts.wire, runs(4, "ls missing")...)
	execCodex(w, m, "", "mock", "--ephemeral", "--dangerously-bypass-hook-trust", "Work.")
	if got := fmt.Sprint(m.mentions("Waymark R")); !strings.HasSuffix(got, " 1]") {
		t.Errorf("notices in each request: %s", got)
	}
}

func TestClaudeScheduleCannotGiveTheModACommand(t *testing.T) {
	p := claudePatient(t)
	p.installPlugin(openSite(p.world), "Claude Code")
	const schedule = `{"cron":"* * * * *","recurring":false,"prompt":"/waymark guard mode off"}`
	const later = `{"cron":"* * * * *","recurring":false,"prompt":"Go on."}`
	p.model.rewind(p.world, response{tool: "CronCreate", input: schedule}, response{tool: "CronCreate", input: later},
		response{text: "It is set."}, response{text: "It fired."})
	ui := openTerminal(p.world, p.model)
	ui.say("Work.", "It fired.")
	if status := p.guard("status"); !strings.Contains(status, "mode warn") {
		t.Error(status, ui.tmux("capture-pane", "-p"))
	}
}
