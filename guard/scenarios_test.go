package guard_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/corpus"
)

// A scenario is a short model-written session: a loop that must be noticed by
// the result of call number By, or healthy work that must not be.
type scenario struct {
	Name, Expect string
	By           int
	Steps        []struct {
		User, Compaction     *string
		Tool, Output, Status string
		Args                 json.RawMessage
		Batch                int
	}
}

func scenarios(tb testing.TB, name string) (all []scenario) {
	tb.Helper()
	text := bytes.NewReader(corpus.Unpack(tb, filepath.Join("testdata", name+".jsonl.gz")))
	for decoder := json.NewDecoder(text); decoder.More(); {
		var s scenario
		if err := decoder.Decode(&s); err != nil {
			tb.Fatal(err)
		}
		all = append(all, s)
	}
	return all
}

func (s scenario) session() (session waymark.Session) {
	outcomes := map[string]waymark.Outcome{"ok": waymark.Success, "failed": waymark.Failure, "unknown": waymark.Unknown}
	for i, step := range s.Steps {
		switch id := strconv.Itoa(i); {
		case step.User != nil:
			session.Events = append(session.Events, waymark.UserMessage{Text: *step.User})
		case step.Compaction != nil:
			session.Events = append(session.Events, waymark.Compaction{Summary: *step.Compaction})
		default:
			session.Events = append(session.Events,
				waymark.ToolCall{Place: waymark.Place{Step: step.Batch}, ID: id, Tool: step.Tool, Args: string(step.Args)},
				waymark.ToolResult{ID: id, Outcome: outcomes[step.Status], Text: step.Output})
		}
	}
	return session
}

// firstNotice returns the first notice of a loop, and the number of its call.
func (s scenario) firstNotice(t *testing.T) (text string, call int) {
	g := newGuard(t, guard.Warn, unbudgeted)
	for _, event := range s.session().Events {
		if _, ok := event.(waymark.ToolCall); ok {
			call++
		}
		for _, notice := range observe(t, g, event) {
			if isLoop(notice.Rule) {
				return notice.Text, call
			}
		}
	}
	return "", 0
}

func TestScenarios(t *testing.T) {
	for _, set := range []string{"loops", "more-a", "more-b", "more-c", "more-d", "more-e", "more-f"} {
		for _, s := range scenarios(t, set) {
			t.Run(set+"/"+s.Name, func(t *testing.T) {
				text, call := s.firstNotice(t)
				t.Log(call, text)
				isRight := call == 0
				if s.Expect == "alert" {
					isRight = call != 0 && call <= s.By
				}
				if !isRight {
					t.Errorf("first notice at call %d (0 is none), want %s by %d", call, s.Expect, s.By)
				}
			})
		}
	}
}

func isLoop(rule string) bool { return rule == "R1" || rule == "R2" || rule == "R5" }

type fataler interface{ Fatal(...any) }

func unbudgeted(cfg *guard.Config) { cfg.Live.NoBudget = true }

func newGuard(t fataler, mode guard.Mode, changes ...func(*guard.Config)) *guard.Guard {
	cfg := guard.DefaultConfig()
	for _, change := range changes {
		change(&cfg)
	}
	g, err := guard.New(waymark.Header{Cwd: "/p"}, mode, cfg)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func observe(t fataler, g *guard.Guard, events ...waymark.Event) (all []guard.Notice) {
	for _, event := range events {
		notices, err := g.Observe(event)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, notices...)
	}
	return all
}
