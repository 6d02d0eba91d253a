package codex_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/codex"
	"github.com/waymark/waymark/internal/host/hosttest"
)

// recorded returns the log under dir whose name ends in suffix.
func recorded(t *testing.T, dir, suffix string) (found string) {
	t.Helper()
	err := filepath.WalkDir(corpus.Path(t, "corpus/recorded/codex/"+dir), func(path string, _ fs.DirEntry, err error) error {
		if strings.Contains(path, suffix+".jsonl") {
			found = path
		}
		return err
	})
	if err != nil || found == "" {
		t.Fatalf("no log %s in %s (%v)", suffix, dir, err)
	}
	return found
}

func numbers(cell string) (list []int) {
	for word := range strings.FieldsSeq(cell) {
		if n, err := strconv.Atoi(word); err == nil {
			list = append(list, n)
		}
	}
	return list
}

func TestRecorded(t *testing.T) {
	table, err := os.ReadFile(corpus.Path(t, "corpus/recorded/codex/EXPECTED.md"))
	if err != nil {
		t.Fatal(err)
	}
	type facts struct {
		Calls, Humans       int
		Failed, Compactions []int
	}
	dir, rows := "sessions", 0
	for line := range strings.Lines(string(table)) {
		if strings.HasPrefix(line, "## Older") {
			dir = "older"
		} else if strings.HasPrefix(line, "## Hook") {
			dir = "hooks/home"
		}
		cells := strings.Split(line, " | ")
		if len(cells) < 7 || cells[1][0] != '`' {
			continue
		}
		rows++
		name, suffix := cells[0][2:], strings.Trim(cells[1], "`")
		t.Run(name+"/"+suffix, func(t *testing.T) {
			if name == "archived" {
				if _, err := host.Open(recorded(t, "archived_sessions", suffix), codex.Format{}); !errors.Is(err, host.ErrArchived) {
					t.Errorf("Open: %v", err)
				}
				return
			}
			want := facts{numbers(cells[2])[0], numbers(cells[5])[0], numbers(cells[3]), numbers(cells[4])}
			if name == "0.25.0" {
				want.Humans = 1 // the table counts events, which this release lacks
			}
			if strings.HasPrefix(name, "denied_timeout_background") || strings.HasPrefix(name, "interrupt") {
				want.Failed = nil // these items are of jobs that outlived their calls
			}
			if name == "tui" {
				want.Failed = want.Failed[:1] // the other is the user's own command
			}
			path := recorded(t, dir, suffix)
			session, issues := hosttest.File(t, codex.Format{}, path)
			text, _ := os.ReadFile(path)
			lines := strings.Split(string(text), "\n")
			var got facts
			open := map[string]bool{}
			for _, event := range session.Events {
				if event.Where().Line == 0 {
					continue
				}
				switch e := event.(type) {
				case waymark.ToolCall:
					if open[e.ID] = true; e.Script == "" {
						got.Calls++
					} else if !open[e.Script] {
						t.Errorf("line %d: a call outside its script", e.Line)
					}
				case waymark.ToolResult:
					if delete(open, e.ID); e.Outcome == waymark.Failure && (strings.HasSuffix(path, ".zst") || strings.Contains(lines[e.Line-1], `"item_completed"`)) {
						got.Failed = append(got.Failed, e.Line)
					}
				case waymark.UserMessage:
					if !e.Injected {
						got.Humans++
					}
				case waymark.Compaction:
					got.Compactions = append(got.Compactions, e.Line)
				}
			}
			if session.Header.Subagent {
				want.Calls -= 2 // copied from the parent
			}
			slices.Sort(got.Failed)
			if diff := cmp.Diff(want, got); diff != "" || len(open) > 0 {
				t.Errorf("unanswered %v; (-want +got):\n%s", open, diff)
			}
			if wantIssue := strings.HasPrefix(name, "upgraded"); (len(issues) == 1) != wantIssue || len(issues) > 1 {
				t.Errorf("issues: %v", issues)
			}
		})
	}
	if rows < 60 {
		t.Errorf("only %d rows were checked", rows)
	}
}

