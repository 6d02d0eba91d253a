package codex

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/format/codex"
)

// maxHeard bounds the prompts that wait for their record. One that another hook
// blocked never gets it.
const maxHeard = 16

// A heardPrompt is one that a payload has told, and the transcript has yet to show.
type heardPrompt struct{ text, turn uint64 }

func promptHash(text string) uint64 { return digest.Of(strings.TrimSpace(text)) }

// hear observes the payload's prompt. The transcript gets it only after this run.
func (w *watcher) hear() {
	payload := w.run.Payload
	typed := w.TypedWords(payload.Get("prompt").Text())
	if strings.TrimSpace(typed) == "" || w.Reviewing() {
		return
	}
	prompt := heardPrompt{promptHash(typed), digest.Of(payload.Get("turn_id").Text())}
	if payload.Get("turn_id").Exists() && slices.Contains(w.heard, prompt) {
		return // the hook is installed twice
	}
	if !w.header.Subagent {
		w.heard = append(w.heard, prompt)
		w.heard = w.heard[max(len(w.heard)-maxHeard, 0):]
	}
	w.run.Session.Observe(waymark.UserMessage{Text: typed, Injected: w.header.Subagent})
}

// heardAt returns the index of a message of the transcript among those heard, or -1.
func (w *watcher) heardAt(message waymark.UserMessage) int {
	hash := promptHash(message.Text)
	return slices.IndexFunc(w.heard, func(p heardPrompt) bool { return p.text == hash })
}

// takesBack reports whether an event of the transcript shows that words which the
// session holds for the user's are not, or no longer, the user's.
func (w *watcher) takesBack(event waymark.Event) bool {
	message, ok := event.(waymark.UserMessage)
	return codex.IsRewind(event) || ok && message.Injected && w.heardAt(message) >= 0
}

// observeMessage passes on a human message that no payload has told, such as an answer
// to a question. One that has been told only ends a run of repeats at its own place.
func (w *watcher) observeMessage(message waymark.UserMessage) {
	message.Line = 0
	i := w.heardAt(message)
	if i < 0 {
		w.run.Session.Observe(message)
		return
	}
	w.heard = slices.Delete(w.heard, i, i+1)
	w.run.Session.Observe(waymark.Boundary{Place: message.Place, Reason: "command"})
}
