package compaction

import (
	"cmp"
	"iter"
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/lang/extract"
	"github.com/waymark/waymark/internal/redact"
)

// Lengths in a [Record], in Unicode characters. The user's sure constraints are never cut.
const (
	maxConstraint = 900
	maxPassage    = 300
)

const defaultBudget = 4 << 20

// An Auditor follows the constraints of one agent across its compactions. Set its
// fields before the first event. The zero value has the default settings. It is not safe
// for concurrent use.
type Auditor struct {
	// Home is masked in records. Folders in /home and /Users always are.
	Home string
	// Budget bounds the bytes of constraints that are followed; the possible ones go first,
	// and then the oldest.
	Budget int
	// Once stops checking a constraint after the compaction that lost it, or after 16
	// in a row that left it unverifiable, until the user gives it again.
	Once bool
	// All checks the possible constraints as well as the sure ones.
	All bool

	header   waymark.Header
	cfg      Config
	sequence attempt.Sequence
	joiner   *attempt.Joiner // tells what calls do, once that matters
	pinned   []*held
	binding  binding
	heard    heard
}

// NewAuditor returns the auditor of a session that has no events yet, with a Budget
// of 4 MiB.
func NewAuditor(header waymark.Header, cfg Config) (*Auditor, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	a := &Auditor{Budget: defaultBudget, header: header, cfg: cfg, sequence: *attempt.NewSequence(header)}
	seen := map[string]bool{}
	for _, text := range cfg.Pinned {
		if text = redact.Line(text); !seen[text] {
			seen[text] = true
			a.pinned = append(a.pinned, &held{quote: text, sure: true, term: extract.Lasting})
		}
	}
	return a, nil
}

// Observe takes the next event, inherited ones too, whose Seq and Turn may be left zero.
// At a compaction of the session's own it returns a record for every sure constraint that
// still binds and that the compaction removed from view, kept ones included, and then
// one for each thing that the summary made up: see [Verdict.IsInvented]. It passes over an
// invalid event.
func (a *Auditor) Observe(event waymark.Event) []Record {
	if a == nil {
		return nil
	}
	event, err := a.sequence.Next(event)
	if err != nil {
		return nil
	}
	a.heard.observe(event)
	switch e := event.(type) {
	case waymark.UserMessage:
		if !e.Injected {
			a.binding.hear(e, cmp.Or(a.Budget, defaultBudget))
		}
	case waymark.ToolCall:
		a.see(e)
	case waymark.Boundary:
		if e.Reason == waymark.Rewind && e.Since > 0 {
			a.binding.rewind(e.Since)
		}
	case waymark.Compaction:
		records := append(a.audit(e), a.inventions(e)...)
		a.heard.hearSummary(e)
		return records
	}
	return nil
}

// Preview returns the records that a compaction would get, and changes nothing.
func (a *Auditor) Preview(c waymark.Compaction) (records []Record) {
	if a == nil {
		return nil
	}
	for h, verdict := range a.verdicts(c, a.removedBy(c)) {
		records = appendOnce(records, a.recordAt(c, h, verdict))
	}
	return append(records, a.inventions(c)...)
}

// Dropped returns how many constraints had to go to stay within the Budget.
func (a *Auditor) Dropped() int {
	if a == nil {
		return 0
	}
	return a.binding.dropped
}

func (a *Auditor) audit(c waymark.Compaction) (records []Record) {
	removed := a.removedBy(c)
	for _, h := range removed {
		h.carrier = c.Seq
	}
	for h, verdict := range a.verdicts(c, removed) {
		h.status, h.reason = verdict.Status, verdict.Reason
		h.doubts++
		if h.status != Unverifiable {
			h.doubts = 0
		}
		if h.status == Lost {
			a.binding.watch(h)
		}
		records = appendOnce(records, a.recordAt(c, h, verdict))
	}
	if a.Once {
		a.binding.retire()
	}
	return records
}

