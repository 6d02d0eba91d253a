package loop

import (
	"strings"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
)

const (
	// repliesToLoop is how many replies without a call, each sent back, make a loop.
	repliesToLoop = 4
	// A prompt that comes this long after the reply is a schedule's or a job's, and no answer to it.
	promptPause = 45 * time.Second
)

// replies follows a model that makes no call, while a hook or a reminder keeps sending it back.
type replies struct {
	stretch
	isOpen         bool // the latest reply has had no prompt yet
	latest         waymark.Evidence
	millis         int    // when it was made, or 0
	text, previous uint64 // its words, and those of the one before
}

func (r *replies) reply(message waymark.AssistantMessage) {
	if !r.isOpen {
		r.isOpen, r.previous, r.text = true, r.text, 0
	}
	if message.Text != "" {
		r.text = digest.Add(r.text, message.Text)
	}
	r.latest, r.millis = message.Evidence(), 0
	if !message.Time.IsZero() {
		r.millis = int(message.Time.UnixMilli())
	}
}

// prompt counts the reply that message answers. If both say something new, they are a conversation.
func (r *replies) prompt(message waymark.UserMessage, said answer) (Repeat, bool) {
	r.isOpen = false
	if isDelivered(message.Text) {
		return Repeat{}, false
	}
	paused := r.millis != 0 && message.Time.UnixMilli()-int64(r.millis) >= promptPause.Milliseconds()
	if paused || said.worded > 0 && r.text != r.previous {
		r.stretch = stretch{}
	}
	return r.grow(r.latest, NoCall, repliesToLoop)
}

// isDelivered reports whether a message opens with the tag of another agent or of a job. That
// would have come whatever the model had replied.
func isDelivered(text string) bool {
	end := strings.IndexAny(text, ">]")
	if end < 0 || !strings.ContainsAny(text[:1], "<[") {
		return false
	}
	return hasClass(text[:end], "sender") && !strings.Contains(text[:end], "system")
}

// isOurs reports whether a message is a notice of the guard, which a host has logged.
func isOurs(message waymark.UserMessage) bool { return strings.Contains(message.Text, "Waymark R") }
