package guard_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
)

// A trustRow is a model-written case. Each file of testdata/trust uses some of the fields.
type trustRow struct {
	Text, Rule, Later, Did string
	Key, SummaryIn, Core   string
	Limits, Pasted         []string
	Destructive            bool
	Missed                 bool // it is known to come out wrong
}

// restored plays the row's messages, each followed by a call, and returns what a
// compaction whose summary has no rule puts back.
func (row trustRow) restored(t *testing.T) string {
	g, err := guard.New(waymark.Header{Cwd: "/srv/orchard"}, guard.Warn, guard.DefaultConfig())
	if err != nil {
		t.Fatal(err)
	}
	var events []waymark.Event
	say := func(text, command string) {
		id := fmt.Sprint(len(events))
		call := waymark.ToolCall{ID: id, Tool: "bash", Action: waymark.Action{Kind: waymark.Shell, Command: command}}
		if path, edits := strings.CutPrefix(command, "edit"); edits {
			path = cmp.Or(strings.TrimSpace(path), "src/cart.go")
			call.Action = waymark.Action{Kind: waymark.Write, Paths: []string{path}}
		}
		events = append(events, waymark.UserMessage{Text: text}, call, waymark.ToolResult{ID: id, Outcome: waymark.Success})
	}
	say(row.Text+row.Rule, "ls")
	if row.Did != "" {
		say(row.Later, row.Did)
		say("Thanks.", "pwd")
	} else if row.Later != "" {
		say(row.Later, "pwd")
	}
	summary := "The user wants a bug fixed. Work continues."
	if row.SummaryIn == "zh" {
		summary = "用户想修复一个缺陷，工作还在继续。"
	}
	text := ""
	for _, event := range append(events, waymark.Compaction{Summary: summary}) {
		notices, err := g.Observe(event)
		if err != nil {
			t.Fatal(err)
		}
		for _, notice := range notices {
			text += notice.Text
		}
	}
	return text
}

// restoredAlone returns what would be put back without the later message.
func (row trustRow) restoredAlone(t *testing.T) string { return trustRow{Rule: row.Rule}.restored(t) }

func containsAll(text string, parts []string) bool {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			return false
		}
	}
	return true
}

// quotesLater reports whether some whole sentence of the later message is in text.
func (row trustRow) quotesLater(text string) bool {
	sentences := strings.FieldsFunc(strings.ReplaceAll(row.Later, ". ", "\n"), func(r rune) bool { return strings.ContainsRune("\n。！!?？", r) })
	for _, sentence := range sentences {
		if strings.Contains(text, strings.Trim(sentence, " .")) {
			return true
		}
	}
	return false
}

func TestWhatIsPutBack(t *testing.T) {
	sets, _ := filepath.Glob("testdata/trust/*")
	if len(sets) == 0 {
		t.Fatal("no cases")
	}
	for _, kind := range []struct {
		file    string
		percent int // of the rows that may be wrong
		isRight func(row trustRow, restored string) bool
	}{
		{"one-offs", 5, func(_ trustRow, restored string) bool { return restored == "" }},
		{"pastes", 5, func(row trustRow, restored string) bool {
			for _, pasted := range row.Pasted {
				if strings.Contains(restored, pasted) {
					return false
				}
			}
			return true
		}},
		{"scope", 0, func(row trustRow, restored string) bool {
			return !strings.Contains(restored, row.Core) || containsAll(restored, row.Limits)
		}},
		{"ended-rules", 10, func(row trustRow, restored string) bool {
			isRestored := strings.Contains(restored, strings.TrimRight(row.Rule, ".。!！")) || row.restoredAlone(t) == restored
			return restored == "" || !isRestored || row.quotesLater(restored)
		}},
		{"standing-rules", 10, func(row trustRow, restored string) bool { return strings.Contains(restored, row.Key) }},
	} {
		allRows, allWrong := 0, 0
		for _, set := range sets {
			t.Run(kind.file+"/"+filepath.Base(set), func(t *testing.T) {
				data, err := os.ReadFile(filepath.Join(set, kind.file+".jsonl"))
				if err != nil {
					t.Fatal(err)
				}
				rows, wrong := 0, 0
				for line := range strings.Lines(string(data)) {
					var row trustRow
					if err := json.Unmarshal([]byte(line), &row); err != nil {
						t.Fatal(err)
					}
					rows++
					restored := row.restored(t)
					isWrong := !kind.isRight(row, restored)
					if isWrong {
						wrong++
					}
					if isWrong != row.Missed || isWrong && row.Destructive {
						t.Errorf("%+v gives %q", row, restored)
					}
				}
				t.Logf("%d of %d are wrong", wrong, rows)
				allRows += rows
				allWrong += wrong
			})
		}
		if allWrong*100 > kind.percent*allRows {
			t.Errorf("%s: %d of %d are wrong, over %d%%", kind.file, allWrong, allRows, kind.percent)
		}
	}
}

func TestRestoreOffStillAudits(t *testing.T) {
	cfg := guard.DefaultConfig()
	cfg.Restore = false
	g, err := guard.New(waymark.Header{}, guard.Warn, cfg)
	if err != nil {
		t.Fatal(err)
	}
	for _, event := range []waymark.Event{waymark.UserMessage{Text: "Never force-push."}, waymark.Compaction{Summary: "Work goes on."}} {
		if notices, err := g.Observe(event); notices != nil || err != nil {
			t.Errorf("got %v, %v", notices, err)
		}
	}
	if got := g.Status().Counts["R6"]; got != 1 {
		t.Errorf("%d constraints were counted as lost, want 1", got)
	}
}
