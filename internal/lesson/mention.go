package lesson

import (
	"iter"
	"strings"

	"github.com/waymark/waymark/internal/ascii"
)

// This file finds a command, an option or a path in a line of prose.

// mentions reports whether a line has a word, a flag or a path, and not just a longer
// name that starts or ends with it. A flag's value may follow a space or =, and a path
// may have backslashes.
func mentions(line, word string) bool { return spellingIn(line, word) != "" }

// spellingIn returns the word as a line that mentions it spells it, or "".
func spellingIn(line, word string) string {
	for _, spelling := range []string{word, strings.Replace(word, "=", " ", 1), strings.ReplaceAll(word, "/", `\`)} {
		if mentionAt(line, spelling) >= 0 {
			return spelling
		}
	}
	return ""
}

// mentionAt returns where a line first has the word as it is spelt, or -1.
func mentionAt(line, word string) int {
	for at := range mentionsOf(line, word) {
		return at
	}
	return -1
}

// mentionsOf yields each place where a line has the word as it is spelt.
func mentionsOf(line, word string) iter.Seq[int] {
	inName := func(i int) bool {
		if i < 0 || i >= len(line) {
			return false
		}
		c := line[i]
		return ascii.IsLetter(c) || ascii.IsDigit(c) || c == '_' || c == '-'
	}
	return func(yield func(int) bool) {
		for end := 0; word != ""; {
			i := strings.Index(line[end:], word)
			if i < 0 {
				return
			}
			start := end + i
			end = start + len(word)
			goesOn := inName(end) || strings.HasPrefix(line[end:], ".") && inName(end+1)
			if !inName(start-1) && !goesOn && !yield(start) {
				return
			}
		}
	}
}

var (
	forbidsNext = containing(
		`(?i)(\b(not|never|no|avoid|without|instead of|rather than)\b|n['’]t\b|不要|别|不用|禁止|没有|而不是)[^,;:，；。]*$`,
	)
	faultsLast = oneOf(`(?is)[^,;，；。]{0,12}(does not|doesn't|is not|isn't|is broken|fails|has no|不存在|不可用|没有).*`)
)

// warnsOf reports whether a line names something in order to warn of it.
func warnsOf(line, part string) bool {
	at := mentionAt(line, part)
	if at < 0 {
		return false
	}
	return forbidsNext(lastSentence(line[:at])) || faultsLast(line[at+len(part):])
}

func lastSentence(text string) string {
	return text[max(strings.LastIndex(text, ". ")+1, strings.LastIndex(text, "。"), 0):]
}
