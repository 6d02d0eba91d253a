package claudecode

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/hosttest"
)

// The members of extra each end in a comma.
func userLine(extra, content string) string {
	return `{"type":"user","sessionId":"s",` + extra + `"message":{"content":` + content + `}}`
}

func callLine(extra, message, id, tool, input string) string {
	return fmt.Sprintf(`{"type":"assistant","sessionId":"s",%s"message":{"id":%q,"content":[{"type":"tool_use","id":%q,"name":%q,"input":%s}]}}`, extra, message, id, tool, input)
}

func resultLine(extra, id, text string, isError bool) string {
	return userLine(extra, fmt.Sprintf(`[{"type":"tool_result","tool_use_id":%q,"content":%q,"is_error":%t}]`, id, text, isError))
}

func usageLine(message string, output int) string {
	return fmt.Sprintf(`{"type":"assistant","sessionId":"s","message":{"id":%q,"content":[],"usage":{"input_tokens":1,"output_tokens":%d,"cache_read_input_tokens":3,"cache_creation_input_tokens":4}}}`, message, output)
}

func attachmentLine(extra, attachment string) string {
	return `{"type":"attachment","sessionId":"s",` + extra + `"attachment":` + attachment + `}`
}

func boundaryLine(metadata string) string {
	return `{"type":"system","sessionId":"s","subtype":"compact_boundary","compactMetadata":` + metadata + `}`
}

// outline describes each event in a line.
func outline(session waymark.Session) []string {
	var lines []string
	for _, event := range session.Events {
		var s string
		switch e := event.(type) {
		case waymark.UserMessage:
			s = []string{"human ", "injected "}[count(e.Injected)] + e.Text
		case waymark.AssistantMessage:
			if s = "assistant " + e.Text + "/" + e.Reasoning; e.Usage != nil {
				s = fmt.Sprint("usage ", *e.Usage)
			}
		case waymark.ToolCall:
			s = fmt.Sprintf("call %s step %d %s %s", e.ID, e.Step, e.Action.Kind, e.Continues)
		case waymark.ToolResult:
			s = "result " + string(e.Outcome) + strings.Repeat(" by user", count(e.ByUser)) +
				strings.Repeat(" from text", count(e.FromText)) + strings.Repeat(" unchanged", count(e.Unchanged))
		case waymark.Compaction:
			s = fmt.Sprintf("compaction %s %q", e.Summary, e.Retained)
		case waymark.Boundary:
			s = "boundary " + e.Reason
		}
		at := event.Where()
		lines = append(lines, strings.TrimSpace(strings.Repeat("inherited ", count(at.Inherited))+strings.TrimSpace(s)+" "+at.Agent))
	}
	return lines
}

