package claudecode

import (
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/rawjson"
)

// A hook's payloads have the same parts as the log's records, and are read the same way.

// TypedWords returns the user's own words in a prompt, or "".
func TypedWords(prompt string) string { return parsePrompt(prompt).words }

// PayloadCall returns the call that a payload describes.
func PayloadCall(payload rawjson.Value, step int) waymark.ToolCall {
	input := payload.Get("tool_input")
	call := waymark.ToolCall{
		Place: waymark.Place{Step: step},
		ID:    payload.Get("tool_use_id").Text(),
		Tool:  payload.Get("tool_name").Text(),
		Args:  input.Raw(),
	}
	call.Action.Kind = actionKind(call.Tool, input)
	return call
}

// PayloadResult returns the result of a call, given whether the host reported a failure.
func PayloadResult(call waymark.ToolCall, response rawjson.Value, failed bool) waymark.ToolResult {
	shown := plain(response)
	result := parseResult(call.Tool, shown, failed || readsAsError(call.Tool, shown))
	result.ID, result.Images = call.ID, format.Images(response)
	return result
}

// readsAsError knows the errors that come with no PostToolUseFailure, and the
// commonest of those that do.
func readsAsError(tool, shown string) bool {
	_, _, exited := cutExitCode(shown)
	switch {
	case exited && isShell(tool):
		return true
	case tool == "Read" && strings.HasPrefix(shown, "File does not exist"):
		return true
	case anyof.Starts(shown, "Permission ", "PreToolUse:"):
		return isRefusal(cutAtAny(shown, "\n"))
	}
	return anyof.Starts(shown, "<tool_use_error>", rejection, interruptMark)
}
