// Package linecut takes one line off either end of a text. The break between them goes too.
package linecut

import "strings"

// First cuts off the first line. It is [strings.Cut], less the search for a longer separator.
func First(text string) (line, rest string) {
	if i := strings.IndexByte(text, '\n'); i >= 0 {
		return text[:i], text[i+1:]
	}
	return text, ""
}

// Last cuts off the last line, which is empty if the text ends in a break.
func Last(text string) (line, rest string) {
	i := strings.LastIndexByte(text, '\n')
	return text[i+1:], text[:max(i, 0)]
}
