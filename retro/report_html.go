package retro

import (
	"cmp"
	"io"
	"slices"
	"strconv"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/redact"
)

// How many of the findings under one episode are listed, and how many with their evidence.
const (
	pageFolded         = 20
	pageFoldedEvidence = 3
)

// A sessionPage writes the page of one session.
type sessionPage struct {
	htmlPage
	*Report
	parts map[string][]Finding // by the ID of their episode
}

// WriteHTML writes the report as one page that loads nothing, and whose size is bounded. The
// page has a chart, and the calls behind each finding, if the report was made with
// [Config.Timeline].
func (r *Report) WriteHTML(w io.Writer) error {
	if r == nil || w == nil {
		return errNilWrite
	}
	l := r.Language
	p := sessionPage{beginHTML(w, l, r.title(), r.headline()), r, r.folded()}
	leading := r.leading()
	p.figures(
		figure{label: l.Text("Tool calls"), value: i18n.Number(r.Counts.ToolCalls)},
		p.failureFigure(),
		inputFigure(l, r.Cost),
		figure{label: l.Text("Share of the cost in findings"), value: percent(r.Waste.Share)})
	if r.Timeline != nil {
		p.timeline(leading)
	}
	htmlSection(p.htmlPage, findingsSection.title(l), "cards findings", leading, func(i int, f Finding) {
		p.finding(strconv.Itoa(i+1), f)
	})
	htmlSection(p.htmlPage, proposalsSection.title(l), "cards advice", r.Proposals, p.proposal)
	htmlSection(p.htmlPage, commandsSection.title(l), "rows", r.Commands, p.command)
	htmlSection(p.htmlPage, minorSection.title(l), "cards findings minor", r.minor(), func(_ int, f Finding) {
		p.finding("", f)
	})
	htmlSection(p.htmlPage, outputsSection.title(l), "rows", r.TopOutputs, p.output)
	htmlSection(p.htmlPage, checksSection.title(l), "rows", lastStates(r.Verification), p.check)
	p.lines(l.Text("Totals"), r.facts())
	htmlSection(p.htmlPage, issuesSection.title(l), "lines", r.Issues, func(_ int, issue waymark.Issue) {
		p.put(`{prose}`, issueWords(l, issue))
	})
	return p.end()
}

// minor returns the weak findings that are no part of another.
func (r *Report) minor() []Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return !f.Weak || f.Under != "" })
}

// evidenceOnPage returns every place for which the page would show a moment.
func (r *Report) evidenceOnPage() (places []waymark.Evidence) {
	parts := r.folded()
	for _, f := range slices.Concat(firstOf(r.leading(), pageItems), firstOf(r.minor(), pageItems)) {
		places = append(places, ends(f.Evidence, pageEvidence)...)
		for _, part := range firstOf(parts[f.ID], pageFoldedEvidence) {
			places = append(places, ends(part.Evidence, pageEvidence)...)
		}
	}
	for _, o := range firstOf(r.TopOutputs, pageItems) {
		places = append(places, o.Evidence)
	}
	for _, runs := range firstOf(lastStates(r.Verification), pageItems) {
		places = append(places, runs[0].Evidence)
	}
	return places
}

func (p sessionPage) failureFigure() figure {
	f := figure{label: p.l.Text("Failed calls"), value: i18n.Number(p.Counts.Outcomes[waymark.Failure])}
	if p.Timeline != nil && len(p.Timeline.Failures) > 0 {
		f.link = "failures"
	}
	return f
}

func inputFigure(l Language, cost Cost) figure {
	if cost.Estimated {
		return figure{label: l.Text("Input tokens, estimated"), value: rounded(cost.InputTokens)}
	}
	return figure{label: l.Text("Input tokens billed"), value: rounded(cost.InputTokens)}
}

