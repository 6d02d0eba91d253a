package lesson

import (
	"regexp"
	"strings"
	"sync"

	"github.com/waymark/waymark/internal/redact"
)

// temporaryPath matches a path in a folder of temporary files, on any system.
var temporaryPath = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|[^\w-])\.?(te?mp|var/folders|dev/shm|worktrees)[/\\]|/te?mp\b($|[^\w.-])|[$%]\{?te?mp`)
})

// Pasteable reports whether a line may be proposed for AGENTS.md: it holds no masked
// value, no cut text, no temporary path and no sentence from the given tool outputs.
// The line must be masked already.
func Pasteable(line string, outputs ...string) bool {
	if line == "" || strings.Contains(line, redact.Masked) || strings.Contains(line, "…") {
		return false
	}
	for _, output := range outputs {
		if quotesSentence(line, output) {
			return false
		}
	}
	return !temporaryPath().MatchString(line)
}

// sentenceWords is how many words in a row make a sentence, and not just a command
// that the output happens to repeat.
const sentenceWords = 5

func quotesSentence(line, output string) bool {
	words := strings.Fields(output)
	for i := 0; i+sentenceWords <= len(words); i++ {
		if strings.Contains(line, strings.Join(words[i:i+sentenceWords], " ")) {
			return true
		}
	}
	return false
}
