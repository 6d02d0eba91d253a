package compaction

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/lang/extract"
	"github.com/waymark/waymark/internal/lang/guess"
)

// maxRead is the most bytes that are read of one message, over ten times the longest real
// one. Whoever pastes more writes their own words above or below it.
const maxRead = 1 << 20

// A reading is what a human message says.
type reading struct {
	text, blanked string // what was read of it, to which the spans refer
	rules         []extract.Rule
	remarks       []extract.Remark
}

func readMessage(message string, maxRemarks int) reading {
	r := reading{text: message, blanked: lang.Blank(message)}
	if len(message) > maxRead {
		// A sentence in the gap keeps a quotation from running across it.
		const gap = "\n\nOmitted.\n\n"
		const stops = "\n.!?"
		headEnd := strings.LastIndexAny(r.blanked[:maxRead/2], stops) + 1
		tailStart := len(message) - maxRead/2
		tailStart += strings.IndexAny(r.blanked[tailStart:]+"\n", stops)
		r.text = r.text[:headEnd] + gap + r.text[tailStart:]
		r.blanked = r.blanked[:headEnd] + gap + r.blanked[tailStart:]
	}
	r.rules, r.remarks = extract.Read(r.text, r.blanked, guess.Find(r.blanked), maxRemarks)
	return r
}

// givesTask reports whether the message has an order or a question.
func (r reading) givesTask() bool {
	return slices.ContainsFunc(r.remarks, func(remark extract.Remark) bool { return remark.Orders || remark.Asks })
}
