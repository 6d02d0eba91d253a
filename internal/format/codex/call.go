package codex

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/rawjson"
)

// maxOpen bounds the calls that wait for an output, and the jobs that run on.
const maxOpen = 256

// calls is what the reader knows of unfinished work.
type calls struct {
	open       []*openCall
	jobs       []job
	lastOutput time.Time
	warned     bool // of exit codes that are not logged
}

// An openCall has no output yet.
type openCall struct {
	id     string
	record span // where the hook finds the call in the transcript
	kind   callKind
	script *script
	failed bool // a record other than the output flags an error
	// item is the result of a direct call as its item gives it. Its text is
	// decoded only if no output follows.
	item     *waymark.ToolResult
	itemText []byte
}

type callKind int

const (
	otherCall    callKind = iota
	commandCall           // a shell command or a patch
	pollCall              // looks at a job that an earlier call started
	questionCall          // asks the user, and waits for the answer
)

// A job is a command or a script that outlived its call.
type job struct {
	call          string
	process, cell string // the handle that the model was given, if the log shows it
	command       uint64 // a hash, or 0 once its end has been seen
}

func (c *calls) find(id rawjson.Value) *openCall {
	for _, call := range c.open {
		if id.Is(call.id) {
			return call
		}
	}
	return nil
}

func (c *calls) addJob(j job) {
	c.jobs = append(c.jobs, j)
	if len(c.jobs) > maxOpen {
		c.jobs = slices.Delete(c.jobs, 0, 1)
	}
}

// starter returns the ID of the call that was given a process's or a cell's handle.
func (c *calls) starter(process, cell string) string {
	for _, j := range slices.Backward(c.jobs) {
		if j.process == process && j.cell == cell && process+cell != "" {
			return j.call
		}
	}
	return ""
}

// callOf returns the call that a response item holds, without its place or action.
func callOf(item rawjson.Value) waymark.ToolCall {
	call := waymark.ToolCall{
		ID:   cmp.Or(item.Get("call_id").Text(), item.Get("id").Text()),
		Tool: item.Get("name").Text(),
	}
	switch args, input := item.Get("arguments"), item.Get("input"); {
	case item.Get("type").Is("local_shell_call"):
		call.Tool, call.Args = "local_shell", item.Get("action").Raw()
	case args.Kind() == rawjson.Object:
		call.Args = args.Raw()
	default:
		call.Args = cmp.Or(args.Text(), input.Text())
	}
	if namespace := item.Get("namespace").Text(); strings.HasPrefix(namespace, "mcp__") {
		call.Tool = strings.TrimSuffix(namespace, "__") + "__" + strings.TrimPrefix(call.Tool, "_")
	}
	return call
}

func (r *reader) call(item rawjson.Value) {
	call := callOf(item)
	if call.ID == "" || call.Tool == "" {
		r.skip("a call without an id or a name")
		return
	}
	call.Place = r.place()
	r.settlePrompt()
	if r.stepEnded {
		r.step, r.stepEnded = r.step+1, false
	}
	call.Step = r.step
	open := &openCall{id: call.ID, kind: r.classify(&call)}
	if strings.HasPrefix(call.Tool, questionTool) {
		args, _ := r.inner.Parse([]byte(call.Args))
		r.offer(args)
	}
	if call.Tool == "exec" && item.Get("type").Is("custom_tool_call") {
		call.Action.Kind, open.script = waymark.Script, newScript(call, r.lastOutput)
	}
	if len(r.open) == maxOpen {
		r.abandonCalls()
	}
	r.open = append(r.open, open)
	r.emit(call)
}

// classify states the action of the tools whose names would mislead the library.
func (r *reader) classify(call *waymark.ToolCall) callKind {
	switch call.Tool {
	case "exec_command", "shell", "shell_command", "local_shell", "container.exec", "apply_patch":
		return commandCall
	case "write_stdin":
		args, _ := r.inner.Parse([]byte(call.Args))
		call.Action.Kind, call.Continues = waymark.Wait, r.starter(handle(args.Get("session_id")), "")
		if len(args.Get("chars").Word()) > 0 {
			call.Action.Kind = waymark.Other
		}
		return pollCall
	case "wait":
		args, _ := r.inner.Parse([]byte(call.Args))
		call.Action.Kind, call.Continues = waymark.Wait, r.starter("", handle(args.Get("cell_id")))
		return pollCall
	case questionTool:
		call.Action.Kind = waymark.Wait
		return questionCall
	case "wait_agent", "sleep", "request_permissions":
		call.Action.Kind = waymark.Wait
	case "view_image":
		call.Action.Kind = waymark.Inspect // it shows an image, not lines of text
	case "update_plan", "spawn_agent", "send_input", "send_message", "followup_task", "close_agent":
		call.Action.Kind = waymark.Other
	}
	return otherCall
}

// handle returns an ID that is logged as a number or as a string.
func handle(v rawjson.Value) string {
	if v.Kind() == rawjson.Number {
		return v.Raw()
	}
	return v.Text()
}

func (r *reader) output(item rawjson.Value) {
	id, body := item.Get("call_id"), item.Get("output")
	if !id.Exists() && item.Get("name").Exists() && body.Exists() {
		r.inject(partsText(body)) // a goal, or context from a client
		return
	}
	if len(id.Word()) == 0 || !body.Exists() {
		r.skip("an output without a call id or content")
		return
	}
	call := r.find(id)
	if call == nil {
		call = &openCall{id: id.Text()}
	}
	r.open = slices.DeleteFunc(r.open, func(c *openCall) bool { return c == call })
	r.stepEnded = r.stepEnded || !r.alternating
	at := r.place()
	r.lastOutput = at.Time

	if body.Kind() == rawjson.Object {
		body = body.Get("content")
	}
	out := r.parseOutput(parts(body), call.kind)
	if (call.failed || item.Get("output").Get("success").Raw() == "false") && out.Outcome == waymark.Success {
		out.Outcome = waymark.Failure
	}
	switch {
	case call.script != nil:
		r.recoverCalls(call.script, out)
	case call.item != nil:
		at, out.ExitCode, out.FromText = call.item.Place, call.item.ExitCode, false
		if out.Outcome != waymark.Interrupted || call.item.Outcome != waymark.Failure {
			out.Outcome = call.item.Outcome
		}
	case call.kind == commandCall:
		r.noteSandbox(&out.ToolResult)
	case call.kind == pollCall:
		out.excuseJob()
	}
	if call.kind != pollCall && call.item == nil && out.process+out.cell != "" {
		r.addJob(job{call: call.id, process: out.process, cell: out.cell})
	}
	out.Place, out.ID = at, call.id
	out.Images = format.Images(body)
	r.emit(out.ToolResult)
	if call.kind == questionCall {
		r.answer(out.Text)
	}
}

// flagError notes the error of an MCP tool, whose output does not show it.
func (c *calls) flagError(id rawjson.Value, failed bool) {
	if call := c.find(id); call != nil {
		call.failed = failed
	}
}

// holdItem keeps the item of a direct call until its output, which has the text
// that the model saw.
func (c *openCall) holdItem(result waymark.ToolResult, text rawjson.Value) {
	c.item, c.itemText = &result, bytes.Clone(text.Word())
}

// abandonCalls stops waiting for outputs, and answers the calls that have an item.
func (r *reader) abandonCalls() {
	for _, call := range r.open {
		if call.item != nil {
			call.item.Text = rawjson.Unescape(call.itemText)
			r.emit(*call.item)
		}
	}
	r.open = nil
}
