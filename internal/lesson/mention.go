package lesson

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/ascii"
)

// This file finds a command, an option or a path in a line of prose.

// mentions reports whether a line has a word, a flag or a path, and not just a longer
// name that starts or ends with it. A flag's value may follow a space or =, and a path
// may have backslashes.
func mentions(line, word string) bool {
	spellings := []string{word, strings.Replace(word, "=", " ", 1), strings.ReplaceAll(word, "/", `\`)}
	return slices.ContainsFunc(spellings, func(word string) bool { return mentionAt(line, word) >= 0 })
}

// mentionAt returns where a line has the word as it is spelt, or -1.
func mentionAt(line, word string) int {
	inName := func(i int) bool {
		if i < 0 || i >= len(line) {
			return false
		}
		c := line[i]
		return ascii.IsLetter(c) || ascii.IsDigit(c) || c == '_' || c == '-'
	}
	for end := 0; word != ""; {
		i := strings.Index(line[end:], word)
		if i < 0 {
			break
		}
		start := end + i
		end = start + len(word)
		goesOn := inName(end) || strings.HasPrefix(line[end:], ".") && inName(end+1)
		if !inName(start-1) && !goesOn {
			return start
		}
	}
	return -1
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
