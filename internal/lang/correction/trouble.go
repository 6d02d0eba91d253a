package correction

import (
	_ "embed"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/wordlist"
)

//go:embed trouble.txt
var troubleFile string

var troubleWords = wordlist.Lazy(troubleFile)

// Trouble says whether a short text reports that something fails, and whether it says that
// a check does, as "the build is broken" and "fix the linter" do. Code in backticks is a name,
// and a sentence that asks for new work or supposes a failure reports nothing.
func Trouble(text string) (fails, checkFails bool) {
	for sentence := range sentences(strings.ToLower(withoutCode(text))) {
		has := classesIn(sentence)
		fails = fails || has["failure"]
		checkFails = checkFails || has["check"] && (has["failure"] || has["repair"])
	}
	return fails, checkFails
}

// withoutCode drops the names in single backticks. What is fenced, or follows a colon, is pasted output.
func withoutCode(text string) string {
	if strings.Contains(text, "```") {
		return text
	}
	var kept strings.Builder
	for i, part := range strings.Split(text, "`") {
		if i%2 == 0 || strings.HasSuffix(strings.TrimSpace(kept.String()), ":") {
			kept.WriteString(part + " ")
		}
	}
	return kept.String()
}

func sentences(text string) iter.Seq[string] {
	text = strings.ReplaceAll(text, ". ", "\n")
	return strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("\n!?;。！？；", r) })
}

// classesIn returns the classes of the words of a sentence, up to where it turns to what is
// not yet so.
func classesIn(sentence string) map[string]bool {
	words, has := troubleWords(), map[string]bool{}
	if utf8.RuneCountInString(sentence) < len(sentence) {
		sentence = latinWord().ReplaceAllString(chineseWords().Replace(sentence), " $0 ")
	}
	isBreak := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	opens, fields := true, strings.FieldsFunc(sentence, isBreak)
	for i, word := range fields {
		class := words[word]
		if class == "supposing" || class == "wish" && opens {
			break
		}
		opens = opens && class == "filler"
		isTopic := class != "check" && i+1 < len(fields) && words[fields[i+1]] == "topic"
		has[class] = has[class] || !isTopic
	}
	return has
}

// chineseWords sets the listed Chinese words apart with spaces, the longest first.
var chineseWords = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	words := slices.Sorted(maps.Keys(troubleWords()))
	slices.SortStableFunc(words, func(a, b string) int { return len(b) - len(a) })
	for _, word := range words {
		if word[0] >= utf8.RuneSelf {
			pairs = append(pairs, word, " "+word+" ")
		}
	}
	return strings.NewReplacer(pairs...)
})

// latinWord finds an English word, which Chinese text need not set apart.
var latinWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\w+`) })
