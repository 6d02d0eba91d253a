package compaction

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/inert"
	"github.com/waymark/waymark/internal/statement"
)

// Lengths in a [Record], in Unicode characters.
const (
	maxConstraint = 600
	maxPassage    = 300
)

// An Auditor follows the constraints of one agent across its compactions. Set its
// fields before the first event. It is not safe for concurrent use.
type Auditor struct {
	// Home is masked in records. Folders in /home and /Users always are.
	Home string
	// Budget bounds the bytes of constraints that are followed; the oldest go first.
	Budget int
	// Once stops checking a constraint after the compaction that lost it, or after 16
	// in a row that left it unverifiable, until the user gives it again.
	Once bool

	header  waymark.Header
	cfg     Config
	pinned  []*held
	binding binding
}

// NewAuditor returns the auditor of a session that has no events yet, with a Budget
// of 4 MiB.
func NewAuditor(header waymark.Header, cfg Config) (*Auditor, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	a := &Auditor{Budget: 4 << 20, header: header, cfg: cfg}
	for i, text := range cfg.Pinned {
		if !slices.Contains(cfg.Pinned[:i], text) {
			a.pinned = append(a.pinned, &held{Constraint: Constraint{Text: text}})
		}
	}
	return a, nil
}

// Observe takes the next event, inherited ones too, with its Seq filled in. At a
// compaction of the session's own it returns a record for every constraint that
// still binds and that the compaction removed from view, kept ones included.
func (a *Auditor) Observe(event waymark.Event) []Record {
	switch e := event.(type) {
	case waymark.UserMessage:
		if !e.Injected && (!a.header.Subagent || e.Inherited) {
			a.binding.hear(e, a.Budget)
		}
	case waymark.Boundary:
		if e.Reason == waymark.Rewind && e.Since > 0 {
			a.binding.rewind(e.Since)
		}
	case waymark.Compaction:
		return a.audit(e)
	}
	return nil
}

// Dropped returns how many constraints had to go to stay within the Budget.
func (a *Auditor) Dropped() int { return a.binding.dropped }

func (a *Auditor) audit(c waymark.Compaction) (records []Record) {
	shadowed := slices.Sorted(slices.Values(c.Shadowed))
	var due []*held
	for _, h := range a.binding.active() {
		// It is in view through its message, or through the compaction before.
		if _, found := slices.BinarySearch(shadowed, h.carrier); found || c.Shadowed == nil {
			h.carrier, due = c.Seq, append(due, h)
		}
	}
	if c.Inherited || len(due)+len(a.pinned) == 0 {
		return nil
	}
	summary := NewSummary(c.Summary)
	messages := statement.NewHaystack(strings.Join(c.Retained, "\x00"))
	for _, h := range due {
		verdict := Verdict{Status: Kept, Reason: Retained, Coverage: 1}
		if len(messages.Find(h.Text, 1)) == 0 {
			verdict = doubt(c, h.verify(summary, a.cfg.Coverage))
		}
		records = a.record(records, h, c, verdict)
	}
	var retained *statement.Index
	for _, h := range a.pinned {
		if a.Once && h.status == Lost {
			continue
		}
		match, _ := summary.index.Verbatim(h.rule())
		verdict := verdictOf(match)
		if match.Passage == "" {
			verdict.Passage = summary.index.Find(h.rule(), 1).Passage
		}
		if verdict.Status != Kept && c.Retained != nil {
			if retained == nil {
				retained = statement.NewIndex(strings.Join(c.Retained, ".\n\n"))
			}
			if match, _ := retained.Verbatim(h.rule()); match.Relation == statement.Same {
				verdict = Verdict{match.Passage, Kept, Retained, 1}
			}
		}
		records = a.record(records, h, c, doubt(c, verdict))
	}
	if a.Once {
		a.binding.retire()
	}
	return records
}

// Unkept returns the constraints that still bind and were not kept when last checked.
// The records have only the constraint, its source, the status and the reason.
func (a *Auditor) Unkept() (records []Record) {
	for _, h := range slices.Concat(a.binding.active(), a.pinned) {
		if h.status != "" && h.status != Kept {
			records = append(records, Record{Constraint: a.show(h), Verdict: Verdict{Status: h.status, Reason: h.reason}, Source: h.source, Pinned: h.source.Seq == 0})
		}
	}
	return records
}

func (a *Auditor) show(h *held) string {
	if h.shown == "" {
		h.shown = inert.Project{Home: a.Home}.Excerpt(strings.TrimSpace(h.Heading+" "+h.Text), maxConstraint)
	}
	return h.shown
}

// doubt keeps a verdict from calling lost what the log cannot show.
func doubt(c waymark.Compaction, v Verdict) Verdict {
	switch {
	case v.Status == Kept:
	case c.Opaque:
		v.Status, v.Reason = Unverifiable, OpaqueSummary
	case c.RetentionUnknown:
		v.Status, v.Reason = Unverifiable, RetentionUnknown
	}
	return v
}

func (a *Auditor) record(records []Record, h *held, c waymark.Compaction, verdict Verdict) []Record {
	project := inert.Project{Home: a.Home}
	verdict.Passage = project.Excerpt(verdict.Passage, maxPassage)
	record := Record{
		Constraint: a.show(h), Verdict: verdict, Session: project.Text(cmp.Or(a.header.ID, c.Agent)),
		Seq: c.Seq, Turn: c.Turn, Line: c.Line, Source: h.source, Pinned: h.source.Seq == 0,
	}
	if !c.Time.IsZero() {
		record.Time = new(c.Time.UTC())
	}
	if h.doubts++; verdict.Status != Unverifiable {
		h.doubts = 0
	}
	if h.status, h.reason = verdict.Status, verdict.Reason; h.status == Lost {
		a.binding.watch(h)
	}
	return append(records, record)
}
