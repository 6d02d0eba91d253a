package atif

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/format/dialog"
	"github.com/waymark/waymark/internal/rawjson"
)

func (r *reader) step(step rawjson.Value, agent string) {
	extra := step.Get("extra")
	if extra.Get("is_sidechain").True() {
		agent = cmp.Or(agent, "sidechain")
	}
	at := waymark.Place{
		Line:      r.lines.Of(step),
		Time:      format.Time(step.Get("timestamp")),
		Inherited: step.Get("is_copied_context").True(),
		Agent:     agent,
	}
	text, images := dialog.Content(step.Get("message"))
	results := slices.Collect(step.Get("observation").Get("results").Items())
	switch source := step.Get("source"); {
	case source.Is("system") && replacesContext(extra):
		r.out.Emit(compaction(at, results))
		return
	case source.Is("system"):
		r.inject(at, text)
	case source.Is("user"):
		r.out.Emit(waymark.UserMessage{Place: at, Text: text, Injected: agent != ""})
	case !source.Is("agent"):
		r.out.Skip(at.Line, fmt.Sprintf("a step with the unknown source %.40q", source.Text()))
		return
	case !isResultStep(step):
		r.response(step, at, text)
	case len(results) == 0:
		result := waymark.ToolResult{Place: at, ID: r.calls.Answer(callID(extra), ""), Text: text, Images: images}
		dialog.SetOutcome(&result, extra)
		r.out.Emit(result)
	}
	r.observation(results, extra, at)
}

func replacesContext(extra rawjson.Value) bool {
	return extra.Get("context_management").Get("boundary").Is("replace")
}

func compaction(at waymark.Place, results []rawjson.Value) waymark.Compaction {
	var texts []string
	for _, result := range results {
		text, _ := dialog.Content(result.Get("content"))
		texts = append(texts, text)
	}
	summary := strings.TrimSpace(strings.Join(texts, "\n"))
	return waymark.Compaction{Place: at, Summary: summary, Opaque: summary == ""}
}

// isResultStep reports whether an agent's step only carries the result of an earlier call.
func isResultStep(step rawjson.Value) bool {
	for range step.Get("tool_calls").Items() {
		return false
	}
	return callID(step.Get("extra")) != ""
}

func callID(v rawjson.Value) string {
	return dialog.Text(dialog.Field(v, "source_call_id", "tool_call_id", "tool_use_id", "call_id"))
}

func (r *reader) response(step rawjson.Value, at waymark.Place, text string) {
	r.responses++
	r.calls.NextResponse()
	at.Step = r.responses
	reasoning, usage := step.Get("reasoning_content").Text(), dialog.Usage(step.Get("metrics"), at.Line, r.out)
	if text != "" || reasoning != "" || usage != nil {
		r.out.Emit(waymark.AssistantMessage{Place: at, Text: text, Reasoning: reasoning, Usage: usage})
	}
	for call := range step.Get("tool_calls").Items() {
		at.Line = r.lines.Of(call)
		tool := call.Get("function_name").Text()
		if tool == "" {
			r.out.Skip(at.Line, "a call that names no tool")
			continue
		}
		id := r.calls.Add(callID(call), tool)
		r.out.Emit(waymark.ToolCall{Place: at, ID: id, Tool: tool, Args: dialog.Text(call.Get("arguments"))})
	}
}

// observation reads the results of a step. Those that name no call take the calls
// that are left over, in order; any others are the environment speaking.
func (r *reader) observation(results []rawjson.Value, stepExtra rawjson.Value, at waymark.Place) {
	if len(results) > 1 {
		stepExtra = rawjson.Value{} // it cannot say which result it is about
	}
	ids := make([]string, len(results))
	for i, v := range results {
		if id := cmp.Or(callID(v), callID(v.Get("extra")), callID(stepExtra)); id != "" {
			ids[i] = r.calls.Answer(id, "")
		}
	}
	for i, v := range results {
		at.Line = r.lines.Of(v)
		result := waymark.ToolResult{Place: at, ID: ids[i]}
		if result.ID == "" {
			result.ID = r.calls.Answer("", "")
		}
		result.Text, result.Images = dialog.Content(v.Get("content"))
		if result.ID == "" {
			r.inject(at, result.Text)
			continue
		}
		dialog.SetOutcome(&result, v, v.Get("extra"), stepExtra)
		r.out.Emit(result)
	}
}

func (r *reader) inject(at waymark.Place, text string) {
	if text != "" {
		r.out.Emit(waymark.UserMessage{Place: at, Text: text, Injected: true})
	}
}
