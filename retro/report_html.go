package retro

import (
	"io"
	"slices"
	"strconv"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/redact"
)

// WriteHTML writes the whole report as one page that loads nothing. The page has
// a chart of the calls if the report was made with [Config.Timeline].
func (r *Report) WriteHTML(w io.Writer) error {
	if r == nil || w == nil {
		return errNilWrite
	}
	l := r.Language
	h := beginHTML(w, l, r.title(), r.headline())
	h.callFigures([2]string{l.Text("Turns"), i18n.Number(r.Counts.Turns)}, r.Counts.ToolCalls, r.Counts.Outcomes[waymark.Failure], r.Content.Tokens)
	if r.Timeline != nil && len(r.Timeline.Bars) > 0 {
		h.timeline(r.Timeline, r.Findings)
	}
	htmlSection(h, findingsSection.title(l), "cards findings", r.Findings, h.finding)
	htmlSection(h, proposalsSection.title(l), "cards advice", r.Proposals, func(_ int, p Proposal) {
		h.copyable(p.Text)
		h.put(`<p class="note">{text}`, l.Text("From"))
		for _, id := range p.Findings[:min(len(p.Findings), unfolded)] {
			h.put(` <a href="#finding-{text}">{text}</a>`, strconv.Itoa(slices.IndexFunc(r.Findings, func(f Finding) bool { return f.ID == id })+1), id)
		}
		if len(p.Findings) > unfolded {
			h.put(` …`)
		}
		h.put(`</p>`)
	})
	htmlSection(h, outputsSection.title(l), "rows", r.TopOutputs, func(_ int, o Output) {
		h.put(`<div><b>{text}</b> <span class="note">{text} · {text}</span>`, i18n.Number(o.Tokens), l.Text("tokens"), percent(o.Share))
		h.put(`<svg width="100%" height="4" aria-hidden="true"><rect class="track" width="100%" height="4" rx="2"/><rect class="success" width="{text}" height="4" rx="2"/></svg></div>`,
			across(share(o.Tokens, r.TopOutputs[0].Tokens)))
		h.subjectAt(redact.Call(o.Tool, o.Subject), o.Evidence)
	})
	htmlSection(h, checksSection.title(l), "rows", r.Verification, func(_ int, v Verification) {
		h.put(`<div>`)
		h.symbol(v.Outcome)
		h.put(` {text}</div>`, v.words(l))
		h.subjectAt(redact.Code(v.Command), v.Evidence)
	})
	h.lines(l.Text("Totals"), r.facts())
	htmlSection(h, issuesSection.title(l), "lines", r.Issues, func(_ int, issue waymark.Issue) { h.put(`{prose}`, issueWords(l, issue)) })
	return h.end()
}

// callFigures writes the headline figures that both pages have, after one of their own.
func (h htmlPage) callFigures(first [2]string, calls, failures, tokens int) {
	h.figures(first,
		[2]string{h.l.Text("Tool calls"), i18n.Number(calls)},
		[2]string{h.l.Text("Failed calls"), i18n.Number(failures)},
		[2]string{h.l.Text("Tokens of content"), i18n.Number(tokens)})
}

func (h htmlPage) subjectAt(subject string, at waymark.Evidence) {
	h.put(`<div>{prose}</div><div class="note">{text}</div>`, subject, where(h.l, []waymark.Evidence{at}, 1))
}

// finding gives its id to the evidence, because a browser opens the details
// around the target of a link.
func (h htmlPage) finding(i int, f Finding) {
	number := strconv.Itoa(i + 1)
	h.put(`<details><summary><span class="number">{text}</span><span><strong>{text}</strong> <span class="note">{text}</span> <span class="sentence">{prose}</span></span></summary><div class="evidence" id="finding-{text}">`,
		number, f.Title, f.ID, f.Summary, number)
	for _, detail := range f.details(h.l) {
		h.put(`<p>{prose}</p>`, detail)
	}
	h.put(`</div></details>`)
}
