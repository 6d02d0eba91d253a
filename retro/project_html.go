package retro

import (
	"io"
	"slices"
	"time"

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
	h.callFigures([2]string{l.Text("Sessions"), i18n.Number(r.Sessions)}, r.ToolCalls, r.Failures, r.Tokens)
	htmlSection(h, l.Text("Lessons for AGENTS.md"), "cards advice", r.Lessons, h.lesson)
	h.trend(r.Trend)
	h.lines(l.Text("Totals"), r.facts())
	htmlSection(h, issuesSection.title(l), "lines", r.Issues, func(_ int, issue LogIssue) { h.put(`{prose}`, issue.words(l)) })
	return h.end()
}

func (h htmlPage) lesson(_ int, n Lesson) {
	l := h.l
	h.copyable(n.Text)
	h.put(`<details><summary class="note">{text}`, n.seen(l))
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
	h.put(`</ul></dd></dl></details>`)
}

// trend draws the days to scale, so that a pause in the work shows as a gap. One
// day is no trend.
func (h htmlPage) trend(days []Day) {
	if len(days) < 2 {
		return
	}
	l := h.l
	offsets, span := make([]float64, len(days)), 1.0
	first, _ := time.Parse(time.DateOnly, days[0].Date)
	for i, day := range days {
		if date, err := time.Parse(time.DateOnly, day.Date); err == nil {
			offsets[i] = max(date.Sub(first).Hours()/24, 0)
			span = max(span, offsets[i]+1)
		}
	}
	rows := trendSeries(l, days)
	const height, row = 64, 96
	title := l.Text("Trend by day")
	h.put(`<section><h2>{text}</h2><figure><svg width="100%" height="{text}" role="group" aria-label="{text}">`, title, pixels(float64(len(rows)*row+8)), title)
	for i, series := range rows {
		base, peak := float64((i+1)*row-12), 0.0
		for _, day := range days {
			peak = max(peak, series.value(day))
		}
		h.gridLines(base)
		h.scale(base-height-3, l.Sprintf("%s (peak %s)", series.name, series.words(peak)))
		for j, day := range days {
			if value := series.value(day); value > 0 {
				slot := min(1/span, 1.0/minSlots)
				h.column(series.class, (offsets[j]+0.5)/span-slot/2, slot, base, max(height*value/peak, 1),
					day.Date+" · "+l.Count(day.Sessions, "session")+" · "+series.words(value))
			}
		}
	}
	h.axis(float64(len(rows)*row+4), 1, days[0].Date, days[len(days)-1].Date)
	h.put(`</svg></figure></section>`)
}

// A daySeries is one row of the trend.
type daySeries struct {
	class, name string
	value       func(Day) float64
	words       func(float64) string
}

// trendSeries returns the calls, and each share that is not always zero.
func trendSeries(l Language, days []Day) []daySeries {
	calls := daySeries{"success", l.Text("Tool calls"), func(d Day) float64 { return float64(d.ToolCalls) }, func(n float64) string { return i18n.Number(int(n)) }}
	shares := slices.DeleteFunc([]daySeries{
		{"failure", l.Text("Share of calls that failed"), func(d Day) float64 { return share(d.Failures, d.ToolCalls) }, percent},
		{"other", l.Text("Share of tokens in repeated calls"), func(d Day) float64 { return share(d.AvoidableTokens, d.Tokens) }, percent},
	}, func(s daySeries) bool {
		return !slices.ContainsFunc(days, func(d Day) bool { return s.value(d) > 0 })
	})
	return append([]daySeries{calls}, shares...)
}
