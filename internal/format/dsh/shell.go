package dsh

import (
	"strconv"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/linecut"
	"github.com/waymark/waymark/internal/shell"
)

// maxAdvice is how far from the end of a result a marker with advice after it
// may start.
const maxAdvice = 1024

// A status is what the markers after a command's output say.
type status struct {
	exit    *int
	stopped bool
	denial  string
	reset   bool // the persistent shell ended
}

// readShell takes the outcome of a command from its text, the only place where
// dsh logs it. It returns the ID of the job if the command is still running.
// killedAsOne says that the platform reports a killed process as exit 1.
func readShell(result *waymark.ToolResult, killedAsOne bool) (job string) {
	text, st := cutStatus(result.Text)
	if st == (status{}) {
		if output, job := cutJob(text); job != "" {
			result.Outcome, result.Text = waymark.Unknown, streams(output)
			return job
		}
	}
	result.Text, result.ExitCode = streams(text), st.exit
	switch {
	case st.stopped:
		result.Outcome = waymark.Interrupted
	case st.denial != "":
		result.Outcome, result.Text = waymark.Denied, joinLines(result.Text, st.denial)
	case st.exit == nil && st.reset:
		result.Outcome = waymark.Unknown
	case st.exit == nil:
		result.ExitCode = new(0)
	case shell.Stopped(*st.exit):
		result.Outcome = waymark.Interrupted
	case *st.exit == 1 && killedAsOne && result.Text == "":
		result.Outcome = waymark.Unknown
	case *st.exit != 0:
		result.Outcome = waymark.Failure
	}
	result.FromText = result.Outcome != waymark.Success
	return ""
}

// cutStatus removes the markers. The last has no newline after it, which tells
// it from the same words in a command's output.
func cutStatus(text string) (output string, st status) {
	if line, rest := linecut.Last(text); isReset(line) {
		text, st.reset = rest, true
		st.stopped = strings.HasPrefix(text, "Your command timed out after ")
	}
	for strings.HasSuffix(text, "]") {
		line, rest := linecut.Last(text)
		code := exitCode(line, "[exit code: ", "[Command finished with exit code ", "[shell exited: code ")
		isLast := st == status{reset: st.reset}
		switch {
		case code != nil && isLast:
			st.exit = code
		case line == "[shell exited]" && isLast:
		case anyof.Starts(line, "[timed out after ", "[Command timed out", "[stopped: "),
			anyof.Starts(line, "[killed by signal: ", "[shell killed by signal: "):
			st.stopped = true
		case strings.HasPrefix(line, "[sandbox: escalation "):
		case strings.HasPrefix(line, "[sandbox: ") && strings.Contains(line, " denied"):
			st.denial = line
		default:
			return text, st
		}
		text = rest
	}
	return text, st
}

// isReset reports whether line is the one that follows the markers when a
// persistent shell has ended.
func isReset(line string) bool {
	rest, ok := strings.CutPrefix(line, "The persistent ")
	_, rest, _ = strings.Cut(rest, " ") // the shell's name
	return ok && strings.HasPrefix(rest, "shell was reset")
}

// exitCode returns the number between one of the prefixes and the bracket that ends line.
func exitCode(line string, prefixes ...string) *int {
	for _, prefix := range prefixes {
		digits, ok := strings.CutPrefix(line, prefix)
		if !ok {
			continue
		}
		if code, err := strconv.Atoi(strings.TrimSuffix(digits, "]")); err == nil {
			return &code
		}
	}
	return nil
}

// cutJob finds the job that a command was started as, or was moved to.
func cutJob(text string) (output, job string) {
	if job, ok := strings.CutPrefix(text, "started background job "); ok && !strings.ContainsAny(job, " \n") {
		return text, job
	}
	tail := max(len(text)-maxAdvice, 0)
	i := strings.LastIndex(text[tail:], "[still running after ")
	if i < 0 || tail+i > 0 && text[tail+i-1] != '\n' {
		return text, ""
	}
	marker, _, _ := strings.Cut(text[tail+i:], "]")
	_, job, _ = strings.Cut(marker, "; moved to background job ")
	return text[:tail+i], job
}

// streams returns stdout and then stderr, without what dsh says about them.
func streams(text string) string {
	const label = "[stderr]\n"
	if text == "(no output)" || text == "(no output)\n" {
		return ""
	}
	stdout, stderr := text, ""
	if rest, ok := strings.CutPrefix(text, label); ok {
		stdout, stderr = "", rest
	} else if i := strings.Index(text, label); i > 0 && text[i-1] == '\n' {
		stdout, stderr = text[:i-1], text[i+len(label):]
	}
	return joinLines(withoutTruncationNotice(stdout), withoutTruncationNotice(stderr))
}

func withoutTruncationNotice(stream string) string {
	if strings.HasSuffix(stream, "]") {
		if line, rest := linecut.Last(stream); strings.HasPrefix(line, "[output truncated; ") {
			return rest
		}
	}
	return stream
}

// readPoll reads the result of job_output. The poll worked however the job did.
// The status stays in the text, since a change in it is news.
func readPoll(result *waymark.ToolResult) {
	line, _ := linecut.Last(result.Text)
	if !strings.HasPrefix(line, "[status: ") {
		return
	}
	result.ExitCode = exitCode(line, "[status: completed, exit code: ")
	if line != "[status: completed]" && (result.ExitCode == nil || *result.ExitCode != 0) {
		result.Outcome = waymark.Unknown
	}
}