// removedBy returns the constraints that a compaction takes out of view. One is in view
// through its message, or through the compaction before.
func (a *Auditor) removedBy(c waymark.Compaction) []*held {
	shadowed := slices.Sorted(slices.Values(c.Shadowed))
	return slices.DeleteFunc(a.binding.inForce(true), func(h *held) bool {
		_, found := slices.BinarySearch(shadowed, h.carrier)
		return !found && c.Shadowed != nil
	})
}

// verdicts judges the removed constraints that are to be checked, and the pinned ones.
func (a *Auditor) verdicts(c waymark.Compaction, removed []*held) iter.Seq2[*held, Verdict] {
	return func(yield func(*held, Verdict) bool) {
		due := slices.DeleteFunc(slices.Concat(removed, a.pinned), func(h *held) bool {
			return !h.sure && !a.All || a.Once && h.status == Lost
		})
		if c.Inherited || len(due) == 0 {
			return
		}
		cfg := a.cfg
		cfg.Coverage = cmp.Or(cfg.Coverage, DefaultConfig().Coverage)
		left := newRemains(c)
		for _, h := range due {
			if !yield(h, doubt(c, left.verify(h, cfg))) {
				return
			}
		}
	}
}

// appendOnce gives a sentence with several rules one record, with the worst verdict.
func appendOnce(records []Record, r Record) []Record {
	if len(records) == 0 {
		return append(records, r)
	}
	last := &records[len(records)-1]
	if last.Words != r.Words || last.Source != r.Source {
		return append(records, r)
	}
	if last.Status == Kept {
		last.Verdict = r.Verdict
	}
	last.Lasting = last.Lasting && r.Lasting
	for _, later := range r.Later {
		if !slices.Contains(last.Later, later) {
			last.Later = append(last.Later, later)
		}
	}
	slices.SortStableFunc(last.Later, func(x, y Later) int { return x.Seq - y.Seq })
	return records
}

// Unkept returns the constraints that still bind and were not kept when last checked.
// The records say nothing of the compaction, nor of its summary.
func (a *Auditor) Unkept() (records []Record) {
	if a == nil {
		return nil
	}
	for _, h := range slices.Concat(a.binding.inForce(a.All), a.pinned) {
		if h.status != "" && h.status != Kept {
			records = appendOnce(records, a.record(h))
		}
	}
	return records
}

// record returns what is known of a constraint apart from any compaction.
func (a *Auditor) record(h *held) Record {
	project := redact.Project{Home: a.Home}
	if h.shown == "" {
		h.shown = project.Excerpt(h.quote, maxConstraint)
	}
	r := Record{
		Constraint: h.shown, Words: h.quote, Verdict: Verdict{Status: h.status, Reason: h.reason},
		Source: h.source, Pinned: h.isPinned(), Sure: h.sure, Lasting: h.term == extract.Lasting || h.term == extract.Gate,
	}
	for _, s := range h.later {
		r.Later = append(r.Later, Later{Text: project.Text(s.text), Seq: s.seq, Words: s.text})
	}
	return r
}

// recordAt returns the record of a verdict at a compaction.
func (a *Auditor) recordAt(c waymark.Compaction, h *held, verdict Verdict) Record {
	project := redact.Project{Home: a.Home}
	r := a.record(h)
	r.Verdict = verdict
	r.Passage = project.Excerpt(verdict.Passage, maxPassage)
	r.Session = project.Text(cmp.Or(a.header.ID, c.Agent))
	r.Seq, r.Turn, r.Line = c.Seq, c.Turn, c.Line
	if !c.Time.IsZero() {
		r.Time = new(c.Time.UTC())
	}
	return r
}

// doubt keeps a verdict from calling lost what the log cannot show.
func doubt(c waymark.Compaction, v Verdict) Verdict {
	switch {
	case v.Status == Kept:
	case isTooLong(c):
		v.Status, v.Reason = Unverifiable, SummaryTooLong
	case c.Opaque:
		v.Status, v.Reason = Unverifiable, OpaqueSummary
	case c.RetentionUnknown:
		v.Status, v.Reason = Unverifiable, RetentionUnknown
	}
	return v
}
