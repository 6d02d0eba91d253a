package correction

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/wordlist"
)

//go:embed trouble.txt
var troubleFile string

var troubleWords = wordlist.Lazy(troubleFile)

// wishForFailure matches a request to make a test that fails, which is no complaint.
var wishForFailure = sync.OnceValue(func() *regexp.Regexp {
	const makes = `\b(?:add|write|create|craft|draft|start with) `
	return regexp.MustCompile(makes + `(?:\w+ ){0,2}(?:failing (?:\w+ )?tests?|tests? (?:that|which) fails?)\b`)
})

// Trouble says whether a short text speaks of something that fails, and whether it says
// that a check does, as "the build is broken" and "fix the linter" do.
func Trouble(text string) (fails, checkFails bool) {
	words, has := troubleWords(), map[string]bool{}
	text = wishForFailure().ReplaceAllString(strings.ToLower(text), " ")
	isBreak := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '_' }
	for word := range strings.FieldsFuncSeq(text, isBreak) {
		has[words[word]] = true
	}
	if utf8.RuneCountInString(text) < len(text) {
		for word, class := range words {
			has[class] = has[class] || word[0] >= utf8.RuneSelf && strings.Contains(text, word)
		}
	}
	return has["failure"], has["check"] && (has["failure"] || has["repair"])
}
