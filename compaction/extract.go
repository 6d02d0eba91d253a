package compaction

import (
	"strings"

	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/lang/extract"
)

// A Constraint is an instruction in a human message that may outlast the request.
type Constraint struct {
	// Text is an exact substring of the message: the whole sentence, less any order in
	// it that was for one time. If Negated, it runs from the heading to the item.
	Text string `json:"text"`
	// Heading is the line or title that the sentence stands under, if any.
	Heading string `json:"heading,omitempty"`
	// Negated reports that the heading forbids the item, which has no negation of its own.
	Negated bool `json:"negated,omitempty"`
	// Sure is set if it is worded to last, or is a prohibition or preference about how
	// to work. Otherwise it is a guess, and nothing should be done on its strength.
	Sure bool `json:"sure"`
}

// Extract returns the sure and the possible constraints of a human message, in English
// or Chinese, in their order. An order to do something once, a question, a report and
// pasted or quoted words are never sure. Of a message over 1 MiB it reads the first and the
// last 512 KiB.
func Extract(message string) []Constraint {
	var found []Constraint
	var previous lang.Span
	read := readMessage(message, 0)
	message = read.text
	for _, r := range read.rules {
		if r.Quote.Start < previous.End { // another rule of the same sentence
			continue
		}
		previous = r.Quote
		c := Constraint{Text: r.Quote.In(message), Negated: r.Negated, Sure: r.Sure}
		if n := len(r.Headings); n > 0 {
			c.Heading = r.Headings[n-1].In(message)
			if r.Negated {
				c.Text = message[r.Headings[n-1].Start:r.Quote.End]
			}
		}
		found = append(found, c)
	}
	return found
}

// withHeadingApplied turns the Text of a Negated constraint into a plain prohibition
// of its last item. It returns any other text as it is.
func withHeadingApplied(constraint string) string {
	heading, items, isList := strings.Cut(strings.TrimSpace(constraint), "\n")
	if !isList || !extract.ForbidsItems(heading) {
		return constraint
	}
	last := items[strings.LastIndexByte(items, '\n')+1:]
	return prohibition(lang.WithoutBullet(strings.TrimSpace(last)))
}

func prohibition(item string) string { return "Do not " + item }
