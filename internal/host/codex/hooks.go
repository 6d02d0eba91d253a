package codex

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/format/codex"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/hook"
	"github.com/waymark/waymark/internal/rawjson"
)

const (
	sessionStart = "SessionStart"
	promptSubmit = "UserPromptSubmit"
	preToolUse   = "PreToolUse"
	postToolUse  = "PostToolUse"
	stop         = "Stop"
)

// Hooks is the host's hook protocol. Payloads show neither steps nor exit codes,
// so each run first reads what the transcript has gained since the last.
type Hooks struct{ Format }

var _ hook.Host = Hooks{}

// SettingsFile implements [hook.Host].
func (Hooks) SettingsFile() string { return "hooks.json" }

// Events implements [hook.Host].
func (Hooks) Events() []string {
	return []string{sessionStart, promptSubmit, preToolUse, postToolUse, stop}
}

// Matcher implements [hook.Host].
func (Hooks) Matcher(string, guard.Mode) string { return "" }

// TakesArgs implements [hook.Host].
func (Hooks) TakesArgs() bool { return false }

// PluginHandler implements [hook.Host]. A crash exits with 2, which would deny the call.
func (Hooks) PluginHandler(arguments []string) hook.Handler {
	words := strings.Join(arguments, " ")
	return hook.Handler{
		Command: `"$PLUGIN_ROOT/bin/waymark" ` + words + " || true",
		Windows: `& "$env:PLUGIN_ROOT/bin/waymark.exe" ` + words + "; exit 0",
	}
}

// ChatPrefix implements [hook.Host]. The terminal refuses a slash command that it does not know.
func (Hooks) ChatPrefix() string { return "waymark " }

// Typed implements [hook.Host].
func (Hooks) Typed(payload rawjson.Value) string {
	return codex.NewTail(waymark.Header{}).TypedWords(payload.Get("prompt").Text())
}

// IsHuman implements [hook.Host]. A goal fires no hook, a review has an agent of its own,
// and an automation's prompt is all wrapper.
func (Hooks) IsHuman(*hook.Call) bool { return true }

// Sent implements [hook.Host]. A session that is not saved has a null transcript.
func (Hooks) Sent(payload rawjson.Value) bool {
	path := payload.Get("transcript_path").Text()
	if path == "" {
		return payload.Get("model").Exists() && !payload.Get("prompt_id").Exists() &&
			(payload.Get("turn_id").Exists() || payload.Get("permission_mode").Exists())
	}
	return payload.Get("turn_id").Exists() || strings.HasPrefix(path[strings.LastIndexAny(path, `/\`)+1:], "rollout-")
}

// Agent implements [hook.Host]. The reviewer that /review starts has no agent_id,
// and only the header of its transcript tells it from the agent that the user talks to.
func (h Hooks) Agent(payload rawjson.Value) string {
	if id := payload.Get("agent_id").Text(); id != "" {
		return id
	}
	path := payload.Get("transcript_path").Text()
	if name, ok := parseName(filepath.Base(path)); ok && payload.Get("session_id").Is(name.thread) {
		return ""
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	log, err := host.Open(path, h.Format)
	if err != nil {
		return ""
	}
	defer log.Close()
	if log.Header.Subagent {
		return log.Header.ID
	}
	return ""
}

// Channels implements [hook.Host]. Codex voids a reply that has a part it does not
// take, so none asks it to stop: that would void the denial.
func (Hooks) Channels(event string) hook.Channels {
	switch event {
	case sessionStart, promptSubmit, preToolUse, postToolUse:
		return hook.Channels{Model: true, User: true}
	case stop:
		return hook.Channels{User: true}
	}
	return hook.Channels{}
}

// Translate implements [hook.Host].
func (h Hooks) Translate(c *hook.Call) (decision guard.Decision) {
	path := c.Payload.Get("transcript_path").Text()
	if h.archived(path) {
		return decision
	}
	w := restoreWatcher(c)
	w.catchUp(path)
	switch c.Event {
	case promptSubmit:
		w.hear()
	case preToolUse:
		decision = w.check()
	case postToolUse:
		w.finish()
	case stop:
		c.Stopped(&w.stop)
	}
	c.Memory = w.save()
	return decision
}

func (h Hooks) archived(path string) bool {
	target, _ := filepath.EvalSymlinks(path) // a missing file is judged by its name
	return h.Admit(path, waymark.Header{}) != nil || h.Admit(target, waymark.Header{}) != nil
}
