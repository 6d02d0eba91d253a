package messages

import (
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/format/dialog"
	"github.com/waymark/waymark/internal/rawjson"
)

// assistant reads a message of the model. The response is the object that has its usage.
func (r *reader) assistant(message, response rawjson.Value) {
	said := waymark.AssistantMessage{Place: r.place(message)}
	said.Usage = r.usage(response, said.Line)
	var texts, thoughts []string
	var acts []rawjson.Value
	for part := range parts(message) {
		text, isText := dialog.PartText(part)
		switch kind := part.Get("type"); {
		case isText:
			texts = append(texts, text)
		case kind.Is("thinking"), kind.Is("reasoning"):
			thoughts = append(thoughts, dialog.Field(part, "thinking", "text").Text())
		case kind.Is("compaction"):
			r.compaction(part)
		default:
			acts = append(acts, part)
		}
	}
	if thoughts == nil {
		thoughts = append(thoughts, dialog.Field(message, "reasoning_content", "reasoning").Text())
	}
	said.Text, said.Reasoning = strings.Join(texts, "\n"), strings.Join(thoughts, "\n")
	r.say(said)

	before := r.calls.Total()
	for _, part := range acts {
		r.act(part)
	}
	// A harness that keeps both forms has each call twice.
	if r.calls.Total() == before {
		r.toolCalls(message)
	}
	r.fenced.note(said, r.calls.Total() > before)
}

// compaction reads the summary that Anthropic's API writes. One that failed has none.
func (r *reader) compaction(part rawjson.Value) {
	if summary := part.Get("content").Text(); summary != "" {
		r.emit(waymark.Compaction{Place: r.place(part), Summary: summary})
	}
}

// act reads a block that is not text. Tools that the provider runs are answered in place.
func (r *reader) act(part rawjson.Value) {
	_, isImage := format.Image(part)
	switch kind := part.Get("type").Text(); {
	case strings.HasSuffix(kind, "tool_use"):
		r.call(part, part.Get("id"), part)
	case strings.HasSuffix(kind, "_tool_result"):
		r.result(part, part.Get("tool_use_id"), part.Get("content"))
	case kind != "redacted_thinking" && !isImage && !dialog.IsAttachment(part):
		r.skipPart(part)
	}
}

func (r *reader) toolCalls(message rawjson.Value) {
	for call := range message.Get("tool_calls").Items() {
		r.call(call, call.Get("id"), dialog.First(dialog.Field(call, "function", "custom"), call))
	}
	if call := message.Get("function_call"); call.Exists() {
		r.call(call, rawjson.Value{}, call)
	}
}

// call reads the call v, whose name and arguments are in function.
func (r *reader) call(v, id, function rawjson.Value) {
	tool := function.Get("name").Text()
	if tool == "" {
		r.skip(v, "a call that names no tool")
		return
	}
	at := r.respond(r.place(v))
	args := dialog.Text(dialog.Field(function, "arguments", "input", "args"))
	r.emit(waymark.ToolCall{Place: at, ID: r.calls.Add(dialog.Text(id), tool), Tool: tool, Args: args})
}

func (r *reader) say(said waymark.AssistantMessage) {
	said.Place = r.respond(said.Place)
	if said.Text != "" || said.Reasoning != "" || said.Usage != nil {
		r.emit(said)
	}
}

// respond gives a place the step of the current response. All that the model says
// without being told anything in between is one response, in however many messages.
func (r *reader) respond(at waymark.Place) waymark.Place {
	if !r.responding {
		r.responding, r.billed = true, ""
		r.step++
		r.calls.NextResponse()
	}
	at.Step = r.step
	return at
}

// usage returns the usage of a response once, though each of its messages repeats it.
func (r *reader) usage(response rawjson.Value, line int) *waymark.Usage {
	r.respond(waymark.Place{})
	usage, id := dialog.Usage(response.Get("usage"), line, r.out), response.Get("id").Text()
	if usage == nil || id != "" && id == r.billed {
		return nil
	}
	r.billed = id
	return usage
}
