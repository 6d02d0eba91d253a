// Package dialog has what the readers of message arrays and of trajectories share:
// content in parts, calls that may lack IDs, and places inside an indented record.
package dialog

import (
	"bytes"
	"strconv"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
)

// NoCalls is the issue of a conversation without a call. Its agent may have made
// many, in a form that no reader knows.
const NoCalls = "no tool call was found: calls that a harness writes inside the text of its messages are not read"

// Lines finds the line on which a value inside a record starts.
type Lines struct {
	text         []byte
	start        int // the offset of the record
	offset, line int // of the latest answer, from which the next is counted
}

// NewLines returns the lines of a record.
func NewLines(record jsonl.Record) Lines {
	return Lines{text: record.Bytes(), start: record.Offset(), line: record.Line}
}

// Of returns the line of v, which must be in the record.
func (l *Lines) Of(v rawjson.Value) int {
	offset := v.Offset() - l.start
	if offset >= l.offset {
		l.line += bytes.Count(l.text[l.offset:offset], []byte("\n"))
	} else {
		l.line -= bytes.Count(l.text[offset:l.offset], []byte("\n"))
	}
	l.offset = offset
	return l.line
}

// First returns the first of the values that is neither missing nor null.
func First(values ...rawjson.Value) rawjson.Value {
	for _, v := range values {
		if v.Exists() {
			return v
		}
	}
	return rawjson.Value{}
}

// Field returns the value of the first of the keys that an object has.
func Field(object rawjson.Value, keys ...string) rawjson.Value {
	for _, key := range keys {
		if v := object.Get(key); v.Exists() {
			return v
		}
	}
	return rawjson.Value{}
}

// Text returns the content of a string, or else the JSON of a value that exists.
func Text(v rawjson.Value) string {
	if v.Kind() <= rawjson.Null || v.Kind() == rawjson.String {
		return v.Text()
	}
	return rawjson.Unindented(v.Bytes())
}

// Usage reads the token counts of Anthropic, OpenAI or ATIF. It returns nil if there are none.
func Usage(v rawjson.Value, line int, out *format.Output) *waymark.Usage {
	input, output := Field(v, "prompt_tokens", "input_tokens"), Field(v, "completion_tokens", "output_tokens")
	if !out.HasUsage(line, v) || !input.Exists() && !output.Exists() {
		return nil
	}
	details := Field(v, "prompt_tokens_details", "input_tokens_details")
	cached := First(details.Get("cached_tokens"), v.Get("cached_tokens"), v.Get("cache_read_input_tokens"))
	written := First(v.Get("cache_creation_input_tokens"), v.Get("extra").Get("cache_creation_input_tokens"))
	usage := waymark.Usage{
		Input: out.Tokens(line, input), Output: out.Tokens(line, output),
		CacheRead: out.Tokens(line, cached), CacheWrite: out.Tokens(line, written),
	}
	// Only Anthropic's own count of the input leaves out the cache.
	if v.Get("prompt_tokens").Exists() || details.Exists() {
		usage.Input = max(usage.Input-usage.CacheRead-usage.CacheWrite, 0)
	}
	return &usage
}

// SetOutcome gives a result the outcome that the fields of the holders state: an error
// flag, or else an exit code. With neither the outcome stays empty.
func SetOutcome(result *waymark.ToolResult, holders ...rawjson.Value) {
	var flag, code rawjson.Value
	for _, holder := range holders {
		flag = First(flag, Field(holder, "is_error", "isError", "tool_result_is_error"))
		code = First(code, Field(holder, "exit_code", "exitCode", "exec_exit_code", "returncode"))
	}
	if code.Kind() == rawjson.Number {
		SetExitCode(result, code.Int())
	} else if quoted, err := strconv.Atoi(code.Text()); err == nil {
		SetExitCode(result, quoted)
	}
	switch {
	case flag.True():
		result.Outcome = waymark.Failure
	case flag.Kind() == rawjson.Bool && result.Outcome == "":
		result.Outcome = waymark.Success
	}
}

// SetExitCode gives a result an exit code and the outcome that goes with it.
func SetExitCode(result *waymark.ToolResult, code int) {
	switch {
	case code < 0: // the command has not exited by itself: it was killed, or still runs
		result.Outcome = waymark.Unknown
	case code == 0:
		result.Outcome, result.ExitCode = waymark.Success, &code
	default:
		result.Outcome, result.ExitCode = waymark.Failure, &code
	}
}
