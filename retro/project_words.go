package retro

import (
	"cmp"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/redact"
)

// This file holds the wording that the renderers of a project share.

func (r *ProjectReport) title() string {
	title := r.Language.Text("Project: ") + r.Language.Count(r.Sessions, "session")
	if n := len(r.Trend); n > 0 {
		title += r.Language.Sprintf(", %s to %s", r.Trend[0].Date, r.Trend[n-1].Date)
	}
	return title
}

func (r *ProjectReport) headline() string {
	if r.Sessions == 0 {
		return r.Language.Text("No session began in that time.")
	}
	if len(r.Lessons) == 0 {
		return r.Language.Text("No lessons: nothing went wrong in three sessions on two days.")
	}
	return r.Language.Count(len(r.Lessons), "lesson") + r.Language.Text(".")
}

// facts returns the totals, a line each.
func (r *ProjectReport) facts() []string {
	l, same := r.Language, func(s string) string { return s }
	facts := []string{l.Sprintf("%s (%s failed), %s tokens of content, %s of them in repeated calls",
		l.Count(r.ToolCalls, "tool call"), i18n.Number(r.Failures), i18n.Number(r.Tokens), i18n.Number(r.AvoidableTokens))}
	if hosts := byCount(l, r.Hosts, same); hosts != "" {
		facts = append(facts, l.Text("Sessions by host: ")+hosts)
	}
	if findings := byCount(l, r.Findings, func(rule string) string { return rule + ":" }); findings != "" {
		facts = append(facts, l.Text("Findings by rule: ")+findings)
	}
	return facts
}

// seen says how often and when.
func (n *Lesson) seen(l Language) string {
	parts := []string{l.Count(n.Sessions, "session")}
	if n.FirstSeen != nil && n.LastSeen != nil {
		parts = append(parts, l.Sprintf("%s to %s", n.FirstSeen.Format(time.DateOnly), n.LastSeen.Format(time.DateOnly)))
	}
	if !n.Proposed {
		parts = append(parts, l.Text("no line to paste"))
	}
	if n.Done != "" {
		parts = append(parts, l.Text("what was done then: ")+redact.Code(n.Done))
	}
	if n.Personal {
		parts = append(parts, l.Text("one person's setup"))
	}
	return l.Join(parts)
}

// standing says what the instruction files have to do with it, or "".
func (n *Lesson) standing(l Language) string {
	if n.Instruction == nil {
		return ""
	}
	line := l.Sprintf("%s line %d: %s", n.Instruction.File, n.Instruction.Line, redact.Code(n.Instruction.Text))
	switch n.Standing {
	case Caused:
		return l.Text("Caused by a line that needs correcting, ") + line
	case StillHappening:
		return l.Text("Already covered but still happening, ") + line
	default:
		return l.Text("Already covered, ") + line
	}
}

func (e LessonEvidence) words(l Language) string {
	return cmp.Or(e.Source, e.Session) + " · " + where(l, []waymark.Evidence{e.Evidence}, 1)
}

func (i LogIssue) words(l Language) string { return i.Source + ": " + issueWords(l, i.Issue) }
