package lang

import (
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/ascii"
)

// markAt returns the mark that ends a clause at text[i], or 0, and the size of what is there.
func markAt(text string, i int) (mark byte, size int) {
	if i == len(text) {
		return '\n', 1
	}
	c := text[i]
	splits := false
	switch c {
	case '.':
		return fullStopAt(text, i)
	case '(':
		return bracketAt(text, i)
	case ')':
		splits = true
	case ',':
		// A digit follows the comma in "1,000".
		splits = !startsWithDigit(text[i+1:]) && !interruptsProhibition(text[:i])
	case '-':
		splits = followsSpace(text, i) && precedesGap(text, i)
	case ':':
		if followsSpace(text, i) && strings.HasPrefix(text[i:], ":)") {
			return '.', len(":)") // a smiley ends its sentence
		}
		splits = precedesGap(text, i)
	case '!', '?', ';':
		splits = precedesGap(text, i)
	}
	switch {
	case splits:
		return c, 1
	case c >= utf8.RuneSelf:
		return wideMark(text[i:])
	}
	return 0, 1
}

func followsSpace(text string, i int) bool { return i > 0 && text[i-1] == ' ' }

// precedesGap tells punctuation from a mark inside a name such as a.go: after it comes
// the end, a space, the star of emphasis or a character outside ASCII.
func precedesGap(text string, i int) bool {
	return i+1 == len(text) || text[i+1] == ' ' || text[i+1] == '*' || text[i+1] >= utf8.RuneSelf
}

// fullStopAt is markAt for a dot.
func fullStopAt(text string, i int) (mark byte, size int) {
	before := text[:i]
	if followsSpace(text, i) || strings.HasSuffix(before, ".") || endsInAbbreviation(before) {
		return 0, 1
	}
	// The dots of an ellipsis are one mark. Those of "./..." are a path.
	isEllipsis := strings.HasPrefix(text[i:], "..") && before != "" && !strings.HasSuffix(before, "/")
	switch {
	case isEllipsis:
		return '.', len(leadingRun(text[i:]))
	case precedesGap(text, i):
		return '.', 1
	}
	return 0, 1
}

func endsInAbbreviation(text string) bool {
	return strings.HasSuffix(text, "e.g") || strings.HasSuffix(text, "i.e") || strings.HasSuffix(text, " vs")
}

// maxAside bounds the search for a closing bracket.
const maxAside = 120

// bracketAt is markAt for an opening bracket. The brackets of a call or a link, and
// those of a short aside within a clause, split nothing and are passed over whole.
func bracketAt(text string, i int) (mark byte, size int) {
	touchesWord := i > 0 && !followsSpace(text, i)
	if n := strings.IndexByte(text[i:min(len(text), i+maxAside)], ')'); n > 0 {
		rest := text[i+n+1:]
		clauseGoesOn := len(rest) > 1 && rest[0] == ' ' && ascii.IsLower(rest[1])
		if touchesWord || clauseGoesOn {
			return 0, n + 1
		}
	}
	if touchesWord {
		return 0, 1
	}
	return '(', 1
}

// wideMark is markAt for the character outside ASCII that starts text.
func wideMark(text string) (mark byte, size int) {
	r, size := utf8.DecodeRuneInString(text)
	switch r {
	case '，':
		mark = ','
	case '。':
		mark = '.'
	case '！':
		mark = '!'
	case '？':
		mark = '?'
	case '；':
		mark = ';'
	case '：':
		mark = ':'
	case '（':
		mark = '('
	case '）':
		mark = ')'
	case '—', '–':
		mark = '-'
	}
	return mark, size
}

// interruptsProhibition reports whether a comma after text opens or closes an aside
// between a negation and its verb, as in "Do not, for any reason, drop it".
func interruptsProhibition(text string) bool {
	const lookBack, maxAsideWords = 48, 4
	text = text[max(len(text)-lookBack, 0):]
	if endsInNegation(text) {
		return true
	}
	opening := strings.LastIndexByte(text, ',')
	if opening <= 0 || !endsInNegation(text[:opening]) {
		return false
	}
	aside := text[opening:]
	return strings.Count(aside, " ") <= maxAsideWords && !strings.ContainsAny(aside, ".!?;")
}

func endsInNegation(text string) bool {
	end := strings.ToLower(text[max(len(text)-len(" must not"), 0):])
	return strings.HasSuffix(end, "never") || strings.HasSuffix(end, "do not") || strings.HasSuffix(end, "must not")
}
