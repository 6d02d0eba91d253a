package claudecode

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/hosttest"
)

func TestRecordedLogs(t *testing.T) {
	type facts struct {
		Calls, Humans, Responses, InheritedCalls int
		Failed, Denied, Interrupted, Compactions []int // lines
	}
	for name, want := range map[string]facts{
		"93a49084": {Calls: 3, Humans: 1, Responses: 4},
		"fd39feea": {Calls: 4, Humans: 1, Responses: 5, Failed: []int{26, 34, 38, 42}},
		"812f206c": {Calls: 3, Humans: 1, Responses: 4, Failed: []int{26, 34, 38}},
		"53e27256": {Calls: 9, Humans: 1, Responses: 4, Failed: []int{27, 28, 29, 38, 39, 40, 47, 49, 51}},
		"93dc8d99": {Calls: 9, Humans: 1, Responses: 10},
		"9b364d94": {Calls: 4, Humans: 1, Responses: 5},
		"355e63b4": {Calls: 4, Humans: 4, Responses: 8},
		// Line 68 is no error, but the host marks the failing test behind its pipe.
		"7cb5dd54":   {Calls: 13, Humans: 1, Responses: 14, Failed: []int{39, 42, 47, 54, 57, 60, 68, 71, 74}},
		"4659f2a5":   {Calls: 4, Humans: 1, Responses: 5, Failed: []int{39}},
		"8a1e0ff9":   {Calls: 2, Humans: 3, Responses: 5, Compactions: []int{42}},
		"4e558d29":   {Calls: 2, Humans: 3, Responses: 5, Compactions: []int{37, 80}},
		"4176d3db":   {Calls: 4, Humans: 2, Responses: 6, Compactions: []int{45}},
		"1839de02":   {Calls: 2, Humans: 2, Responses: 4, Failed: []int{26, 45}},
		"d8d80ba1":   {Calls: 3, Humans: 3, Responses: 6, Failed: []int{19, 24, 37}, InheritedCalls: 2},
		"c720ab9e":   {Calls: 5, Humans: 1, Responses: 9, Denied: []int{25, 32}},
		"111bcf20":   {Calls: 2, Humans: 6, Responses: 5, Interrupted: []int{48}},
		"4318b607":   {Calls: 2, Humans: 2, Responses: 5},
		"agent-ac43": {Calls: 3, Responses: 4, Failed: []int{16, 22, 25}},
		"agent-ab6b": {Calls: 3, Responses: 4, Failed: []int{16, 22, 25}},
		"b7a5ca00":   {Calls: 4, Humans: 9, Responses: 10, Failed: []int{36}, Denied: []int{59, 70}, Compactions: []int{143}},
		"50e06e8d":   {Humans: 1, Responses: 1},
		"226b345c":   {Calls: 7, Humans: 1, Responses: 8, Denied: []int{25, 32}},
		"c91a985d":   {Calls: 13, Humans: 1, Responses: 14, Failed: []int{3, 5, 7, 18, 19, 27}, Interrupted: []int{21}, Denied: []int{23}},
		"c021f870":   {Calls: 12, Humans: 2, Responses: 13, Failed: []int{3, 5, 7, 18, 19}, Interrupted: []int{21}, Denied: []int{23}, InheritedCalls: 12},
		"1caab358":   {Calls: 12, Humans: 2, Responses: 13, Failed: []int{5, 7, 9, 20, 21}, Denied: []int{25}, Compactions: []int{31}},
		"agent-edae": {Calls: 1, Responses: 2, Failed: []int{2}},
		"3a0a37bb":   {Calls: 12, Humans: 2, Responses: 14, Failed: []int{6, 8, 10, 21, 22}, Denied: []int{27}, Compactions: []int{38}},
		"agent-a574": {Calls: 1, Responses: 2, Failed: []int{3}},
	} {
		t.Run(name, func(t *testing.T) {
			session, issues := hosttest.File(t, Format{}, recorded(t, name))
			var got facts
			lines := map[waymark.Outcome][]int{}
			for _, event := range session.Events {
				switch e := event.(type) {
				case waymark.ToolCall:
					got.Calls++
					got.InheritedCalls += count(e.Inherited)
				case waymark.ToolResult:
					lines[e.Outcome] = append(lines[e.Outcome], e.Line)
				case waymark.UserMessage:
					got.Humans += count(!e.Injected)
				case waymark.AssistantMessage:
					got.Responses += count(e.Usage != nil)
				case waymark.Compaction:
					got.Compactions = append(got.Compactions, e.Line)
				}
			}
			got.Failed, got.Denied, got.Interrupted = lines[waymark.Failure], lines[waymark.Denied], lines[waymark.Interrupted]
			if diff := cmp.Diff(want, got); diff != "" || len(issues) > 0 {
				t.Errorf("issues %v, facts (-want +got):\n%s", issues, diff)
			}
		})
	}
}

