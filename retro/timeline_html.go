package retro

import (
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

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
// that matter least are left out where the lanes are full.
func placeMarkers(bars []Bar, findings []Finding, slot float64) (markers []marker, lanes int) {
	for i := range firstOf(findings, pageItems) {
		if len(findings[i].Evidence) == 0 {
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
	shapes := map[string]string{"success": "■", "failure": "✕", "other": "○"}
	h.put(`<b class="{text}" aria-hidden="true">{text}</b>`, class, shapes[class])
}

// timeline writes the chart, the panel in which the script shows what is chosen in it, and
// the lists of calls. Without the script, the chart's links lead into those lists.
func (p sessionPage) timeline(leading []Finding) {
	t := p.Timeline
	if len(t.Bars) == 0 {
		p.allMoments(t)
		return
	}
	p.put(`<section><h2>{text}</h2><figure>`, p.l.Text("Timeline"))
	marked := p.chart(leading)
	p.timelineKey(t.Bars[0].Calls, len(leading)-marked)
	p.put(`<div id="viewer" hidden><div class="steps">`)
	p.put(`<button type="button" data-step="-1">{text}</button>`, p.l.Text("← Earlier"))
	p.put(`<button type="button" data-step="1">{text}</button>`, p.l.Text("Later →"))
	if len(t.Failures) > 0 {
		p.put(`<button type="button" data-step="failure">{text}</button>`, p.l.Text("Next failure"))
	}
	p.put(`</div><div id="chosen" aria-live="polite"></div></div></figure>`)
	p.failedCalls(t, p.Counts.Outcomes[waymark.Failure])
	p.allMoments(t)
	p.put(`</section>`)
}

// A plot is the measures of the timeline's chart.
type plot struct {
	slot, top, base float64
	largest         int // the tokens of the highest bar
}

func (c plot) height(tokens int) float64 {
	return max(plotHeight*math.Sqrt(float64(tokens)/float64(c.largest)), 2)
}

// chart returns how many of the findings it has marked.
func (p sessionPage) chart(findings []Finding) int {
	t, l := p.Timeline, p.l
	c := plot{slot: 1 / float64(max(len(t.Bars), minSlots)), largest: 1}
	markers, lanes := placeMarkers(t.Bars, findings, c.slot)
	c.top = float64(lanes*laneHeight + 18)
	c.base = c.top + plotHeight
	calls := 0
	for _, bar := range t.Bars {
		calls += bar.Calls
		c.largest = max(c.largest, bar.Tokens)
	}
	p.put(`<svg id="chart" width="100%" height="{text}" role="group" aria-label="{text}"><g aria-hidden="true">`,
		pixels(c.base+34), l.Text("Timeline"))
	p.gridLines(c.top, c.top+plotHeight/2, c.base)
	for _, m := range markers {
		p.upright("stem", m.x, c.top-20-float64(m.lane*laneHeight), c.base)
	}
	p.put(`</g>`)
	for _, m := range markers {
		number, x, y := strconv.Itoa(m.finding+1), across(m.x), c.top-30-float64(m.lane*laneHeight)
		p.put("\n"+`<a class="marker" href="#finding-{text}"><title>{text}. {text}</title>`,
			number, number, findings[m.finding].Title)
		p.put(`<circle cx="{text}" cy="{text}" r="11"/>`, x, pixels(y))
		p.put(`<text x="{text}" y="{text}">{text}</text></a>`, x, pixels(y+4), number)
	}
	for i, bar := range t.Bars {
		p.bar(c, bar, float64(i)*c.slot)
	}
	p.compactions(c)
	p.put(`<g aria-hidden="true">`)
	p.scale(c.top, l.Count(c.largest, "token"))
	p.scale(c.top+plotHeight/2, i18n.Number(c.largest/4))
	p.axis(c.base+30, float64(len(t.Bars))*c.slot, "1", l.Count(calls, "call"))
	p.put(`</g></svg>`)
	return len(markers)
}

// beginStop opens a link in the chart to the moments with some seqs.
func (p sessionPage) beginStop(class string, x float64, name string, seqs ...int) {
	var ids []string
	for _, seq := range slices.Compact(seqs) {
		ids = append(ids, "seq-"+strconv.Itoa(seq))
	}
	p.put("\n"+`<a class="stop {text}" href="#{text}" data-ids="{text}" data-x="{text}"><title>{text}</title>`,
		class, ids[0], strings.Join(ids, " "), strconv.FormatFloat(x, 'f', 5, 64), name)
}

// bar draws each call at its own size: the worst of a run stands before its largest.
func (p sessionPage) bar(c plot, bar Bar, x float64) {
	worst, largest := p.Timeline.moment(bar.Worst), p.Timeline.moment(bar.Largest)
	if worst == nil || largest == nil { // the timeline was not made by an analysis
		worst = &Moment{Outcome: bar.Outcome, Tokens: bar.Tokens}
		largest = worst
	}
	class, middle := outcomeClass(bar.Outcome), x+c.slot/2
	name := bar.Name + " · " + outcomeWord(p.l, bar.Outcome) + " · " + p.l.Count(worst.Tokens, "token")
	p.beginStop(class, middle, name, bar.Worst, bar.Largest)
	if largest != worst {
		p.column(outcomeClass(largest.Outcome), x, c.slot, c.base, c.height(largest.Tokens))
	}
	p.column(class, x, c.slot, c.base, c.height(worst.Tokens))
	switch class {
	case "failure":
		p.put(`<svg x="{text}" y="{text}"><path class="failure cross" d="M-3-3l6 6m0-6l-6 6"/></svg>`,
			across(middle), pixels(c.base+9))
	case "other":
		p.put(`<circle class="other ring" cx="{text}" cy="{text}" r="3"/>`, across(middle), pixels(c.base+9))
	}
	p.put(`</a>`)
}

// compactions draws each place that has one. The first have their summaries on the page.
func (p sessionPage) compactions(c plot) {
	t := p.Timeline
	var seqs []int
	for i := range t.Moments {
		if t.Moments[i].Kind == CompactionMoment {
			seqs = append(seqs, t.Moments[i].Seq)
		}
	}
	perBar := max(t.Bars[0].Calls, 1)
	for i, before := range t.Compactions {
		x := float64(before) / float64(perBar) * c.slot
		switch {
		case i < min(len(seqs), maxCompactions):
			p.beginStop("summary", x, p.l.Text("Compaction"), seqs[i])
			p.upright("compaction", x, c.top-8, c.base+14)
			p.put(`<svg x="{text}" y="{text}"><path d="M0-6l6 6-6 6-6-6z"/></svg></a>`, across(x), pixels(c.top-8))
		case i == 0 || before/perBar != t.Compactions[i-1]/perBar:
			p.upright("compaction", x, c.top-8, c.base+14)
		}
	}
}

func (h htmlPage) timelineKey(perBar, unmarked int) {
	l := h.l
	h.put(`<figcaption>`)
	for _, outcome := range []waymark.Outcome{waymark.Success, waymark.Failure} {
		h.key(outcome, outcomeWord(l, outcome))
	}
	h.key(waymark.Unknown, l.Text("stopped or unknown"))
	h.put(`<span><b aria-hidden="true">◆</b>{text}</span>`, l.Text("compaction"))
	h.put(`<span><b class="finding" aria-hidden="true">●</b>{text}</span>`, l.Text("finding"))
	h.put(`<p>{text} {text}`, l.Text("Choose a bar to see its call; the arrow keys move along."),
		l.Text("Height is the size of the result, on a square-root scale."))
	if perBar > 1 {
		h.put(` {text}`, l.Sprintf("Each bar shows the largest result and the worst outcome of %d calls.", perBar))
	}
	if unmarked > 0 {
		h.put(` {text}`, l.Sprintf("Listed below but not marked: %s.", l.Count(unmarked, "finding")))
	}
	h.put(`</p></figcaption>`)
}
