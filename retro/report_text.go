package retro

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/redact"
)

// How much of each list the text report shows.
const (
	textFindings = 5
	textFolded   = 2
	textMinor    = 2
	textCommands = 3
	textEvidence = 4
	textChecks   = 3
	textIssues   = 3
)

// A page writes lines, and keeps the first error for the end.
type page struct{ *bufio.Writer }

func (p page) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

// A textPage writes the sections of the text report.
type textPage struct {
	page
	*Report
}

// WriteText writes the part of the report that fits a screen: the most costly findings
// with those that are a part of them, and where the rest of the cost went. Huge outputs are
// marked in the list of the largest.
func (r *Report) WriteText(w io.Writer) error {
	if r == nil || w == nil {
		return errNilWrite
	}
	p := textPage{page{bufio.NewWriter(w)}, r}
	p.line("%s\n%s", r.title(), r.headline())
	if cost := r.sessionCost(); cost != "" {
		p.line("%s", cost)
	}
	p.line("%s", r.activity())
	if r.Usage.Responses > 0 {
		p.line("%s", r.usage())
	}
	p.findings()
	p.minor()
	p.commands()
	p.outputs()

	l := r.Language
	listOf(p, checksSection, r.Verification[max(len(r.Verification)-textChecks, 0):], textChecks, func(v Verification) {
		p.line("  %s · %s · seq %d", redact.Code(redact.Clip(v.Command, 60)), v.words(l), v.Seq)
	})
	p.more(len(r.Verification) - textChecks)
	listOf(p, proposalsSection, r.Proposals, maxProposals, func(proposal Proposal) { p.line("  - %s", proposal.Text) })
	listOf(p, issuesSection, r.Issues, textIssues, func(issue waymark.Issue) { p.line("  %s", issueWords(l, issue)) })
	return p.Flush()
}

// listOf writes a section with the first few of its items, unless it has none.
func listOf[T any](p textPage, s section, items []T, most int, write func(T)) {
	if len(items) > 0 {
		p.line("\n%s", s.title(p.Language))
	}
	for _, item := range items[:min(len(items), most)] {
		write(item)
	}
	p.more(len(items) - most)
}

func (p textPage) more(n int) {
	if n > 0 {
		p.line("  %s", p.Language.Sprintf("… and %d more in the Markdown and JSON reports", n))
	}
}

func (p textPage) findings() {
	l, folded, advice := p.Language, p.folded(), ""
	listOf(p, findingsSection, p.leading(), textFindings, func(f Finding) {
		p.line("  %s %s · %s · %s", f.ID, f.Title, whereBriefly(l, f.Evidence, textEvidence), f.Confidence.words(l))
		p.line("    %s", f.Summary)
		if cost := p.costWords(f.Cost); cost != "" {
			p.line("    %s", cost)
		}
		p.parts(folded[f.ID])
		if f.Suggestion != "" && f.Suggestion != advice {
			p.line("    → %s", f.Suggestion)
		}
		advice = f.Suggestion
	})
}

// parts names the kinds of finding that are folded under another.
func (p textPage) parts(findings []Finding) {
	counts := map[string]int{}
	for _, f := range findings {
		counts[f.Rule]++
	}
	var names []string
	for _, f := range findings {
		switch n := counts[f.Rule]; {
		case n == 1:
			names = append(names, f.Rule+" "+f.Title)
		case n > 1:
			names = append(names, fmt.Sprintf("%s %s ×%d", f.Rule, f.Title, n))
		}
		delete(counts, f.Rule)
	}
	if names != nil {
		p.line("    %s", p.Language.Sprintf("Includes %s", nameList(p.Language, names, textFolded)))
	}
}

func (p textPage) minor() {
	listOf(p, minorSection, p.briefMinor(), textMinor, func(f Finding) {
		p.line("  %s %s · %s · %s", f.ID, f.Title, where(p.Language, f.Evidence[:1], 1), f.Summary)
	})
}

func (p textPage) commands() {
	listOf(p, commandsSection, p.Commands[:min(len(p.Commands), textCommands)], textCommands, func(c CommandCost) {
		l := p.Language
		p.line("  %s%s%s", redact.Code(c.Command), l.Text(": "), l.Join([]string{c.calls(l), percent(c.Cost.Share)}))
	})
}

func (p textPage) outputs() {
	const maxSubject = 48
	l, huge := p.Language, p.hugeOutputs()
	listOf(p, outputsSection, p.TopOutputs, len(p.TopOutputs), func(o Output) {
		flag := ""
		callsItHuge := func(f Finding) bool { return f.Rule == hugeOutputID && f.Evidence[0] == o.Evidence }
		if slices.ContainsFunc(p.Findings, callsItHuge) {
			flag = " · " + hugeOutputID + l.Text(" huge")
			huge--
		}
		call, at := callName(o.Tool, redact.Clip(o.Subject, maxSubject)), where(l, []waymark.Evidence{o.Evidence}, 1)
		p.line("  %7s %5s  %s · %s%s", i18n.Number(o.Tokens), percent(o.Share), call, at, flag)
	})
	p.more(huge)
}
