package compaction

import (
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/lang/extract"
	"github.com/waymark/waymark/internal/lang/match"
	"github.com/waymark/waymark/internal/lang/subject"
	"github.com/waymark/waymark/internal/redact"
)

const (
	// maxHeldText bounds the bytes kept of a possible constraint. A sure one is shorter.
	maxHeldText = 1200
	// heldOverhead is what a constraint costs besides its text.
	heldOverhead = 80
)

// A held constraint is one that the user gave, or a pinned one.
type held struct {
	quote    string // the user's sentence after its headings, on one line
	headings int    // the bytes of the quote that they take
	core     string // what a summary has to say; empty if that is the quote
	sure     bool
	term     extract.Term
	withheld bool // it is a paste or a destructive order, which no summarizer is given

	source  waymark.Evidence // zero if it is pinned
	carrier int              // the seq of the event through which it is, or last was, in view
	status  Status           // at the latest compaction, if there has been one
	reason  Reason
	doubts  int // how many compactions in a row have left it unverifiable

	later   []laterSentence
	endedAt int // the seq of the event that ended it, or 0

	// These are saved, so that a message parses only the constraints that it is about.
	key          uint64
	topics       []uint64
	forbidden    subject.Set // what a deed must have to break a sure prohibition
	chooses      bool        // it asks for something, which a rival could replace
	hasCondition bool        // a general go-ahead does not meet it

	parsed *match.Rule
	shown  string
}

// newHeld returns a rule of a message, or nil if it says nothing out of its context.
func newHeld(message waymark.UserMessage, r extract.Rule) *held {
	var headings string
	var core []string
	for _, span := range r.Headings {
		heading := span.In(message.Text)
		if !strings.ContainsAny(heading[max(len(heading)-len("：**"), 0):], ":：") {
			heading += ":"
		}
		headings += redact.Line(redact.Head(heading, maxHeldText/2)) + " "
	}
	for _, span := range r.Core {
		core = append(core, span.In(message.Text))
	}
	h := &held{sure: r.Sure, term: r.Term, source: message.Evidence(), carrier: message.Seq}
	h.withheld = r.Pasted || r.Destroys
	h.quote = headings + redact.Line(redact.Head(r.Quote.In(message.Text), maxHeldText))
	h.headings = len(headings)
	h.core = redact.Line(redact.Head(strings.Join(core, ", "), maxHeldText))
	if r.Negated {
		h.core = prohibition(h.core)
	}
	if h.core == h.quote {
		h.core = ""
	}
	rule := h.rule()
	if !rule.HasTopic() {
		return nil
	}
	if rule.IsHold() && !rule.IsFirm() && h.term != extract.OneTask { // "until I have looked"
		h.term = extract.Hold
	}
	// The same words under another heading are another rule.
	h.key, h.topics = digest.Add(digest.Of(rule.Key()), headings), rule.Topics()
	h.chooses, h.hasCondition = rule.Chooses(), rule.HasCondition()
	if h.sure && !h.chooses && h.term != extract.Gate {
		h.forbidden = subject.Forbidden(h.statement())
	}
	return h
}

// statement returns the constraint as a plain sentence.
func (h *held) statement() string {
	if h.core == "" {
		return h.quote
	}
	return h.core
}

func (h *held) rule() *match.Rule {
	if h.parsed == nil {
		h.parsed = match.NewRule(h.statement())
	}
	return h.parsed
}

func (h *held) isPinned() bool { return h.source.Seq == 0 }
func (h *held) hasEnded() bool { return h.endedAt != 0 }

// isPassing reports whether it was given for a while only.
func (h *held) isPassing() bool { return h.term == extract.Hold || h.term == extract.OneTask }

func (h *held) size() int {
	n := heldOverhead + 8*(len(h.topics)+len(h.forbidden)) + len(h.quote) + len(h.core)
	for _, s := range h.later {
		n += len(s.text)
	}
	return n
}
