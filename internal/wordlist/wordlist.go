// Package wordlist reads the embedded word lists. In such a file a line "[name]"
// starts a class, the words of the class follow with white space between them,
// and a line that starts with # is a comment.
package wordlist

import (
	"strings"
	"sync"
)

// Lazy returns a function that returns the class of each word in text. The text
// is parsed at the first call, so that a short-lived process pays only for the
// lists that it uses.
func Lazy(text string) func() map[string]string {
	return sync.OnceValue(func() map[string]string {
		classes := make(map[string]string, len(text)/8)
		class := ""
		for line := range strings.Lines(text) {
			switch line[0] {
			case '#':
			case '[':
				class = strings.Trim(line, "[]\r\n")
			default:
				for word := range strings.FieldsSeq(line) {
					classes[word] = class
				}
			}
		}
		return classes
	})
}
