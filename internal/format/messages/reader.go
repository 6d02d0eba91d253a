package messages

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/format/dialog"
	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
)

type reader struct {
	out   *format.Output
	lines dialog.Lines
	time  time.Time // of the current message

	read    int    // how many messages
	history uint64 // their hash
	others  int    // conversations that were left out
	other   int    // the line of the first of them

	calls      dialog.Calls
	step       int
	responding bool                // the model has been told nothing since it last spoke
	billed     string              // the ID of the response whose usage was given last
	held       *waymark.ToolResult // the latest event, if it is a result: its images may follow
	fenced     fencedCalls
}

// Read implements [format.Reader].
func (r *reader) Read(record jsonl.Record, out *format.Output) {
	r.out, r.lines = out, dialog.NewLines(record)
	if holder, list := conversation(record.Value); list.Exists() && !isMessage(record.Value) {
		r.conversation(holder, list)
	} else {
		r.message(record.Value)
	}
}

// End implements [format.Reader].
func (r *reader) End(out *format.Output) {
	r.out = out
	r.release()
	if r.others > 0 {
		out.Skip(r.other, fmt.Sprintf("the file has %d conversations and only the first was read; give them one at a time",
			r.others+1))
	}
	if r.calls.Total() == 0 {
		out.Issue(0, dialog.NoCalls)
	}
}

// conversation reads the messages that have not been read yet. In a log of requests,
// each repeats the messages of the one before.
func (r *reader) conversation(holder, list rawjson.Value) {
	if !r.continuedBy(list) {
		r.others++
		r.other = cmp.Or(r.other, r.lines.Of(list))
		return
	}
	if strings.HasPrefix(holder.Get("trajectory_format").Text(), "mini-swe-agent") {
		r.fenced.certain = true
	}
	if system := dialog.Field(holder, "system", "instructions"); system.Exists() && r.read == 0 {
		text, _ := dialog.Content(system)
		r.inject(r.place(system), text)
	}
	repeated := r.read
	for message := range list.Items() {
		if repeated > 0 {
			repeated--
			continue
		}
		r.message(message)
	}
}

// continuedBy reports whether list starts with the messages that have been read.
func (r *reader) continuedBy(list rawjson.Value) bool {
	count, history := 0, uint64(0)
	for message := range list.Items() {
		if count == r.read {
			break
		}
		count++
		history = addToHistory(history, message)
	}
	return count == r.read && history == r.history
}

// addToHistory hashes who spoke and the prompts. The rest changes from one request
// to the next, as a harness moves its cache marks and trims old results.
func addToHistory(history uint64, message rawjson.Value) uint64 {
	message = unwrap(message)
	history = digest.Add(history, message.Get("role").Text())
	if !message.Get("role").Is("user") {
		return history
	}
	for part := range parts(message) {
		if text, ok := dialog.PartText(part); ok {
			history = digest.Add(history, text)
		}
	}
	return history
}

func (r *reader) message(v rawjson.Value) {
	r.read++
	r.history = addToHistory(r.history, v)
	r.time = timeOf(v)
	message := unwrap(v)
	switch role := message.Get("role"); string(role.Word()) {
	case "system", "developer":
		text, _ := dialog.Content(message.Get("content"))
		r.inject(r.place(message), text)
	case "user":
		r.user(message)
	case "assistant":
		r.assistant(message, dialog.First(message.Get("extra").Get("response"), v))
	case "tool", "function":
		r.tool(message)
	case "exit": // mini-swe-agent's note of how the run ended
	case "":
		r.item(message)
	default:
		r.skip(message, fmt.Sprintf("a message with the unknown role %.40q", role.Text()))
	}
}

// item reads an item of the Responses API that is not a message.
func (r *reader) item(item rawjson.Value) {
	switch kind := item.Get("type"); string(kind.Word()) {
	case "function_call", "custom_tool_call":
		r.call(item, item.Get("call_id"), item)
	case "function_call_output", "custom_tool_call_output":
		r.result(item, item.Get("call_id"), item.Get("output"))
	case "reasoning":
		text, _ := dialog.Content(item.Get("summary"))
		r.say(waymark.AssistantMessage{Place: r.place(item), Reasoning: text})
	case "compaction":
		r.emit(waymark.Compaction{Place: r.place(item), Opaque: true, RetentionUnknown: true})
	case "":
		r.skip(item, "not a message: it has no role")
	default:
		r.skip(item, fmt.Sprintf("an item of the unknown type %.40q", kind.Text()))
	}
}

func (r *reader) place(v rawjson.Value) waymark.Place {
	return waymark.Place{Line: r.lines.Of(v), Time: r.time}
}

func (r *reader) emit(event waymark.Event) {
	r.release()
	r.out.Emit(event)
}

func (r *reader) release() {
	if r.held != nil {
		r.out.Emit(*r.held)
		r.held = nil
	}
}

func (r *reader) skip(v rawjson.Value, what string) { r.out.Skip(r.lines.Of(v), what) }

func (r *reader) skipPart(part rawjson.Value) {
	r.skip(part, fmt.Sprintf("content of the unknown type %.40q", part.Get("type").Text()))
}

func timeOf(v rawjson.Value) time.Time {
	extra := v.Get("extra")
	own := dialog.Field(v, "timestamp", "created_at", "created")
	return format.Time(dialog.First(own, extra.Get("timestamp"), extra.Get("response").Get("created")))
}
