package claudecode

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/anyof"
	"github.com/waymark/waymark/internal/rawjson"
)

const summaryOpening = "This session is being continued"

// A compaction preserves only the end of the conversation, so only the latest
// prompts are kept.
const (
	maxPrompts     = 256
	maxPromptBytes = 4 << 20
)

// prompts holds the latest human messages, oldest first.
type prompts struct {
	latest []loggedPrompt
	bytes  int
}

type loggedPrompt struct {
	line int
	text string
}

func (p *prompts) add(line int, text string) {
	p.latest, p.bytes = append(p.latest, loggedPrompt{line, text}), p.bytes+len(text)
	for len(p.latest) > maxPrompts || p.bytes > maxPromptBytes {
		p.bytes -= len(p.latest[0].text)
		p.latest = slices.Delete(p.latest, 0, 1)
	}
}

func (r *reader) startCompaction(metadata rawjson.Value, at waymark.Place) {
	r.dropBoundary()
	r.boundary = &waymark.Compaction{Place: at, Retained: r.retained(metadata)}
	r.boundary.Prompted = metadata.Get("trigger").Is("manual")
}

// retained returns the human messages that a compaction lists, or else those in
// the segment that it names.
func (r *reader) retained(metadata rawjson.Value) []string {
	listed := map[int]bool{}
	for uuid := range metadata.Get("preservedMessages").Get("uuids").Items() {
		listed[int(r.nodes.get(uuid.Word()).line)] = true
	}
	segment := metadata.Get("preservedSegment")
	head := int(r.nodes.get(segment.Get("headUuid").Word()).line)
	tail := int(r.nodes.get(segment.Get("tailUuid").Word()).line)
	var kept []string
	for _, p := range r.prompts.latest {
		inSegment := head > 0 && head <= p.line && p.line <= tail
		if listed[p.line] || len(listed) == 0 && inSegment {
			kept = append(kept, p.text)
		}
	}
	return kept
}

// finishCompaction emits a compaction at the place of its boundary record, which
// the oldest releases do not write.
func (r *reader) finishCompaction(text string, at waymark.Place) {
	compaction := waymark.Compaction{Place: at}
	if r.boundary != nil && r.boundary.Agent == at.Agent {
		compaction, r.boundary = *r.boundary, nil
	}
	compaction.Summary = StripSummary(text)
	if at.Agent == "" {
		compaction.Unlogged = r.takeUnlogged()
	}
	r.emit(compaction)
}

// noteTyped keeps words that reach the model as the user's, though no record may vouch
// for them. Older releases log a message that is typed in mid-turn only as it is queued.
func (r *reader) noteTyped(text string, line int) {
	isNotification := strings.HasPrefix(text, "<")
	if text != "" && !isNotification {
		r.typed.add(line, text)
	}
}

// takeUnlogged returns the typed words that never became a message.
func (r *reader) takeUnlogged() (unlogged []string) {
	for _, typed := range r.typed.latest {
		isLogged := slices.ContainsFunc(r.prompts.latest, func(p loggedPrompt) bool { return p.text == typed.text })
		if !isLogged {
			unlogged = append(unlogged, typed.text)
		}
	}
	r.typed = prompts{}
	return unlogged
}

func (r *reader) dropBoundary() {
	if r.boundary != nil {
		r.skip(r.boundary.Place, "a compaction has no summary")
		r.boundary = nil
	}
}

// StripSummary returns a summary without the host's fixed wording. It takes the
// message that the model is given, or the summariser's raw reply. Older releases
// pass on the summariser's analysis, which then stays.
func StripSummary(text string) string {
	text = strings.TrimSpace(text)
	if anyof.Starts(text, "<analysis>", "<summary>") {
		if _, rest, ok := strings.Cut(text, "</analysis>"); ok {
			text = rest
		}
		text = strings.TrimPrefix(strings.TrimSpace(text), "<summary>")
		return strings.TrimSpace(strings.TrimSuffix(text, "</summary>"))
	}
	if strings.HasPrefix(text, summaryOpening) {
		if _, rest, ok := strings.Cut(text, "\n"); ok {
			text = stripReminders(strings.TrimSpace(rest))
		}
	}
	for _, closing := range [...]string{
		"\nPlease continue the conversation from where we left",
		"\nContinue the conversation from where it left off",
		"\nThe messages after this summary are",
		"\nRecent messages are preserved verbatim",
		"\nIf you need specific details from before compaction",
	} {
		// Each closing is one line. With more after it, the summary is quoting it.
		if i := strings.LastIndex(text, closing); i >= 0 && !strings.Contains(text[i+1:], "\n") {
			text = strings.TrimSpace(text[:i])
		}
	}
	return strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(text, "Analysis:"), "Summary:"))
}
