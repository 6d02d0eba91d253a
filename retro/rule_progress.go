package retro

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/lesson"
	"github.com/waymark/waymark/internal/loop"
)

// NoProgress is R5: calls whose answers bring nothing new. It covers one call with one
// result, one error under changing arguments, cycles, edits that change no result, searches
// that find nothing, polling with no wait, and replies with no call that keep being sent back.
func NoProgress() Rule {
	return Rule{ID: "R5", Title: "No progress", New: func(p *Pass) Observer {
		cfg := p.Config
		return &stretches{
			pass:     p,
			Detector: loop.NewProgress(),
			begin:    p.beginStall,
			finish: func(f *Finding, stall loop.Repeat) {
				f.Summary = stall.Pattern.Summary(cfg.Language, p.call(f), f.Count)
			},
		}
	}}
}

func (p *Pass) beginStall(a *waymark.Attempt, repeat loop.Repeat) Finding {
	l := p.Config.Language
	f := Finding{
		Confidence:  Medium,
		Tool:        a.Call.Tool,
		Subject:     p.name(a),
		Suggestion:  repeat.Pattern.Advice(l, a.Call.Action.Kind),
		Limitations: []string{l.Text("Something outside the log may have changed between the calls.")},
	}
	if p.Live && repeat.Pattern == loop.Overlap {
		f.Subject = p.excerpt(a.Reads[0].Path)
	}
	if !p.Live && (a.Outcome == waymark.Failure || a.Outcome == waymark.Denied) { // a notice holds no output
		f.Excerpt = p.excerpt(lesson.Cause(a.Result.Text))
	}
	return f
}
