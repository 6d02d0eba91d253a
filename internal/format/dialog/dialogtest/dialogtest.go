// Package dialogtest reads a document for a test, and describes each event in a line.
package dialogtest

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
)

// Describe returns a line for each event and issue of text, or one for its refusal.
func Describe(text string, f format.Format) (lines []string) {
	log, err := format.Open(strings.NewReader(text), f)
	if err != nil {
		return []string{"refused: " + err.Error()}
	}
	for event, err := range log.Events() {
		if err != nil {
			lines = append(lines, err.Error())
			continue
		}
		at := event.Where()
		line := fmt.Sprint(at.Line, " ", describe(event))
		if at.Agent != "" {
			line += " by " + at.Agent
		}
		if at.Inherited {
			line += " inherited"
		}
		if !at.Time.IsZero() {
			line += at.Time.Format(" at 15:04")
		}
		lines = append(lines, line)
	}
	return lines
}

func describe(event waymark.Event) string {
	switch e := event.(type) {
	case waymark.UserMessage:
		if e.Injected {
			return "injected " + e.Text
		}
		return "human " + e.Text
	case waymark.AssistantMessage:
		if e.Usage != nil {
			return fmt.Sprintf("model %s (%s) %v", e.Text, e.Reasoning, *e.Usage)
		}
		return fmt.Sprintf("model %s (%s)", e.Text, e.Reasoning)
	case waymark.ToolCall:
		return fmt.Sprintf("call %s step %d %s %s", e.ID, e.Step, e.Tool, e.Args)
	case waymark.ToolResult:
		return fmt.Sprintf("result %s [%s] %s%s", e.ID, e.Outcome, e.Text, strings.Repeat(" +image", len(e.Images)))
	case waymark.Compaction:
		return fmt.Sprintf("compaction %q opaque=%v", e.Summary, e.Opaque)
	}
	return fmt.Sprintf("%T", event)
}

// CheckAny checks what holds for any input: it is refused or yields something, and
// each event can be stored, names its call, and is on a line of the text.
func CheckAny(t *testing.T, text string, f format.Format) {
	log, err := format.Open(strings.NewReader(text), f)
	if err != nil {
		return
	}
	yielded, lines := false, strings.Count(text, "\n")+1
	for event, err := range log.Events() {
		yielded = true
		if err != nil {
			continue
		}
		if _, err := json.Marshal(event); err != nil {
			t.Error(err)
		}
		if line := event.Where().Line; line < 1 || line > lines {
			t.Errorf("line %d of %d", line, lines)
		}
		if result, ok := event.(waymark.ToolResult); ok && result.ID == "" {
			t.Error("a result has no ID")
		}
	}
	if !yielded {
		t.Error("no event and no issue")
	}
}
