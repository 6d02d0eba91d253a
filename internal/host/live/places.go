package live

import (
	"iter"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/redact"
)

// A running host does not show all that it writes to its log, so a session may count
// seqs or lines otherwise than a report does. No such number must reach the user: a place
// is looked up in the saved log, or else left out.

const (
	// ledgerReach is how many bytes of a log are searched while an agent waits.
	ledgerReach = 32 << 20
	// maxCallID is longer than the IDs of any host.
	maxCallID = 80
)

// Places says which of a session's numbers are its own, and where to find the log's.
type Places struct {
	OwnSeqs  bool // and lines
	OwnLines bool
	// Open opens the saved log. It may be nil.
	Open func() (*host.Log, error)
}

// An anchor is a place in any numbering: the result of a call, or so many compactions
// after it. With no call they count from the start.
type anchor struct {
	call        string
	compactions int
}

func (a *anchor) code(c *codec.Codec) {
	c.Strings(&a.call)
	c.Ints(&a.compactions)
}

// pass moves the anchor to an event.
func (a *anchor) pass(event waymark.Event) {
	switch e := event.(type) {
	case waymark.ToolResult:
		*a = anchor{call: callID(e)}
	case waymark.Compaction:
		a.compactions++
	}
}

func callID(result waymark.ToolResult) string { return redact.Line(redact.Head(result.ID, maxCallID)) }

// cite names the call that has just ended, if its seq would mislead.
func (s *Session) cite() string {
	if !s.Places.OwnSeqs || s.at.call == "" {
		return ""
	}
	return s.cfg.Language.Sprintf("call %s", s.at.call)
}

// saved yields the events in the first bytes of the saved log, placed as in a report.
func (p Places) saved(reach int) iter.Seq[waymark.Event] {
	return func(yield func(waymark.Event) bool) {
		if p.Open == nil {
			return
		}
		log, err := p.Open()
		if err != nil {
			return
		}
		defer log.Close()
		sequence := attempt.NewSequence(log.Header)
		for event, err := range log.Events() {
			if err == nil {
				event, err = sequence.Next(event)
			}
			if log.Offset() > reach || err == nil && !yield(event) {
				return
			}
		}
	}
}

// A search looks for an anchor among the events of a log.
type search struct {
	anchor
	hasCall bool
	passed  int // compactions since the call
	found   waymark.Place
}

func (s *search) take(event waymark.Event) {
	switch e := event.(type) {
	case waymark.ToolResult:
		if e.ID != s.call || s.hasCall {
			return
		}
		s.hasCall = true
	case waymark.Compaction:
		if !s.hasCall && s.call != "" {
			return
		}
		s.passed++
	default:
		return
	}
	if s.passed == s.compactions {
		s.found = event.Where()
	}
}

// place gives the records of the latest compaction the places that a report would. A line
// that cannot be found is left out. The seq stays then, as it tells compactions apart.
func (s *Session) place(records []compaction.Record) {
	switch {
	case s.Places.OwnSeqs:
		latest, seqByLine := search{anchor: s.at}, map[int]int{}
		for event := range s.Places.saved(ledgerReach) {
			latest.take(event)
			if _, ok := event.(waymark.UserMessage); ok && event.Where().Line > 0 {
				seqByLine[event.Where().Line] = event.Where().Seq
			}
		}
		for i := range records {
			r := &records[i]
			if at := latest.found; at.Seq > 0 {
				r.Seq, r.Turn, r.Line = at.Seq, at.Turn, at.Line
			}
			if seq, ok := seqByLine[r.Source.Line]; ok {
				r.Source.Seq = seq
			}
		}
	case s.Places.OwnLines:
		lineBySeq := map[int]int{}
		for event := range s.Places.saved(ledgerReach) {
			lineBySeq[event.Where().Seq] = event.Where().Line
		}
		for i := range records {
			records[i].Line, records[i].Source.Line = lineBySeq[records[i].Seq], lineBySeq[records[i].Source.Seq]
		}
	}
}