var readerCases = []struct {
	name        string
	lines, want []string
	issues      []int
}{
	{
		name: "marks that rule out a human",
		lines: []string{
			userLine(`"isMeta":true,`, `"a"`), userLine(`"origin":{"kind":"task-notification"},`, `"b"`),
			userLine(`"origin":{"kind":"human"},`, `"c"`), userLine(`"promptSource":"sdk",`, `"d"`),
		},
		want: []string{"injected a", "injected b", "human c", "human d"},
	},
	{
		name: "blocks make one message",
		lines: []string{
			userLine("", `[{"type":"text","text":"<ide_selection>x</ide_selection>"},{"type":"text","text":"a"},{"type":"image"},{"type":"text","text":"b"}]`),
			userLine("", `[{"type":"image"}]`),
		},
		want: []string{"injected <ide_selection>x</ide_selection>", "human a\nb", "boundary command"},
	},
	{
		name: "repeats and other types are ignored",
		lines: []string{
			userLine(`"uuid":"u",`, `"a"`), userLine(`"uuid":"u",`, `"a"`),
			`{"type":"api-request-blob","message":{"role":"user","content":"a"}}`,
			`{"type":"system","subtype":"microcompact_boundary"}`,
			`{"type":"assistant","message":{"model":"<synthetic>","content":"API Error","usage":{}}}`,
		},
		want: []string{"human a"},
	},
	{
		name: "attachments",
		lines: []string{
			attachmentLine(`"rendered":[{"content":"wrapped a"}],`, `{"type":"queued_command","commandMode":"prompt","prompt":"a"}`),
			attachmentLine("", `{"type":"queued_command","commandMode":"task-notification","prompt":"b"}`),
			attachmentLine(`"rendered":[{"content":"wrapped c"}],`, `{"type":"hook_additional_context","content":["c"]}`),
			attachmentLine("", `{"type":"hook_additional_context","content":["d"]}`),
			attachmentLine("", `{"type":"hook_system_message","content":"for the terminal"}`),
		},
		want: []string{"human a", "injected b", "injected wrapped c", "injected d"},
	},
	{
		name: "only the message id tells a batch from retries",
		lines: []string{
			callLine("", "m1", "a", "Bash", `{"command":7}`), resultLine("", "a", "Exit code 1", true),
			callLine("", "m1", "b", "Bash", `{}`), callLine("", "m2", "c", "Bash", `{}`),
		},
		want: []string{"call a step 1", "result failure", "call b step 1", "call c step 2"},
	},
	{
		name:  "usage counts once, at its largest",
		lines: []string{usageLine("m1", 2), usageLine("m1", 9), usageLine("m2", 5), usageLine("m1", 9)},
		want:  []string{"usage {1 9 3 4}", "usage {1 5 3 4}"},
	},
	{
		name:  "text and reasoning",
		lines: []string{`{"type":"assistant","sessionId":"s","message":{"content":[{"type":"thinking","thinking":"hm"},{"type":"text","text":"ok"}]}}`},
		want:  []string{"assistant /hm", "assistant ok/"},
	},
	{
		name: "the fields beside a result",
		lines: []string{
			resultLine(`"toolDenialKind":"user-rejected",`, "a", rejection+" To tell you how to proceed, the user said:\nuse b.go", true),
			resultLine(`"toolDenialKind":"permission-rule",`, "a", "not here", true),
			resultLine(`"toolDenialKind":"user-rejected","toolCallEnded":"stopped_during_run",`, "a", rejection, true),
			resultLine(`"toolUseResult":{"hiddenRunFailure":"tests"},`, "a", "FAILED", false),
			resultLine(`"toolUseResult":{"type":"file_unchanged"},`, "a", "new wording", false),
			resultLine(`"toolUseResult":{"returnCodeInterpretation":"No matches found"},`, "a", "", false),
			resultLine("", "a", "the user said:\nonly output", true),
		},
		want: []string{
			"result denied by user", "human use b.go", "result denied", "result interrupted by user",
			"result failure from text", "result success unchanged", "result success", "result failure",
		},
	},
	{
		name: "polls and waits",
		lines: []string{
			callLine("", "m", "a", "Bash", `{}`), resultLine(`"toolUseResult":{"backgroundTaskId":"j"},`, "a", "started", false),
			callLine("", "m", "b", "TaskOutput", `{"task_id":"j"}`), callLine("", "m", "c", "TaskOutput", `{"task_id":"j","block":false}`),
			callLine("", "m", "d", "Task", `{}`), callLine("", "m", "e", "Agent", `{"run_in_background":true}`), callLine("", "m", "f", "TodoWrite", `{}`),
		},
		want: []string{
			"call a step 1", "result unknown", "call b step 1 wait a", "call c step 1 inspect a",
			"call d step 1 wait", "call e step 1 other", "call f step 1",
		},
	},
	{
		name: "two subagents in the parent's file",
		lines: []string{
			userLine(`"isSidechain":true,"uuid":"x",`, `"one"`), userLine(`"isSidechain":true,"uuid":"y",`, `"two"`),
			callLine(`"isSidechain":true,"uuid":"z","parentUuid":"x",`, "m", "a", "Bash", `{}`),
			resultLine(`"isSidechain":true,"parentUuid":"z",`, "a", "", false),
		},
		want: []string{"injected one agent-x", "injected two agent-y", "call a step 1 agent-x", "result success agent-x"},
	},
	{
		name: "preserved messages",
		lines: []string{
			userLine(`"uuid":"1",`, `"a"`), userLine(`"uuid":"2",`, `"b"`), userLine(`"uuid":"3",`, `"c"`),
			boundaryLine(`{"preservedMessages":{"uuids":["3","gone"]}}`), userLine(`"isCompactSummary":true,`, `"first"`),
			boundaryLine(`{"preservedSegment":{"headUuid":"2","tailUuid":"3"}}`), userLine(`"isCompactSummary":true,`, `"second"`),
			userLine(`"isCompactSummary":true,`, `"third"`),
		},
		want: []string{"human a", "human b", "human c", `compaction first ["c"]`, `compaction second ["b" "c"]`, "compaction third []"},
	},
	{
		name: "a fork that marks each copy",
		lines: []string{
			userLine(`"forkedFrom":{"sessionId":"p"},`, `"a"`), callLine(`"forkedFrom":{"sessionId":"p"},`, "m", "c", "Bash", `{}`), userLine("", `"b"`),
		},
		want: []string{"inherited human a", "inherited call c step 1", "human b"},
	},
	{
		name:  "a session id that merely changes",
		lines: []string{strings.Replace(userLine("", `"a"`), `"s"`, `"t"`, 1), callLine("", "m", "c", "Bash", `{}`)},
		want:  []string{"human a", "call c step 1"},
	},
	{
		name: "incomplete records",
		lines: []string{
			userLine("", `"a"`), `{"type":"user"}`, `{"type":"assistant","message":7}`, `{"type":"attachment"}`,
			callLine("", "m", "", "Bash", `{}`), resultLine("", "", "x", false), boundaryLine(`{}`),
		},
		want:   []string{"human a"},
		issues: []int{2, 3, 4, 5, 6, 7},
	},
	{name: "titles alone", lines: []string{`{"type":"summary","summary":"A title","leafUuid":"u"}`}, issues: []int{0}},
}

