package retro

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/lesson"
	"github.com/waymark/waymark/internal/loop"
	"github.com/waymark/waymark/internal/redact"
)

// liveDoubtfulFailures is the fewest failures that bring a notice where a second try may
// have a good reason, such as a deliberate change.
const liveDoubtfulFailures = 3

// RepeatedFailure is R1: FailLoopMin failures in a row of one tool, with the
// same error and the same or similar arguments.
//
// Calls that were issued together count once. Any other call, a wait, a human
// message or an interruption ends the run, and so does another target file.
func RepeatedFailure() Rule {
	return Rule{ID: "R1", Title: "Repeated failure", New: func(p *Pass) Observer {
		doubtful := p.Config.FailLoopMin
		if p.Live {
			doubtful = liveDoubtfulFailures
		}
		return &stretches{
			pass:     p,
			Detector: loop.NewFailures(p.Config.FailLoopMin, doubtful, p.Config.SimilarityThreshold),
			begin:    p.beginFailure,
			finish:   p.finishFailure,
		}
	}}
}

func (p *Pass) beginFailure(a *waymark.Attempt, _ loop.Repeat) Finding {
	l := p.Config.Language
	f := Finding{Tool: a.Call.Tool, Subject: p.name(a)}
	if !p.Live { // a notice holds no output
		f.Excerpt = p.excerpt(lesson.Cause(a.Result.Text))
	}
	f.Suggestion = loop.FailureRun.Advice(l, a.Call.Action.Kind)
	return f
}

func (p *Pass) finishFailure(f *Finding, run loop.Repeat) {
	l := p.Config.Language
	f.Match, f.Confidence = run.Match.String(), High
	f.Summary = loop.FailureRun.Summary(l, p.call(f), f.Count)
	if run.Match == attempt.Similar {
		f.Summary = l.Sprintf("%s and calls like it failed %d times in a row with the same error", p.call(f), f.Count)
	}
	if f.Excerpt != "" {
		f.Summary += l.Text(": ") + redact.Code(f.Excerpt)
	}
	if run.FromText {
		f.Confidence = Medium
		f.Limitations = append(f.Limitations, l.Text("The failure was read from the output; the host did not flag it."))
	}
	if run.Match == attempt.Similar {
		f.Confidence = Medium
		f.Limitations = append(f.Limitations, l.Text("The arguments were similar but not equal, so the changes may have been deliberate."))
	}
}
