package claudecode

import (
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/hook"
	"github.com/waymark/waymark/internal/rawjson"
)

// Bounds on what one run leaves for the next.
const (
	maxFailed     = 256
	maxUnanswered = 64
)

// Hooks is the hook protocol of Claude Code.
type Hooks struct{ Format }

var _ hook.Host = Hooks{}

// SettingsFile implements [hook.Host].
func (Hooks) SettingsFile() string { return "settings.json" }

// Events implements [hook.Host].
func (Hooks) Events() []string {
	return []string{"SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUseFailure", "PostToolBatch", "PostCompact"}
}

// AfterInstall implements [hook.Host].
func (Hooks) AfterInstall() (english, chinese string) { return "", "" }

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
	}
	return hook.Channels{}
}

// hookMemory is what no single payload tells.
type hookMemory struct {
	whole      bool     // the session has heard every prompt
	step       int      // of the latest batch
	failed     []uint64 // the calls of the batch under way that failed
	unanswered []string // the constraints in prompts that have had no response
}

func (m *hookMemory) code(c *codec.Codec) {
	c.Bools(&m.whole)
	c.Ints(&m.step)
	codec.Slice(c, &m.failed, func(c *codec.Codec, id *uint64) { c.Hashes(id) })
	codec.Slice(c, &m.unanswered, codec.Text[string])
}

// Translate implements [hook.Host].
func (h Hooks) Translate(call *hook.Call) guard.Decision {
	var m hookMemory
	if codec.Load("", call.Memory, m.code) != nil {
		m = hookMemory{}
	}
	defer func() { call.Memory = codec.Save("", m.code) }()
	switch p := call.Payload; call.Event {
	case "SessionStart":
		m.whole = m.whole || p.Get("source").Is("startup") || p.Get("source").Is("clear")
	case "UserPromptSubmit":
		m.prompt(call, parsePrompt(p.Get("prompt").Text()))
	case "PreToolUse":
		return call.Session.Check(hookCall(p, m.step+1))
	case "PostToolUseFailure":
		if len(m.failed) < maxFailed {
			m.failed = append(m.failed, digest.Of(p.Get("tool_use_id").Text()))
		}
	case "PostToolBatch":
		m.batch(call)
	case "PostCompact":
		if !m.whole && !p.Get("agent_id").Exists() {
			h.recall(call)
		}
		compacted := waymark.Compaction{Summary: stripSummary(p.Get("compact_summary").Text()), Opaque: !p.Get("compact_summary").Exists()}
		// The host keeps what came after the last response.
		if m.whole = true; p.Get("trigger").Is("auto") {
			compacted.Retained = m.unanswered
		}
		call.Session.Observe(compacted)
	}
	return guard.Decision{}
}

func (m *hookMemory) prompt(call *hook.Call, p prompt) {
	if p.words == "" {
		return
	}
	m.unanswered = nil
	for _, c := range compaction.Extract(p.words) {
		if len(m.unanswered) < maxUnanswered {
			m.unanswered = append(m.unanswered, c.Text)
		}
	}
	call.Session.Observe(waymark.UserMessage{Text: p.words})
}

// batch observes the calls of one response. No other event shows that they were
// issued together, or shows an edit that did not match.
func (m *hookMemory) batch(call *hook.Call) {
	m.step++
	var feedback []waymark.Event
	for item := range call.Payload.Get("tool_calls").Items() {
		made, shown := hookCall(item, m.step), plain(item.Get("tool_response"))
		result := parseResult(made.Tool, shown, slices.Contains(m.failed, digest.Of(made.ID)) || readsAsError(made.Tool, shown))
		result.ID = made.ID
		if call.Session.Observe(made, result); result.ByUser {
			feedback = append(feedback, waymark.UserMessage{Text: rejectionReason(result.Text)})
		}
	}
	m.failed, m.unanswered = nil, nil
	call.Session.Observe(feedback...)
}

func hookCall(v rawjson.Value, step int) waymark.ToolCall {
	call := waymark.ToolCall{Place: waymark.Place{Step: step}, ID: v.Get("tool_use_id").Text(), Tool: v.Get("tool_name").Text(), Args: v.Get("tool_input").Raw()}
	call.Action.Kind = actionKind(call.Tool, v.Get("tool_input"))
	return call
}

// readsAsError knows the errors that come with no PostToolUseFailure, and the
// commonest of those that do.
func readsAsError(tool, shown string) bool {
	_, _, exited := cutExitCode(shown)
	return exited && isShell(tool) || hasAnyPrefix(shown, "<tool_use_error>", rejection, interruptMark) ||
		tool == "Read" && hasAnyPrefix(shown, "File does not exist") ||
		hasAnyPrefix(shown, "Permission ", "PreToolUse:") && isRefusal(cutAtAny(shown, "\n"))
}

// recall reads the prompts of a fork, or of a session older than its state. Only a
// compaction needs them, and by then the transcript exists.
func (h Hooks) recall(call *hook.Call) {
	if log, err := host.Open(call.Payload.Get("transcript_path").Text(), h.Format); err == nil {
		defer log.Close()
		call.Session.Recall(log.Events())
	}
}
