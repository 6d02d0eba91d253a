package retro

import (
	"html"
	"strconv"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/redact"
)

// moment writes what happened in a line or two, and the text of it behind a fold.
func (h htmlPage) moment(m *Moment) {
	h.put(`<details class="moment"><summary>`)
	if m.Kind == CallMoment {
		h.symbol(m.Outcome)
	} else {
		h.put(`<b class="other" aria-hidden="true">◆</b>`)
	}
	h.put(`<span><strong>{text}</strong> `, m.label(h.l))
	if command := m.command(); command != "" {
		h.put(`<code>{text}</code>`, redact.Clip(command, contextWidth))
	} else if gist := m.gist(); gist != "" {
		h.put(`{text}`, redact.Clip(gist, contextWidth))
	}
	if m.Error != "" {
		h.put(`<samp>{text}</samp>`, m.Error)
	}
	h.put(`<small>{text}</small></span></summary>`, m.facts(h.l))
	h.preformatted("input", m.Input)
	h.preformatted("", m.Text)
	if m.Input == nil && m.Text == nil {
		h.put(`<p class="note">{text}</p>`, h.l.Text("The log has no text for this."))
	}
	h.put(`</details>`)
}

// gist returns the start of a message, or of the arguments of a call.
func (m *Moment) gist() string {
	if m.Kind == CallMoment {
		return strings.Join(m.Input, " ")
	}
	return strings.Join(m.Text, " ")
}

func (h htmlPage) preformatted(class string, lines []string) {
	if len(lines) == 0 {
		return
	}
	h.put(`<pre class="{text}">`, class)
	for _, line := range lines {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		h.out.WriteString(line[:indent] + html.EscapeString(redact.Line(line)) + "\n")
	}
	h.put(`</pre>`)
}

// evidence writes the first and last of a finding's moments. Where the page lacks one, it
// gives the place.
func (h htmlPage) evidence(t *Timeline, evidence []waymark.Evidence) {
	h.put(`<ul class="moments">`)
	for i, e := range ends(evidence, pageEvidence) {
		if more := len(evidence) - pageEvidence; more > 0 && i == pageEvidence/2 {
			h.put(`<li class="note">{text}</li>`, h.l.Sprintf("… and %d more", more))
		}
		h.put(`<li>`)
		if m := t.moment(e.Seq); m != nil {
			h.moment(m)
		} else {
			h.put(`<p class="note">{text}</p>`, where(h.l, []waymark.Evidence{e}, 1))
		}
		h.put(`</li>`)
	}
	h.put(`</ul>`)
}

// placeLink writes a place, as a link if the page has its moment.
func (h htmlPage) placeLink(t *Timeline, at waymark.Evidence) {
	place := where(h.l, []waymark.Evidence{at}, 1)
	if t.moment(at.Seq) == nil {
		h.put(`<div class="note">{text}</div>`, place)
		return
	}
	h.put(`<div class="note"><a href="#seq-{text}">{text}</a></div>`, strconv.Itoa(at.Seq), place)
}

// failedCalls lists the calls that failed, of which the session had so many in all.
func (h htmlPage) failedCalls(t *Timeline, failed int) {
	if len(t.Failures) == 0 {
		return
	}
	title := h.l.Sprintf("Failed calls (%d)", failed)
	if failed > len(t.Failures) {
		title = h.l.Sprintf("Failed calls (the first %d of %d)", len(t.Failures), failed)
	}
	h.put(`<details class="more"><summary>{text}</summary><ul class="moments" id="failures">`, title)
	for _, seq := range t.Failures {
		if m := t.moment(seq); m != nil {
			h.put("\n<li>")
			h.moment(m)
			h.put(`</li>`)
		}
	}
	h.put(`</ul></details>`)
}

// allMoments lists what the links of the page lead to.
func (h htmlPage) allMoments(t *Timeline) {
	if len(t.Moments) == 0 {
		return
	}
	title := h.l.Text("Calls and the user's messages, in order")
	if len(t.Bars) > 0 && t.Bars[0].Calls > 1 {
		title = h.l.Text("The calls and messages that this page points at, in order")
	}
	h.put(`<details class="more"><summary>{text}</summary><ul class="moments">`, title)
	for i := range t.Moments {
		h.put("\n"+`<li id="seq-{text}">`, strconv.Itoa(t.Moments[i].Seq))
		h.moment(&t.Moments[i])
		h.put(`</li>`)
	}
	h.put(`</ul></details>`)
}
