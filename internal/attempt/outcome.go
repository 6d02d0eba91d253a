package attempt

import (
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/shell"
)

// A question is a command line whose exit status 1 means "no".
type question int

const (
	notQuestion question = iota
	perhapsQuestion
	surelyQuestion
)

func questionOf(line shell.Line) question {
	switch {
	case line.NoIsAnswer:
		return surelyQuestion
	case line.Answers:
		return perhapsQuestion
	}
	return notQuestion
}

// decideOutcome is the one place that says how a call ended: by the host's word, or else
// by the exit code, or else by the text.
//
// A call whose outcome the host calls unknown is over, unless something says that its job
// goes on. Its text can then show a failure, but never a success: a check that nobody saw
// pass must not be reported as passed.
func (o *open) decideOutcome() {
	o.Outcome, o.FromText = o.Result.Outcome, o.Result.FromText
	switch {
	case o.Outcome == waymark.Unknown:
		o.settleUnknown()
	case o.Outcome != "":
	case o.Result.ExitCode != nil:
		o.Outcome = outcomeOfExit(*o.Result.ExitCode)
	default:
		o.Outcome, o.FromText = o.outcomeInText(), true
	}
	o.correctOutcome()
}

func (o *open) settleUnknown() {
	if o.Result.ExitCode != nil {
		return // the host knows the code, and has a reason not to judge the call by it
	}
	showsFile := o.Reads != nil || o.Call.Action.Kind == waymark.Write
	o.Running = o.background || o.Call.Continues != "" || !showsFile && saysRunning(o.Result.Seen())
	if !o.Running && o.outcomeInText() == waymark.Failure {
		o.Outcome, o.FromText = waymark.Failure, true
	}
}

// Finished reports whether a call ran to its end with no sign of failure.
func Finished(a *waymark.Attempt) bool {
	return a.Outcome == waymark.Success || a.Outcome == waymark.Unknown && !a.Running
}

// correctOutcome applies what the command shows and the host cannot.
func (o *open) correctOutcome() {
	if o.Outcome == waymark.Failure && o.question != notQuestion && o.answeredNo() {
		o.Outcome, o.FromText = waymark.Success, false
	}
	if code := o.Result.ExitCode; o.Outcome == waymark.Failure && code != nil && shell.Stopped(*code) {
		o.Outcome = waymark.Interrupted
	}
	if o.Outcome == waymark.Failure && o.Call.Action.Kind == waymark.Wait {
		o.Waits = false // it never got to wait
	}
	if o.Outcome != waymark.Success {
		return
	}
	for _, check := range o.Checks {
		if check.Hidden {
			if shell.ReportsFailure(o.Result.Text) {
				o.Outcome, o.FromText = waymark.Failure, true
			}
			return
		}
	}
}

func (o *open) answeredNo() bool {
	code, text := o.Result.ExitCode, strings.TrimSpace(o.Result.Text)
	if code != nil && *code != 1 {
		return false
	}
	silent := !SaysWhy(text)
	if silent || o.question == perhapsQuestion {
		return silent
	}
	// A question that could not be asked, as after a failed cd or about a
	// missing file, starts with the complaint of a program or of the shell.
	first, _, _ := strings.Cut(text, "\n")
	speaker, _, complains := strings.Cut(first, ":")
	switch strings.TrimLeft(speaker[strings.LastIndexByte(speaker, '/')+1:], "(") {
	case "bash", "sh", "zsh", "eval)", "cd":
		return !complains
	case "grep", "egrep", "rg", "diff", "cmp", "test", "fatal", "error", "usage", "Usage", "regex parse error":
		return !complains || code != nil
	}
	return code != nil || !strings.Contains(first, "No such file") && !strings.Contains(first, "command not found")
}

// isStatusOne reports whether text holds nothing but the words in which hosts
// say that a command printed nothing and exited with 1.
func isStatusOne(text string) bool {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \n:.[]()", r) }) {
		switch word {
		case "1", "exit", "exited", "with", "code", "status", "no", "output", "command", "process", "error":
		default:
			return false
		}
	}
	return true
}

// SaysWhy reports whether the output of a failure holds more than its exit status.
func SaysWhy(text string) bool {
	const longestStatus = 39 // longer than any host's words for a bare exit status
	text = strings.TrimSpace(text)
	return len(text) > longestStatus || !isStatusOne(strings.ToLower(text))
}
