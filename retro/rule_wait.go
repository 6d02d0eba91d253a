package retro

import (
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/tries"
)

// minLongWait is longer than a build, a test suite or a subagent's task usually takes.
const minLongWait = time.Hour

// LongWait is R20: the longest call of a session, if it took an hour or more. It leads a
// report if that was most of the session's time. A question to the user does not count.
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
	if a.Call.Time.IsZero() || a.Result.Time.IsZero() {
		return
	}
	took := a.Result.Time.Sub(a.Call.Time)
	// The time up to a refusal is the user's own.
	if took < minLongWait || took <= w.longest || a.Result.ByUser || tries.AsksUser(a) {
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
		Suggestion:  l.Text("If it waited for approval, allow such calls beforehand. If it hung, give it a time limit."),
		Limitations: []string{l.Text("The log does not show whether it ran, waited for approval, or the machine slept.")},
	}
	if attempt.Delegates(a.Call.Tool) {
		f.Summary = l.Sprintf("A subagent returned only after %s.", length)
	}
	w.found = []Finding{f}
}
