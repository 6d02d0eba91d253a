package claudecode

import (
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/shell"
)

const (
	rejection = "The user doesn't want to proceed with this tool use."
	timeout   = "Command timed out after"
)

// parseResult classifies and unwraps the text that the model got from a tool.
// The tool is empty if the call is not known.
func parseResult(tool, shown string, isError bool) waymark.ToolResult {
	result := waymark.ToolResult{Outcome: waymark.Success, Text: stripReminders(shown)}
	if isError {
		classifyError(tool, &result)
	} else {
		classifySuccess(tool, &result)
	}
	result.Text = unwrapOutput(tool, result.Text)
	if result.Text != shown {
		result.Shown = shown
	}
	return result
}

func classifySuccess(tool string, result *waymark.ToolResult) {
	switch text := result.Text; {
	case isPoll(tool):
		status, _, _ := strings.Cut(text, "<output>")
		if code, err := strconv.Atoi(element(status, "exit_code")); err == nil {
			result.ExitCode = &code
		}
		if element(status, "status") != "completed" {
			result.Outcome = waymark.Unknown
		}
	case anyof.Starts(text, "Command running in background", "Command did not complete within its",
		"Command was manually backgrounded", "Async agent launched"):
		// The rest names the job and its output file, which differ at each call.
		result.Outcome, result.Text = waymark.Unknown, cutAtAny(text, " with ID", " (ID", "\n")
	case tool == "Read" || tool == "":
		result.Unchanged = anyof.Starts(text, "File unchanged since last read", "Wasted call")
	}
}

func classifyError(tool string, result *waymark.ToolResult) {
	if code, output, ok := cutExitCode(result.Text); ok {
		result.Text, result.ExitCode = output, &code
		result.Outcome, result.ByUser = exitOutcome(tool, code, output)
		return
	}
	text, fromHost := strings.CutPrefix(result.Text, "<tool_use_error>")
	if fromHost {
		text = strings.TrimSuffix(text, "</tool_use_error>")
	}
	result.Text = text
	line, _, _ := strings.Cut(text, "\n")
	switch {
	case strings.HasPrefix(line, rejection) && strings.Contains(line, "this call was stopped while running"),
		anyof.Starts(line, interruptMark, "Interrupted by user", "The user doesn't want to take this action right now"):
		result.Outcome, result.ByUser = waymark.Interrupted, true
	case anyof.Starts(line, rejection, "User chose to stay in plan mode", "User rejected", "User declined"):
		result.Outcome, result.ByUser = waymark.Denied, true
	case isRefusal(line), fromHost && strings.HasPrefix(line, "Blocked: "):
		result.Outcome = waymark.Denied
	case anyof.Starts(line, timeout, "Command was aborted", "Sibling tool call errored", "Cancelled: "),
		!fromHost && !isShell(tool) && strings.Contains(line, " timed out"):
		result.Outcome = waymark.Interrupted
	default:
		result.Outcome = waymark.Failure
	}
}

// isRefusal reports whether the first line of an error comes from a rule, a
// hook or the classifier of auto mode.
func isRefusal(line string) bool {
	return anyof.Starts(line,
		"Permission to use ", "Permission to read ", "Permission to edit ", "Permission for this ",
		"PreToolUse:", "Hook PreToolUse:", "Claude requested permissions to ",
		"This command requires approval", "This Bash command contains multiple operations") ||
		slices.ContainsFunc(refusalPhrases, func(phrase string) bool { return strings.Contains(line, phrase) })
}

func cutExitCode(text string) (code int, output string, ok bool) {
	rest, ok := strings.CutPrefix(text, "Exit code ")
	if !ok {
		return 0, "", false
	}
	number, output, _ := strings.Cut(rest, "\n")
	code, err := strconv.Atoi(strings.TrimSpace(number))
	return code, output, err == nil
}

func exitOutcome(tool string, code int, output string) (outcome waymark.Outcome, byUser bool) {
	switch {
	case strings.HasPrefix(output, interruptMark):
		return waymark.Interrupted, true
	case strings.HasPrefix(output, timeout), shell.Stopped(code):
		return waymark.Interrupted, false
	case tool == "PowerShell" && code == 1 && strings.TrimSpace(output) == "":
		return waymark.Unknown, false // Windows reports a killed process in the same way
	}
	return waymark.Failure, false
}

// refusalPhrases follow the name of what the host refused.
var refusalPhrases = []string{
	" operation blocked by hook",
	" was blocked. For security, Claude Code",
	" is denied by your permission settings",
	" is temporarily unavailable, so auto mode",
}
