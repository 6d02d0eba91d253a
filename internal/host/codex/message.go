package codex

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/rawjson"
)

// prompts pairs the two records of what the user sent: the message that the
// model got, and the event that only real input has.
type prompts struct {
	held      waymark.UserMessage // a message whose event may follow
	announced uint64              // the text of an event whose message may follow
	hasEvents bool
}

// A part is one text of a message. Newer releases label it with its origin.
type part struct{ text, label string }

func labelledParts(message rawjson.Value) (texts []part) {
	labels := slices.Collect(message.Get("internal_chat_message_metadata_passthrough").Get("content_item_kinds").Items())
	if content := message.Get("content"); content.Kind() == rawjson.String {
		return []part{{text: content.Text()}}
	}
	i := 0
	for item := range message.Get("content").Items() {
		p := part{text: item.Get("text").Text()}
		if i < len(labels) {
			p.label = labels[i].Text()
		}
		if i++; p.text != "" {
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
			r.out.Emit(waymark.AssistantMessage{Place: r.place(), Text: text})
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
		r.out.Emit(waymark.AssistantMessage{Place: r.place(), Reasoning: text})
	}
}

func (r *reader) userMessage(texts []part) {
	var typed []string
	labelled := false
	for _, p := range texts {
		switch {
		case p.label == "user.text" || p.label == "" && !isInjected(p.text):
			if !isImageTag(p.text) {
				typed, labelled = append(typed, p.text), labelled || p.label != ""
			}
		case strings.HasPrefix(p.text, "<user_shell_command>"):
			r.boundary("command")
			fallthrough
		default:
			r.inject(p.text)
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
	text := partsText(content)
	repeats := r.held.Text != "" && strings.Contains(r.held.Text, firstLine(text))
	if repeats {
		r.held.Text = ""
	}
	r.held.Injected = true
	r.settlePrompt()
	if r.hasEvents = true; !repeats {
		r.announced = digest.Of(text)
	}
	if !isInjected(text) || repeats { // if not, its message has been emitted
		r.speak(waymark.UserMessage{Place: r.place(), Text: text, Injected: isInjected(text)})
	}
}

// settlePrompt emits a held message, once it is clear that it has no event.
func (r *reader) settlePrompt() {
	if r.held.Text != "" {
		r.speak(r.held)
	}
	r.held, r.announced = waymark.UserMessage{}, 0
}

// speak emits a prompt, apart from the context that an editor puts before it.
func (r *reader) speak(message waymark.UserMessage) {
	r.stepEnded = true
	message.Injected = message.Injected || r.header.Subagent && !message.Inherited
	if context, request := splitRequest(message.Text); context != "" {
		r.out.Emit(waymark.UserMessage{Place: message.Place, Text: context, Injected: true})
		message.Text = request
	}
	if strings.TrimSpace(message.Text) != "" {
		r.out.Emit(message)
	} else if !message.Injected { // only an image or a file
		r.out.Emit(waymark.Boundary{Place: message.Place, Reason: "command"})
	}
}

func (r *reader) inject(text string) {
	if text != "" {
		r.out.Emit(waymark.UserMessage{Place: r.place(), Text: text, Injected: true})
	}
}

func splitRequest(text string) (context, request string) {
	for _, heading := range [...]string{"## My request for Codex:", "## My request:"} {
		if i := strings.Index(text, heading); i == 0 || i > 0 && text[i-1] == '\n' {
			return text[:i+len(heading)], strings.TrimSpace(text[i+len(heading):])
		}
	}
	return "", text
}

func isInjected(text string) bool {
	return hasPrefix(strings.TrimSpace(text), "# AGENTS.md instructions", "<environment_context", "<user_instructions",
		"<user_shell_command", "<turn_aborted", "<subagent_notification", "<skill>", "<user_action",
		"<recommended_plugins", "<hook_prompt", summaryPreface)
}

// isImageTag reports whether text is one of the parts that enclose an image.
func isImageTag(text string) bool {
	return hasPrefix(text, "<image>", "<image name=", "</image>") && strings.IndexByte(text, '>') == len(text)-1
}

func hasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
