// Package wordlist reads the embedded word lists, which all have one format:
//
//	# A line that starts with # is a comment.
//	[negation]
//	not dont do+not 不要
//	[negation strong]
//	never 严禁
//
// A heading in brackets names one or more classes, and the words under it, with
// spaces between them, have them all. A word may stand under several headings. A "+"
// joins the words of a phrase.
package wordlist

import (
	"iter"
	"strings"
	"sync"
)

// Sections yields each heading, without its brackets, and the lines under it.
func Sections(text string) iter.Seq2[string, string] {
	return func(yield func(heading, body string) bool) {
		rest, found := strings.CutPrefix(text, "[")
		if !found {
			_, rest, found = strings.Cut(text, "\n[")
		}
		for found {
			var section string
			section, rest, found = strings.Cut(rest, "\n[")
			heading, body, _ := strings.Cut(section, "]")
			if !yield(heading, body) {
				return
			}
		}
	}
}

// Words yields the words and phrases of a section's body.
func Words(body string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(body) {
			if line[0] == '#' {
				continue
			}
			for word := range strings.SplitSeq(strings.TrimSpace(line), " ") {
				if word != "" && !yield(word) {
					return
				}
			}
		}
	}
}

// Lazy returns a function that returns the last heading of each word in text. The text
// is parsed at the first call, so that a short-lived process pays only for the
// lists that it uses.
func Lazy(text string) func() map[string]string {
	return sync.OnceValue(func() map[string]string {
		headings := make(map[string]string, len(text)/8)
		for heading, body := range Sections(text) {
			for word := range Words(body) {
				headings[word] = heading
			}
		}
		return headings
	})
}
