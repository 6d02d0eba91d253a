package codex

import (
	"cmp"
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/rawjson"
)

// Reviewing reports whether the prompts are now a reviewer's, and not the user's.
func (t *Tail) Reviewing() bool { return t.reviewing }

// TypedWords returns the user's own words in a prompt.
func (t *Tail) TypedWords(prompt string) string {
	_, typed := t.split(prompt)
	return typed
}

// NoteDirect notes that the session has a call that was made outside any script.
func (t *Tail) NoteDirect(call waymark.ToolCall) { t.direct = append(t.direct, call) }

// PayloadCall returns a payload's call in the form that the reader gives it, and
// whether the session has it already, as it has a direct call. The function resolve
// makes a script's working directory absolute.
func (t *Tail) PayloadCall(payload rawjson.Value, resolve func(string) string) (call waymark.ToolCall, observed bool) {
	id, input := payload.Get("tool_use_id").Text(), payload.Get("tool_input")
	if i := slices.IndexFunc(t.direct, func(call waymark.ToolCall) bool { return call.ID == id }); i >= 0 {
		return t.direct[i], true
	}
	switch tool, text := payload.Get("tool_name").Text(), input.Get("command").Text(); tool {
	case "Bash":
		call = t.commandCall(text, resolve(t.workdir(text)))
	case patchTool:
		call = waymark.ToolCall{Tool: tool, Args: text}
	default:
		call = waymark.ToolCall{Tool: tool, Args: input.Raw()}
		t.classify(&call)
	}
	call.ID = id
	if len(t.open) > 0 {
		call.Step = t.step
	}
	return call, t.find(payload.Get("tool_use_id")) != nil
}

// workdir returns where an open script runs a command, which no payload says.
func (t *Tail) workdir(command string) (dir string) {
	for _, call := range t.open {
		if call.script == nil {
			continue
		}
		for _, at := range call.script.sites {
			if at.tool != execTool || at.text != command {
				continue
			}
			dir = at.dir
			if !at.logged {
				return dir
			}
		}
	}
	return dir
}

// AwaitsOutput reports whether id is an open call of a tool that has no item, so
// that only its output record will say how it ended.
func (t *Tail) AwaitsOutput(id rawjson.Value) bool {
	open := t.find(id)
	return open != nil && open.kind != commandCall
}

// ClaimScript returns the ID of the open script that made a call, or "".
func (t *Tail) ClaimScript(call waymark.ToolCall) string {
	if s, _ := t.claim(call.Tool, call.Action.Command, t.lastOutput); s != nil {
		return s.id
	}
	return ""
}

// IsInnerPatch reports whether a payload is that of a patch inside a shell command.
func IsInnerPatch(payload rawjson.Value) bool {
	return payload.Get("tool_name").Is(patchTool) && payload.Get("parent_tool_use_id").Exists()
}

// ResponseText returns the text of a payload's tool_response.
func ResponseText(response rawjson.Value) string {
	if response.Kind() == rawjson.String {
		return response.Text()
	}
	return cmp.Or(partsText(response.Get("content")), response.Raw())
}
