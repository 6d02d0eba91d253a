package claudecode

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/rawjson"
)

// maxOpen is how many agents that share a log may be in mid-response at once.
const maxOpen = 64

// A response is written as one record a block. Each repeats the usage so far,
// which is final only when the same agent starts another response.
type response struct {
	at    waymark.Place
	usage *waymark.Usage
}

// A countedUsage is the usage that was read last, which the next block mostly repeats.
type countedUsage struct {
	step int
	text []byte
}

func (r *reader) assistant(rec *record, at waymark.Place) {
	content := rec.message.Get("content")
	if !isContent(content) {
		r.skip(at, "an assistant record has no content")
		return
	}
	if rec.message.Get("model").Is("<synthetic>") {
		return // an API error or a filler that the host wrote
	}
	at.Inherited = r.history.respond(rec, at, r.out)
	at.Step = r.stepOf(rec.message.Get("id").Word(), at)
	r.count(rec.message.Get("usage"), at)

	r.say(waymark.AssistantMessage{Place: at, Text: content.Text()})
	for block := range content.Items() {
		switch string(block.Get("type").Word()) {
		case "text":
			r.say(waymark.AssistantMessage{Place: at, Text: block.Get("text").Text()})
		case "thinking":
			r.say(waymark.AssistantMessage{Place: at, Reasoning: block.Get("thinking").Text()})
		case "tool_use":
			if !r.isWarmUp(at) && !r.copies.isCall(rec.message.Get("id").Word(), block.Get("id").Word()) {
				r.call(block, at)
			}
		}
	}
}

func (r *reader) say(message waymark.AssistantMessage) {
	if message.Text != "" || message.Reasoning != "" {
		r.emit(message)
	}
}

// stepOf returns the number of a response, and opens it if it is new.
func (r *reader) stepOf(id []byte, at waymark.Place) int {
	if step := r.steps.get(id); step != 0 {
		return step
	}
	if i := slices.IndexFunc(r.open, func(o response) bool { return o.at.Agent == at.Agent }); i >= 0 {
		r.closeResponse(i)
	} else if len(r.open) == maxOpen {
		r.closeResponse(0)
	}
	r.step++
	at.Step = r.step
	r.steps.put(id, at.Step)
	r.open = append(r.open, response{at: at})
	return at.Step
}

func (r *reader) count(usage rawjson.Value, at waymark.Place) {
	i := slices.IndexFunc(r.open, func(o response) bool { return o.at.Step == at.Step })
	if i < 0 || !r.out.HasUsage(at.Line, usage) {
		return
	}
	open := &r.open[i]
	if at.Step == r.counted.step && bytes.Equal(usage.Bytes(), r.counted.text) {
		return
	}
	r.counted = countedUsage{at.Step, append(r.counted.text[:0], usage.Bytes()...)}
	// The last record counts whole: another model may have taken over the response.
	if latest := r.usageOf(usage, at.Line); open.usage == nil || latest != (waymark.Usage{}) {
		open.usage = &latest
	}
}

func (r *reader) closeResponse(i int) {
	if o := r.open[i]; o.usage != nil {
		r.seq++
		r.out.Emit(waymark.AssistantMessage{Place: o.at, Usage: o.usage})
	}
	r.open = slices.Delete(r.open, i, i+1)
}

func (r *reader) call(block rawjson.Value, at waymark.Place) {
	id, input := block.Get("id"), block.Get("input")
	args := rawjson.Unindented(input.Bytes())
	call := waymark.ToolCall{Place: at, ID: id.Text(), Tool: block.Get("name").Text(), Args: args}
	if call.ID == "" || call.Tool == "" {
		r.skip(at, "a tool call has no id or no name")
		return
	}
	call.Action.Kind = actionKind(call.Tool, input)
	if isPoll(call.Tool) {
		call.Continues = r.jobs.get(cmp.Or(input.Get("task_id"), input.Get("bash_id"), input.Get("agentId")).Word())
	}
	if call.Tool == askUser {
		r.offered.put(id.Word(), offeredAnswers(input))
	}
	r.scheduled.put([]byte(ScheduledPrompt(call.Tool, input)), true)
	r.emit(call)
	if i := slices.IndexFunc(r.early, func(result waymark.ToolResult) bool { return result.ID == call.ID }); i >= 0 {
		r.emit(r.early[i])
		r.early = slices.Delete(r.early, i, i+1)
	} else {
		r.tools.put(id.Word(), call.Tool)
	}
}
