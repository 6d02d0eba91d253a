package retro

import (
	"bufio"
	"io"
	"strconv"

	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/redact"
)

// WriteText writes the lessons and the totals for a terminal.
func (r *ProjectReport) WriteText(w io.Writer) error {
	if r == nil || w == nil {
		return errNilWrite
	}
	p, l := page{bufio.NewWriter(w)}, r.Language
	p.line("%s", r.title())
	for _, fact := range r.facts() {
		p.line("%s", fact)
	}
	p.line("\n%s", r.headline())
	for i, n := range r.Lessons {
		p.line("%3d. %s\n     %s", i+1, n.Text, n.seen(l))
		if n.Instruction != nil {
			p.line("     %s", n.standing(l))
		}
	}
	if len(r.Issues) > 0 {
		p.line("\n%s", issuesSection.title(l))
	}
	for _, issue := range r.Issues {
		p.line("  %s", issue.words(l))
	}
	return p.Flush()
}

// WriteRules writes only the lessons that the instruction files lack, as a Markdown
// list. Where a line of theirs is the cause, that line needs correcting instead.
func (r *ProjectReport) WriteRules(w io.Writer) error {
	if r == nil || w == nil {
		return errNilWrite
	}
	p := page{bufio.NewWriter(w)}
	for _, n := range r.Lessons {
		if n.Proposed && n.Standing == New {
			p.line("- %s", n.Text)
		}
	}
	return p.Flush()
}

// WriteMarkdown writes the whole report as Markdown.
func (r *ProjectReport) WriteMarkdown(w io.Writer) error {
	if r == nil || w == nil {
		return errNilWrite
	}
	m, l := markdown{page{bufio.NewWriter(w)}}, r.Language
	m.line("# %s\n\n%s\n", redact.Markdown(r.title()), redact.Markdown(r.headline()))
	for _, fact := range r.facts() {
		m.item(fact)
	}
	for i, n := range r.Lessons {
		m.heading(2, l.Text("Lesson ")+strconv.Itoa(i+1))
		m.line("%s\n", redact.Markdown(n.Text))
		if m.item(n.seen(l)); n.Instruction != nil {
			m.item(n.standing(l))
		}
		if n.Command != "" {
			m.item(redact.Code(n.Command) + l.Text(": ") + redact.Code(n.Error))
		}
		for _, e := range n.Evidence {
			m.line("  - %s", redact.Markdown(e.words(l)))
		}
	}
	if len(r.Trend) > 0 {
		m.heading(2, l.Text("By day"))
		m.table(l.Text("Date"), l.Text("Sessions"), l.Text("Calls"), l.Text("Failed"), "Tokens", l.Text("Avoidable"))
	}
	for _, day := range r.Trend {
		m.row(day.Date, i18n.Number(day.Sessions), i18n.Number(day.ToolCalls), i18n.Number(day.Failures), i18n.Number(day.Tokens), i18n.Number(day.AvoidableTokens))
	}
	if len(r.Issues) > 0 {
		m.heading(2, issuesSection.title(l))
	}
	for _, issue := range r.Issues {
		m.item(issue.words(l))
	}
	return m.Flush()
}
