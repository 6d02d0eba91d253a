package retro

import (
	"slices"
	"time"

	"github.com/waymark/waymark/internal/i18n"
)

const (
	// minDayCalls is how many calls a day needs for its shares to mean something.
	minDayCalls = 20
	// maxTrendDays bounds the chart and its table.
	maxTrendDays = 1000
	// The pixels of a row's highest bar, and of the whole row.
	seriesHeight = 64
	seriesRow    = 96
)

// A daySeries is one row of the trend.
type daySeries struct {
	class, name string
	isShare     bool
	value       func(Day) float64
}

func (s daySeries) words(value float64) string {
	if s.isShare {
		return percent(value)
	}
	return i18n.Number(int(value))
}

func (s daySeries) isThin(day Day) bool { return s.isShare && day.ToolCalls < minDayCalls }

// peak returns the top of the scale. Thin days set it only if there is nothing else to draw.
func (s daySeries) peak(days []Day) float64 {
	full, all := 0.0, 0.0
	for _, day := range days {
		all = max(all, s.value(day))
		if !s.isThin(day) {
			full = max(full, s.value(day))
		}
	}
	if full > 0 {
		return full
	}
	return all
}

// trendSeries returns the rows that are not always zero.
func trendSeries(l Language, days []Day) []daySeries {
	failed := func(d Day) float64 { return share(d.Failures, d.ToolCalls) }
	return slices.DeleteFunc([]daySeries{
		{"success", l.Text("Tool calls"), false, func(d Day) float64 { return float64(d.ToolCalls) }},
		{"finding", l.Text("Share of the cost in findings"), true, func(d Day) float64 { return d.Waste.Share }},
		{"failure", l.Text("Share of calls that failed"), true, failed},
	}, func(s daySeries) bool { return s.peak(days) == 0 })
}

// trend draws the days to scale, so that a pause in the work shows as a gap. One day is no
// trend. The table has the same figures, for those who cannot hover.
func (h htmlPage) trend(r *ProjectReport) {
	skipped := max(len(r.Trend)-maxTrendDays, 0)
	days := r.Trend[skipped:]
	if len(days) < 2 {
		return
	}
	l, rows := h.l, trendSeries(h.l, days)
	title, bottom := l.Text("Trend by day"), float64(len(rows)*seriesRow)
	h.put(`<section><h2>{text}</h2><figure><svg width="100%" height="{text}" role="img" aria-label="{text}">`,
		title, pixels(bottom+8), title)
	for i, series := range rows {
		h.series(series, days, float64((i+1)*seriesRow-12))
	}
	h.axis(bottom+4, 1, days[0].Date, days[len(days)-1].Date)
	h.put(`</svg>`)
	if slices.ContainsFunc(days, func(d Day) bool { return d.ToolCalls < minDayCalls }) {
		h.put(`<figcaption>{text}</figcaption>`,
			l.Sprintf("A hollow bar is a day with fewer than %d calls. It does not set the scale.", minDayCalls))
	}
	h.put(`</figure><details class="more"><summary>{text}</summary><table>`, l.Text("By day"))
	heads, cells := r.dayTable()
	h.tableRow(`<th>{text}</th>`, heads)
	for _, row := range cells[skipped:] {
		h.tableRow(`<td>{text}</td>`, row)
	}
	h.put(`</table></details></section>`)
}

func (h htmlPage) tableRow(cell markup, texts []string) {
	h.put("\n<tr>")
	for _, text := range texts {
		h.put(cell, text)
	}
	h.put(`</tr>`)
}

func (h htmlPage) series(s daySeries, days []Day, base float64) {
	first, _ := time.Parse(time.DateOnly, days[0].Date)
	offset := func(day Day) float64 {
		date, _ := time.Parse(time.DateOnly, day.Date)
		return max(date.Sub(first).Hours()/24, 0)
	}
	span, peak := offset(days[len(days)-1])+1, s.peak(days)
	slot := min(1/span, 1.0/minSlots)
	h.gridLines(base)
	h.scale(base-seriesHeight-3, h.l.Sprintf("%s (peak %s)", s.name, s.words(peak)))
	for _, day := range days {
		value, class := s.value(day), s.class
		if value == 0 {
			continue
		}
		if s.isThin(day) {
			class += " thin"
		}
		h.put("\n"+`<g><title>{text} · {text} · {text}</title>`,
			day.Date, h.l.Count(day.Sessions, "session"), s.words(value))
		h.column(class, (offset(day)+0.5)/span-slot/2, slot, base, max(seriesHeight*min(value/peak, 1), 1))
		h.put(`</g>`)
	}
}
