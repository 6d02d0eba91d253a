package codex

import (
	"strconv"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/rawjson"
	"github.com/waymark/waymark/internal/shell"
)

const scriptError = "Script error:\n"

// An output is what the model got back from a call, taken apart.
type output struct {
	waymark.ToolResult
	process, cell string   // the handle of what is still running
	printed       []string // by a script, part by part
	thrown        string   // what ended a script
}

// parseOutput takes the parts of an output record.
func (r *reader) parseOutput(texts []string, kind callKind) output {
	shown := strings.Join(texts, "\n")
	out := output{ToolResult: waymark.ToolResult{Text: shown, Outcome: waymark.Success}}
	switch {
	case anyof.Starts(shown, "Script completed\n", "Script failed\n", "Script running with ", "Script terminated\n"):
		out.parseScript(texts)
	case anyof.Starts(shown, "Chunk ID: ", "Exit code: ", "Wall time: "),
		kind != otherCall && strings.HasPrefix(shown, "Command: "):
		out.parseHeader()
	case kind == commandCall && strings.HasPrefix(shown, `{"output":`):
		if v, _ := r.inner.Parse([]byte(shown)); v.Get("metadata").Get("exit_code").Kind() == rawjson.Number {
			out.Text, out.Shown = v.Get("output").Text(), shown
			setExit(&out.ToolResult, v.Get("metadata").Get("exit_code").Int())
		} else {
			out.Outcome = waymark.Unknown
		}
	case !readError(&out.ToolResult, shown) && kind == commandCall && !strings.HasPrefix(shown, "Success. "):
		out.Outcome = waymark.Unknown
	}
	if out.Text != shown {
		out.Shown = shown
	}
	return out
}

// parseHeader reads the lines up to "Output:". The first may quote a command
// that spans lines and holds anything, so the search starts at the chunk ID.
func (o *output) parseHeader() {
	text := o.Text
	if strings.HasPrefix(text, "Command: ") {
		text = text[max(strings.Index(text, "\nChunk ID: "), 0):]
	}
	header, body, ok := strings.Cut(text, "\nOutput:")
	if !ok {
		header = text
	}
	o.Text = strings.TrimPrefix(body, "\n")
	for line := range strings.SplitSeq(header, "\n") {
		last := line[strings.LastIndexByte(line, ' ')+1:]
		switch line[:len(line)-len(last)] {
		case "Process exited with code ", "Exit code: ":
			if code, err := strconv.Atoi(last); err == nil {
				setExit(&o.ToolResult, code)
			}
		case "Process running with session ID ":
			o.process, o.Outcome = strings.Clone(last), waymark.Unknown
		}
	}
	if o.ExitCode == nil && strings.HasPrefix(o.Text, "aborted by user") {
		readError(&o.ToolResult, o.Text)
	}
}

func (o *output) parseScript(texts []string) {
	status := firstLine(texts[0])
	_, first, _ := strings.Cut(texts[0], "\nOutput:\n")
	o.Text = o.Text[len(texts[0])-len(first):]
	if first == "" {
		o.Text, o.printed = strings.TrimPrefix(o.Text, "\n"), texts[1:]
	} else {
		o.printed = append([]string{first}, texts[1:]...)
	}
	switch status {
	case "Script completed":
	case "Script terminated":
		o.Outcome = waymark.Interrupted
	case "Script failed":
		if n := len(o.printed) - 1; n >= 0 && strings.HasPrefix(o.printed[n], scriptError) {
			o.thrown, o.printed = o.printed[n][len(scriptError):], o.printed[:n]
		}
		if !readError(&o.ToolResult, o.thrown) {
			o.Outcome = waymark.Failure
		}
		o.FromText = false
	default:
		o.cell, o.Outcome = strings.Clone(status[strings.LastIndexByte(status, ' ')+1:]), waymark.Unknown
	}
}

// excuseJob keeps a job's failure from counting against the poll that saw it.
func (o *output) excuseJob() {
	if o.Outcome == waymark.Failure && (o.ExitCode != nil || o.thrown != "") {
		o.Outcome = waymark.Unknown
	}
}

// setExit sets the outcome of a command that ended.
func setExit(result *waymark.ToolResult, code int) {
	result.ExitCode = &code
	switch {
	case code == 0:
		result.Outcome = waymark.Success
	case code == -1, shell.Stopped(code),
		strings.HasPrefix(result.Text, "command timed out after"):
		result.Outcome = waymark.Interrupted
	case strings.HasPrefix(result.Text, "failed in sandbox"):
		result.Outcome, result.FromText = waymark.Denied, true
	default:
		result.Outcome = waymark.Failure
	}
}

// noteSandbox takes a failed command that has no item. Codex leaves the item out
// when it blames the sandbox, so where items are logged, vaguer words suffice.
func (r *reader) noteSandbox(result *waymark.ToolResult) {
	if result.Outcome != waymark.Failure || result.ExitCode == nil {
		return
	}
	if contains(result.Text, "Read-only file system", "read-only file system") ||
		r.itemized && contains(result.Text, "peration not permitted", "ermission denied") {
		result.Outcome, result.FromText = waymark.Denied, true
	}
}

// readError sets the outcome if text is one of the messages that Codex sends in
// place of a tool's output, and reports whether it is.
func readError(result *waymark.ToolResult, text string) bool {
	switch {
	case text == "aborted" || strings.HasPrefix(text, "aborted by user"):
		result.Outcome, result.ByUser = waymark.Interrupted, text != "aborted"
	case strings.HasPrefix(text, "command timed out"):
		result.Outcome = waymark.Interrupted
	case anyof.Starts(text, "exec command rejected by user", "patch rejected by user", "rejected by user",
		"user rejected MCP", "user cancelled MCP"):
		result.Outcome, result.ByUser = waymark.Denied, true
	case anyof.Starts(text, "Command blocked by ", "Tool call blocked by ", "patch rejected",
		"failed in sandbox", "approval policy is ", "This action was rejected"):
		result.Outcome = waymark.Denied
	case anyof.Starts(text, "exec_command failed", "write_stdin failed", "execution error"):
		result.Outcome = waymark.Failure
		if contains(text, "Rejected(", "Sandbox(Denied", "SandboxDenied") {
			result.Outcome, result.ByUser = waymark.Denied, strings.Contains(text, "rejected by user")
		} else if contains(text, "Sandbox(Timeout", "Sandbox(Signal") {
			result.Outcome = waymark.Interrupted
		}
	case anyof.Starts(text, "apply_patch verification failed", "unsupported call: ", "unsupported custom tool call: ",
		"failed to parse function arguments", "collab spawn failed", "Full-history forked agents inherit",
		"tool call error", "unable to locate image"):
		result.Outcome = waymark.Failure
	default:
		return false
	}
	result.FromText = true
	return true
}

func contains(text string, words ...string) bool {
	for _, word := range words {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}
