package lang

import (
	"strings"
	"unicode/utf8"
)

// minStem is the fewest letters that are left of a word without its endings.
const minStem = 3

// Stem returns a folded word, which is not empty, without its English inflection. The stem
// need not be a word, only the same for all forms.
func Stem(word string) string {
	if last := word[len(word)-1]; len(word) <= minStem || word[0] <= '9' || last >= utf8.RuneSelf {
		return word
	}
	if !strings.HasSuffix(word, "ss") {
		word = cutEnding(word, "s")
	}
	word = cutEnding(word, "ly", "ment")
	word = cutEnding(word, "ication", "ation", "ating", "ated", "ate", "ility", "ion", "ing", "ied", "ed",
		"ie", "le", "e", "y")
	word = cutEnding(word, "iz", "is", "y", "ment") // "deployed" has only now lost its "ed"
	if n := len(word); n > minStem && word[n-1] == word[n-2] {
		word = word[:n-1]
	}
	return cutEnding(word, "s") // "aliases" as "alias"
}

// cutEnding removes the first of the endings that the word has.
func cutEnding(word string, endings ...string) string {
	last := word[len(word)-1]
	for _, ending := range endings {
		n := len(word) - len(ending)
		if last == ending[len(ending)-1] && n >= minStem && word[n:] == ending {
			return word[:n]
		}
	}
	return word
}
