package lang

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// A Span is a range of bytes in a message.
type Span struct{ Start, End int }

// In returns the part of text that s covers.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// A Clause is a run of words between marks of punctuation.
type Clause struct {
	Span
	// Mark follows the clause: one of , : ; ( ) - . ! ? and \n, with the
	// full-width marks and dashes folded to these.
	Mark byte
	// EndsLine is set on the last clause of a line.
	EndsLine bool
	// Item is set in a list item, and Title in a Markdown heading.
	Item, Title bool
	// Heading is the line that introduces the item's list, or empty.
	Heading Span
}

// EndsSentence reports whether the clause is the last of its sentence.
func (c Clause) EndsSentence() bool { return strings.IndexByte(".!?;\n", c.Mark) >= 0 }

// Clauses yields the clauses of a text that Blank returned, in order.
func Clauses(text string) iter.Seq[Clause] {
	return func(yield func(Clause) bool) {
		var heading Span
		at := 0
		for line := range strings.Lines(text) {
			whole := trim(text, Span{at, at + len(line)}, "")
			at += len(line)
			if whole.Start == whole.End {
				continue
			}
			marker := bullet(whole.In(text))
			c := Clause{Title: isTitle(whole.In(text)), Item: marker > 0}
			if c.Item {
				c.Heading = heading
			}
			lastSentence, ok := splitLine(text, Span{whole.Start + marker, whole.End}, c, yield)
			if !ok {
				return
			}
			switch {
			case c.Item: // the list goes on under the same heading
			case c.Title, endsInColon(whole.In(text)):
				heading = trim(text, Span{lastSentence, whole.End}, "#*")
			default:
				heading = Span{}
			}
		}
	}
}

// isTitle reports whether a line that is not empty is a Markdown heading.
func isTitle(line string) bool {
	return line[0] == '#' && strings.HasPrefix(strings.TrimLeft(line, "#"), " ")
}

func endsInColon(line string) bool {
	bare := strings.TrimRight(line, "*")
	return strings.HasSuffix(bare, ":") || strings.HasSuffix(bare, "：")
}

// splitLine yields the clauses of a line, and returns where its last sentence starts.
// Each is c with a span and a mark of its own.
func splitLine(text string, line Span, c Clause, yield func(Clause) bool) (sentence int, ok bool) {
	var held Clause // a clause waits for the next, as a later mark may end its sentence
	from := line.Start
	sentence = from
	for i := from; i <= line.End; {
		for i < line.End && (text[i] == ' ' || isWordByte(text[i])) {
			i++
		}
		end := i
		mark, size := markAt(text[:line.End], i)
		i += size
		if mark == 0 {
			continue
		}
		c.Span = trim(text, Span{from, end}, "#*")
		c.Mark = mark
		from = i
		switch {
		case c.Start >= c.End: // no words stand between two marks
			if held.Mark != 0 && replacesMark(c, held) {
				held.Mark = mark
			}
		case held.Mark == 0:
			held = c
		default:
			if !yield(held) {
				return 0, false
			}
			if held.EndsSentence() {
				sentence = c.Start
			}
			held = c
		}
	}
	held.EndsLine = true
	return sentence, held.Mark == 0 || yield(held)
}

// replacesMark reports whether the mark of an empty clause ends the sentence of the
// clause before it, as the full stop does in "(or not).". A colon that ends a line stays.
func replacesMark(empty, before Clause) bool {
	introduces := before.Mark == ':' && empty.Mark == '\n'
	return empty.EndsSentence() && !before.EndsSentence() && !introduces
}

// bullet returns the length of the list marker that opens line, or 0.
func bullet(line string) int {
	rest := strings.TrimLeft(line, digits)
	markers := []string{"- [ ] ", "- [x] ", "- ", "* ", "+ ", "•", "·"}
	if len(rest) < len(line) {
		markers = []string{". ", ") ", "、", "）"}
		if len(rest) > 1 && rest[0] == '.' && rest[1] >= utf8.RuneSelf {
			return len(line) - len(rest) + 1
		}
	}
	for _, m := range markers {
		if strings.HasPrefix(rest, m) {
			return len(line) - len(rest) + len(m)
		}
	}
	return spelledBullet(line)
}

// spelledBullet returns the length of a marker such as "(e) " or "b) " that opens line, or 0.
func spelledBullet(line string) int {
	rest := strings.TrimPrefix(line, "(")
	if rest != "" && isWordByte(rest[0]) && strings.HasPrefix(rest[1:], ") ") {
		return len(line) - len(rest) + len("e) ")
	}
	return 0
}

// trim drops white space and the bytes of also from both ends of s.
func trim(text string, s Span, also string) Span {
	drop := func(c byte) bool { return c <= ' ' || !isWordByte(c) && strings.IndexByte(also, c) >= 0 }
	for s.Start < s.End && drop(text[s.Start]) {
		s.Start++
	}
	for s.Start < s.End && drop(text[s.End-1]) {
		s.End--
	}
	return s
}

// WithoutBullet returns a line without the list marker that opens it.
func WithoutBullet(line string) string { return line[bullet(line):] }
