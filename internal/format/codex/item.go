package codex

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/rawjson"
	"github.com/waymark/waymark/internal/shell"
)

// commandItem takes the record of a command that has ended.
func (r *reader) commandItem(item, id, started rawjson.Value) {
	if item.Get("source").Is("user_shell") {
		return // its message makes the boundary
	}
	text := item.Get("aggregated_output")
	if !r.belongsToScript(item, id, text) {
		return
	}
	command := commandOf(item.Get("command"))
	if command == "" {
		r.skip("a command item without a command")
		return
	}
	if r.endsJob(handle(item.Get("process_id")), command, started.Exists()) {
		return
	}
	if s, _ := r.claim(execTool, command, format.Time(started)); s != nil {
		r.emitItem(s, r.commandCall(command, localPath(item.Get("cwd").Text())), item, id, text)
	}
}

// patchItem takes the record of a patch that passed verification.
func (r *reader) patchItem(item, id, started rawjson.Value) {
	text := item.Get("stdout")
	if len(item.Get("stderr").Word()) > 0 {
		text = item.Get("stderr")
	}
	if !r.belongsToScript(item, id, text) {
		return
	}
	s, patch := r.claim(patchTool, "", format.Time(started))
	if s == nil {
		return
	}
	call := waymark.ToolCall{Tool: patchTool, Args: patch, Action: waymark.Action{Kind: waymark.Write}}
	for path, change := range item.Get("changes").Fields() {
		call.Action.Paths = append(call.Action.Paths, path.Text())
		if target := change.Get("move_path").Text(); target != "" {
			call.Action.Paths = append(call.Action.Paths, target)
		}
	}
	if patch == "" {
		call.Args = item.Get("changes").Raw()
	}
	r.emitItem(s, call, item, id, text)
}

// belongsToScript reports whether an item may be a call of an open script. It
// hands the item of a direct call to that call.
func (r *reader) belongsToScript(item, id, text rawjson.Value) bool {
	if len(id.Word()) == 0 {
		r.skip("an item without an id")
		return false
	}
	if call := r.find(id); call != nil && call.script == nil {
		call.holdItem(r.itemResult(item, id, ""), text)
		return false
	}
	return !item.Get("source").Is("unified_exec_interaction") &&
		!slices.ContainsFunc(r.jobs, func(j job) bool { return id.Is(j.call) })
}

func (r *reader) emitItem(s *script, call waymark.ToolCall, item, id, text rawjson.Value) {
	result := r.itemResult(item, id, text.Text())
	s.refused = s.refused || result.Outcome == waymark.Denied
	r.emitInner(s, call, result)
}

func (r *reader) itemResult(item, id rawjson.Value, text string) waymark.ToolResult {
	result := waymark.ToolResult{Place: r.place(), ID: id.Text(), Text: text, Outcome: waymark.Unknown}
	switch status, code := item.Get("status"), item.Get("exit_code"); {
	case status.Is("declined"):
		result.Outcome, result.ByUser = waymark.Denied, true
	case code.Kind() == rawjson.Number:
		setExit(&result, code.Int())
	case status.Is("completed") || item.Get("success").True():
		result.Outcome = waymark.Success
	case status.Is("failed") || item.Get("success").Exists():
		result.Outcome = waymark.Failure
	}
	return result
}

// commandCall leaves out the session's own directory, so that a command is the
// same whether it comes from an item or from a script's source.
func (r *reader) commandCall(command, dir string) waymark.ToolCall {
	args := `{"cmd":` + quote(command)
	if dir == r.header.Cwd {
		dir = ""
	} else if dir != "" {
		args += `,"workdir":` + quote(dir)
	}
	return waymark.ToolCall{
		Tool:   execTool,
		Args:   args + "}",
		Action: waymark.Action{Kind: waymark.Shell, Command: command, Dir: dir},
	}
}

// commandOf returns what the model asked for, without the shell that ran it.
func commandOf(command rawjson.Value) string {
	var argv []string
	for word := range command.Items() {
		argv = append(argv, word.Text())
	}
	if n := len(argv); n > 2 && (argv[n-2] == "-Command" || argv[n-2] == "/c") {
		return argv[n-1]
	}
	return cmp.Or(command.Text(), shell.Join(argv))
}

// localPath turns a file URL into a path as the session's system spells it.
func localPath(location string) string {
	u, err := url.Parse(location)
	switch {
	case err != nil || u.Scheme != "file":
		return location
	case u.Host != "":
		return `\\` + u.Host + strings.ReplaceAll(u.Path, "/", `\`)
	case len(u.Path) > 2 && u.Path[2] == ':':
		return strings.ReplaceAll(u.Path[1:], "/", `\`)
	}
	return u.Path
}
