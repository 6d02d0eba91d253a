package correction

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/lang"
)

// Keywords returns a detector of messages that hold one of the words, outside
// code and pasted output. Case, width and traditional characters make no difference,
// and Latin words must stand whole.
func Keywords(words []string) func(message string) bool {
	return func(message string) bool {
		text := lang.Fold(lang.Blank(message))
		for _, word := range words {
			if holds(text, lang.Fold(strings.TrimSpace(word))) {
				return true
			}
		}
		return false
	}
}

// holds reports whether word stands whole in text.
func holds(text, word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	last, _ := utf8.DecodeLastRuneInString(word)
	for from := 0; ; {
		i := strings.Index(text[from:], word)
		if i < 0 || word == "" {
			return false
		}
		previous, _ := utf8.DecodeLastRuneInString(text[:from+i])
		from += i + len(word)
		next, _ := utf8.DecodeRuneInString(text[from:])
		if !joins(previous, first) && !joins(last, next) {
			return true
		}
	}
}

func joins(a, b rune) bool { return inWord(a) && inWord(b) }

func inWord(r rune) bool { return r == '_' || unicode.IsDigit(r) || unicode.Is(unicode.Latin, r) }
