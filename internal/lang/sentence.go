package lang

import (
	"iter"
	"strings"

	"github.com/waymark/waymark/internal/ascii"
)

const (
	// maxClauses ends a sentence that has no full stop, so that memory stays bounded.
	maxClauses = 64
	// wrapColumn is the length from which a line may have been broken by an editor.
	wrapColumn = 60
	// maxHeadings bounds the depth of nested lists.
	maxHeadings = 6
)

// A Sentence is the clauses up to a full stop or the end of a line. A semicolon does
// not end one, since what follows it often limits what came before.
type Sentence struct {
	// Span runs from the first word to the last, with the quotations that Blank set
	// aside and without the closing mark.
	Span
	Clauses []Clause
	// Headings are the titles and lead-in lines that it stands under, outermost first.
	Headings []Span
	// StartsLine is set on the first sentence of a line.
	StartsLine bool
}

// Last returns the clause that has the sentence's closing mark.
func (s *Sentence) Last() Clause { return s.Clauses[len(s.Clauses)-1] }

// Sentences yields the sentences of a message, given what Blank made of it. Each is
// valid until the next.
func Sentences(message, blanked string) iter.Seq[*Sentence] {
	return func(yield func(*Sentence) bool) {
		var lines outline
		s := &Sentence{StartsLine: true}
		flush := func() bool {
			s.Span = Widen(message, blanked, Span{s.Clauses[0].Start, s.Last().End})
			if s.StartsLine {
				lines.enter(blanked, s.Clauses[0])
			}
			s.Headings = lines.headings
			if !yield(s) {
				return false
			}
			s.StartsLine = s.Last().EndsLine
			if s.StartsLine {
				lines.leave(blanked, s)
			}
			s.Clauses = s.Clauses[:0]
			return true
		}
		for c := range Clauses(blanked) {
			if len(s.Clauses) > 0 && !s.goesOn(blanked, c) && !flush() {
				return
			}
			s.Clauses = append(s.Clauses, c)
		}
		if len(s.Clauses) > 0 {
			flush()
		}
	}
}

// goesOn reports whether next belongs to the sentence.
func (s *Sentence) goesOn(text string, next Clause) bool {
	last := s.Last()
	switch {
	case len(s.Clauses) >= maxClauses, strings.IndexByte(".!?", last.Mark) >= 0:
		return false
	case !last.EndsLine:
		return true
	case next.Title, last.Title, last.Mark == ':', strings.Count(text[last.End:next.Start], "\n") > 1:
		return false
	case next.Item:
		return false
	}
	gap := strings.TrimSpace(text[last.End:next.Start])
	isWrapped := ascii.IsLower(text[next.Start]) && last.End-lineStart(text, last.End) >= wrapColumn
	return gap == "," || gap == "，" || isWrapped
}

func lineStart(text string, i int) int { return strings.LastIndexByte(text[:i], '\n') + 1 }

// Widen returns a span of clauses with the brackets, emphasis and quotations at its ends.
func Widen(message, blanked string, s Span) Span {
	s.End = len(blanked) - len(strings.TrimLeft(blanked[s.End:], " *)）"))
	// A star before a space is a bullet or closes the emphasis of another sentence.
	before := strings.TrimRight(strings.TrimRight(blanked[:s.Start], "*(（"), " ")
	s.Start = len(before)
	return trim(message, s, "")
}

// An outline holds the lines that the current one stands under.
type outline struct {
	headings []Span
	depths   []int // of each heading

	depth   int  // of the current line
	wasItem bool // the line before it
	end     int  // of the line before it
	leadsIn bool // the innermost heading ends in a colon or is a label, and so heads plain lines too
}

// enter drops the headings that do not reach the line that starts with c.
func (o *outline) enter(text string, c Clause) {
	line := text[lineStart(text, c.Start):]
	bare := strings.TrimLeft(line, " \t")
	o.depth = 2 * (len(line) - len(bare))
	switch {
	case c.Title:
		o.depth = len(bare) - len(strings.TrimLeft(bare, "#")) - 10 // above every other line
	case c.Item:
		o.depth++
	case o.leadsIn && !o.wasItem:
		isFirst := o.end == o.headings[len(o.headings)-1].End
		if isFirst || strings.Count(text[o.end:c.Start], "\n") == 1 {
			o.depth = o.depths[len(o.depths)-1] + 1
		}
	}
	for n := len(o.depths); n > 0 && o.depths[n-1] >= o.depth; n-- {
		o.headings, o.depths = o.headings[:n-1], o.depths[:n-1]
		o.leadsIn = false
	}
}

// isLabel reports whether a line is set off as a title, in bold or in brackets.
func isLabel(line string) bool {
	for _, marks := range [...][2]string{{"**", "**"}, {"[", "]"}, {"【", "】"}, {"==", "=="}} {
		if strings.HasPrefix(line, marks[0]) && strings.HasSuffix(line, marks[1]) {
			return true
		}
	}
	return false
}

// leave makes a heading of the last sentence of a line, unless a full stop closes it.
func (o *outline) leave(text string, s *Sentence) {
	last := s.Last()
	o.wasItem = s.Clauses[0].Item
	o.end = len(text) - len(strings.TrimLeft(text[s.End:], ":：*"))
	heads := last.Title || last.Mark == ':' || last.Mark == '\n'
	if heads && len(o.headings) < maxHeadings {
		o.headings = append(o.headings, Span{s.Start, o.end})
		o.depths = append(o.depths, o.depth)
		o.leadsIn = last.Mark == ':' || isLabel(s.In(text))
	}
}

// WithMark returns the span of a sentence with the marks that close it.
func WithMark(message string, s Span) Span {
	s.End = len(message) - len(strings.TrimLeft(message[s.End:], ".!?。！？"))
	return s
}