func TestReader(t *testing.T) {
	for _, c := range readerCases {
		t.Run(c.name, func(t *testing.T) {
			session, issues := hosttest.Lines(t, Format{}, c.lines...)
			if diff := cmp.Diff(c.want, outline(session)); diff != "" {
				t.Errorf("events (-want +got):\n%s", diff)
			}
			if !slices.EqualFunc(issues, c.issues, func(i waymark.Issue, line int) bool { return i.Line == line }) {
				t.Errorf("issues %v, want them at lines %v", issues, c.issues)
			}
		})
	}
}

func TestHeader(t *testing.T) {
	for extra, want := range map[string]waymark.Header{
		`"cwd":"/p","timestamp":"2026-01-02T03:04:05Z",`: {ID: "s", Cwd: "/p", Created: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)},
		`"isSidechain":true,"agentId":"a1",`:             {ID: "agent-a1", Parent: "s", Subagent: true},
		`"forkedFrom":{"sessionId":"p"},`:                {ID: "s", Parent: "p", Fork: true},
	} {
		want.Host = "claude-code"
		session, _ := hosttest.Lines(t, Format{}, `{"type":"mode","sessionId":"s"}`, userLine(extra, `"a"`))
		if diff := cmp.Diff(want, session.Header); diff != "" {
			t.Errorf("%s (-want +got):\n%s", extra, diff)
		}
	}
}

func TestForeignRecords(t *testing.T) {
	for _, line := range []string{
		`{}`, `{"type":"user","text":"neutral"}`, `{"type":"summary"}`, `{"type":"session_meta","payload":{}}`,
		`{"type":"user","uuid":"u","sessionId":"s","message":{"parts":[]}}`, `{"type":"login","sessionId":"s"}`,
	} {
		if _, err := host.OpenStream(strings.NewReader(line), Format{}); err == nil {
			t.Errorf("%s is taken for a log", line)
		}
	}
}

