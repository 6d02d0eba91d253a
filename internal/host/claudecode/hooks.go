package claudecode

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/format/claudecode"
	"github.com/waymark/waymark/internal/host/hook"
	"github.com/waymark/waymark/internal/latest"
	"github.com/waymark/waymark/internal/rawjson"
)

// Hooks is the hook protocol of Claude Code.
type Hooks struct{ Format }

var _ hook.Host = Hooks{}

// SettingsFile implements [hook.Host].
func (Hooks) SettingsFile() string { return "settings.json" }

// Events implements [hook.Host].
func (Hooks) Events() []string {
	return []string{
		"SessionStart", "UserPromptSubmit", "PreToolUse",
		"PostToolUseFailure", "PostToolBatch", "Stop",
		"PreCompact", "SubagentStop", "PostCompact", "SessionEnd",
	}
}

// Matcher implements [hook.Host]. After /compact the agent is shown the command line of
// each compaction hook that ran, so unless the mode is known to speak they do not run then.
func (Hooks) Matcher(event string, mode guard.Mode) string {
	speaks := mode == guard.Warn || mode == guard.Block
	if !speaks && (event == "PreCompact" || event == "PostCompact") {
		return "auto"
	}
	return ""
}

// Agent implements [hook.Host]. A summarizer is a subagent with no type, and what it
// writes concerns the session's own agent.
func (Hooks) Agent(payload rawjson.Value) string {
	if payload.Get("hook_event_name").Is("SubagentStop") && payload.Get("agent_type").Text() == "" {
		return ""
	}
	return payload.Get("agent_id").Text()
}

// TakesArgs implements [hook.Host].
func (Hooks) TakesArgs() bool { return true }

// PluginHandler implements [hook.Host].
func (Hooks) PluginHandler(arguments []string) hook.Handler {
	return hook.Handler{Command: "${CLAUDE_PLUGIN_ROOT}/bin/waymark", Args: arguments}
}

// ChatPrefix implements [hook.Host].
func (Hooks) ChatPrefix() string { return "/waymark " }

// Typed implements [hook.Host].
func (Hooks) Typed(payload rawjson.Value) string {
	return claudecode.TypedWords(payload.Get("prompt").Text())
}

// IsHuman implements [hook.Host]. A typed prompt is not yet in the transcript, but the
// same words may be there from a schedule that the hook did not see made.
func (h Hooks) IsHuman(call *hook.Call) bool {
	if call.Payload.Get("source").Is("user") {
		return true
	}
	words := digest.Of(h.Typed(call.Payload))
	return loadMemory(call.Memory).mayBeTyped(call.Payload) && originOf(call, words) != fromOther
}

// Sent implements [hook.Host]. Its payloads have nothing that others lack.
func (Hooks) Sent(rawjson.Value) bool { return true }

// Channels implements [hook.Host]. Whatever PostCompact prints can reach the model,
// so its news waits for the next event.
func (Hooks) Channels(event string) hook.Channels {
	switch event {
	case "SessionStart", "UserPromptSubmit", "PostToolBatch":
		return hook.Channels{Model: true, User: true}
	case "PreToolUse":
		return hook.Channels{User: true, Stop: true}
	case "Stop":
		return hook.Channels{User: true}
	}
	return hook.Channels{}
}

