package compaction

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/lang/correction"
	"github.com/waymark/waymark/internal/lang/extract"
	"github.com/waymark/waymark/internal/redact"
)

// A request is the sentence of the latest human message that the agent most likely acts on.
type request struct {
	text     string // empty if no prohibition awaits a deed
	destroys bool
}

// requestIn returns the first order of a message, or else its first sentence that names
// something. It is saved before it is known to matter, so it never has a secret.
func requestIn(message string, remarks []extract.Remark) request {
	remarks = slices.DeleteFunc(slices.Clone(remarks), func(r extract.Remark) bool {
		return !r.HasContent || r.End-r.Start > maxRemarkBytes
	})
	if len(remarks) == 0 {
		return request{}
	}
	chosen := remarks[max(slices.IndexFunc(remarks, func(r extract.Remark) bool { return r.Orders }), 0)]
	return request{strings.Clone(redact.Line(redact.Secrets(chosen.In(message)))), chosen.Destroys}
}

// awaitsDeed holds for a constraint that a deed could end or put in doubt, as the user has
// spoken since giving it.
func (b *binding) awaitsDeed(h *held) bool {
	mayBeAskedFor := len(h.forbidden) > 0 && b.request.text != ""
	return (h.isPassing() || mayBeAskedFor) && !h.hasEnded() && h.source.Seq < b.messages[0]
}

// see follows a call that does what a constraint forbade before the user's latest message.
// For a passing constraint that message was the go-ahead. For any other it may have been a
// change of mind, so it is quoted. An objection in the next message undoes both.
func (a *Auditor) see(call waymark.ToolCall) {
	b := &a.binding
	if !slices.ContainsFunc(b.recent(), b.awaitsDeed) {
		return
	}
	if a.joiner == nil {
		a.joiner = attempt.NewJoiner(a.header, attempt.Options{}, 0)
	}
	opened, _ := a.joiner.Call(call)
	done := deedOf(opened, a.header.Cwd)
	for _, h := range b.recent() {
		switch {
		case !b.awaitsDeed(h):
		case h.isPassing():
			if done.goesAhead(h.rule()) || done.has(h.forbidden) {
				b.end(h, call.Seq)
			}
		// To quote an order to destroy is to risk giving it again, so the deed must bear it out.
		case done.has(h.forbidden) && (done.deletes || !b.request.destroys):
			b.noteRequest(h)
		}
	}
}

// noteRequest quotes the latest request after a constraint, unless its message already is.
func (b *binding) noteRequest(h *held) {
	isQuoted := slices.ContainsFunc(h.later, func(s laterSentence) bool { return s.seq == b.messages[0] })
	if !isQuoted {
		b.note(h, laterSentence{b.request.text, b.messages[0], actedOn})
	}
}

// hearObjection undoes what the agent's deeds have done to constraints since the last
// message, if this one corrects the agent.
func (b *binding) hearObjection(message waymark.UserMessage) {
	endedByDeed := func(h *held) bool { return h.endedAt > b.messages[0] && h.endedAt < message.Seq }
	notedByDeed := func(s laterSentence) bool { return s.bearing == actedOn && s.seq == b.messages[0] }
	isInDoubt := func(h *held) bool { return slices.ContainsFunc(h.later, notedByDeed) }
	hasActed := slices.ContainsFunc(b.ended, endedByDeed) || slices.ContainsFunc(b.recent(), isInDoubt)
	if !hasActed || !correction.Detect(message.Text) {
		return
	}
	for _, h := range b.recent() {
		b.forget(h, notedByDeed)
	}
	b.revive(endedByDeed)
}
