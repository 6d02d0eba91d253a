package sessions

import (
	"cmp"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/redact"
)

const (
	// promptReach is how many bytes of a log are searched for its first prompt.
	promptReach = 1 << 20
	// maxPrompt is how many bytes of a prompt are kept.
	maxPrompt = 2000
)

// ReadPrompts fills in the first message that a human wrote in each session. A fork has
// its own first, or its parent's if that is too far in. A log that cannot be read has none.
func ReadPrompts(entries []Entry) {
	onAllCores(entries, func(e *Entry) { e.Prompt = e.firstPrompt() })
}

func (e *Entry) firstPrompt() string {
	log, err := host.Open(e.Path, e.store)
	if err != nil {
		return ""
	}
	defer log.Close()
	inherited := ""
	for event, err := range log.Events() {
		message, ok := event.(waymark.UserMessage)
		if err == nil && ok && !message.Injected && message.Agent == "" {
			text := redact.HeadWords(strings.TrimSpace(message.Text), maxPrompt)
			if text != "" && !message.Inherited {
				return text
			}
			inherited = cmp.Or(inherited, text)
		}
		if log.Offset() > promptReach {
			break
		}
	}
	return inherited
}
