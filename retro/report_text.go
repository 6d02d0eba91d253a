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
	textFindings = 4
	textEvidence = 5
	textChecks   = 3
	textIssues   = 3
)

// A page writes lines, and keeps the first error for the end.
type page struct{ *bufio.Writer }

func (p page) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

// WriteText writes the part of the report that fits a screen: the findings that
// matter most, with the huge outputs folded into the list of the largest.
func (r *Report) WriteText(w io.Writer) error {
	if r == nil || w == nil {
		return errNilWrite
	}
	p, l := page{bufio.NewWriter(w)}, r.Language
	heading := func(s section, shown bool) {
		if shown {
			p.line("\n%s", s.title(l))
		}
	}
	more := func(n int) {
		if n > 0 {
			p.line("  %s", l.Sprintf("… and %d more in the Markdown and JSON reports", n))
		}
	}
	p.line("%s\n%s\n%s", r.title(), r.headline(), r.activity())
	if r.Usage.Responses > 0 {
		p.line("%s", r.usage())
	}

	findings := slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Rule == hugeOutputID })
	heading(findingsSection, len(findings) > 0)
	for i, f := range findings[:min(len(findings), textFindings)] {
		p.line("  %s %s · %s · %s", f.ID, f.Title, where(l, f.Evidence, textEvidence), f.Confidence.words(l))
		p.line("    %s", f.Summary)
		if f.Suggestion != "" && (i == 0 || f.Suggestion != findings[i-1].Suggestion) {
			p.line("    → %s", f.Suggestion)
		}
	}
	more(len(findings) - textFindings)

	heading(outputsSection, len(r.TopOutputs) > 0)
	huge := r.hugeOutputs()
	for _, o := range r.TopOutputs {
		flag := ""
		if slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Rule == hugeOutputID && f.Evidence[0] == o.Evidence }) {
			flag = " · " + hugeOutputID + l.Text(" huge")
			huge--
		}
		p.line("  %7s %5s  %s · %s%s", i18n.Number(o.Tokens), percent(o.Share), redact.Call(o.Tool, redact.Clip(o.Subject, 48)), where(l, []waymark.Evidence{o.Evidence}, 1), flag)
	}
	more(huge)

	heading(checksSection, len(r.Verification) > 0)
	for _, v := range r.Verification[max(len(r.Verification)-textChecks, 0):] {
		p.line("  %s · %s · seq %d", redact.Code(redact.Clip(v.Command, 60)), v.words(l), v.Seq)
	}
	more(len(r.Verification) - textChecks)

	heading(proposalsSection, len(r.Proposals) > 0)
	for _, proposal := range r.Proposals {
		p.line("  - %s", proposal.Text)
	}

	heading(issuesSection, len(r.Issues) > 0)
	for _, issue := range r.Issues[:min(len(r.Issues), textIssues)] {
		p.line("  %s", issueWords(l, issue))
	}
	more(len(r.Issues) - textIssues)
	return p.Flush()
}