// Translate implements [hook.Host].
func (Hooks) Translate(call *hook.Call) guard.Decision {
	m := loadMemory(call.Memory)
	defer func() { call.Memory = m.save() }()
	if call.AfterGap {
		m.withheld, m.forecast.restoration = "", ""
	}
	if call.Event == "SubagentStop" { // it can come between two copies of another event
		m.foresee(call)
		return guard.Decision{}
	}
	if call.Event == "Stop" {
		call.Stopped(&m.stop)
		return guard.Decision{}
	}
	if m.isRepeat(call) {
		return guard.Decision{}
	}
	m.auditAwaited(call)
	resumes := call.Event == "SessionStart" && call.Payload.Get("source").Is("compact")
	if !resumes && call.Event != "PostCompact" {
		m.forecast = forecast{} // the compaction has failed, or its summary is for later
	}
	switch p := call.Payload; call.Event {
	case "SessionStart":
		if resumes {
			m.resume(call)
		}
	case "UserPromptSubmit":
		m.settleDoubt(call)
		m.prompt(call)
	case "PreToolUse":
		return call.Session.Check(claudecode.PayloadCall(p, m.step+1))
	case "PostToolUseFailure":
		m.failed = latest.Append(m.failed, digest.Of(p.Get("tool_use_id").Text()), maxFailed)
	case "PostToolBatch":
		m.settleDoubt(call)
		m.batch(call)
	case "PreCompact":
		call.Plain = m.brief(call)
	case "PostCompact":
		m.compacted(call)
		if m.forecast.said {
			call.Session.Told(m.forecast.keys)
		}
		m.forecast = forecast{}
	}
	return guard.Decision{}
}

// isRepeat reports whether another copy of the hook has been given this payload.
// The host runs one from each file of settings that has it, and one from a plugin.
// Copies with different modes would undo each other's work, so the stricter stays.
func (m *hookMemory) isRepeat(call *hook.Call) bool {
	mode := call.Session.Guard().Status().Mode
	// Neither of these changes anything that a repeat would change again.
	if call.Event == "PostToolUseFailure" || call.Event == "PreToolUse" && mode != guard.Block {
		return false
	}
	key := digest.Of(call.Payload.Raw())
	if slices.Contains(m.answered, key) {
		if mode != m.mode {
			call.Fix(hook.Stricter(mode, m.mode))
		}
		return true
	}
	m.mode = mode
	if call.Event != "PreToolUse" {
		m.answered = nil // only the calls of one response overlap
	}
	m.answered = latest.Append(m.answered, key, maxAnswered)
	return false
}

// mayBeTyped reports whether nothing shows that a prompt is not the user's.
func (m *hookMemory) mayBeTyped(payload rawjson.Value) bool {
	source := payload.Get("source")
	if source.Exists() && !source.Is("sdk") {
		return source.Is("user")
	}
	return !slices.Contains(m.scheduled, digest.Of(strings.TrimSpace(payload.Get("prompt").Text())))
}

// prompt observes a prompt that may be the user's. The payload seldom tells, so
// what it gives or lifts stands only until the transcript is read.
func (m *hookMemory) prompt(call *hook.Call) {
	words := Hooks{}.Typed(call.Payload)
	if words == "" || !m.mayBeTyped(call.Payload) {
		return
	}
	m.unanswered = nil
	for _, c := range compaction.Extract(words) {
		m.unanswered = latest.Append(m.unanswered, c.Text, maxUnanswered)
	}
	before := call.Session.Restoration()
	call.Session.Observe(waymark.UserMessage{Text: words})
	if call.Session.Restoration() != before && !call.Payload.Get("source").Exists() {
		m.startDoubt(call, words, before)
	}
}

// batch observes the calls of one response. No other event shows that they were
// issued together, or shows an edit that did not match. It takes no words of the
// user from a result, since here a tool's output can pass for a rejection.
func (m *hookMemory) batch(call *hook.Call) {
	m.step++
	for item := range call.Payload.Get("tool_calls").Items() {
		made := claudecode.PayloadCall(item, m.step)
		failed := slices.Contains(m.failed, digest.Of(made.ID))
		call.Session.Observe(made, claudecode.PayloadResult(made, item.Get("tool_response"), failed))
		if prompt := claudecode.ScheduledPrompt(made.Tool, item.Get("tool_input")); prompt != "" {
			m.scheduled = latest.Append(m.scheduled, digest.Of(prompt), maxScheduled)
		}
	}
	m.failed, m.unanswered = nil, nil
}
