package retro

import (
	"io"
	"slices"
	"strconv"

	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/redact"
)

// WriteHTML writes the whole report as one page that loads nothing.
func (r *ProjectReport) WriteHTML(w io.Writer) error {
	if r == nil || w == nil {
		return errNilWrite
	}
	l := r.Language
	h := beginHTML(w, l, r.title(), r.headline())
	h.figures(
		figure{label: l.Text("Tool calls"), value: i18n.Number(r.ToolCalls)},
		figure{label: l.Text("Failed calls"), value: i18n.Number(r.Failures)},
		inputFigure(l, r.Cost),
		figure{label: l.Text("Share of the cost in findings"), value: percent(r.Waste.Share)})
	h.put(`<p class="direction">{text}</p>`, r.wasteWords())
	h.lessons(r.Lessons)
	htmlSection(h, breachesTitle(l), "lines", r.Breaches, func(_ int, b Breach) { h.put(`{prose}`, b.words(l)) })
	htmlSection(h, l.Text("Kinds of waste"), "rows", r.Kinds, func(_ int, k WasteKind) {
		h.measure(percent(k.Cost.Share), "", share(k.Cost.WeightedTokens, r.Kinds[0].Cost.WeightedTokens))
		h.put(`<div><b>{text}</b> {text}<small>{text}</small></div>`, k.Title, k.seen(l), r.costParts(k.Cost))
		h.put(`<div class="note">{text}</div>`, k.Direction.words(l))
	})
	htmlSection(h, l.Text("Costliest sessions"), "rows", r.Costliest, func(_ int, s SessionCost) {
		h.measure(percent(s.Cost.Share), "", share(s.Cost.WeightedTokens, r.Costliest[0].Cost.WeightedTokens))
		h.put(`<div class="wide">{text}<small>{text}</small>`, s.Prompt, dated(s.Began, s.name()))
		h.put(`<small>{text} · {text}</small></div>`, r.costParts(s.Cost), r.wasteOf(s))
	})
	h.trend(r)
	h.lines(l.Text("Totals"), r.facts())
	htmlSection(h, issuesSection.title(l), "lines", r.Issues, func(_ int, issue LogIssue) { h.put(`{prose}`, issue.words(l)) })
	return h.end()
}

func (h htmlPage) lessons(lessons []Lesson) {
	if len(lessons) == 0 {
		return
	}
	h.put(`<section><div class="heading"><h2>{text}</h2>`, h.l.Text("Lessons for AGENTS.md"))
	if slices.ContainsFunc(lessons, func(n Lesson) bool { return n.isToAdd() }) {
		h.copyButton(h.l.Text("Copy all new lines"), "")
	}
	h.put(`</div>`)
	htmlList(h, "cards advice lessons", lessons, h.lesson)
	h.put(`</section>`)
}

func (h htmlPage) lesson(i int, n Lesson) {
	l, class := h.l, ""
	if n.isToAdd() {
		class = "new"
	}
	h.put(`<span class="number">{text}</span><div class="{text}">`, strconv.Itoa(i+1), class)
	if n.Proposed {
		h.copyable(n.Text)
	} else {
		h.put(`<p>{prose}</p>`, n.Text)
	}
	h.put(`<details><summary class="note">{prose}`, n.seen(l))
	if tag := map[Standing]string{
		Covered:        l.Text("already covered"),
		StillHappening: l.Text("covered, still happening"),
		Caused:         l.Text("caused by an instruction"),
	}[n.Standing]; tag != "" {
		h.put(` <span class="tag">{text}</span>`, tag)
	}
	h.put(`</summary><dl>`)
	field := func(name, value string, words func(string) string) {
		if value != "" {
			h.put(`<dt>{text}</dt><dd>{prose}</dd>`, name, words(value))
		}
	}
	same := func(sentence string) string { return sentence }
	field(l.Text("Command"), n.Command, redact.Code)
	field(l.Text("Error"), n.Error, redact.Code)
	field(l.Text("Cure"), n.Cure, same)
	field(l.Text("Standing"), n.standing(l), same)
	h.put(`<dt>{text}</dt><dd><ul class="lines">`, l.Text("Evidence"))
	for _, evidence := range n.Evidence {
		h.put(`<li>{text}</li>`, evidence.words(l))
	}
	h.put(`</ul><p class="note">{text}</p></dd></dl></details></div>`, n.unlisted(l))
}
