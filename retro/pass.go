package retro

import (
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/redact"
)

// maxExcerpt is the length of a quoted command or error, in Unicode characters.
const maxExcerpt = 120

// A Pass is what a rule knows about the session that it runs on, and its way to report.
type Pass struct {
	Header waymark.Header
	Config Config
	// Live is set in a guard. A rule must then keep its memory bounded, and put no
	// output of a tool in a Summary or Suggestion, which the model is told.
	Live bool

	project redact.Project
	engine  *Engine
	arisen  []Finding // those given to Notify that the engine has yet to take
}

// Notify reports a finding as it arises. Live, it becomes a notice if the guard's mode
// and budgets allow. In a saved session it is one of the report's findings, unless
// [Observer.Findings] later returns one that has its last piece of evidence.
//
// The Evidence is copied, so the rule may go on using its slice.
func (p *Pass) Notify(f Finding) {
	if p != nil {
		f.Evidence = slices.Clone(f.Evidence)
		p.arisen = append(p.arisen, f)
	}
}

// ResultTokens returns the size of what the model saw of the attempt's result:
// the host's count, or else the estimate. It is 0 for a call inside a script.
func (p *Pass) ResultTokens(a *waymark.Attempt) int {
	if p == nil || p.engine == nil || a == nil {
		return 0
	}
	return p.engine.meter.result(a)
}

// Report lists under the report's issues something that the rule cannot know.
func (p *Pass) Report(issue waymark.Issue) {
	if p != nil && p.engine != nil && p.engine.tally != nil {
		p.engine.tally.issue(issue)
	}
}

// Quote returns text from the session in the form for a sentence of a finding:
// masked, on one line, short, and in backticks.
func (p *Pass) Quote(text string) string {
	if p == nil {
		p = new(Pass)
	}
	return redact.Code(p.excerpt(text))
}

func (p *Pass) excerpt(text string) string { return p.project.Excerpt(text, maxExcerpt) }

// name returns the command or file of an attempt, or else its tool.
func (p *Pass) name(a *waymark.Attempt) string { return p.excerpt(a.Name()) }

// call names the call of a finding in its summary. A notice leaves out the tool, which
// the model knows.
func (p *Pass) call(f *Finding) string {
	if p.Live {
		return redact.Code(f.Subject)
	}
	return f.name()
}
