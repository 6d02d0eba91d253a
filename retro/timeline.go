package retro

import (
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/redact"
)

// maxBars bounds a timeline. It is even, so that all its bars pair up.
const maxBars = 2000

// A Timeline is the tool calls of a session, in the order in which they ended.
type Timeline struct {
	// Bars holds one call each, or in a long session a run of neighbours. There
	// are at most 2,000, and all but the last hold the same number of calls.
	Bars []Bar
	// Compactions says how many calls had ended before each compaction.
	Compactions []int

	calls int
}

// A Bar is one or more neighbouring calls.
type Bar struct {
	Calls   int
	Seq     int             // the highest among these calls and all before them
	Tokens  int             // of the largest result
	Outcome waymark.Outcome // the worst
	Name    string          // of a call with that outcome
}

// severity orders outcomes, so that merging calls never hides a failure.
func severity(outcome waymark.Outcome) int {
	return slices.Index([]waymark.Outcome{
		waymark.Success, waymark.Unknown, waymark.Unresolved, waymark.Interrupted, waymark.Denied, waymark.Failure,
	}, outcome)
}

func (b Bar) merge(next Bar) Bar {
	if worse := severity(next.Outcome) - severity(b.Outcome); worse > 0 || worse == 0 && next.Tokens > b.Tokens {
		b.Outcome, b.Name = next.Outcome, next.Name
	}
	b.Calls, b.Seq, b.Tokens = b.Calls+next.Calls, max(b.Seq, next.Seq), max(b.Tokens, next.Tokens)
	return b
}

// call adds an attempt, unless the timeline is nil.
func (t *Timeline) call(a *waymark.Attempt, outcome waymark.Outcome, size int) {
	if t == nil {
		return
	}
	t.calls++
	bar := Bar{Calls: 1, Seq: a.Evidence().Seq, Tokens: size, Outcome: outcome, Name: redact.HeadWords(a.Name(), 512)}
	if last := len(t.Bars) - 1; last >= 0 {
		if t.Bars[last].Calls < t.Bars[0].Calls {
			t.Bars[last] = t.Bars[last].merge(bar)
			return
		}
		bar.Seq = max(bar.Seq, t.Bars[last].Seq)
	}
	if len(t.Bars) == maxBars {
		for i := range maxBars / 2 {
			t.Bars[i] = t.Bars[2*i].merge(t.Bars[2*i+1])
		}
		t.Bars = t.Bars[:maxBars/2]
	}
	t.Bars = append(t.Bars, bar)
}

// compaction adds one, unless the timeline is nil.
func (t *Timeline) compaction() {
	if t != nil {
		t.Compactions = append(t.Compactions, t.calls)
	}
}

// masked masks the names in place. Doing so last spares the calls that were merged.
func (t *Timeline) masked(pass *Pass) *Timeline {
	if t != nil {
		for i := range t.Bars {
			t.Bars[i].Name = pass.excerpt(t.Bars[i].Name)
		}
	}
	return t
}
