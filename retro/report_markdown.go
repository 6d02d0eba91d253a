package retro

import (
	"bufio"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/redact"
)

// A markdown page escapes all that it is given.
type markdown struct{ page }

func (m markdown) opening(title, headline string, facts []string) {
	m.line("# %s\n\n%s\n", redact.Markdown(title), redact.Markdown(headline))
	for _, fact := range facts {
		m.item(fact)
	}
}

func (m markdown) heading(level int, text string) {
	m.line("\n%s %s\n", strings.Repeat("#", level), redact.Markdown(text))
}

func (m markdown) item(text string) { m.line("- %s", redact.Markdown(text)) }

func (m markdown) row(cells ...string) {
	for _, cell := range cells {
		m.WriteString("| " + redact.MarkdownCell(cell) + " ")
	}
	m.line("|")
}

func (m markdown) table(columns ...string) {
	m.row(columns...)
	m.line("%s|", strings.Repeat("| --- ", len(columns)))
}

// WriteMarkdown writes the whole report as Markdown.
func (r *Report) WriteMarkdown(w io.Writer) error {
	if r == nil || w == nil {
		return errNilWrite
	}
	m, l := markdown{page{bufio.NewWriter(w)}}, r.Language
	m.opening(r.title(), r.headline(), r.facts())
	m.findings(r)
	m.commands(r)
	if len(r.TopOutputs) > 0 {
		m.heading(2, outputsSection.title(l))
		m.table("Tokens", l.Text("Share"), l.Text("Size is"), l.Text("Call"), l.Text("Where"))
	}
	for _, o := range r.TopOutputs {
		source := l.Text("estimated")
		if o.Reported {
			source = l.Text("reported")
		}
		at := where(l, []waymark.Evidence{o.Evidence}, 1)
		m.row(i18n.Number(o.Tokens), percent(o.Share), source, callName(o.Tool, o.Subject), at)
	}
	if len(r.Verification) > 0 {
		m.heading(2, checksSection.title(l))
		m.table(l.Text("Kind"), l.Text("Command"), l.Text("Outcome"), l.Text("Last run"))
	}
	for _, v := range r.Verification {
		m.row(v.Kind, redact.Code(v.Command), v.words(l), where(l, []waymark.Evidence{v.Evidence}, 1))
	}
	if len(r.Proposals) > 0 {
		m.heading(2, proposalsSection.title(l))
	}
	for _, proposal := range r.Proposals {
		m.item(proposal.Text + " (" + nameList(l, proposal.Findings, len(proposal.Findings)) + ")")
	}
	if len(r.Issues) > 0 {
		m.heading(2, issuesSection.title(l))
	}
	for _, issue := range r.Issues {
		m.item(issueWords(l, issue))
	}
	return m.Flush()
}

// findings writes each finding, followed by those that are folded under it.
func (m markdown) findings(r *Report) {
	folded := r.folded()
	for i, f := range r.Findings {
		switch {
		case f.Under != "":
			continue
		case f.Weak && (i == 0 || !r.Findings[i-1].Weak):
			m.heading(2, minorSection.title(r.Language))
		case i == 0:
			m.heading(2, findingsSection.title(r.Language))
		}
		m.finding(r, 3, f)
		for _, part := range folded[f.ID] {
			m.finding(r, 4, part)
		}
	}
}

func (m markdown) finding(r *Report, level int, f Finding) {
	m.heading(level, f.ID+" "+f.Title)
	m.line("%s\n", redact.Markdown(f.Summary))
	if cost := r.costWords(f.Cost); cost != "" {
		m.item(cost)
	}
	for _, detail := range f.details(r.Language) {
		m.item(detail)
	}
}

func (m markdown) commands(r *Report) {
	l := r.Language
	if len(r.Commands) > 0 {
		m.heading(2, commandsSection.title(l))
		m.table(l.Text("Command"), l.Text("Calls"), l.Text("Share"), l.Text("Cost"))
	}
	for _, c := range r.Commands {
		m.row(redact.Code(c.Command), c.calls(l), percent(c.Cost.Share), r.costParts(c.Cost))
	}
}

// facts returns the totals of a complete report, a line each.
func (r *Report) facts() []string {
	l := r.Language
	facts := []string{r.activity(), l.Count(r.Counts.HumanMessages, "human message")}
	if r.Session.Cwd != "" {
		facts = append(facts, l.Text("Directory: ")+redact.Code(r.Session.Cwd))
	}
	if r.Counts.Inherited > 0 {
		facts = append(facts, l.Sprintf("Events inherited from the parent and counted there: %d", r.Counts.Inherited))
	}
	if r.Counts.ToolCalls > 0 {
		facts = append(facts,
			l.Text("Outcomes: ")+byCount(l, r.Counts.Outcomes, func(o waymark.Outcome) string { return outcomeWord(l, o) }),
			l.Text("Tools: ")+byCount(l, r.Counts.Tools, redact.Code))
	}
	if cost := r.sessionCost(); cost != "" {
		facts = append(facts, cost)
	}
	if r.Usage.Responses > 0 {
		facts = append(facts, r.usage())
	}
	return facts
}

// byCount lists the keys that were counted, the commonest first.
func byCount[K ~string](l Language, counts map[K]int, name func(K) string) string {
	keys := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(keys, func(a, b K) int { return counts[b] - counts[a] })
	var items []string
	for _, key := range keys {
		if counts[key] > 0 {
			items = append(items, name(key)+" "+i18n.Number(counts[key]))
		}
	}
	return l.Join(items)
}

// details returns all of a finding but its summary, a line each.
func (f *Finding) details(l Language) []string {
	details := []string{l.Text("Evidence: ") + where(l, f.Evidence, len(f.Evidence)) + " · " + f.Confidence.words(l)}
	if f.Match != "" {
		details = append(details, l.Text("Arguments: ")+f.Match)
	}
	if f.AvoidableTokens > 0 {
		details = append(details, l.Text("Avoidable tokens: ")+i18n.Number(f.AvoidableTokens))
	}
	if f.Suggestion != "" {
		details = append(details, l.Text("What to do: ")+f.Suggestion)
	}
	for _, limitation := range f.Limitations {
		details = append(details, l.Text("Limit: ")+limitation)
	}
	return details
}
