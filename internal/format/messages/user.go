package messages

import (
	"iter"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/format/dialog"
	"github.com/waymark/waymark/internal/rawjson"
)

// parts yields the parts of a message's content. A string is one part.
func parts(message rawjson.Value) iter.Seq[rawjson.Value] {
	content := message.Get("content")
	if content.Kind() == rawjson.Array || !content.Exists() {
		return content.Items()
	}
	return func(yield func(rawjson.Value) bool) { yield(content) }
}

// user reads a message in the user's role, in which harnesses also send results,
// reminders and the images that a tool's own message cannot hold.
func (r *reader) user(message rawjson.Value) {
	at := r.place(message)
	r.responding = false
	var texts, images []string
	hasResults := false
	for part := range parts(message) {
		text, isText := dialog.PartText(part)
		image, isImage := format.Image(part)
		switch {
		case isText:
			texts = append(texts, text)
		case isImage:
			images = append(images, image)
		case part.Get("type").Is("tool_result"):
			hasResults = true
			r.result(part, part.Get("tool_use_id"), part.Get("content"))
		case !dialog.IsAttachment(part):
			hasResults = true // for all we know
			r.skipPart(part)
		}
	}
	if len(images) > 0 && r.held != nil {
		r.held.Images = append(r.held.Images, images...)
		hasResults = true
	}
	text := strings.Join(texts, "\n")
	if hasResults {
		r.inject(at, text)
		return
	}
	if r.answersFence(message, at, text) {
		return
	}
	wrappers, typed := format.SplitPrompt(text)
	r.inject(at, strings.Join(wrappers, "\n"))
	if typed != "" || len(images) > 0 {
		r.emit(waymark.UserMessage{Place: at, Text: typed})
	}
}

func (r *reader) inject(at waymark.Place, text string) {
	if text != "" {
		r.emit(waymark.UserMessage{Place: at, Text: text, Injected: true})
	}
}

// tool reads a message in a tool's role.
func (r *reader) tool(message rawjson.Value) {
	r.result(message, message.Get("tool_call_id"), message.Get("content"))
}

func (r *reader) result(v, id, content rawjson.Value) {
	r.responding = false
	result := waymark.ToolResult{Place: r.place(v)}
	result.ID = r.calls.Answer(dialog.Text(id), dialog.Field(v, "name", "tool_name").Text())
	if result.ID == "" {
		r.skip(v, "a result with no id, and no call that waits for one")
		return
	}
	result.Text, result.Images = dialog.Content(content)
	dialog.SetOutcome(&result, v, v.Get("extra"), content)
	if v.Get("status").Is("error") {
		result.Outcome = waymark.Failure
	}
	r.release()
	r.held = &result
}