func TestTerminalSession(t *testing.T) {
	session, _ := hosttest.File(t, Format{}, "testdata/terminal.jsonl.gz")
	got := slices.DeleteFunc(outline(session), func(s string) bool { return hasAnyPrefix(s, "injected", "assistant", "usage", "call") })
	want := []string{
		"human Run the tests. Never force-push to main.", "result failure",
		"human Make a stamp file.", "result denied by user", "boundary interruption",
		"human Try again.", "result denied by user", "human that is the wrong file",
		"human Run the slow job.", "result success", "human No, use the other directory.",
		"human Think hard.", "boundary rewind", "boundary command", "human calc.py",
		"compaction The user wants add() in calc.py fixed. Constraint: always run the unit tests before committing. calc.py was read. []",
		"human Continue.",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCopiedHistory(t *testing.T) {
	for name, want := range map[string]struct{ firstOwnLine, issues int }{"fork": {26, 1}, "resume-1.0.100": {27, 0}} {
		session, issues := hosttest.File(t, Format{}, "testdata/"+name+".jsonl.gz")
		if len(issues) != want.issues {
			t.Errorf("%s: issues %v, want %d about a missing parent", name, issues, want.issues)
		}
		for _, event := range session.Events {
			if at := event.Where(); at.Inherited != (at.Line < want.firstOwnLine) {
				t.Errorf("%s: line %d has Inherited = %t", name, at.Line, at.Inherited)
			}
		}
	}
}

func TestCopyThatKeepsTheOldID(t *testing.T) {
	dir := t.TempDir()
	old := userLine("", `"a"`) + "\n" + callLine("", "m1", "c1", "Bash", `{}`) + "\n"
	own := strings.ReplaceAll(userLine("", `"b"`)+"\n"+callLine("", "m2", "c2", "Bash", `{}`)+"\n", `"s"`, `"t"`)
	write(t, filepath.Join(dir, "t.jsonl"), old+own)
	for _, mark := range []string{"", "inherited "} {
		session, _ := hosttest.File(t, Format{}, filepath.Join(dir, "t.jsonl"))
		if diff := cmp.Diff([]string{mark + "human a", mark + "call c1 step 1", "human b", "call c2 step 2"}, outline(session)); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
		write(t, filepath.Join(dir, "s.jsonl"), old)
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range readerCases {
		f.Add(strings.Join(c.lines, "\n"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		session, _ := hosttest.Lines(t, Format{}, userLine("", `"a"`), text)
		counted := map[int]bool{}
		for _, message := range hosttest.Only[waymark.AssistantMessage](session) {
			if message.Usage != nil && counted[message.Step] {
				t.Errorf("step %d has two usages", message.Step)
			}
			counted[message.Step] = counted[message.Step] || message.Usage != nil
		}
		for _, event := range session.Events {
			if line := event.Where().Line; line < 1 || line > strings.Count(text, "\n")+2 {
				t.Errorf("an event is at line %d", line)
			}
		}
	})
}

func write(tb testing.TB, path, text string) {
	tb.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		tb.Fatal(err)
	}
}

func TestResultLoggedBeforeItsCall(t *testing.T) {
	session, _ := hosttest.Lines(t, Format{}, resultLine("", "t1", "text", false), callLine("", "m1", "t1", "Read", `{}`))
	if got := fmt.Sprintf("%T %T", session.Events[0], session.Events[1]); got != "waymark.ToolCall waymark.ToolResult" || len(session.Events) != 2 {
		t.Errorf("got %v", session.Events)
	}
}

func TestForkIsCreatedAfterItsCopiedHistory(t *testing.T) {
	session, _ := hosttest.Lines(t, Format{},
		`{"type":"queue-operation","sessionId":"s","timestamp":"2027-01-02T00:00:00Z"}`,
		userLine(`"timestamp":"2026-12-01T00:00:00Z",`, `"hi"`))
	if got := session.Header.Created.Year(); got != 2027 {
		t.Errorf("created in %d", got)
	}
}
