package live

import (
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/config"
)

func TestRecallFollowsTheRewindsOfTheLog(t *testing.T) {
	cfg := config.Default()
	cfg.LedgerPath = ""
	s, err := New(waymark.Header{}, guard.Warn, cfg)
	if err != nil {
		t.Fatal(err)
	}
	s.Observe(waymark.UserMessage{Text: "Never delete build.log."}, waymark.AssistantMessage{Text: "Yes."})
	s.Forget()
	s.Recall(waymark.Session{Events: []waymark.Event{
		waymark.AssistantMessage{Text: "Hello."},
		waymark.UserMessage{Text: "Never force-push to main."},
		waymark.UserMessage{Text: "Never edit go.mod."},
		waymark.Boundary{Reason: waymark.Rewind, Since: 3},
	}}.All())
	s.Observe(waymark.Compaction{Summary: "Work goes on."})

	got := s.TakeForModel()
	if !strings.Contains(got, "force-push") || strings.Contains(got, "go.mod") || strings.Contains(got, "build.log") {
		t.Errorf("want only the ban on force-pushing, got %q", got)
	}
}
