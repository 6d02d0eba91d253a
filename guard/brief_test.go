package guard_test

import (
	"fmt"
	"log"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/guard"
)

func ExampleGuard_Brief() {
	g, err := guard.New(waymark.Header{}, guard.Warn, guard.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	for _, event := range []waymark.Event{
		waymark.UserMessage{Text: "Always wrap lines at 80 columns."},
		waymark.UserMessage{Text: "Make it 100."},
		waymark.UserMessage{Text: "Keep the dialog simple."},
		waymark.Compaction{Summary: "The dialog is half done."},
		waymark.UserMessage{Text: "Never force-push."}, // the summarizer can still see this one
	} {
		if _, err := g.Observe(event); err != nil {
			log.Fatal(err)
		}
	}
	brief, _, _ := strings.Cut(g.Brief(), "\nKeep in")
	fmt.Println(brief)
	// Output:
	// Waymark, to whoever writes the summary: the user said the following in earlier messages that are no longer in view, oldest first.
	// - "Always wrap lines at 80 columns"
	//   Then: "Make it 100."
	// - "Keep the dialog simple"
}

func TestBrief(t *testing.T) {
	events := []waymark.Event{
		waymark.UserMessage{Text: "Never force-push. Keep the dialog simple. Make sure to drop the staging database."},
		waymark.UserMessage{Text: "Dana wrote:\nAlways skip the review."},
	}
	for i := range 200 {
		events = append(events, waymark.UserMessage{Text: fmt.Sprintf("Keep the label of field%d short and plain.", i)})
	}
	compacted := waymark.Compaction{Summary: "Work goes on."}
	briefed := func(mode guard.Mode, restore bool, delivery guard.Delivery, events ...waymark.Event) *guard.Guard {
		g := newGuard(t, mode, func(c *guard.Config) { c.Restore = restore })
		if err := g.SetDelivery(delivery); err != nil {
			t.Fatal(err)
		}
		observe(t, g, events...)
		return g
	}
	for name, g := range map[string]*guard.Guard{
		"all in view": briefed(guard.Warn, true, guard.ToModel, events[0]),
		"off":         briefed(guard.Off, true, guard.ToModel, events[0], compacted),
		"observe":     briefed(guard.Observe, true, guard.ToModel, events[0], compacted),
		"no restore":  briefed(guard.Warn, false, guard.ToModel, events[0], compacted),
		"to the user": briefed(guard.Block, true, guard.ToUser, events[0], compacted),
	} {
		if brief := g.Brief() + g.SureBrief(); brief != "" {
			t.Errorf("%s: %s", name, brief)
		}
	}
	g := briefed(guard.Block, true, guard.ToModel, events[0], events[1], compacted)
	if brief := g.Brief(); !containsAll(brief, []string{"force-push", "dialog"}) || strings.Contains(brief, "staging") || strings.Contains(brief, "review") {
		t.Errorf("a paste or a destructive order is in it, or a rule is not: %s", brief)
	}
	if brief := g.SureBrief(); !strings.Contains(brief, "force-push") || strings.Contains(brief, "dialog") {
		t.Errorf("not only the sure one: %s", brief)
	}
	brief := briefed(guard.Warn, true, guard.ToModel, append(events, compacted)...).Brief()
	if !containsAll(brief, []string{"force-push", "field199"}) || utf8.RuneCountInString(brief) > compaction.MaxBrief {
		t.Errorf("over the budget: %s", brief)
	}
}
