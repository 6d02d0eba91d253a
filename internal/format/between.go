package format

import "strings"

// Between returns the trimmed text from the first opening to the last closing, or to the
// end if there is none. Without an opening it returns "".
func Between(text, opening, closing string) string {
	_, inside, _ := strings.Cut(text, opening)
	if end := strings.LastIndex(inside, closing); end >= 0 {
		inside = inside[:end]
	}
	return strings.TrimSpace(inside)
}
