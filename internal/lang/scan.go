package lang

import (
	"strings"
	"unicode"

	"github.com/waymark/waymark/internal/ascii"
)

// A Piece is the smallest unit of a text: a run of letters, a number or one ideograph.
// "force-push", "a.go" and "utf8" are two pieces each. A Lexicon puts pieces together.
type Piece struct {
	Span
	Kind    Kind
	Capital bool // it starts with a capital letter
	Gap     Gap  // what stands before it
}

// A Kind is what a piece is made of.
type Kind uint8

// The kinds of pieces.
const (
	Letters     Kind = iota + 1 // with the apostrophe of "don't", but without that of a possessive
	Digits                      // with decimal points and separators of thousands
	Ideograph                   // one character
	Placeholder                 // the underscores that Blank leaves for code or a quoted name
)

// A Gap is the set of things that stand between two pieces.
type Gap uint16

// The things in a gap.
const (
	Joined    Gap = 1 << iota // the pieces are parts of one name, as in force-push and 2MB
	Dotted                    // with Joined, in a path or an identifier
	Slash                     // the piece before ends a folder's name, as in "vendor/ is"
	Space                     // a space or a tab
	Comma                     // or a dash or a bracket
	Colon                     // other than in a time or a position
	Stop                      // the end of a sentence
	Newline                   // a line break
	EmptyLine                 // with Newline, a second one
	Quoted                    // the piece after the gap is in backticks
)

// placeholder is the least that Blank leaves for a name.
const placeholder = "___"

// A Scanner cuts a text into pieces. It is the one tokenizer.
type Scanner struct {
	text   string
	at     int
	last   Kind // of the piece that ends at s.at, or 0 at the start
	quoted Gap  // Quoted while in backticks
}

// NewScanner returns a scanner of a span of text. Its pieces have offsets into the whole text.
func NewScanner(text string, s Span) Scanner { return Scanner{text: text[:s.End], at: s.Start} }

// Next returns the next piece. At the end it returns one of Kind 0, which is empty and
// has the gap that follows the last piece.
func (s *Scanner) Next() Piece {
	var p Piece
	s.scan(&p)
	return p
}

// scan reads the next piece in place, which saves a copy for each.
func (s *Scanner) scan(p *Piece) {
	*p = Piece{}
	touches := s.last != 0
	if s.at < len(s.text) && s.text[s.at] == ' ' { // the commonest gap, taken the short way
		s.at++
		p.Gap, touches = Space, false
	}
	if !touches && s.at < len(s.text) && ascii.IsLower(s.text[s.at]) { // and the commonest piece
		p.Span = Span{s.at, endOfLetters(s.text, s.at)}
		p.Kind, p.Gap = Letters, p.Gap|s.quoted
		s.at, s.last = p.End, Letters
		return
	}
	for s.at < len(s.text) {
		r, size := RuneAt(s.text, s.at)
		p.Kind = s.kindOf(r)
		if p.Kind != 0 {
			p.Start = s.at
			p.Capital = p.Kind == Letters && unicode.IsUpper(r)
			s.at += size
			if p.Kind != Ideograph {
				s.at = s.endOf(p.Kind, s.at)
			}
			p.End = s.at
			break
		}
		s.at += size
		p.Gap |= s.punctuation(r, touches, p.Gap)
		touches = false
	}
	switch {
	case p.Kind == 0:
		p.Span = Span{s.at, s.at}
	case touches && p.Kind != Ideograph && s.last != Ideograph:
		p.Gap |= Joined
	}
	p.Gap |= s.quoted
	s.last = p.Kind
}

// kindOf returns the kind of piece that r starts at the scanner's place, or 0.
func (s *Scanner) kindOf(r rune) Kind {
	switch {
	case IsIdeograph(r):
		return Ideograph
	case isLetter(r):
		return Letters
	case isNumeral(r):
		return Digits
	case r == '_' && strings.HasPrefix(s.text[s.at:], placeholder):
		return Placeholder
	}
	return 0
}

// endOf returns the end of the word, number or placeholder whose second character is at i.
func (s *Scanner) endOf(kind Kind, i int) int {
	switch kind {
	case Letters:
		return endOfLetters(s.text, i)
	case Digits:
		return endOfDigits(s.text, i)
	default:
		return len(s.text) - len(strings.TrimLeft(s.text[i:], "_"))
	}
}

func endOfLetters(text string, i int) int {
	for {
		for i < len(text) && ascii.IsLower(text[i]) {
			i++
		}
		if i == len(text) || text[i] == ' ' {
			return i
		}
		r, size := RuneAt(text, i)
		isApostrophe := r == '\'' || r == '’'
		if !isLetter(r) && (!isApostrophe || !isContraction(text[:i], text[i+size:])) {
			return i
		}
		i += size
	}
}

// isContraction reports whether an apostrophe between two texts is inside a word.
func isContraction(before, after string) bool {
	first, size := RuneAt(after, 0)
	second, _ := RuneAt(after, size)
	if first|0x20 == 's' && !isLetter(second) {
		return strings.EqualFold(before[max(len(before)-len("it"), 0):], "it")
	}
	return isLetter(first)
}

func endOfDigits(text string, i int) int {
	for {
		r, size := RuneAt(text, i)
		switch {
		case isNumeral(r):
		case r == '.' && countNumerals(text, i+size) > 0:
		case r == ',' && countNumerals(text, i+size) == 3:
		default:
			return i
		}
		i += size
	}
}

func countNumerals(text string, i int) int {
	for count := 0; ; count++ {
		r, size := RuneAt(text, i)
		if !isNumeral(r) {
			return count
		}
		i += size
	}
}

// punctuation returns what the character r, which the scanner has just passed, adds to a
// gap. It touches a piece if one ends right before it.
func (s *Scanner) punctuation(r rune, touches bool, gap Gap) Gap {
	if r == ' ' || r == '\t' {
		return Space
	}
	following, _ := RuneAt(s.text, s.at)
	isInside := touches && s.last != Ideograph && (isLetter(following) || isNumeral(following))
	switch r {
	case '`':
		s.quoted ^= Quoted
	case '\n':
		s.quoted = 0
		if gap&Newline != 0 {
			return EmptyLine
		}
		return Newline
	case '.', '/', '_', '\\', '@':
		switch {
		case isInside:
			return Joined | Dotted
		case r == '.' && !isLetter(following) && following != '/':
			return Stop
		case r == '/' && touches:
			return Slash
		}
	case '-':
		switch {
		case isInside:
			return Joined
		case following == ' ', following == '\n':
			return Comma
		}
	case ':':
		if isInside && isNumeral(following) {
			return Joined
		}
		return Colon
	case ',', '—', '–', '|':
		return Comma
	case '(':
		opensAside := !touches && following != ')' // and not the arguments of a call
		if opensAside || IsIdeograph(following) {
			return Comma
		}
	case '!', '?', ';', '。':
		return Stop
	}
	return 0
}