// recorded finds a recorded log through the store.
func recorded(t *testing.T, prefix string) string {
	t.Helper()
	for _, home := range []string{".", "hooks/home", "older/1.0.100", "older/2.0.50", "older/2.1.100"} {
		home = filepath.Join(corpus.Path(t, "corpus/recorded/claude-code"), home)
		paths, err := Format{}.Logs(home, host.Query{Cwd: "/home/alex/project", IDPrefix: prefix})
		if err != nil {
			t.Fatal(err)
		} else if len(paths) == 1 {
			return paths[0]
		}
	}
	t.Fatalf("no single log for %s", prefix)
	return ""
}

// withoutReplays corrects the reference, which counts a replayed record twice.
var withoutReplays = map[string]map[string]int{
	"claude-code/session-share-01.jsonl.gz": {"tool_calls": 65, "tool_results": 64, "human_messages": 6, "error_results": 5},
	"claude-code/session-share-02.jsonl.gz": {"human_messages": 2},
}

func TestPublicLogs(t *testing.T) {
	for _, fact := range corpus.Facts(t) {
		if !strings.HasPrefix(fact.Name, "claude-code/") {
			continue
		}
		t.Run(fact.Name, func(t *testing.T) {
			t.Parallel()
			session, issues := hosttest.File(t, Format{}, fact.Path)
			lines := bytes.Split(corpus.Unpack(t, fact.Path), []byte("\n"))
			got := map[string]int{"bad_lines": len(issues)}
			for _, event := range session.Events {
				if event.Where().Inherited {
					continue
				}
				switch e := event.(type) {
				case waymark.ToolCall:
					got["tool_calls"]++
				case waymark.ToolResult:
					isError := bytes.Contains(lines[e.Line-1], []byte(`"is_error":true`))
					got["tool_results"]++
					got["error_results"] += count(isError && e.Outcome != waymark.Success)
					got["nonzero_exits"] += count(isError && e.ExitCode != nil)
				case waymark.UserMessage:
					// The reference leaves out the user's words in a slash command
					// and those typed at a permission prompt.
					line := lines[e.Line-1]
					leftOut := bytes.Contains(line, []byte("<command-args>")) || bytes.Contains(line, []byte(`"type":"tool_result"`))
					got["human_messages"] += count(!e.Injected && !leftOut)
				case waymark.Compaction:
					got["compactions"]++
					if hasAnyPrefix(e.Summary, summaryOpening, "Summary:") || strings.Contains(e.Summary, "If you need specific details from before") {
						t.Errorf("line %d: the summary keeps the host's wording", e.Line)
					}
				case waymark.AssistantMessage:
					if u := e.Usage; u != nil {
						got["input_tokens"] += u.Input
						got["output_tokens"] += u.Output
						got["cache_read_tokens"] += u.CacheRead
						got["cache_write_tokens"] += u.CacheWrite
					}
				}
			}
			for column, want := range fact.Counts {
				if once, ok := withoutReplays[fact.Name][column]; ok {
					want = once
				}
				if got[column] != want {
					t.Errorf("%s = %d, want %d", column, got[column], want)
				}
			}
		})
	}
}

func BenchmarkRead(b *testing.B) {
	hosttest.ReadCorpus(b, "corpus/public/claude-code", Format{})
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
