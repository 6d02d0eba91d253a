package attempt

import (
	"strings"

	"github.com/waymark/waymark/internal/inert"
)

// Cause returns the line of a failed call's output that best says what went
// wrong: the first that reads like an error, or else the last.
func Cause(output string) string {
	cause, best := "", 0
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(inert.Head(line, maxSubject))
		if score := errorScore(strings.ToLower(line)); score > best || score == 1 && best == 1 {
			cause, best = line, score
		}
	}
	return strings.Clone(cause)
}

func errorScore(line string) int {
	has := func(phrases ...string) bool {
		for _, phrase := range phrases {
			if strings.Contains(line, phrase) {
				return true
			}
		}
		return false
	}
	switch {
	case !strings.ContainsFunc(line, func(r rune) bool { return r >= 'a' }) || len(line) < 40 && has("exit code", "exit status", "[stderr]"):
		return 0
	case has("error:", "error ", "fatal", "panic:", "not found", "no such", "cannot ", "denied", "not permitted", "undefined", "错误"):
		return 3
	case has("fail", "error", "invalid", "unknown", "unable", "could not", "missing", "失败"):
		return 2
	}
	return 1
}
