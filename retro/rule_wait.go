package retro

import (
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/tries"
)

// LongWait is R20: the longest wait for a subagent or a job, or the longest call that timed
// out, if it took an hour or more. It leads a report if that was most of the session's time.
// Any other call that takes so long has most likely waited for the user's approval.
func LongWait() Rule {
	return Rule{ID: "R20", Title: "Long wait", SavedOnly: true, New: func(p *Pass) Observer {
		return &longWait{pass: p}
	}}
}

type longWait struct {
	pass    *Pass
	longest time.Duration
	found   []Finding // one at most
}

func (*longWait) Event(waymark.Event) {}

func (w *longWait) Findings() []Finding { return w.found }

func (w *longWait) Attempt(a *waymark.Attempt) {
	took := tries.Took(a)
	if took < tries.LongCall || took <= w.longest || a.Result.ByUser || tries.WaitedForUser(a) {
		return
	}
	w.longest = took
	l := w.pass.Config.Language
	length := duration(l, int(took.Seconds()))
	f := Finding{
		Confidence:  Medium,
		Tool:        a.Call.Tool,
		Subject:     w.pass.excerpt(a.Subject),
		Evidence:    []waymark.Evidence{a.Evidence()},
		Charge:      Charge{Spans: []Span{spanOf(a.Evidence())}},
		Summary:     l.Sprintf("%s returned only after %s.", w.pass.brief(a.Call.Tool, a.Subject), length),
		Suggestion:  l.Text("If it hung, give it a time limit. If it asked for approval, allow such calls beforehand."),
		Limitations: []string{l.Text("The log does not show whether it ran, waited for approval, or the machine slept.")},
	}
	if attempt.Delegates(a.Call.Tool) {
		f.Summary = l.Sprintf("A subagent returned only after %s.", length)
	}
	w.found = []Finding{f}
}
