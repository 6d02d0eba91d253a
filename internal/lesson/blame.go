package lesson

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/redact"
)

// This file says which part of a command line failed.

// culprit returns the invocation that an error line is most likely about.
func culprit(list []invocation, line string, a *waymark.Attempt) (best invocation) {
	most := math.MinInt
	for _, v := range list {
		if score := v.suspicion(line, a); score > most {
			best, most = v, score
		}
	}
	if best.words == nil {
		return toolInvocation(cmp.Or(redact.Line(a.Call.Tool), "?"))
	}
	return best
}

// The weights of the signs that an invocation is the one that failed.
const (
	isSpeaker = 64 // the line names it as the one that speaks, or that is missing
	isQuoted  = 12 // the line is about one of its arguments
	isChecker = 5
	isNamed   = 4 // for each of its words in the line
	isGoal    = 2 // the command was run for it
)

func (v invocation) suspicion(line string, a *waymark.Attempt) (score int) {
	for i, word := range v.words {
		switch {
		case i <= v.program && speaksOf(line, word):
			score += isSpeaker
		case strings.HasSuffix(line, ": "+word), namesFlag(line, word), strings.Contains(line, "'"+word+"'"):
			score += isQuoted
		case len(word) > 2 && mentions(line, word):
			score += isNamed
		}
	}
	checks := slices.ContainsFunc(a.Checks, func(c waymark.Check) bool { return strings.Contains(c.Command, v.verb) })
	if checks || v.verb == gitStepOf(line) {
		score += isChecker
	}
	if isPythonProgram(v.name()) && strings.Contains(a.Result.Text, `  File "`) {
		score += isQuoted // the traceback is its own
	}
	if strings.HasPrefix(a.Goal, v.verb) {
		score += isGoal
	}
	return score
}

// speaksOf reports whether a line is a program's own, or a shell's or a hook's about it,
// as in "cat: …", "bash: cat: …", "not found: cat", "Blocked: cat a" and PowerShell's "cat : …".
func speaksOf(line, program string) bool {
	_, subject, _ := strings.Cut(line, ": ")
	isSubject := strings.HasSuffix(line, ": "+program) || strings.HasPrefix(subject, program+" ")
	return isSubject || mentions(line, program) && anyof.In(line, program+": ", program+" : ")
}

// gitStepOf returns the step of "git add && git commit" that an error is from.
func gitStepOf(line string) string {
	if anyof.In(line, "paths are ignored", "pathspec") {
		return "git add"
	}
	return "git commit"
}
