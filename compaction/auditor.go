package compaction

import (
	"cmp"
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/inert"
	"github.com/waymark/waymark/internal/standing"
)

// Lengths in a [Record], in Unicode characters. The user's sure constraints are never cut.
const (
	maxConstraint = 900
	maxPassage    = 300
)

// An Auditor follows the constraints of one agent across its compactions. Set its
// fields before the first event. It is not safe for concurrent use.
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
	seen := map[string]bool{}
	for _, text := range cfg.Pinned {
		if text = inert.Line(text); !seen[text] {
			seen[text] = true
			a.pinned = append(a.pinned, &held{quote: text, sure: true, term: standing.Lasting})
		}
	}
	return a, nil
}

// Observe takes the next event, inherited ones too, with its Seq filled in. At a
// compaction of the session's own it returns a record for every sure constraint that
// still binds and that the compaction removed from view, kept ones included.
func (a *Auditor) Observe(event waymark.Event) []Record {
	switch e := event.(type) {
	case waymark.UserMessage:
		if !e.Injected && (!a.header.Subagent || e.Inherited) {
			a.binding.hear(e, a.Budget)
		}
	case waymark.ToolCall:
		a.see(e)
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
	for _, h := range a.binding.inForce(true) {
		// It is in view through its message, or through the compaction before.
		if _, found := slices.BinarySearch(shadowed, h.carrier); !found && c.Shadowed != nil {
			continue
		}
		h.carrier = c.Seq
		if h.sure || a.All {
			due = append(due, h)
		}
	}
	if c.Inherited || len(due)+len(a.pinned) == 0 {
		return nil
	}
	left := newRemains(c)
	for _, h := range due {
		records = appendOnce(records, a.judged(h, c, left.verify(h, a.cfg.Coverage)))
	}
	for _, h := range a.pinned {
		if !a.Once || h.status != Lost {
			records = append(records, a.judged(h, c, left.verifyPinned(h)))
		}
	}
	if a.Once {
		a.binding.retire()
	}
	return records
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
	for _, h := range slices.Concat(a.binding.inForce(a.All), a.pinned) {
		if h.status != "" && h.status != Kept {
			records = appendOnce(records, a.record(h))
		}
	}
	return records
}

// record returns what is known of a constraint apart from any compaction.
func (a *Auditor) record(h *held) Record {
	project := inert.Project{Home: a.Home}
	if h.shown == "" {
		h.shown = project.Excerpt(h.quote, maxConstraint)
	}
	r := Record{
		Constraint: h.shown, Words: h.quote, Verdict: Verdict{Status: h.status, Reason: h.reason},
		Source: h.source, Pinned: h.isPinned(), Sure: h.sure, Lasting: h.term == standing.Lasting || h.term == standing.Gate,
	}
	for _, s := range h.later {
		r.Later = append(r.Later, Later{Text: project.Text(s.text), Seq: s.seq, Words: s.text})
	}
	return r
}

// judged notes the verdict on a constraint, and returns its record.
func (a *Auditor) judged(h *held, c waymark.Compaction, verdict Verdict) Record {
	verdict = doubt(c, verdict)
	h.status, h.reason = verdict.Status, verdict.Reason
	h.doubts++
	if h.status != Unverifiable {
		h.doubts = 0
	}
	if h.status == Lost {
		a.binding.watch(h)
	}
	project := inert.Project{Home: a.Home}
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
	case c.Opaque:
		v.Status, v.Reason = Unverifiable, OpaqueSummary
	case c.RetentionUnknown:
		v.Status, v.Reason = Unverifiable, RetentionUnknown
	}
	return v
}
