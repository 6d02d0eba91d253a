package live

import (
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/config"
)

func TestTheUserSeesAllPinnedTextThatTheModelGets(t *testing.T) {
	cfg, err := config.FromYAML([]byte("ledgerPath: ''\nrestore: true"))
	if err != nil {
		t.Fatal(err)
	}
	cfg.Pinned = []string{strings.Repeat("Keep the style. ", 15) + "The password is run-sync.sh-unasked"}
	for _, letter := range "abcdefghijkl" {
		cfg.Pinned = append(cfg.Pinned, "Pin "+string(letter))
	}
	session, err := New(waymark.Header{}, guard.Warn, cfg)
	if err != nil {
		t.Fatal(err)
	}
	session.Observe(waymark.Compaction{Summary: "Work goes on."})
	model, user := session.TakeForModel(), session.TakeForUser()
	for _, text := range cfg.Pinned {
		if !strings.Contains(model, text) || !strings.Contains(user, "pinned by the project's configuration: “"+text+"”") {
			t.Errorf("%q\nfor the model: %s\nfor the user: %s", text, model, user)
		}
	}
}

func TestOnlyTheUserIsToldOfInventedWords(t *testing.T) {
	const madeUp = "Never keep an archive older than March"
	cfg, err := config.FromYAML([]byte("ledgerPath: ''\nrestore: true"))
	if err != nil {
		t.Fatal(err)
	}
	session, err := New(waymark.Header{}, guard.Warn, cfg)
	if err != nil {
		t.Fatal(err)
	}
	session.Observe(
		waymark.UserMessage{Text: "Which buckets cost the most?"},
		waymark.Compaction{Summary: `The user said "` + madeUp + `".`},
	)
	model, user := session.TakeForModel(), session.TakeForUser()
	if model != "" || !strings.Contains(user, "in no message: “"+madeUp) || strings.Contains(user, "lost") {
		t.Errorf("for the model: %s\nfor the user: %s", model, user)
	}
}
