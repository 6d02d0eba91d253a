package dsh

import (
	"cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/rawjson"
)

// A toolKind says how the results of a tool are worded.
type toolKind uint8

const (
	plainTool toolKind = iota
	bashTool
	pwshTool
	readTool
	editorTool
	pollTool
	questionTool
	planTool
)

func (k toolKind) isShell() bool { return k == bashTool || k == pwshTool }

func (r *reader) call(rec record, at waymark.Place) (waymark.Event, error) {
	return r.open(waymark.ToolCall{Place: at, ID: rec.data.Get("callId").Text()}, rec.data)
}

// innerCall reads a call that the code of run_code made.
func (r *reader) innerCall(rec record, at waymark.Place) (waymark.Event, error) {
	script := cmp.Or(rec.data.Get("rootCallId"), rec.data.Get("parentCallId")).Text()
	if script == "" {
		return nil, lacks("id of its script")
	}
	return r.open(waymark.ToolCall{Place: at, ID: rec.data.Get("subCallId").Text(), Script: script}, rec.data)
}

func (r *reader) open(call waymark.ToolCall, data rawjson.Value) (waymark.Event, error) {
	call.Tool = data.Get("name").Text()
	if call.ID == "" || call.Tool == "" {
		return nil, lacks("call id or tool name")
	}
	if args := data.Get("arguments"); args.Kind() == rawjson.String {
		call.Args = args.Text()
	} else {
		call.Args = args.Raw()
	}
	call.Step, call.Action.Dir = r.step, r.dir
	kind := plainTool
	switch call.Tool {
	case "bash":
		kind = bashTool
	case "pwsh":
		kind = pwshTool
	case "read":
		kind = readTool
	case "str_replace_editor":
		kind = editorTool
	case "read_image": // it shows an image, not lines of text
		call.Action.Kind = waymark.Inspect
	case "run_code":
		call.Action.Kind = waymark.Script
	case "ask_user_question":
		kind, call.Action.Kind = questionTool, waymark.Wait
	case "exit_plan_mode":
		kind, call.Action.Kind = planTool, waymark.Wait
	case "subagent", "subagent_fork", "workflow", "ralph":
		if !arguments(call).Get("run_in_background").True() {
			call.Action.Kind = waymark.Wait
		}
	case "job_output":
		args := arguments(call)
		kind, call.Action.Kind = pollTool, waymark.Inspect
		if args.Get("wait").True() {
			call.Action.Kind = waymark.Wait
		}
		call.Continues, _ = r.jobs.Get(digest.Of(args.Get("job_id").Text()))
	}
	r.calls.Put(digest.Of(call.ID), kind)
	return call, nil
}

// arguments returns the missing value if the model wrote invalid JSON.
func arguments(call waymark.ToolCall) rawjson.Value {
	args, _ := new(rawjson.Parser).Parse([]byte(call.Args))
	return args
}

func (r *reader) result(rec record, at waymark.Place) (waymark.Event, error) {
	if rec.replaces() {
		r.surface.copy(rec)
		return nil, nil
	}
	message := rec.message()
	body := message
	for block := range message.Get("content").Items() {
		if block.Get("type").Is("tool-result") { // up to format 3
			body = block
			break
		}
	}
	id := cmp.Or(body.Get("toolCallId"), message.Get("source").Get("callId"), rec.data.Get("callId")).Text()
	code := rec.data.Get("error").Get("code").Text()
	if code == "TOOL_NOT_STARTED" && !r.isOpen(id) {
		return nil, nil // the repair after a crash also answers calls that were never logged
	}
	event, err := r.close(waymark.ToolResult{Place: at, ID: id}, body, code)
	if err == nil {
		r.answer.showIn(at)
	}
	return event, err
}

func (r *reader) innerResult(rec record, at waymark.Place) (waymark.Event, error) {
	id := rec.data.Get("subCallId").Text()
	if !r.isOpen(id) {
		return nil, lacks("start")
	}
	return r.close(waymark.ToolResult{Place: at, ID: id}, rec.data, rec.data.Get("error").Get("code").Text())
}

func (r *reader) isOpen(id string) bool {
	_, ok := r.calls.Get(digest.Of(id))
	return ok
}

func (r *reader) close(result waymark.ToolResult, body rawjson.Value, code string) (waymark.Event, error) {
	content := body.Get("content")
	if result.ID == "" || !isContent(content) {
		return nil, lacks("call id or content")
	}
	kind, _ := r.calls.Take(digest.Of(result.ID))
	shown := blocks(content, "text")
	result.Step, result.Outcome, result.Text = r.step, waymark.Success, withoutSpillNotice(shown)
	result.Images = format.Images(content)
	switch {
	case body.Get("isError").True() || code != "":
		readError(&result, code, kind)
	case kind.isShell():
		if job := readShell(&result, kind == pwshTool && mayBeWindows(r.header.Cwd)); job != "" {
			r.jobs.Put(digest.Of(job), result.ID)
		}
	case kind == pollTool:
		readPoll(&result)
	case kind == readTool:
		result.Text = fileLines(result.Text)
	case kind == editorTool:
		result.Text = viewedLines(result.Text)
	}
	r.answer.typed = append(r.answer.typed, typedIn(result, kind)...)
	if len(result.Text) != len(shown) {
		result.Shown = shown
	}
	return result, nil
}

func mayBeWindows(cwd string) bool { return cwd == "" || cwd[0] != '/' }
