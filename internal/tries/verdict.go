package tries

import (
	"slices"
	"strings"
	"unicode"

	"github.com/waymark/waymark"
)

// This file says how a try ended. A check that did not fail has not always passed.

// A Verdict says what an attempt was a try at, and how it ended. It may have neither failed nor worked.
type Verdict struct {
	Goal           string
	Failed, Worked bool

	// The rest is for a caller that knows why it failed.

	Sought         string // the file that could not be read
	IsAboutWording bool   // the fault is in how the command is written, whatever it is run on
}

// Judge returns the verdict that the outcome of an attempt gives.
func Judge(a *waymark.Attempt) Verdict {
	v := Verdict{Goal: goalOf(a), Failed: Failed(a)}
	v.Worked = !v.Failed && a.Outcome == waymark.Success && !hidesVerdict(a)
	return v
}

// maxEmptyRun is how many bytes a runner prints when it has nothing to run.
const maxEmptyRun = 16 << 10

// RanNothing reports whether a check passed only because it selected no test or no project.
func RanNothing(a *waymark.Attempt) bool {
	text := a.Result.Text
	if len(a.Checks) == 0 || a.Outcome == waymark.Failure || len(text) > maxEmptyRun {
		return false
	}
	isEmptyRun := false
	for line := range strings.Lines(text) {
		says := func(phrase string) bool { return strings.Contains(line, phrase) }
		switch {
		case says("no tests to run"), says("no tests ran"), says("No projects matched"):
			isEmptyRun = true
		case strings.HasPrefix(line, "ok "):
			return false // another package had some
		}
	}
	return isEmptyRun
}

func isPiped(a *waymark.Attempt) bool {
	return len(a.Checks) > 0 && a.Checks[0].Hidden && a.Outcome == waymark.Success
}

func isSilent(a *waymark.Attempt) bool {
	text := strings.TrimSpace(a.Result.Text)
	return isPiped(a) && (text == "" || strings.HasSuffix(text, "no output)"))
}

// hidesVerdict reports whether a pipe hid how tests ended, and what it let through does not
// say that they passed. That is how an agent looks into a failure. Other checks often pass
// without a word, so theirs is in doubt only if an error got through.
func hidesVerdict(a *waymark.Attempt) bool {
	// A filter for failures lets nothing through when there are none.
	if !isPiped(a) || isSilent(a) {
		return false
	}
	if checkOf(a) != "test" {
		return listsError(a.Result.Text)
	}
	text := strings.ToLower(a.Result.Text)
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if slices.Contains([]string{"ok", "pass", "passed", "passing", "success", "successful", "succeeded"}, word) {
			return false
		}
	}
	return true
}

// listsError reports whether a line gives a place in a file and calls what is there an error.
func listsError(output string) bool {
	for line := range strings.Lines(output) {
		place, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		isPlace := strings.ContainsAny(place, ":(") && strings.ContainsFunc(place, unicode.IsDigit)
		if isPlace && (strings.HasPrefix(rest, "error ") || strings.HasPrefix(rest, "error:")) {
			return true
		}
	}
	return false
}
