package codex

import (
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/rawjson"
)

// summaryPreface starts the line that Codex puts before a summary.
const summaryPreface = "Another language model started to solve this problem"

func (r *reader) compaction(record rawjson.Value) {
	message, history := record.Get("message"), record.Get("replacement_history")
	if !message.Exists() && !history.Exists() {
		r.skip("a compaction without a summary or a history")
		return
	}
	r.settlePrompt()
	r.stepEnded = true
	event := waymark.Compaction{
		Place:            r.place(),
		Summary:          message.Text(),
		RetentionUnknown: history.Kind() != rawjson.Array,
	}
	for item := range history.Items() {
		event.Opaque = event.Opaque || item.Get("type").Is("compaction") || item.Get("type").Is("compaction_summary")
		if !item.Get("role").Is("user") {
			continue
		}
		for _, p := range labelledParts(item) {
			if p.label != "compaction.summary" && p.text != event.Summary &&
				!strings.HasPrefix(p.text, summaryPreface) {
				event.Retained = append(event.Retained, p.text)
			} else if event.Summary == "" {
				event.Summary = p.text
			}
		}
	}
	event.Opaque = event.Opaque || event.Summary == ""
	if strings.HasPrefix(event.Summary, summaryPreface) {
		_, event.Summary, _ = strings.Cut(event.Summary, "\n")
	}
	r.emit(event)
}
