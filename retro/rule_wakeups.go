package retro

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
)

const (
	minWakeups = 8
	// A longer reply reports a result.
	maxAcknowledgement = 500
)

// IdleWakeups is R21: after a subagent was started, eight or more requests that a message
// from the host set off, and that gave only a short reply with no call.
func IdleWakeups() Rule {
	return Rule{ID: "R21", Title: "Idle wake-ups", SavedOnly: true, New: func(p *Pass) Observer {
		return &wakeups{pass: p}
	}}
}

type wakeups struct {
	pass      *Pass
	delegated bool
	evidence  []waymark.Evidence // of each idle reply

	atRest bool // the agent has replied, with no call or human message since
	woken  bool // an injected message then came
	reply  waymark.Evidence
	bytes  int // of the reply to it
}

func (w *wakeups) Attempt(a *waymark.Attempt) {
	w.delegated = w.delegated || attempt.Delegates(a.Call.Tool)
}

func (w *wakeups) Event(event waymark.Event) {
	if !w.delegated {
		return
	}
	switch e := event.(type) {
	case waymark.ToolCall, waymark.ToolResult:
		w.atRest, w.woken = false, false
		w.endReply()
	case waymark.Compaction, waymark.Boundary:
		w.endReply()
		w.atRest, w.woken = false, false
	case waymark.UserMessage:
		w.endReply()
		w.atRest = w.atRest && e.Injected
		w.woken = w.atRest
	case waymark.AssistantMessage:
		w.atRest = w.atRest || e.Text != ""
		// The bill knows a reply by the part of it that has the usage.
		if w.reply.Seq == 0 || e.Usage != nil {
			w.reply = e.Evidence()
		}
		w.bytes += len(e.Text)
	}
}

func (w *wakeups) endReply() {
	if w.woken && 0 < w.bytes && w.bytes <= maxAcknowledgement {
		w.evidence = append(w.evidence, w.reply)
	}
	w.reply, w.bytes = waymark.Evidence{}, 0
}

func (w *wakeups) Findings() []Finding {
	w.endReply()
	l, n := w.pass.Config.Language, len(w.evidence)
	if n < minWakeups {
		return nil
	}
	f := Finding{
		Confidence:  Medium,
		Count:       n,
		Evidence:    w.evidence,
		Summary:     l.Sprintf("After it started subagents, the agent was woken %d times by a notice, only to reply briefly and make no call.", n),
		Suggestion:  l.Text("Each notice pays for the whole context again. Use fewer subagents, or wait for them all in one call."),
		Limitations: []string{l.Text("The host decides when a notice wakes the agent.")},
	}
	for _, e := range w.evidence {
		f.Charge.Spans = append(f.Charge.Spans, Span{e.Seq, e.Seq})
	}
	return []Finding{f}
}
