package retro

import (
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
)

// Charts place things across in percent and down in pixels, so that they fit any
// width while their text keeps its size.
const (
	plotHeight = 120
	laneHeight = 24
	maxLanes   = 4
	// markerGap is the share of a phone's chart that a marker covers.
	markerGap = 0.075
	// minSlots keeps the bars of a short chart from growing wide.
	minSlots = 24
)

func across(ratio float64) string { return strconv.FormatFloat(ratio*100, 'f', 2, 64) + "%" }

func pixels(y float64) string { return strconv.FormatFloat(y, 'f', 1, 64) }

// A marker is a finding's place above the bars.
type marker struct {
	finding, lane int
	x             float64
}

// placeMarkers stacks the findings in lanes so that none covers another. Those
// that matter least are left out where the lanes are full, and so are the
// lesser huge outputs, which stand out as tall bars anyway.
func placeMarkers(bars []Bar, findings []Finding, slot float64) (markers []marker, lanes int) {
	for i := range findings {
		if len(findings[i].Evidence) == 0 || i >= unfolded && findings[i].Rule == hugeOutputID {
			continue
		}
		seq := findings[i].Evidence[0].Seq
		x := (float64(sort.Search(len(bars)-1, func(b int) bool { return bars[b].Seq >= seq })) + 0.5) * slot
		for lane := range maxLanes {
			if !slices.ContainsFunc(markers, func(m marker) bool { return m.lane == lane && math.Abs(m.x-x) < markerGap }) {
				markers, lanes = append(markers, marker{i, lane, x}), max(lanes, lane+1)
				break
			}
		}
	}
	return markers, lanes
}

func outcomeClass(outcome waymark.Outcome) string {
	if outcome == waymark.Success || outcome == waymark.Failure {
		return string(outcome)
	}
	return "other"
}

// symbol tells an outcome by shape as well as by colour.
func (h htmlPage) symbol(outcome waymark.Outcome) {
	class := outcomeClass(outcome)
	h.put(`<b class="{text}" aria-hidden="true">{text}</b>`, class, map[string]string{"success": "■", "failure": "✕", "other": "○"}[class])
}

func (h htmlPage) timeline(t *Timeline, findings []Finding) {
	l, slot := h.l, 1/float64(max(len(t.Bars), minSlots))
	markers, lanes := placeMarkers(t.Bars, findings, slot)
	top := float64(lanes*laneHeight + 18)
	base := top + plotHeight
	largest := max(slices.MaxFunc(t.Bars, func(a, b Bar) int { return a.Tokens - b.Tokens }).Tokens, 1)
	title := l.Text("Timeline")
	h.put(`<section><h2>{text}</h2><figure><svg width="100%" height="{text}" role="group" aria-label="{text}"><g aria-hidden="true">`, title, pixels(base+34), title)
	h.gridLines(top, top+plotHeight/2, base)
	for _, m := range markers {
		h.upright("stem", m.x, top-20-float64(m.lane*laneHeight), base)
	}
	calls := 0
	for i, bar := range t.Bars {
		calls += bar.Calls
		h.bar(bar, float64(i)*slot, slot, base, max(plotHeight*math.Sqrt(float64(bar.Tokens)/float64(largest)), 2))
	}
	perBar := max(t.Bars[0].Calls, 1)
	for _, before := range t.Compactions {
		h.upright("compaction", float64(before)/float64(perBar)*slot, top-8, base+14)
	}
	h.scale(top, l.Count(largest, "token"))
	h.scale(top+plotHeight/2, i18n.Number(largest/4))
	h.axis(base+30, float64(len(t.Bars))*slot, "1", l.Count(calls, "call"))
	h.put(`</g>`)
	for _, m := range markers {
		number, x, y := strconv.Itoa(m.finding+1), across(m.x), top-30-float64(m.lane*laneHeight)
		h.put("\n"+`<a class="marker" href="#finding-{text}"><title>{text}. {text}</title><circle cx="{text}" cy="{text}" r="11"/><text x="{text}" y="{text}">{text}</text></a>`,
			number, number, findings[m.finding].Title, x, pixels(y), x, pixels(y+4), number)
	}
	h.put(`</svg>`)
	h.timelineKey(perBar, len(findings)-len(markers))
	h.put(`</figure></section>`)
}

func (h htmlPage) bar(bar Bar, x, slot, base, height float64) {
	class := outcomeClass(bar.Outcome)
	h.column(class, x, slot, base, height, bar.Name+" · "+outcomeWord(h.l, bar.Outcome)+" · "+h.l.Count(bar.Tokens, "token"))
	switch class {
	case "failure":
		h.put(`<svg x="{text}" y="{text}"><path class="failure cross" d="M-3-3l6 6m0-6l-6 6"/></svg>`, across(x+slot/2), pixels(base+9))
	case "other":
		h.put(`<circle class="other ring" cx="{text}" cy="{text}" r="3"/>`, across(x+slot/2), pixels(base+9))
	}
}

func (h htmlPage) timelineKey(perBar, unmarked int) {
	l := h.l
	h.put(`<figcaption>`)
	for _, outcome := range []waymark.Outcome{waymark.Success, waymark.Failure} {
		h.key(outcome, outcomeWord(l, outcome))
	}
	h.key(waymark.Unknown, l.Text("stopped or unknown"))
	h.put(`<span><b aria-hidden="true">¦</b>{text}</span><span><b class="finding" aria-hidden="true">●</b>{text}</span><p>{text}`,
		l.Text("compaction"), l.Text("finding"), l.Text("Height is the size of the result, on a square-root scale."))
	if perBar > 1 {
		h.put(` {text}`, l.Sprintf("Each bar shows the largest result and the worst outcome of %d calls.", perBar))
	}
	if unmarked > 0 {
		h.put(` {text}`, l.Sprintf("Listed below but not marked: %s.", l.Count(unmarked, "finding")))
	}
	h.put(`</p></figcaption>`)
}
