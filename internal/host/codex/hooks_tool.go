package codex

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/rawjson"
)

// payloadCall returns the payload's call in the form that the reader gives it, and
// whether the session has it already, as it has a direct call.
func (w *watcher) payloadCall() (call waymark.ToolCall, observed bool) {
	payload := w.run.Payload
	id, input := payload.Get("tool_use_id").Text(), payload.Get("tool_input")
	if i := slices.IndexFunc(w.direct, func(call waymark.ToolCall) bool { return call.ID == id }); i >= 0 {
		return w.direct[i], true
	}
	switch tool, text := payload.Get("tool_name").Text(), input.Get("command").Text(); tool {
	case "Bash":
		call = w.commandCall(text, w.workdir(text))
	case patchTool:
		call = waymark.ToolCall{Tool: tool, Args: text}
	default:
		call = waymark.ToolCall{Tool: tool, Args: input.Raw()}
		w.classify(&call)
	}
	if call.ID = id; len(w.open) > 0 {
		call.Step = w.step
	}
	return call, w.find(payload.Get("tool_use_id")) != nil
}

// workdir returns where an open script runs a command, which no payload says.
func (w *watcher) workdir(command string) (dir string) {
	for _, call := range w.open {
		if call.script == nil {
			continue
		}
		for _, at := range call.script.sites {
			if at.tool != execTool || at.text != command {
				continue
			}
			if dir = at.dir; dir != "" && !filepath.IsAbs(dir) {
				dir = filepath.Join(w.header.Cwd, dir)
			}
			if !at.logged {
				return dir
			}
		}
	}
	return dir
}

// check asks whether the payload's call may run. The transcript will show a denial.
func (w *watcher) check() guard.Decision {
	if payload := w.run.Payload; payload.Get("tool_name").Is(patchTool) && payload.Get("parent_tool_use_id").Exists() {
		return guard.Decision{} // it has been checked as the shell command that holds it
	}
	call, isDirect := w.payloadCall()
	if !isDirect && w.escalated {
		return guard.Decision{} // outside the sandbox, the same command is another call
	}
	return w.run.Session.Check(call)
}

// finish observes the payload's call and result, if the transcript has not shown them.
func (w *watcher) finish() {
	call, isDirect := w.payloadCall()
	if call.ID == "" || call.Tool == "" {
		return
	}
	end := w.ending(call.ID)
	if end.observed {
		return
	}
	if open := w.find(w.run.Payload.Get("tool_use_id")); open != nil && open.kind != commandCall && end.outcome == "" {
		return // such a tool has no item, and its output record will say more
	}
	end.observed = true
	if !isDirect {
		if s, _ := w.claim(call.Tool, call.Action.Command, w.lastOutput); s != nil {
			call.Script = s.id
		}
		w.run.Session.Observe(call)
	}
	w.run.Session.Observe(waymark.ToolResult{
		ID: call.ID, Outcome: cmp.Or(end.outcome, waymark.Unknown), Text: responseText(w.run.Payload.Get("tool_response")),
	})
}

func responseText(response rawjson.Value) string {
	if response.Kind() == rawjson.String {
		return response.Text()
	}
	return cmp.Or(partsText(response.Get("content")), response.Raw())
}
