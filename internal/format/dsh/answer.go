package dsh

import (
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/rawjson"
)

// planFeedback is what dsh puts before the words with which the user turns a plan down.
const planFeedback = "The user chose to keep planning; their feedback: "

// An answer is what the user typed into a tool's result. It is a message of its own,
// and so needs a seq of its own: it waits for a record that is no event, which at the
// latest is the end of the step.
type answer struct {
	typed   []string
	carrier waymark.Place // of the result that shows it to the model; zero while a script runs on
}

// typedIn returns the user's own words in the result of a tool that asks the user.
// An option that the user picked is in the model's words, and is left out.
func typedIn(result waymark.ToolResult, kind toolKind) (typed []string) {
	switch {
	case kind == planTool && result.Outcome == waymark.Denied:
		if feedback, ok := strings.CutPrefix(result.Text, planFeedback); ok {
			typed = append(typed, feedback)
		}
	case kind == questionTool && result.Outcome == waymark.Success:
		reply, _ := new(rawjson.Parser).Parse([]byte(result.Text))
		for item := range reply.Get("answers").Items() {
			if text := item.Get("custom").Text(); strings.TrimSpace(text) != "" {
				typed = append(typed, text)
			}
		}
	}
	return typed
}

// showIn notes a result that the model sees.
func (a *answer) showIn(result waymark.Place) {
	if len(a.typed) > 0 && a.carrier.Seq == 0 {
		a.carrier = result
	}
}

// releaseAnswer emits the waiting answer, if there is one, under a seq that no event has.
func (r *reader) releaseAnswer(seq int, out *format.Output) {
	at := r.answer.carrier
	if at.Seq == 0 || !r.surface.follows(seq) {
		return
	}
	carrier := at.Seq
	at.Seq, at.Step = r.surface.number(seq), 0
	r.surface.add(seq)
	r.surface.riders.Put(carrier, at.Seq)
	text := strings.Join(r.answer.typed, "\n\n")
	r.answer = answer{}
	r.seed.emit(waymark.UserMessage{Place: at, Text: text, Injected: r.delegated}, len(text), out)
}
