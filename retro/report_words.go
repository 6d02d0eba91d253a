package retro

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
)

// This file holds the wording that the renderers share.

// A section is a part of a report.
type section int

const (
	findingsSection section = iota
	outputsSection
	checksSection
	proposalsSection
	issuesSection
	minorSection
	commandsSection
)

func (s section) title(l Language) string {
	name := [...]i18n.Message{
		"Findings",
		"Largest outputs",
		"Checks seen",
		"Proposed for AGENTS.md",
		"Skipped or unknown",
		"Minor",
		"Where the cost went",
	}[s]
	return l.Text(name)
}

func (r *Report) title() string {
	title := r.Language.Text("Session")
	if r.Session.ID != "" {
		title += " " + r.Session.ID
	}
	if r.Session.Host != "" {
		title += " (" + r.Session.Host + ")"
	}
	return title
}

// headline says how much was waste, and never calls a log clean that was not read.
func (r *Report) headline() string {
	l, leading := r.Language, len(r.leading())
	switch {
	case len(r.Findings) == 0 && len(r.Issues) > 0:
		return l.Text("No findings in what could be read.")
	case len(r.Findings) == 0:
		return l.Text("No findings.")
	case leading == 0 && len(r.briefMinor()) > 0:
		return l.Text("No clear waste, only minor or unsure findings.")
	case leading == 0 && len(r.Issues) > 0:
		return l.Text("No findings worth raising in what could be read.")
	case leading == 0:
		return l.Text("No findings worth raising.")
	case r.Waste.Share == 0:
		return l.Count(leading, "finding") + l.Text(".")
	}
	isFree := func(f Finding) bool { return f.Cost.WeightedTokens == 0 }
	costly := len(slices.DeleteFunc(r.leading(), isFree))
	headline := l.Sprintf("%s took %s of the session's cost", l.Count(costly, "finding"), percent(r.Waste.Share))
	headline += l.Text(": ") + r.wasteByKind() + l.Text(".") + r.timeLost()
	if free := leading - costly; free > 0 {
		headline += l.Sprintf(" %d more had no cost to count.", free)
	}
	return headline + r.costliestCommand()
}

// nameList lists the first few names, and says if there are more. Unlike English, Chinese sets
// names apart with another mark than clauses.
func nameList(l Language, names []string, most int) string {
	if len(names) == 0 {
		return ""
	}
	list := names[0]
	for _, name := range names[1:min(len(names), most)] {
		list = l.Sprintf("%s, %s", list, name)
	}
	if len(names) > most {
		return l.Sprintf("%s, and more", list)
	}
	return list
}

// leading returns the findings that are neither weak nor a part of another.
func (r *Report) leading() []Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return !f.leads() })
}

// briefMinor returns the weak findings that are worth a line of the text report.
func (r *Report) briefMinor() []Finding {
	return slices.DeleteFunc(r.minor(), func(f Finding) bool { return f.Rule == hugeOutputID || f.isTrifle() })
}

// folded returns the findings that are a part of another, by the ID of that one.
func (r *Report) folded() map[string][]Finding {
	parts := map[string][]Finding{}
	for _, f := range r.Findings {
		if f.Under != "" {
			parts[f.Under] = append(parts[f.Under], f)
		}
	}
	return parts
}

func (r *Report) hugeOutputs() (n int) {
	for i := range r.Findings {
		if r.Findings[i].Rule == hugeOutputID {
			n++
		}
	}
	return n
}

func (r *Report) activity() string {
	l, c := r.Language, r.Counts
	parts := []string{l.Count(c.Turns, "turn"), l.Count(c.ToolCalls, "tool call")}
	if n := c.Outcomes[waymark.Failure]; n > 0 {
		parts[1] += l.Sprintf(" (%s failed)", i18n.Number(n))
	}
	if c.Compactions > 0 {
		parts = append(parts, l.Count(c.Compactions, "compaction"))
	}
	method := map[string]i18n.Message{"estimated": "estimated", "reported": "reported", "mixed": "mixed"}[r.Content.Method]
	parts = append(parts, l.Sprintf("%s of content (%s)", l.Count(r.Content.Tokens, "token"), l.Text(method)))
	return l.Join(parts)
}

func (r *Report) usage() string {
	l, u := r.Language, r.Usage
	return l.Sprintf("Usage over %s: %s input, %s output, %s cache read, %s cache write",
		l.Count(u.Responses, "response"), i18n.Number(u.Input), i18n.Number(u.Output),
		i18n.Number(u.CacheRead), i18n.Number(u.CacheWrite))
}

// where locates evidence by its first turn and up to most of its seqs and lines.
func where(l Language, evidence []waymark.Evidence, most int) string {
	if len(evidence) == 0 {
		return ""
	}
	var seqs, lines []string
	for _, e := range evidence[:min(len(evidence), most)] {
		seqs = append(seqs, strconv.Itoa(e.Seq))
		if e.Line > 0 {
			lines = append(lines, strconv.Itoa(e.Line))
		}
	}
	list := func(numbers []string) string {
		if len(evidence) > most {
			numbers = append(numbers, "…")
		}
		return strings.Join(numbers, " ")
	}
	parts := []string{l.Sprintf("turn %d", evidence[0].Turn), "seq " + list(seqs)}
	if len(lines) > 0 && !slices.Equal(lines, seqs) {
		parts = append(parts, l.Sprintf("line %s", list(lines)))
	}
	return l.Join(parts)
}

// whereBriefly is like where, with only the first of the lines.
func whereBriefly(l Language, evidence []waymark.Evidence, most int) string {
	if len(evidence) < 2 || evidence[0].Line == 0 || evidence[0].Line == evidence[0].Seq {
		return where(l, evidence, most)
	}
	seqs := slices.Clone(evidence)
	for i := range seqs {
		seqs[i].Line = 0
	}
	return l.Join([]string{where(l, seqs, most), l.Sprintf("from line %d", evidence[0].Line)})
}

func (c Confidence) words(l Language) string {
	return l.Text(map[Confidence]i18n.Message{
		High: "high confidence", Medium: "medium confidence", Low: "low confidence",
	}[c])
}

func outcomeWord(l Language, outcome waymark.Outcome) string {
	return l.Text(map[waymark.Outcome]i18n.Message{
		waymark.Success: "success", waymark.Failure: "failure", waymark.Interrupted: "interrupted",
		waymark.Denied: "denied", waymark.Unknown: "unknown", waymark.Unresolved: "unresolved",
	}[outcome])
}

func (v Verification) words(l Language) string {
	parts := []string{outcomeWord(l, v.Outcome)}
	if v.Runs > 1 {
		parts[0] += fmt.Sprintf(" ×%d", v.Runs)
	}
	if v.ExitCodeHidden {
		parts = append(parts, l.Text("exit code hidden"))
	}
	return l.Join(parts)
}

func issueWords(l Language, issue waymark.Issue) string {
	if issue.Line == 0 {
		return issueMessage(l, issue.Message)
	}
	return l.Sprintf("line %d: %s", issue.Line, issueMessage(l, issue.Message))
}

func percent(ratio float64) string {
	const roundsToTenPercent = 0.0995
	if ratio < roundsToTenPercent {
		return fmt.Sprintf("%.1f%%", ratio*100)
	}
	return fmt.Sprintf("%.0f%%", ratio*100)
}
