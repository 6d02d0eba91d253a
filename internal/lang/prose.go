package lang

import "strings"

// Prose stands in for Blank where quotations and tables count as part of the text, as in a
// summary. It returns text with the marks that [Clauses] would miss made plain: a stop
// inside quotation marks or brackets, a full-width stop, and the bar between two cells.
// Byte offsets do not change.
func Prose(text string) []byte {
	const wideStop = "．"
	out := []byte(text)
	for i := range len(text) {
		switch text[i] {
		case '|':
			out[i] = ','
		case '"', '\'', '`', '_', ']', ')', '\t':
			if i > 0 && strings.IndexByte(".!?;:", text[i-1]) >= 0 && !isInName(text, i) {
				out[i] = ' '
			}
		case wideStop[0]:
			if strings.HasPrefix(text[i:], wideStop) && !startsWord(text, i+len(wideStop)) {
				copy(out[i:], ".  ")
			}
		}
	}
	return out
}

// isInName reports whether text[i] is an underscore that a name goes on with, as in "pkg._private".
func isInName(text string, i int) bool {
	return text[i] == '_' && i+1 < len(text) && isWordByte(text[i+1])
}

// startsWord reports whether a letter or a digit is at text[i].
func startsWord(text string, i int) bool {
	r, _ := RuneAt(text, i)
	return isLetter(r) || isNumeral(r)
}
