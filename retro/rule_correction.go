package retro

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/lang/correction"
	"github.com/waymark/waymark/internal/redact"
)

const excerptLength = 80

// UserCorrection is R4: a human message that corrects the agent, when tools have
// run since the one before. Its confidence is low unless the user also
// interrupted the agent or rejected a call.
func UserCorrection() Rule {
	return Rule{ID: "R4", Title: "User correction", SeesInherited: true, SavedOnly: true, New: func(p *Pass) Observer {
		c := &corrections{pass: p, corrects: correction.Detect}
		if p.Config.CorrectionKeywords != nil {
			c.corrects = correction.Keywords(p.Config.CorrectionKeywords)
		}
		return c
	}}
}

type corrections struct {
	pass     *Pass
	corrects func(message string) bool
	found    []Finding

	toolsRan, stopped bool // since the last human message
}

func (*corrections) Attempt(*waymark.Attempt) {}
func (c *corrections) Findings() []Finding    { return c.found }

func (c *corrections) Event(event waymark.Event) {
	switch e := event.(type) {
	case waymark.ToolCall:
		c.toolsRan, c.stopped = true, false
	case waymark.ToolResult:
		c.stopped = c.stopped || e.ByUser
	case waymark.Boundary:
		c.stopped = c.stopped || e.Reason == waymark.Interruption
	case waymark.UserMessage:
		if e.Injected {
			return
		}
		if c.toolsRan && !e.Inherited && c.corrects(e.Text) {
			c.found = append(c.found, c.finding(e))
		}
		c.toolsRan, c.stopped = false, false
	}
}

func (c *corrections) finding(message waymark.UserMessage) Finding {
	l := c.pass.Config.Language
	whole := c.pass.project.Text(redact.HeadWords(message.Text, 2048))
	f := Finding{
		Confidence:  Low,
		Excerpt:     redact.First(whole, excerptLength),
		Evidence:    []waymark.Evidence{message.Evidence()},
		Suggestion:  l.Text("Only if this states a lasting rule, put it in AGENTS.md."),
		Limitations: []string{l.Text("Judged from the wording alone.")},
	}
	said := f.Excerpt
	if len(said) < len(whole) {
		said += "…"
	}
	f.Summary = l.Sprintf("The user said: “%s”", said)
	if c.stopped {
		f.Confidence = Medium
		f.Summary = l.Sprintf("The user stopped the agent and said: “%s”", said)
	}
	return f
}
