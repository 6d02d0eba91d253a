// Package correction decides whether a human message corrects the agent.
package correction

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Keywords returns a detector of messages that hold one of the words, outside
// code and pasted output. Case is ignored, and Latin words must stand whole.
func Keywords(words []string) func(message string) bool {
	return func(message string) bool {
		text := ownWords(message)
		for _, word := range words {
			if _, found := after(text, strings.ToLower(strings.TrimSpace(word))); found {
				return true
			}
		}
		return false
	}
}

// Detect is the built-in detector, for English and Chinese.
func Detect(message string) bool {
	text := ownWords(message)
	for _, cue := range [...]string{"不对", "重来", "撤销", "搞错", "错了", "revert", "undo", "wrong"} {
		if _, found := after(text, cue); found {
			return true
		}
	}
	// "Stop" corrects the agent unless it has an object, as in "stop the server".
	if rest, found := after(text, "stop"); found {
		next, _, _ := strings.Cut(strings.TrimPrefix(rest, " "), " ")
		if !strings.HasPrefix(rest, " ") || strings.HasSuffix(next, "ing") {
			return true
		}
	}
	rest, found := after(text, "停")
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, "停下一"))
	return found && !unicode.IsLetter(next)
}

// after returns what follows the first place where word stands whole.
func after(text, word string) (rest string, found bool) {
	first, _ := utf8.DecodeRuneInString(word)
	last, _ := utf8.DecodeLastRuneInString(word)
	for from := 0; ; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return "", false
		}
		previous, _ := utf8.DecodeLastRuneInString(text[:from+i])
		from += i + len(word)
		next, _ := utf8.DecodeRuneInString(text[from:])
		if !joins(previous, first) && !joins(last, next) {
			return text[from:], true
		}
	}
}

func joins(a, b rune) bool { return inWord(a) && inWord(b) }

func inWord(r rune) bool { return r == '_' || unicode.IsDigit(r) || unicode.Is(unicode.Latin, r) }

// ownWords returns a message in lower case, without code, quoted lines and lines
// that look like program output.
func ownWords(message string) string {
	var out strings.Builder
	fenced := false
	for line := range strings.Lines(message) {
		if strings.HasPrefix(strings.TrimSpace(line), "```") {
			fenced = !fenced
		} else if !fenced && !isPasted(line) {
			prose := true
			for part := range strings.SplitSeq(line, "`") {
				if prose {
					out.WriteString(strings.ToLower(part))
				}
				prose = !prose
			}
		}
	}
	return out.String()
}

func isPasted(line string) bool {
	first, _, _ := strings.Cut(line, " ")
	return first == "" || strings.ContainsAny(first[:1], "\t>[{$+") ||
		strings.Contains(first, ":") && strings.ContainsAny(first, "0123456789") ||
		strings.HasSuffix(strings.ToLower(first), "error:") || first == "panic:" ||
		strings.Contains(line, "ERROR ") || first == "FAIL"
}