// TestRecordedAttempts lists the innermost calls by outcome, with a bar between responses.
func TestRecordedAttempts(t *testing.T) {
	const older = "f|f|f|s|s|s|s|ff"
	for _, c := range []struct{ dir, suffix, want string }{
		{"sessions", "99d496d1cad9", "fff|fff|fff"},
		{"sessions", "b66ce5b54e49", "fff|fff|fff"},
		{"sessions", "e5040ca8c031", "f|f|f|f|f|f|s|f|f|f|s|f|f"},
		{"sessions", "d5a28009ff22", "f|f|f|f|f|f|s|f|f|f|s|f|f"},
		{"sessions", "39f6dddf6d26", "d|d|d|u|u|u"},
		{"sessions", "60dceb37a05f", "d|d|d|u|u|u"},
		{"sessions", "1cd5b3c5176d", "u|i"},
		{"sessions", "cb3f2bf18816", "f|f|f|fff|s|f|s|s"},
		{"sessions", "554dfbc89dbe", "f|d|u"},
		{"hooks/home", "2066e4ec4cb9", "d|d|s|s|s|s|s"},
		{"hooks/home", "11a3d6ba3572", "d|d|s|s|s|s|s"},
		{"hooks/home", "4bd4dc03be69", older + "|s|u|u|u"},
		{"older", "cf3d5f3dd62f", older},
		{"older", "a2b15afa1e44", older + "|s"},
		{"older", "6aa0d369b11e", older + "|s"},
		{"older", "21d31f81fb14", older + "|s"},
	} {
		session, _ := hosttest.File(t, codex.Format{}, recorded(t, c.dir, c.suffix))
		if got := outcomes(session); got != c.want {
			t.Errorf("%s: got %s, want %s", c.suffix, got, c.want)
		}
	}
}

func outcomes(session waymark.Session) string {
	steps, wraps := map[string]int{}, map[string]bool{}
	for _, call := range hosttest.Only[waymark.ToolCall](session) {
		steps[call.ID], wraps[call.Script] = call.Step, true
	}
	var text strings.Builder
	step := 0
	for _, result := range hosttest.Only[waymark.ToolResult](session) {
		if wraps[result.ID] {
			continue
		}
		if step != 0 && steps[result.ID] != step {
			text.WriteByte('|')
		}
		step = steps[result.ID]
		text.WriteByte(result.Outcome[0])
	}
	return text.String()
}

func TestPublished(t *testing.T) {
	for _, fact := range corpus.Facts(t) {
		if !strings.HasPrefix(fact.Name, "codex/") {
			continue
		}
		session, issues := hosttest.File(t, codex.Format{}, fact.Path)
		got, inner := map[string]int{}, map[string]bool{}
		for _, issue := range issues {
			if issue.Skipped {
				got["bad_lines"]++
			}
		}
		for _, event := range session.Events {
			switch e := event.(type) {
			case waymark.ToolCall:
				if inner[e.ID] = e.Script != ""; e.Script == "" {
					got["tool_calls"]++
				}
			case waymark.ToolResult:
				if !inner[e.ID] {
					if got["tool_results"]++; e.ExitCode != nil && *e.ExitCode != 0 {
						got["nonzero_exits"]++
					}
				}
			case waymark.UserMessage:
				if !e.Injected && !e.Inherited {
					got["human_messages"]++
				}
			case waymark.Compaction:
				got["compactions"]++
			case waymark.AssistantMessage:
				if u := e.Usage; u != nil {
					got["input_tokens"] += u.Input + u.CacheRead + u.CacheWrite
					got["output_tokens"] += u.Output
					got["cache_read_tokens"] += u.CacheRead
					got["cache_write_tokens"] += u.CacheWrite
				}
			}
		}
		if fact.Name == "codex/entire-graph-03.jsonl.gz" {
			fact.Counts["human_messages"] -= 4 // the table counts the prompts of its reviews
		}
		for column, want := range fact.Counts {
			if got[column] != want {
				t.Errorf("%s: %s is %d, want %d", fact.Name, column, got[column], want)
			}
		}
	}
}

func BenchmarkRead(b *testing.B) {
	hosttest.ReadCorpus(b, "corpus/public/codex", codex.Format{})
}
