package retro

import (
	"cmp"
	"strings"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/redact"
)

// This file holds the wording that the renderers of a project share.

func (r *ProjectReport) title() string {
	title := r.Language.Text("Project: ")
	if r.Name != "" {
		title = r.Language.Sprintf("Project %s: ", r.Name)
	}
	title += r.Language.Count(r.Sessions, "session")
	if n := len(r.Trend); n > 0 {
		title += r.Language.Sprintf(", %s to %s", r.Trend[0].Date, r.Trend[n-1].Date)
	}
	return title
}

func (r *ProjectReport) headline() string {
	if r.Sessions == 0 {
		return r.Language.Text("No session began in that time.")
	}
	if len(r.Lessons) == 0 && r.Failures > 0 {
		return r.Language.Sprintf("No lessons: %s failed, but no lasting trouble came back in three sessions on two days.",
			r.Language.Count(r.Failures, "call"))
	}
	if len(r.Lessons) == 0 {
		return r.Language.Text("No lessons: no trouble came back in three sessions on two days.")
	}
	return r.Language.Count(len(r.Lessons), "lesson") + r.Language.Text(".")
}

// facts returns the totals, a line each.
func (r *ProjectReport) facts() []string {
	l := r.Language
	facts := []string{l.Sprintf("%s (%s failed), %s tokens of content, %s of them in repeated calls",
		l.Count(r.ToolCalls, "tool call"), i18n.Number(r.Failures), i18n.Number(r.Tokens), i18n.Number(r.AvoidableTokens))}
	if r.Cost.Requests > 0 {
		facts = append(facts, l.Sprintf("Cost: %s", r.costParts(r.Cost)))
	}
	host := func(name string) string {
		if name == "unknown" {
			return l.Text("unknown")
		}
		return name
	}
	if hosts := byCount(l, r.Hosts, host); hosts != "" {
		facts = append(facts, l.Text("Sessions by host: ")+hosts)
	}
	if findings := byCount(l, r.Findings, r.ruleName); findings != "" {
		facts = append(facts, l.Text("Findings by rule: ")+findings)
	}
	return facts
}

// isToAdd reports whether a lesson is a line that the instruction files lack.
func (n *Lesson) isToAdd() bool { return n.Proposed && n.Standing == New }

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
	if n.Effect != nil {
		line += " · " + n.Effect.words(l)
	}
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
	words := dated(e.Began, cmp.Or(e.Source, e.Session)) + " · " + where(l, []waymark.Evidence{e.Evidence}, 1)
	if e.Quote != "" {
		words += " · “" + e.Quote + "”"
	}
	return words
}

// dated puts a date before some words, if it is known.
func dated(when time.Time, words string) string {
	if when.IsZero() {
		return words
	}
	return when.UTC().Format(time.DateOnly) + " · " + words
}

// unlisted says that a lesson has more sessions than its evidence shows, or is "".
func (n *Lesson) unlisted(l Language) string {
	if len(n.Evidence) < maxLessonEvidence || n.Sessions <= len(n.Evidence) {
		return ""
	}
	return l.Sprintf("These are the latest %d of its %d sessions.", len(n.Evidence), n.Sessions)
}

func (r *ProjectReport) ruleName(rule string) string { return cmp.Or(r.Titles[rule], rule) }

func (r *ProjectReport) costParts(c Cost) string {
	return (&Report{Language: r.Language, Currency: r.Currency}).costParts(c)
}

// wasteWords says how much was waste and which way that is going, or is "" with no cost.
func (r *ProjectReport) wasteWords() string {
	l, d := r.Language, r.Direction
	switch {
	case r.Cost.WeightedTokens == 0:
		return ""
	case len(r.Kinds) == 0:
		return l.Text("No waste worth raising.")
	}
	total := l.Sprintf("Waste took %s of the cost. ", percent(r.Waste.Share))
	change := l.Sprintf("%s of a session on average before %s, and %s since",
		percent(d.Earlier), d.Since, percent(d.Later))
	switch d.Course {
	case Falling:
		return total + l.Sprintf("It is falling: %s.", change)
	case Rising:
		return total + l.Sprintf("It is rising: %s.", change)
	case Unclear:
		return total + l.Sprintf("There is no clear change: %s.", change)
	default:
		return total + l.Text("There are too few sessions to tell whether it is falling. ") +
			l.Sprintf("That takes %d on two days or more, %d of them with waste.", minTrendSessions, minWasteful)
	}
}

func (d Direction) words(l Language) string {
	switch d.Course {
	case Falling:
		return l.Sprintf("falling, %s to %s", percent(d.Earlier), percent(d.Later))
	case Rising:
		return l.Sprintf("rising, %s to %s", percent(d.Earlier), percent(d.Later))
	case Unclear:
		return l.Text("no clear change")
	default:
		return l.Text("too few to tell a trend")
	}
}

func (k WasteKind) seen(l Language) string {
	return l.Sprintf("%s in %s", l.Count(k.Findings, "finding"), l.Count(k.Sessions, "session"))
}

// name is what the retro command takes to open the session: its log as it was named, or the
// ID of one that lies in a host's own folder.
func (s SessionCost) name() string {
	if s.Session != "" && strings.HasPrefix(s.Source, "~") {
		return s.Session
	}
	return cmp.Or(s.Source, s.Session)
}

// wasteOf says how much of a session was waste, and what first.
func (r *ProjectReport) wasteOf(s SessionCost) string {
	if s.Finding == "" {
		return r.Language.Text("no waste worth raising")
	}
	return r.Language.Sprintf("%s waste, first %s %s", percent(s.Waste.Share), s.Finding, r.ruleName(s.Rule))
}

// dayTable returns the heads and the rows of the table of days.
func (r *ProjectReport) dayTable() (heads []string, rows [][]string) {
	l := r.Language
	heads = []string{
		l.Text("Date"), l.Text("Sessions"), l.Text("Calls"), l.Text("Failed"), l.Text("Input tokens"), l.Text("Waste"),
	}
	for _, day := range r.Trend {
		rows = append(rows, []string{
			day.Date, i18n.Number(day.Sessions), i18n.Number(day.ToolCalls), i18n.Number(day.Failures),
			rounded(day.Cost.InputTokens), percent(day.Waste.Share),
		})
	}
	return heads, rows
}

func (i LogIssue) words(l Language) string { return i.Source + ": " + issueWords(l, i.Issue) }
