package guard_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/sessions"
)

func TestQuietOnRealSessions(t *testing.T) {
	calls, loops, denials := 0, 0, 0
	for _, path := range slices.Concat(corpus.Glob(t, "corpus/public", "*/*.jsonl.*"), corpus.Glob(t, "corpus/projects", "*/*.jsonl.*")) {
		log, err := host.Open(path, sessions.Formats()...)
		if err != nil {
			t.Fatal(err)
		}
		cfg := guard.DefaultConfig()
		unbudgeted(&cfg)
		g, err := guard.New(log.Header, guard.Block, cfg)
		if err != nil {
			t.Fatal(err)
		}
		denied := map[string]bool{}
		for event, err := range log.Events() {
			if err != nil || event.Where().Agent != "" {
				continue
			}
			d, notices := step(t, g, event)
			switch e := event.(type) {
			case waymark.ToolCall:
				if calls++; d.Deny {
					denied[e.ID] = true
					denials++
				}
			case waymark.ToolResult:
				if denied[e.ID] && e.Outcome == waymark.Success {
					t.Errorf("%s line %d: a call that went on to succeed was denied", path, e.Line)
				}
			}
			for _, notice := range notices {
				if isLoop(notice.Rule) {
					loops++
					t.Logf("%s %v: %s", filepath.Base(path), notice.Evidence, notice.Text)
				}
			}
		}
		log.Close()
	}
	if t.Logf("%d calls, %d loop notices, %d denials", calls, loops, denials); loops*1000 > calls*4 {
		t.Error("more than 4 loop notices in 1,000 calls")
	}
}
