package retro

import "github.com/waymark/waymark"

// This file holds the parts that the timeline and the trend share.

// column draws a bar in the slot that starts at x.
func (h htmlPage) column(class string, x, slot, base, height float64) {
	h.put(`<rect class="{text}" x="{text}" y="{text}" width="{text}" height="{text}"/>`,
		class, across(x+slot*0.1), pixels(base-height), across(slot*0.8), pixels(height))
}

func (h htmlPage) gridLines(ys ...float64) {
	for _, y := range ys {
		h.put(`<line x2="100%" y1="{text}" y2="{text}"/>`, pixels(y), pixels(y))
	}
}

func (h htmlPage) upright(class string, x, top, bottom float64) {
	h.put(`<line class="{text}" x1="{text}" x2="{text}" y1="{text}" y2="{text}"/>`,
		class, across(x), across(x), pixels(top), pixels(bottom))
}

// scale labels the grid line at y.
func (h htmlPage) scale(y float64, label string) {
	h.put(`<text class="scale" y="{text}">{text}</text>`, pixels(y-4), label)
}

// axis labels both ends of a chart. The last label keeps clear of the first.
func (h htmlPage) axis(y, end float64, first, last string) {
	h.put(`<text y="{text}">{text}</text><text x="{text}" y="{text}" text-anchor="end">{text}</text>`,
		pixels(y), first, across(max(end, 0.25)), pixels(y), last)
}

func (h htmlPage) key(outcome waymark.Outcome, label string) {
	h.put(`<span>`)
	h.symbol(outcome)
	h.put(`{text}</span>`, label)
}
