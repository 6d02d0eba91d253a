package dsh

import (
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/anyof"
)

// maxReason is how much of an error's first line is searched for its cause.
const maxReason = 240

// readError gives the outcome of a result that dsh flags as an error.
func readError(result *waymark.ToolResult, code string, kind toolKind) {
	result.Text = strings.TrimPrefix(result.Text, "Error: ")
	reason, _, _ := strings.Cut(result.Text[:min(len(result.Text), maxReason)], "\n")
	reason = strings.ToLower(reason)
	switch {
	case code != "":
		result.Outcome = outcomeOfCode(code)
		result.ByUser = result.Outcome != waymark.Failure && strings.HasPrefix(reason, "the user ")
	case anyof.Starts(reason, "the user rejected", "the user declined", "the user dismissed", "the user chose"):
		result.Outcome, result.ByUser = waymark.Denied, true
	case strings.HasPrefix(reason, "the user cancel"):
		result.Outcome, result.ByUser = waymark.Interrupted, true
	default:
		result.Outcome = outcomeOfReason(reason, kind)
	}
	if _, st := cutStatus(result.Text); kind.isShell() && code == "" && st != (status{}) {
		readShell(result, false) // the command did run
		result.FromText = false
	}
}

func outcomeOfCode(code string) waymark.Outcome {
	switch {
	case code == "TOOL_OUTCOME_UNKNOWN":
		return waymark.Unknown
	case anyof.In(code, "ABORTED", "CANCELLED", "TIMEOUT", "NOT_STARTED"):
		return waymark.Interrupted
	case isRefusal(code):
		return waymark.Denied
	}
	return waymark.Failure
}

// isRefusal reports whether code says that a gate kept the call from running: it
// said no, or there was nobody to ask. A file's permissions are no such gate.
func isRefusal(code string) bool {
	isGate := anyof.In(code, "APPROVAL", "SANDBOX", "REVIEW", "POLICY", "HOOK")
	return isGate && anyof.In(code, "DENIED", "REJECTED", "DECLINED", "BLOCKED", "UNAVAILABLE")
}

// outcomeOfReason judges an error that has no code: a plugin's denial, an
// exception in a tool, or any error inside a script.
func outcomeOfReason(reason string, kind toolKind) waymark.Outcome {
	switch {
	case anyof.Starts(reason, "tool call aborted", "tool call timed out", "command aborted"):
		return waymark.Interrupted
	case anyof.Starts(reason, "invalid ", "unknown ", "cannot ", "spawn ", "old_string ", "edit requires "),
		anyof.In(reason, "permission denied", "connection refused", "econnrefused", "enoent"):
		return waymark.Failure
	case kind.isShell(), // a command that fails is not flagged, so this one was kept from running
		anyof.Starts(reason, "waymark", "[waymark", "[sandbox: ", "denied", "blocked", "refused"),
		anyof.In(reason, "denied by", "blocked by", "refused by", "rejected by",
			"deny:", "by policy", "requires approval"):
		return waymark.Denied
	}
	return waymark.Failure
}
