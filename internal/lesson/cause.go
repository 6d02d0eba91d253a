package lesson

import (
	"cmp"
	"strings"

	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/ascii"
	"github.com/waymark/waymark/internal/redact"
)

// A rank says how much a line of output tells of why a call failed.
type rank int

const (
	unrelated    rank = iota // source, a log of progress, a success or a warning
	plain                    // it has no sign of failure
	banner                   // "FAIL", "2 errors", "Testing failed:"
	namesFailure             // "--- FAIL: TestSum"
	complains                // "Could not reach the server"
	located                  // "sum_test.go:9: got 3"
	locatedFault             // "sum_test.go:9: failed to open"
	labelled                 // "KeyError: 'id'"
)

// Cause returns the line of a failed call's output that best says what went wrong: one
// which shows that the call could not work as written, or else the first of the highest
// rank. Where no line speaks of failure, it is the last. A line that ends in a colon comes with the next.
func Cause(output string) string {
	if d := diagnose(output); d.telling != nil {
		return strings.Clone(d.telling[0].line)
	}
	best, highest, goesOn := "", unrelated, false
	for line := range ends(output, headBytes, tailBytes) {
		line = redact.Head(line, maxLine)
		switch r := rankOf(line); {
		case r > highest || r == plain && highest == plain:
			best, highest = line, r
			goesOn = strings.HasSuffix(line, ":")
		case goesOn:
			best += " " + line
			goesOn = false
		}
	}
	return strings.Clone(redact.Head(cmp.Or(best, strings.TrimSpace(output)), maxLine))
}

// Explains reports whether a line says what failed or why, and not only that something did.
func Explains(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && rankOf(line) > banner
}

func rankOf(line string) rank {
	isLocated := isPlace(line)
	isMatchOrFrame := isLocated && !isMessageAtPlace(line) // of a search, or of a stack
	if isAside(line) || isProgress(line) || isMatchOrFrame {
		return unrelated
	}
	lower := strings.ToLower(line)
	found, _ := classify(line)
	isFault := found&(fault|verdict|passing) != 0
	switch {
	case strings.HasPrefix(line, "✖ ") && isBanner(lower): // it counts the warnings too
		return banner
	case found&noise != 0:
		return unrelated
	case hasErrorLabel(lower), found&(missing|directory) != 0 && isSignedByProgram(line):
		return labelled
	case isLocated && isFault:
		return locatedFault
	case isLocated:
		return located
	case !isFault:
		return plain
	case isBanner(lower):
		return banner
	case marksFailure(line):
		return namesFailure
	}
	return complains
}

var (
	isMessageAtPlace  = containing(`^\S+[:(]\d+([:,]\d+)?\)?:? [^\s+/]`)
	isSignedByProgram = containing(`^[\w-]+: `)
)

// isProgress reports whether a line is that of a passing test, or of a log at a level below errors.
func isProgress(line string) bool {
	return anyof.In(line, "(pass) ", "--- PASS", " PASSED", "... ok", "..Passed", ")Skipped", "=== RUN") ||
		anyof.In(line, "DEBUG ", "INFO ", "Warning: ") || strings.HasPrefix(line, "info ")
}

// hasErrorLabel reports whether a message follows a label such as "fatal:", "KeyError:" or "error TS2304:".
func hasErrorLabel(lower string) bool {
	labels := []string{"error: ", "error[e", "error ts", " error  ", "exception: ", "fatal: ", "panic: ", " panicked at "}
	for _, label := range labels {
		if _, message, _ := strings.Cut(lower, label); !isBanner(message) {
			return true
		}
	}
	return strings.HasPrefix(lower, "e   ") && !isBanner(lower[1:]) // as pytest marks an assertion
}

// isBanner reports whether a line only says that something failed, or how many things did.
func isBanner(lower string) bool {
	own := 0
	words := strings.Fields(lower)
	for i, word := range words {
		word = strings.TrimFunc(word, isPunctuation)
		switch {
		case is(word, tally):
			if i > 0 && ascii.IsNumber(strings.TrimFunc(words[i-1], isPunctuation)) {
				return true
			}
		case word != "" && !ascii.IsNumber(word):
			own++
		}
	}
	isHeading := strings.HasSuffix(lower, "failed:")
	return isHeading || own == 0
}

// marksFailure reports whether a line is a runner's mark beside the name of what failed.
func marksFailure(line string) bool {
	return strings.Contains(line, "FAIL") || strings.Contains(line, "(fail) ") || strings.HasSuffix(line, "..Failed")
}
