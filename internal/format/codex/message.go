package codex

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/rawjson"
)

// prompts pairs the two records of what the user sent: the message that the
// model got, and the event that only real input has.
type prompts struct {
	held      waymark.UserMessage // a message whose event may follow
	announced uint64              // the text of an event whose message may follow
	disowned  uint64              // the latest text whose label says that no user wrote it
	hasEvents bool
	reviewing bool     // the prompts are a reviewer's, which the agent never sees
	turns     []int    // the seq at which each prompt's turn begins, for a rollback
	offered   []uint64 // the latest options that the model gave with its questions
}

// A part is one text of a message. Newer releases label it with its origin.
type part struct{ text, label string }

func labelledParts(message rawjson.Value) (texts []part) {
	metadata := message.Get("internal_chat_message_metadata_passthrough")
	labels := slices.Collect(metadata.Get("content_item_kinds").Items())
	if content := message.Get("content"); content.Kind() == rawjson.String {
		return []part{{text: content.Text()}}
	}
	i := 0
	for item := range message.Get("content").Items() {
		p := part{text: item.Get("text").Text()}
		if i < len(labels) {
			p.label = labels[i].Text()
		}
		i++
		if p.text != "" {
			texts = append(texts, p)
		}
	}
	return texts
}

func (r *reader) message(message rawjson.Value) {
	content := message.Get("content")
	if !content.Exists() {
		r.skip("a message without content")
		return
	}
	switch string(message.Get("role").Word()) {
	case "assistant":
		r.settlePrompt()
		if text := partsText(content); text != "" {
			r.emit(waymark.AssistantMessage{Place: r.place(), Text: text})
		}
	case "user":
		r.userMessage(labelledParts(message))
	case "developer":
		for _, p := range labelledParts(message) {
			if p.label != "model.base_instructions" {
				r.inject(p.text)
			}
		}
	}
}

func (r *reader) reasoning(item rawjson.Value) {
	r.settlePrompt()
	if text := cmp.Or(partsText(item.Get("content")), partsText(item.Get("summary"))); text != "" {
		r.emit(waymark.AssistantMessage{Place: r.place(), Reasoning: text})
	}
}

func (r *reader) userMessage(texts []part) {
	var typed []string
	labelled := false
	for _, p := range texts {
		switch {
		case p.label == "user.text" || p.label == "" && !isInjected(p.text):
			r.disowned = 0
			if !isImageTag(p.text) {
				typed, labelled = append(typed, p.text), labelled || p.label != ""
			}
		case strings.HasPrefix(p.text, "<user_shell_command>"):
			r.boundary("command")
			fallthrough
		default:
			if p.label != "" && p.label != "unknown" {
				r.disowned = digest.Of(p.text)
			}
			r.instruct(p.text, instructionsIn(p))
		}
	}
	text := strings.Join(typed, "\n")
	if text == "" || r.announced == digest.Of(text) {
		r.announced = 0
		return
	}
	// Where input has events, a message is not the user's if another follows first.
	r.held.Injected = r.held.Injected || !r.bare
	r.settlePrompt()
	r.held = waymark.UserMessage{Place: r.place(), Text: text, Injected: r.hasEvents && !labelled}
}

// prompt takes the event for the user's input.
func (r *reader) prompt(content rawjson.Value) {
	if !content.Exists() {
		r.skip("a user message without text")
		return
	}
	if r.reviewing {
		r.held = waymark.UserMessage{}
		return
	}
	text := partsText(content)
	repeats := r.held.Text != "" && strings.Contains(r.held.Text, firstLine(text))
	if repeats {
		r.held.Text = ""
	}
	r.held.Injected = true
	r.settlePrompt()
	r.hasEvents = true
	if !repeats {
		r.announced = digest.Of(text)
	}
	r.turns = append(r.turns, r.emitted+1)
	if !isInjected(text) && r.disowned != digest.Of(text) {
		r.speak(waymark.UserMessage{Place: r.place(), Text: text})
		return
	}
	if repeats { // if not, its message is emitted by itself
		r.inject(text)
	}
	if isScheduled(text) { // doing the same at each tick is no loop
		r.boundary("schedule")
	}
}

func (r *reader) enterReview() {
	r.boundary("command")
	r.reviewing = true
}

// rollBack takes back the latest turns, which a legacy log keeps.
func (r *reader) rollBack(turns int) {
	r.settlePrompt()
	r.stepEnded = true
	if turns <= 0 {
		return
	}
	since, kept := 1, max(len(r.turns)-turns, 0)
	if kept > 0 {
		since = r.turns[kept]
	}
	r.turns = r.turns[:kept]
	r.emit(waymark.Boundary{Place: r.place(), Reason: waymark.Rewind, Since: since})
}

// settlePrompt emits a held message, once it is clear that it has no event.
func (r *reader) settlePrompt() {
	if r.held.Text != "" {
		r.speak(r.held)
	}
	r.held, r.announced = waymark.UserMessage{}, 0
}

// speak emits a prompt, apart from what a client has put round it.
func (r *reader) speak(message waymark.UserMessage) {
	r.stepEnded = true
	message.Injected = message.Injected || r.header.Subagent && !message.Inherited
	if context, request := r.split(message.Text); context != "" {
		r.emit(waymark.UserMessage{Place: message.Place, Text: context, Injected: true})
		message.Text = request
	}
	if strings.TrimSpace(message.Text) != "" {
		r.emit(message)
	} else if !message.Injected { // only an image or a file
		r.emit(waymark.Boundary{Place: message.Place, Reason: "command"})
	}
}

func (r *reader) inject(text string) { r.instruct(text, waymark.Instructions{}) }

func (r *reader) instruct(text string, given waymark.Instructions) {
	if text != "" {
		r.emit(waymark.UserMessage{Place: r.place(), Text: text, Injected: true, Instructions: given})
	}
}

// isImageTag reports whether text is one of the parts that enclose an image.
func isImageTag(text string) bool {
	return anyof.Starts(text, "<image>", "<image name=", "</image>") && strings.IndexByte(text, '>') == len(text)-1
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
