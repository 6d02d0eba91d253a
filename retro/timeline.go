package retro

import (
	"cmp"
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/redact"
)

// What bounds a timeline, and so a page.
const (
	maxBars        = 2000 // even, so that all the bars pair up
	maxFailures    = 500
	maxCompactions = 200
	maxPrompts     = 300
	pageItems      = 100 // of a list, such as the findings
	pageEvidence   = 10  // of a finding
	// maxDraftBytes is what may be held for findings that are not known until the end. It is
	// enough for some 10,000 calls.
	maxDraftBytes = 10 << 20
)

// How much text the page has of a call that went well, and of any other moment.
var (
	successExtent = extent{bytes: 200, lines: 3}
	notableExtent = extent{bytes: 600, lines: 6}
)

// A Timeline is the tool calls of a session, in the order in which they ended.
type Timeline struct {
	// Bars holds one call each, or in a long session a run of neighbours. There
	// are at most 2,000, and all but the last hold the same number of calls.
	Bars []Bar
	// Compactions says how many calls had ended before each compaction.
	Compactions []int
	// Failures has the seqs of the first 500 calls that failed.
	Failures []int
	// Moments has what the bars and the report point at, and the first of the compactions
	// and of the user's messages, in the order of their seqs.
	Moments []Moment
}

// A Bar is one or more neighbouring calls.
type Bar struct {
	Calls   int
	Seq     int             // the highest among these calls and all before them
	Tokens  int             // of the largest result
	Outcome waymark.Outcome // the worst
	Name    string          // of a call with that outcome
	// Worst is the seq of the call that has the Name, and Largest of that which has the Tokens.
	Worst, Largest int
}

// moment returns the one with a seq, or nil if there is none or no timeline.
func (t *Timeline) moment(seq int) *Moment {
	if t == nil {
		return nil
	}
	i, found := slices.BinarySearchFunc(t.Moments, seq, func(m Moment, seq int) int { return cmp.Compare(m.Seq, seq) })
	if !found {
		return nil
	}
	return &t.Moments[i]
}

// A recorder makes a timeline from drafts, in bounded memory.
type recorder struct {
	calls       int
	runs        []callRun
	before      []int // the calls before each compaction
	failures    []*draft
	compactions []*draft
	prompts     []*draft
	bySeq       map[int]*draft // all, while there is room
	bytes       int
}

// A callRun is a bar in the making.
type callRun struct {
	calls, seq     int
	worst, largest *draft
}

// severity orders outcomes, so that merging calls never hides a failure.
func severity(outcome waymark.Outcome) int {
	return slices.Index([]waymark.Outcome{
		waymark.Success, waymark.Unknown, waymark.Unresolved, waymark.Interrupted, waymark.Denied, waymark.Failure,
	}, outcome)
}

func (r callRun) merge(next callRun) callRun {
	if cmp.Or(severity(next.worst.Outcome)-severity(r.worst.Outcome), next.worst.Tokens-r.worst.Tokens) > 0 {
		r.worst = next.worst
	}
	if next.largest.Tokens > r.largest.Tokens {
		r.largest = next.largest
	}
	r.calls += next.calls
	r.seq = max(r.seq, next.seq)
	return r
}

func (*recorder) extentOf(m *Moment) extent {
	if m.Outcome == waymark.Success || m.Kind == InjectedMoment {
		return successExtent
	}
	return notableExtent
}

func (r *recorder) add(d *draft) {
	if r.bytes < maxDraftBytes {
		r.bySeq[d.Seq] = d
		r.bytes += d.size()
	}
	switch {
	case d.Kind == CompactionMoment:
		r.before = append(r.before, r.calls)
		r.compactions = appendUpTo(r.compactions, d, maxCompactions)
	case d.Kind == UserMoment:
		r.prompts = appendUpTo(r.prompts, d, maxPrompts)
	case d.Kind == CallMoment && !d.inScript:
		r.call(d)
	}
}

func appendUpTo(drafts []*draft, d *draft, most int) []*draft {
	if len(drafts) == most {
		return drafts
	}
	return append(drafts, d)
}

func (r *recorder) call(d *draft) {
	r.calls++
	if d.Outcome == waymark.Failure {
		r.failures = appendUpTo(r.failures, d, maxFailures)
	}
	run := callRun{calls: 1, seq: d.Seq, worst: d, largest: d}
	if last := len(r.runs) - 1; last >= 0 {
		if r.runs[last].calls < r.runs[0].calls {
			r.runs[last] = r.runs[last].merge(run)
			return
		}
		run.seq = max(run.seq, r.runs[last].seq)
	}
	if len(r.runs) == maxBars {
		for i := range maxBars / 2 {
			r.runs[i] = r.runs[2*i].merge(r.runs[2*i+1])
		}
		r.runs = r.runs[:maxBars/2]
	}
	r.runs = append(r.runs, run)
}

// timeline returns the timeline with the moments that the report's page needs.
func (r *recorder) timeline(report *Report, mask redact.Project) *Timeline {
	t := &Timeline{Compactions: r.before}
	needed := slices.Concat(r.failures, r.compactions, r.prompts)
	for _, run := range r.runs {
		needed = append(needed, run.worst, run.largest)
	}
	for _, e := range report.evidenceOnPage() {
		if d := r.bySeq[e.Seq]; d != nil {
			needed = append(needed, d)
		}
	}
	slices.SortFunc(needed, func(a, b *draft) int { return cmp.Compare(a.Seq, b.Seq) })
	for _, d := range slices.Compact(needed) {
		t.Moments = append(t.Moments, d.masked(mask))
	}
	for _, run := range r.runs {
		t.Bars = append(t.Bars, Bar{
			Calls: run.calls, Seq: run.seq, Tokens: run.largest.Tokens, Outcome: run.worst.Outcome,
			Name: redact.Clip(t.moment(run.worst.Seq).Subject, maxExcerpt), Worst: run.worst.Seq, Largest: run.largest.Seq,
		})
	}
	for _, d := range r.failures {
		t.Failures = append(t.Failures, d.Seq)
	}
	return t
}
