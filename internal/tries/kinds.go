package tries

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
)

const (
	// maxComplaint is how many lines a search prints when it cannot run.
	maxComplaint = 4
	// maxShellComplaint is how many bytes a shell prints when it will not run a line.
	maxShellComplaint = 300
)

// IsWork reports whether an attempt is a step of the task. A script is not, since its
// calls are attempts of their own, nor is the upkeep of a task list.
func IsWork(a *waymark.Attempt) bool {
	return !a.Wraps && a.Outcome != waymark.Unresolved && !KeepsNotes(a)
}

// KeepsNotes reports whether an attempt only records the agent's own plans.
func KeepsNotes(a *waymark.Attempt) bool {
	switch a.Call.Action.Kind {
	case waymark.Shell, waymark.Read, waymark.Write, waymark.Wait:
		return false
	default:
		return attempt.KeepsNotes(a.Call.Tool)
	}
}

// AsksUser reports whether a call waits for the user's answer to a question or a plan.
func AsksUser(a *waymark.Attempt) bool {
	if a.Call.Action.Kind != waymark.Wait {
		return false
	}
	tool := strings.ToLower(a.Call.Tool)
	return strings.Contains(tool, "user") || strings.Contains(tool, "question") || strings.Contains(tool, "plan")
}

// LongCall is longer than a build, a test suite or a subagent's task usually takes.
const LongCall = time.Hour

// Took returns the time from a call to its result, or 0 if the log does not have it.
func Took(a *waymark.Attempt) time.Duration {
	if a.Call.Time.IsZero() || a.Result.Time.Before(a.Call.Time) {
		return 0
	}
	return a.Result.Time.Sub(a.Call.Time)
}

// WaitedForUser reports whether the time of a call was the user's. No log shows a wait for
// approval. But hosts limit how long a command may run, so an hour is most likely such a wait,
// unless the call is a subagent, waits for a job or timed out.
func WaitedForUser(a *waymark.Attempt) bool {
	waitsForWork := a.Call.Action.Kind == waymark.Wait || a.Waits || attempt.Delegates(a.Call.Tool)
	mayRunLong := waitsForWork || a.Outcome == waymark.Interrupted
	return AsksUser(a) || Took(a) >= LongCall && !mayRunLong
}

// Edits reports whether an attempt changed the content of files that it names.
func Edits(a *waymark.Attempt) bool {
	return len(a.Writes) > 0 && (a.Outcome == waymark.Success || a.Outcome == waymark.Unknown)
}

// Failed reports whether something other than the user stopped an attempt from working.
func Failed(a *waymark.Attempt) bool {
	switch a.Outcome {
	case waymark.Failure:
		return !isAnswer(a)
	case waymark.Denied:
		return !a.Result.ByUser
	case waymark.Success, waymark.Unknown:
		if a.Goal == "" || Browses(a) {
			return false
		}
		return ShellRefused(a) || len(a.Checks) == 0 && endsInError(a.Result.Text)
	default:
		return false
	}
}

// isAnswer reports whether a command did its job, and its failure is only what it found.
func isAnswer(a *waymark.Attempt) bool {
	switch a.Goal {
	case "rg", "grep":
		// A search that missed one of its folders may still have found something.
		for line := range strings.Lines(a.Result.Text) {
			file, _, isMatch := strings.Cut(line, ":")
			if isMatch && strings.ContainsAny(file, "./") && !strings.Contains(file, " ") {
				return true
			}
		}
		return strings.Count(a.Result.Text, "\n") > maxComplaint
	case "gh pr checks":
		return strings.Contains(a.Result.Text, "\t") // its table
	}
	if asksIfThere(a) {
		return true
	}
	// A conflict is how a merge asks for the next step.
	return strings.HasPrefix(a.Goal, "git ") && strings.Contains(a.Result.Text, "CONFLICT")
}

// asksIfThere reports whether a command asked a service about something, and was told only that there is none.
func asksIfThere(a *waymark.Attempt) bool {
	text := strings.TrimSpace(a.Result.Text)
	isPlainNo := strings.HasSuffix(text, " not found") && !strings.Contains(text, "\n")
	return isPlainNo && a.Inspects && len(a.Checks) == 0 && !Browses(a) && !ShellRefused(a)
}

// ShellRefused reports whether all the output is the shell's own complaint about the line,
// whose exit code a pipe may hide.
func ShellRefused(a *waymark.Attempt) bool {
	if len(a.Result.Text) > maxShellComplaint {
		return false
	}
	speaker, rest, _ := strings.Cut(strings.TrimSpace(a.Result.Text), ":")
	isShell := slices.Contains([]string{"sh", "bash", "zsh", "(eval)"}, path.Base(speaker))
	return isShell && rest != "" && !strings.Contains(rest, "\n") && !strings.Contains(rest, "warning")
}

// Succeeded reports whether an attempt is a try that was seen to work.
func Succeeded(a *waymark.Attempt) bool {
	return IsWork(a) && Judge(a).Worked && !RanNothing(a)
}

// endsInError reports whether an output opens or closes with a program's complaint, which
// shows a try to be fruitless even where a pipe or a script hides its exit code.
func endsInError(output string) bool {
	output = strings.TrimSpace(output)
	first, _, _ := strings.Cut(output, "\n")
	for _, line := range [...]string{first, output[strings.LastIndexByte(output, '\n')+1:]} {
		label, _, isLabelled := strings.Cut(line, ": ")
		if isLabelled && (strings.EqualFold(label, "error") || label == "fatal") {
			return true
		}
	}
	return false
}

// editsOnlyTests reports whether every file that an edit changed is named as tests are.
func editsOnlyTests(a *waymark.Attempt) bool {
	for _, file := range a.Writes {
		name := file[strings.LastIndexAny(file, `/\`)+1:]
		stem := strings.TrimSuffix(name, path.Ext(name))
		hasSuffix := func(suffix string) bool { return strings.HasSuffix(stem, suffix) }
		if !strings.HasPrefix(stem, "test_") && !slices.ContainsFunc(testSuffixes, hasSuffix) {
			return false
		}
	}
	return true
}

var testSuffixes = []string{"_test", ".test", "_spec", ".spec", "Test", "Tests"}

// Browses reports whether an attempt only reads, lists or searches the project.
func Browses(a *waymark.Attempt) bool {
	if a.Call.Action.Kind != waymark.Shell {
		return a.Inspects
	}
	if !a.Inspects || len(a.Checks) > 0 {
		return false
	}
	isUtility := !strings.Contains(a.Goal, " ") && a.Goal != "curl"
	return isUtility || strings.HasPrefix(a.Goal, "git ")
}