// finding gives its id to the evidence, because a browser opens the details around the
// target of a link. One that leads has a number.
func (p sessionPage) finding(number string, f Finding) {
	p.put(`<details><summary><span class="number">{text}</span><span>`, number)
	p.put(`<strong>{text}</strong> <span class="note">{text}</span> `, f.Title, f.ID)
	p.put(`<span class="sentence">{prose}</span>`, f.Summary)
	if cost := p.costWords(f.Cost); cost != "" {
		p.put(`<span class="cost">{text}</span>`, cost)
	}
	p.put(`</span></summary><div class="evidence" id="finding-{text}">`, cmp.Or(number, f.ID))
	if f.Suggestion != "" {
		p.put(`<p class="suggestion">{prose}</p>`, p.l.Text("What to do: ")+f.Suggestion)
	}
	p.evidence(p.Timeline, f.Evidence)
	p.folds(p.parts[f.ID])
	p.put(`<p class="note">{text}`, f.Confidence.words(p.l))
	for _, limitation := range f.Limitations {
		p.put(` · {prose}`, limitation)
	}
	p.put(`</p></div></details>`)
}

// folds writes the findings that are a part of an episode.
func (p sessionPage) folds(parts []Finding) {
	for i, f := range firstOf(parts, pageFolded) {
		p.put(`<details class="part"><summary><span class="note">{text}</span> `, p.l.Sprintf("Includes %s", f.ID))
		p.put(`<strong>{text}</strong> {prose}</summary><div id="finding-{text}">`, f.Title, f.Summary, f.ID)
		if i < pageFoldedEvidence {
			p.evidence(p.Timeline, f.Evidence)
		} else {
			p.put(`<p class="note">{text}</p>`, where(p.l, f.Evidence, pageEvidence))
		}
		p.put(`</div></details>`)
	}
	p.beyond(len(parts) - pageFolded)
}

func (p sessionPage) proposal(_ int, proposal Proposal) {
	p.copyable(proposal.Text)
	p.put(`<p class="note">{text}`, p.l.Text("From"))
	for _, id := range firstOf(proposal.Findings, unfolded) {
		i := slices.IndexFunc(p.Findings, func(f Finding) bool { return f.ID == id })
		if i < 0 {
			continue
		}
		anchor := id
		if p.Findings[i].leads() {
			anchor = strconv.Itoa(i + 1) // those that lead come first
		}
		p.put(` <a href="#finding-{text}">{text} {text}</a>`, anchor, p.Findings[i].Title, id)
	}
	if len(proposal.Findings) > unfolded {
		p.put(` …`)
	}
	p.put(`</p>`)
}

func (p sessionPage) command(_ int, c CommandCost) {
	p.measure(percent(c.Cost.Share), "", c.Cost.Share)
	p.put(`<div><code>{text}</code> {text}</div>`, c.Command, c.calls(p.l))
	p.put(`<div class="note">{text}</div>`, p.costParts(c.Cost))
}

func (p sessionPage) output(_ int, o Output) {
	unit := p.l.Text("tokens")
	if o.Tokens == 1 {
		unit = p.l.Text("token")
	}
	p.measure(i18n.Number(o.Tokens), unit+" · "+percent(o.Share), share(o.Tokens, p.TopOutputs[0].Tokens))
	subject := o.Subject
	if m := p.Timeline.moment(o.Seq); m != nil {
		subject = redact.Clip(m.Subject, maxExcerpt) // it names the calls of a script
	}
	p.put(`<div>{prose}</div>`, callName(o.Tool, subject))
	p.placeLink(p.Timeline, o.Evidence)
}

// lastStates groups the runs of each check. Both the checks and their runs have the latest first.
func lastStates(list []Verification) (checks [][]Verification) {
	index := map[string]int{}
	for _, v := range slices.Backward(list) {
		i, seen := index[v.Command]
		if !seen {
			i = len(checks)
			index[v.Command] = i
			checks = append(checks, nil)
		}
		checks[i] = append(checks[i], v)
	}
	return checks
}

// check writes how a check last ended, and then how it had before.
func (p sessionPage) check(_ int, runs []Verification) {
	last := runs[0]
	p.put(`<div>`)
	p.symbol(last.Outcome)
	p.put(` {text}</div><div><code>{text}</code>`, last.words(p.l), last.Command)
	var earlier []string
	for _, v := range runs[1:] {
		earlier = append(earlier, v.words(p.l))
	}
	if earlier != nil {
		p.put(` <span class="note">{text}</span>`, p.l.Sprintf("earlier runs: %s", p.l.Join(earlier)))
	}
	p.put(`</div>`)
	p.placeLink(p.Timeline, last.Evidence)
}
