package loop

import (
	_ "embed"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/ascii"
	"github.com/waymark/waymark/internal/wordlist"
)

//go:embed words.txt
var wordsFile string

var wordClasses = wordlist.Lazy(wordsFile)

// words yields the runs of ASCII letters, the runs of digits and the Han
// characters of a text in lower case.
func words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for text := text; len(text) > 0; {
			r, n := utf8.DecodeRuneInString(text)
			if n == 1 {
				for kind := byteKind(text[0]); kind != 0 && n < len(text) && byteKind(text[n]) == kind; {
					n++
				}
			}
			if (byteKind(text[0]) != 0 || r >= 0x4E00 && unicode.IsLetter(r)) && !yield(strings.ToLower(text[:n])) {
				return
			}
			text = text[n:]
		}
	}
}

func byteKind(c byte) byte {
	switch {
	case c|0x20-'a' < 26:
		return 'a'
	case c-'0' < 10:
		return '0'
	}
	return 0
}

// countsTries reports whether a line is the harness's count of the agent's steps or tries.
// A call that worked may give such a count beside that of its job: "batch 3/40, 512 tokens".
func countsTries(line string, worked bool) bool {
	if len(line) > briefBytes || !hasClass(line, "allowance") {
		return false
	}
	for clause := range strings.FieldsFuncSeq(line, endsClause) {
		if worked && !hasClass(clause, "allowance") && measuresProgress(clause) {
			return false
		}
	}
	return true
}

func endsClause(r rune) bool { return strings.ContainsRune(",;(", r) }

// measuresProgress reports whether a line says how much of a job is done or left, as
// "40%", "3/10", "3 of 10", "v3 -> v4" and "500 remaining" do.
func measuresProgress(line string) bool {
	if len(line) > briefBytes {
		return false
	}
	previous := ""
	for field := range strings.FieldsSeq(line) {
		field = strings.Trim(field, `[](),.:"`)
		part, whole, _ := strings.Cut(field, "/")
		percent, _, isPercent := strings.Cut(field, "%")
		switch {
		case ascii.IsNumber(part) && ascii.IsNumber(whole) && part != whole,
			isPercent && percent != "100" && hasDigit(percent),
			field == "of" && ascii.IsNumber(previous),
			field == "->" && hasDigit(previous):
			return true
		}
		previous = field
	}
	return hasMeasure(line)
}

// hasMeasure reports whether a word that measures has at most one other between it and a number.
func hasMeasure(line string) bool {
	const reach = 2
	i, number, measure := reach, 0, 0
	for word := range words(line) {
		i++
		switch {
		case ascii.IsDigit(word[0]):
			number = i
		case strings.Contains(wordClasses()[word], "measure"):
			measure = i
		}
		if i-min(number, measure) <= reach {
			return true
		}
	}
	return false
}

// denies reports whether a text is a negation, an empty list, or a zero or brackets alone. A figure
// that is not the question's makes it an answer, unless a zero shows that to be a limit or a time.
func denies(text string, asked *termSet) bool {
	hasZero, hasFigure, hasMore := false, false, false
	for t, i := nextTerm(text, 0); i >= 0; t, i = nextTerm(text, i) {
		if t == zeroTerm {
			hasZero = true
			continue
		}
		hasMore = true
		hasFigure = hasFigure || t.numbered && !asked.has(t)
	}
	return !hasMore || (hasZero || !hasFigure) && (hasEmptyList(text) || hasClass(text, "negation"))
}

// hasEmptyList reports whether a text has an empty list of anything but complaints.
func hasEmptyList(text string) bool {
	before, after, found := strings.Cut(text, "[]")
	key := before[strings.LastIndexAny(before, ",{")+1:]
	return found && (!hasClass(key, "complaints") || hasEmptyList(after))
}

var zeroTerm, _ = nextTerm("0", 0)

func hasClass(text, class string) bool {
	classes := wordClasses()
	for word := range words(text) {
		if strings.Contains(classes[word], class) {
			return true
		}
	}
	return false
}
