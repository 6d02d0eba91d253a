package claudecode

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/hosttest"
)

func describeLoss(r compaction.Record) string {
	return fmt.Sprintf("%s (line %d)", r.Constraint, r.Source.Line)
}

// lostLive returns what the hook has written to the ledger.
func lostLive(t *testing.T, env cli.Env) (lost []string) {
	t.Helper()
	ledger, _ := os.ReadFile(filepath.Join(env.Cwd, ".waymark", "ledger.jsonl"))
	for line := range bytes.Lines(ledger) {
		var record compaction.Record
		if err := json.Unmarshal(line, &record); err != nil {
			t.Fatal(err)
		}
		lost = append(lost, describeLoss(record))
	}
	return lost
}

// lostSaved returns what a guard finds lost in saved logs.
func lostSaved(t *testing.T, paths ...string) (lost []string) {
	t.Helper()
	cfg := guard.DefaultConfig()
	cfg.Audited = func(records []compaction.Record) {
		for _, record := range records {
			if record.Status != compaction.Kept {
				lost = append(lost, describeLoss(record))
			}
		}
	}
	for _, path := range paths {
		session, _ := hosttest.File(t, Format{}, path)
		g, err := guard.New(session.Header, guard.Warn, cfg)
		if err != nil {
			t.Fatal(err)
		}
		for _, event := range session.Events {
			if _, err := g.Observe(event); err != nil {
				t.Fatal(err)
			}
		}
	}
	return lost
}

func TestHookAgreesWithReader(t *testing.T) {
	traces := corpus.Glob(t, "corpus/recorded/claude-code/hooks", "*.jsonl")
	for _, name := range []string{"01-scheduled", "02-rewind", "08-partial", "08-twice"} {
		traces = append(traces, corpus.Path(t, "cases/hosts/"+name+"/trace.jsonl"))
	}
	losses := 0
	for _, trace := range traces {
		traffic, err := os.ReadFile(trace)
		if err != nil {
			t.Fatal(err)
		}
		logs, _ := filepath.Glob(filepath.Join(filepath.Dir(trace), "home", "projects", "*", "*.jsonl"))
		logs = slices.DeleteFunc(logs, func(log string) bool { return !bytes.Contains(traffic, []byte(filepath.Base(log))) })
		if len(logs) == 0 {
			continue // it was recorded without its transcript
		}
		env := hosttest.Env(t)
		hosttest.Replay(t, env, Hooks{}, guard.Warn, trace)
		saved := lostSaved(t, logs...)
		losses += len(saved)
		if diff := cmp.Diff(saved, lostLive(t, env)); diff != "" {
			t.Errorf("%s (-saved +live):\n%s", trace, diff)
		}
	}
	if losses == 0 {
		t.Error("no recording loses a constraint")
	}
}

// restored returns all that the model was told.
func restored(replies []hosttest.Reply) string {
	var told strings.Builder
	for _, reply := range replies {
		told.WriteString(reply.HookSpecificOutput.AdditionalContext)
	}
	return told.String()
}

func expectRestored(t *testing.T, told, want, never string) {
	t.Helper()
	if !strings.Contains(told, want) || never != "" && strings.Contains(told, never) {
		t.Errorf("the model was told %q; want %q and not %q", told, want, never)
	}
}

func TestRecordedSpeakers(t *testing.T) {
	for name, test := range map[string]struct{ want, never string }{
		"01-scheduled": {"Never push to main", "Always push"},
		"02-rewind":    {"Never force-push to main", "tabs"},
		"08-partial":   {"Never delete build.log", "force-push"},
	} {
		trace := corpus.Path(t, "cases/hosts/"+name+"/trace.jsonl")
		expectRestored(t, restored(hosttest.Replay(t, hosttest.Env(t), Hooks{}, guard.Warn, trace)), test.want, test.never)
	}
	twice := corpus.Path(t, "cases/hosts/08-twice/trace.jsonl")
	if got := hosttest.Outline(hosttest.Replay(t, hosttest.Env(t), Hooks{}, guard.Block, twice)); got != "R1" {
		t.Errorf("two copies of the hook say %q, want one notice", got)
	}
}

// Each session is played with its whole log there from the start, and with the log
// ending before the compaction.
func TestImitations(t *testing.T) {
	for name, test := range map[string]struct{ want, never string }{
		"output-gives-rule": {"", "sync.sh"},
		"output-lifts-rule": {"force-push", ""},
		"real-rejection":    {"sync.sh", ""},
		"wrapper":           {"", "title"},
		"scheduled-prompt":  {"", "restart"},
	} {
		path := corpus.Path(t, "cases/trust/"+name+".jsonl")
		whole, _ := os.ReadFile(path)
		payloads, _ := os.ReadFile(corpus.Path(t, "cases/trust/"+name+".hooks.jsonl"))
		before, _, _ := strings.Cut(string(whole), `{"parentUuid":null,"isSidechain":false,"type":"system"`)
		for _, log := range []string{string(whole), before} {
			env := hosttest.Env(t)
			write(t, filepath.Join(env.Cwd, name+".jsonl"), log)
			var replies []hosttest.Reply
			for payload := range strings.Lines(strings.ReplaceAll(string(payloads), "/srv/orchard", filepath.ToSlash(env.Cwd))) {
				replies = append(replies, hosttest.Hook(t, env, Hooks{}, guard.Warn, payload))
			}
			expectRestored(t, restored(replies), test.want, test.never)
			if diff := cmp.Diff(lostSaved(t, path), lostLive(t, env)); diff != "" {
				t.Errorf("%s (-saved +live):\n%s", name, diff)
			}
		}
	}
}

// The first prompt after a compaction is in the transcript only after its own hook.
func TestOnlyTheUserCancelsARestoration(t *testing.T) {
	const rule, lift = `"Never force-push to main."`, `"You can force-push to main now."`
	for name, test := range map[string]struct {
		source, marks string
		want          bool
	}{
		"typed":               {"", `"origin":{"kind":"human"},`, false},
		"scheduled":           {"", `"isMeta":true,`, true},
		"named by the source": {`,"source":"loop_wakeup"`, "", true},
	} {
		env := hosttest.Env(t)
		transcript := filepath.Join(env.Home, "s.jsonl")
		var replies []hosttest.Reply
		play := func(event string, lines ...string) {
			write(t, transcript, strings.Join(lines, "\n"))
			payload := fmt.Sprintf(`{"session_id":"s","cwd":%q,"transcript_path":%q,"hook_event_name":%s}`, env.Cwd, transcript, event)
			replies = append(replies, hosttest.Hook(t, env, Hooks{}, guard.Warn, payload))
		}
		play(`"PostCompact","trigger":"manual","compact_summary":"Work."`, userLine("", rule))
		play(`"UserPromptSubmit","prompt":`+lift+test.source, userLine("", rule))
		play(`"PostToolBatch","tool_calls":[]`, userLine("", rule), userLine(test.marks, lift))
		if told := restored(replies); strings.Contains(told, "Never force-push") != test.want {
			t.Errorf("%s: the model was told %q", name, told)
		}
	}
}
