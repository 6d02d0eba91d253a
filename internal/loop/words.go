package loop

import (
	"cmp"
	_ "embed"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/wordlist"
)

//go:embed words.txt
var wordsFile string

var wordClasses = wordlist.Lazy(wordsFile)

// words yields the runs of ASCII letters, the runs of digits and the Han
// characters of a text in lower case.
func words(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for len(text) > 0 {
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

const (
	unstatedRuns = 10
	maxRuns      = 50
	// In a longer message, "three times" is likelier to be pasted than asked for.
	longestRequest = 1000
)

// RunsAskedFor returns how many runs of one thing a human message asks for, as in
// "run it ten times" or "跑 5 遍", or 0.
func RunsAskedFor(event waymark.Event) (runs int) {
	message, _ := event.(waymark.UserMessage)
	if len(message.Text) > longestRequest {
		return 0
	}
	number, past := 0, false
	for word := range words(message.Text) {
		class := wordClasses()[word]
		switch {
		case word == "more" || word == "consecutive":
			continue
		case word == "failed" || word == "told" || word == "already" || word == "tried" || word == "已" || word == "了":
			past = true // "it failed three times" asks for nothing
		case !past && (class == "times" || word == "次" || word == "遍"):
			runs = max(runs, number)
		case class == "repeat":
			runs = cmp.Or(runs, unstatedRuns)
		}
		if number = 0; byteKind(cmp.Or(class, word)[0]) == '0' {
			number, _ = strconv.Atoi(cmp.Or(class, word))
		}
	}
	return min(runs, maxRuns)
}

// isPoll reports whether an attempt asks after a job that has not finished.
func isPoll(a *waymark.Attempt) bool {
	const short, long = 200, 4096
	text := a.Result.Text
	switch {
	case a.Outcome == waymark.Unknown && a.Idle: // an empty command that waits on a terminal
		return true
	case a.Outcome != waymark.Success && a.Outcome != waymark.Unknown, a.Changes, len(text) > long, strings.HasPrefix(a.Subject, "git "):
		return false
	}
	asks := a.Call.Continues != "" || a.Outcome == waymark.Unknown
	for word := range words(a.Call.Tool + " " + a.Subject) {
		asks = asks || wordClasses()[word] == "poll"
	}
	if !asks && !a.Inspects {
		return false
	}
	for word := range words(text) {
		if class := wordClasses()[word]; class == "pending" || class == "" && asks && len(text) < short && strings.HasSuffix(word, "ing") {
			return true
		}
	}
	for _, phrase := range [...]string{"%", "not ready", "no new", "No new", "行中", "理中", "建中", "等待", "排队", "正在"} {
		if len(text) < short && strings.Contains(text, phrase) {
			return true
		}
	}
	return asks && strings.TrimSpace(text) == ""
}
