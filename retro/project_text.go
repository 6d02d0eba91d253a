package retro

import (
	"bufio"
	"io"
	"strconv"

	"github.com/waymark/waymark/internal/redact"
)

// textCostliest is how many kinds of waste, and how many sessions, the text report lists.
const textCostliest = 5

// WriteText writes the totals, the waste and the lessons for a terminal.
func (r *ProjectReport) WriteText(w io.Writer) error {
	if r == nil || w == nil {
		return errNilWrite
	}
	p, l := page{bufio.NewWriter(w)}, r.Language
	p.line("%s", r.title())
	for _, fact := range r.facts() {
		p.line("%s", fact)
	}
	r.writeWaste(p)
	p.line("\n%s", r.headline())
	for i, n := range r.Lessons {
		p.line("%3d. %s\n     %s", i+1, n.Text, n.seen(l))
		if n.Instruction != nil {
			p.line("     %s", n.standing(l))
		}
	}
	if len(r.Breaches) > 0 {
		p.line("\n%s", breachesTitle(l))
	}
	for _, b := range r.Breaches {
		p.line("  %s", b.words(l))
	}
	if len(r.Issues) > 0 {
		p.line("\n%s", issuesSection.title(l))
	}
	for _, issue := range r.Issues {
		p.line("  %s", issue.words(l))
	}
	return p.Flush()
}

func (r *ProjectReport) writeWaste(p page) {
	l := r.Language
	if waste := r.wasteWords(); waste != "" {
		p.line("\n%s", waste)
	}
	for _, k := range firstOf(r.Kinds, textCostliest) {
		p.line("  %5s  %s · %s · %s", percent(k.Cost.Share), k.Title, k.seen(l), k.Direction.words(l))
	}
	if more := len(r.Kinds) - textCostliest; more > 0 {
		p.line("  %s", l.Sprintf("… and %d more in the Markdown and JSON reports", more))
	}
	if len(r.Costliest) > 0 {
		p.line("\n%s", l.Text("Costliest sessions"))
	}
	for _, s := range firstOf(r.Costliest, textCostliest) {
		p.line("  %5s  %s", percent(s.Cost.Share), dated(s.Began, s.name()))
		if s.Prompt != "" {
			p.line("         “%s”", s.Prompt)
		}
		p.line("         %s · %s", r.costParts(s.Cost), r.wasteOf(s))
	}
}

func (m markdown) waste(r *ProjectReport) {
	l := r.Language
	if len(r.Kinds) > 0 {
		m.heading(2, l.Text("Kinds of waste"))
		m.line("%s\n", redact.Markdown(r.wasteWords()))
		m.table(l.Text("Kind"), l.Text("Share"), l.Text("Cost"), l.Text("Findings"), l.Text("Trend"))
	}
	for _, k := range r.Kinds {
		m.row(k.Title, percent(k.Cost.Share), r.costParts(k.Cost), k.seen(l), k.Direction.words(l))
	}
	if len(r.Costliest) > 0 {
		m.heading(2, l.Text("Costliest sessions"))
		m.table(l.Text("Session"), l.Text("First prompt"), l.Text("Share"), l.Text("Cost"), l.Text("Waste"))
	}
	for _, s := range r.Costliest {
		m.row(dated(s.Began, s.name()), s.Prompt, percent(s.Cost.Share), r.costParts(s.Cost), r.wasteOf(s))
	}
}

// WriteRules writes only the lessons that the instruction files lack, as a Markdown
// list. Where a line of theirs is the cause, that line needs correcting instead.
func (r *ProjectReport) WriteRules(w io.Writer) error {
	if r == nil || w == nil {
		return errNilWrite
	}
	p := page{bufio.NewWriter(w)}
	for _, n := range r.Lessons {
		if n.isToAdd() {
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
	m.opening(r.title(), r.headline(), r.facts())
	m.waste(r)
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
		if unlisted := n.unlisted(l); unlisted != "" {
			m.item(unlisted)
		}
	}
	if len(r.Breaches) > 0 {
		m.heading(2, breachesTitle(l))
	}
	for _, b := range r.Breaches {
		m.item(b.words(l))
	}
	heads, rows := r.dayTable()
	if len(rows) > 0 {
		m.heading(2, l.Text("By day"))
		m.table(heads...)
	}
	for _, row := range rows {
		m.row(row...)
	}
	if len(r.Issues) > 0 {
		m.heading(2, issuesSection.title(l))
	}
	for _, issue := range r.Issues {
		m.item(issue.words(l))
	}
	return m.Flush()
}
