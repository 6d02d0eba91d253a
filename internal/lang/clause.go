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
			c := Clause{Title: text[whole.Start] == '#' && strings.HasPrefix(strings.TrimLeft(whole.In(text), "#"), " ")}
			n := bullet(whole.In(text))
			if c.Item = n > 0; c.Item {
				c.Heading = heading
			}
			last, ok := splitLine(text, Span{whole.Start + n, whole.End}, c, yield)
			if !ok {
				return
			}
			bare := strings.TrimRight(whole.In(text), "*")
			switch {
			case c.Item:
			case c.Title, strings.HasSuffix(bare, ":"), strings.HasSuffix(bare, "："):
				heading = trim(text, Span{last, whole.End}, "#*")
			default:
				heading = Span{}
			}
		}
	}
}

// splitLine yields the clauses of a line, and returns where its last sentence starts.
func splitLine(text string, line Span, c Clause, yield func(Clause) bool) (sentence int, ok bool) {
	var held Clause // a clause waits for the next, as a later mark may end its sentence
	from := line.Start
	sentence = from
	for i := from; i <= line.End; {
		for i < line.End && (text[i] == ' ' || isWordByte(text[i])) {
			i++
		}
		mark, size := markAt(text[:line.End], i)
		if mark != 0 {
			c.Span, c.Mark = trim(text, Span{from, i}, "#*"), mark
			from = i + size
			if c.Start < c.End {
				if held.Mark != 0 && !yield(held) {
					return 0, false
				}
				if held.Mark != 0 && held.EndsSentence() {
					sentence = c.Start
				}
				held = c
			} else if held.Mark != 0 && !held.EndsSentence() && c.EndsSentence() && (held.Mark != ':' || mark != '\n') {
				held.Mark = mark
			}
		}
		i += size
	}
	held.EndsLine = true
	return sentence, held.Mark == 0 || yield(held)
}

// interruptsProhibition reports whether a comma after text opens or closes an aside
// between a negation and its verb, as in "Do not, for any reason, drop it".
func interruptsProhibition(text string) bool {
	text = text[max(len(text)-48, 0):]
	negates := func(s string) bool {
		s = strings.ToLower(s[max(len(s)-9, 0):])
		return strings.HasSuffix(s, "never") || strings.HasSuffix(s, "do not") || strings.HasSuffix(s, "must not")
	}
	opening := strings.LastIndexByte(text, ',')
	return negates(text) || opening > 0 && negates(text[:opening]) && strings.Count(text[opening:], " ") <= 4 && !strings.ContainsAny(text[opening:], ".!?;")
}

// maxAside bounds the search for a closing bracket.
const maxAside = 120

// markAt returns the mark at text[i], or 0, and the size of what is there.
func markAt(text string, i int) (mark byte, size int) {
	if i == len(text) {
		return '\n', 1
	}
	spaced := i+1 == len(text) || text[i+1] == ' ' || text[i+1] == '*' || text[i+1] >= utf8.RuneSelf
	after := i > 0 && text[i-1] == ' '
	switch c := text[i]; {
	case c == '.' && (strings.HasSuffix(text[:i], "e.g") || strings.HasSuffix(text[:i], "i.e") || strings.HasSuffix(text[:i], " vs")):
	case c == '.' && strings.HasPrefix(text[i:], "..") && !after && text[max(i-1, 0)] != '/' && text[max(i-1, 0)] != '.':
		return c, len(text[i:]) - len(strings.TrimLeft(text[i:], "."))
	case c == '.' && (after || i > 0 && text[i-1] == '.'):
	case c == '(':
		// Brackets of a call or a link, and a short aside within a clause, split nothing.
		n := strings.IndexByte(text[i:min(len(text), i+maxAside)], ')')
		if n > 0 && (!after && i > 0 || i+n+2 < len(text) && text[i+n+1] == ' ' && text[i+n+2]-'a' < 26) {
			return 0, n + 1
		}
		if after || i == 0 {
			return c, 1
		}
	case c == ':' && after && strings.HasPrefix(text[i:], ":)"):
		return '.', 2
	case c == ',' && interruptsProhibition(text[:i]):
	case c == ',' && !isDigit(text[i+1:]), c == '-' && after && spaced,
		c == ')', spaced && strings.IndexByte(".!?;:", c) >= 0:
		return c, 1
	case c >= utf8.RuneSelf:
		r, size := utf8.DecodeRuneInString(text[i:])
		const wide, narrow = "，。！？；：（）—–", ",.!?;:()--"
		if r < 0x3003 || r > 0xff00 {
			if n := strings.IndexRune(wide, r); n >= 0 {
				return narrow[n/3], size
			}
		}
		return 0, size
	}
	return 0, 1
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
