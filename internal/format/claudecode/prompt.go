package claudecode

import (
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/format"
)

const (
	// userCommand is the reason of the boundary at an act without words.
	userCommand = "command"

	interruptMark = "[Request interrupted"
)

// A prompt is a text in the user's role, taken apart by who wrote it.
type prompt struct {
	words    string // the human's
	injected string // the host's
	boundary string // the reason, if the text records an act of the user
}

// parsePrompt decides by exclusion, since older releases do not mark who spoke.
func parsePrompt(text string) prompt {
	wrappers, typed := format.SplitPrompt(text)
	words, context := strings.TrimSpace(typed), strings.Join(wrappers, "")
	switch {
	case isRelayed(text):
		return prompt{injected: text}
	case strings.HasPrefix(words, interruptMark):
		return prompt{injected: text, boundary: waymark.Interruption}
	case strings.HasPrefix(words, "<bash-input>"):
		return prompt{injected: text, boundary: userCommand}
	case anyof.Starts(words, "<command-name>", "<command-message>", "<command-args>"):
		if name := strings.TrimPrefix(element(words, "command-name"), "/"); name == "compact" || name == "waymark" {
			return prompt{injected: text} // the arguments are for the summariser, or for Waymark
		}
		if args := element(words, "command-args"); args != "" {
			return prompt{words: args, injected: context}
		}
		return prompt{injected: text, boundary: userCommand}
	case isRelayed(words):
		return prompt{injected: text}
	}
	return prompt{words: words, injected: context}
}

// isRelayed reports whether a text starts as those do that the host passes on from
// a program or a model. All of it is theirs, even what follows an end tag.
func isRelayed(text string) bool {
	text = strings.TrimSpace(text)
	if event, _, ok := strings.Cut(text, " hook feedback:"); ok && !strings.ContainsAny(event, " \n") {
		return true
	}
	return anyof.Starts(text,
		"<local-command-", "<bash-std", "<bash-notification", "<task-notification", "<agent-notification",
		"<teammate-message", "<user-prompt-submit-hook", "<session-start-hook", "<ci-monitor-event", "<channel ",
		summaryOpening, "Implement the following plan:", "Caveat: The messages below", "Stop hook feedback",
		skillOpening)
}

// element returns the trimmed content of the first element with the given tag.
func element(text, tag string) string {
	_, rest, _ := strings.Cut(text, "<"+tag+">")
	content, _, _ := strings.Cut(rest, "</"+tag+">")
	return strings.TrimSpace(content)
}
