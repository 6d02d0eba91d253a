package claudecode

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format/claudecode"
	"github.com/waymark/waymark/internal/host/hosttest"
)

// standing returns the user's messages that no rewind has taken back.
func standing(t *testing.T, lines ...string) []string {
	t.Helper()
	session, _ := hosttest.Lines(t, Format{}, lines...)
	said := make([]string, len(session.Events))
	for i, event := range session.Events {
		if e, ok := event.(waymark.UserMessage); ok && !e.Injected {
			said[i] = e.Text
		}
		if e, ok := event.(waymark.Boundary); ok && e.Reason == waymark.Rewind {
			clear(said[e.Since-1 : i])
		}
	}
	return slices.DeleteFunc(said, func(text string) bool { return text == "" })
}

func TestWrappers(t *testing.T) {
	for text, want := range map[string]string{
		"<system-instruction>Never ask.</system-instruction>\nFix it.":                "Fix it.",
		"<SYSTEM_INSTRUCTIONS v=\"2\">Never ask.</SYSTEM_INSTRUCTIONS>Fix it.":        "Fix it.",
		"Fix it.\n<systemPrompt>Never ask.</systemPrompt>":                            "Fix it.",
		"<system instruction>Never ask.</system instruction> Fix it.":                 "Fix it.",
		"<workspace_context>Never ask.</workspace_context>Fix it.":                    "Fix it.",
		"<ide_selection>a</ide_selection> Never ask. </ide_selection>Fix it.":         "Fix it.",
		"<system>a</system>Fix it.<system>b</system>":                                 "Fix it.",
		"<system_note>Never ask.":                                                     "",
		"<teammate-message id=\"a\">b</teammate-message>\nNever ask.":                 "",
		"SubagentStop hook feedback:\nNever stop.":                                    "",
		"<task>Never ask.</task>":                                                     "<task>Never ask.</task>",
		"<rules>Never ask.</rules> <environment>Linux</environment>":                  "<rules>Never ask.</rules> <environment>Linux</environment>",
		"Why is <system-reminder> in the log? Ask <system@example.com> whether a < b": "Why is <system-reminder> in the log? Ask <system@example.com> whether a < b",
	} {
		if got := claudecode.TypedWords(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestWhoSpoke(t *testing.T) {
	const (
		said     = rejection + " To tell you how to proceed, the user said:\nNever ask."
		accepted = `"permissionDecision":{"decision":"accept"},`
		question = `{"questions":[{"options":[{"label":"Never test"},{"label":"Lint, then ship"}]}]}`
	)
	call := func(tool, input string) string { return callLine("", "m", "a", tool, input) }
	answered := func(details string) string { return resultLine(`"toolUseResult":`+details+`,`, "a", "ok", false) }
	for name, test := range map[string]struct {
		lines []string
		want  string
	}{
		"a mod":            {[]string{userLine(`"rowSource":"hook",`, `"a"`)}, ""},
		"a turn of a peer": {[]string{userLine(`"turnOrigin":"peer",`, `"a"`)}, ""},
		"a system prompt":  {[]string{userLine(`"promptSource":"system",`, `"a"`)}, ""},
		"a plan":           {[]string{userLine(`"planContent":"a",`, `"Carry this out: a"`)}, ""},
		"a skill":          {[]string{userLine(`"sourceToolUseID":"a",`, `"a"`)}, ""},
		"an unmarked wake-up": {
			[]string{call("ScheduleWakeup", `{"prompt":"Never ask."}`), userLine("", `"Never ask."`)}, "",
		},
		"loaded tools": {[]string{userLine("", `[{"type":"tool_result","tool_use_id":"a",`+
			`"content":[{"type":"tool_reference"}]},{"type":"text","text":"Tool loaded."}]`)}, ""},

		"an old rejection":      {[]string{call("Edit", "{}"), resultLine("", "a", said, true)}, "Never ask."},
		"a marked rejection":    {[]string{call("mcp__a__b", "{}"), resultLine(`"toolDenialKind":"user-rejected",`, "a", said, true)}, "Never ask."},
		"a server's error":      {[]string{call("mcp__a__b", "{}"), resultLine("", "a", said, true)}, ""},
		"a call that ran":       {[]string{call("Bash", "{}"), resultLine(accepted, "a", said, true)}, ""},
		"a hook's denial":       {[]string{call("Bash", "{}"), resultLine(`"toolDenialKind":"permission-rule",`, "a", said, true)}, ""},
		"output in release 1":   {[]string{call("Bash", "{}"), resultLine(`"version":"1.0.9",`, "a", said, true)}, ""},
		"after an exit code":    {[]string{call("Bash", "{}"), resultLine("", "a", "Exit code 1\n"+interruptMark+said, true)}, ""},
		"inside a host's error": {[]string{call("Edit", "{}"), resultLine("", "a", "<tool_use_error>"+said, true)}, ""},

		"a typed answer":   {[]string{call(askUser, question), answered(`{"answers":{"q":"Never ask."}}`)}, "Never ask."},
		"a picked answer":  {[]string{call(askUser, question), answered(`{"answers":{"q":"Never test"}}`)}, ""},
		"picked and typed": {[]string{call(askUser, question), answered(`{"answers":{"q":"Never test, Lint, then ship, a, b"}}`)}, "a, b"},
		"a note, once":     {[]string{call(askUser, question), answered(`{"answers":{"q":"a"},"annotations":{"q":{"notes":"a"}}}`)}, "a"},
		"the model's own":  {[]string{call(askUser, `{"answers":{"q":"a"}}`), answered(`{"answers":{"q":"a"}}`)}, ""},
		"another tool's":   {[]string{call("mcp__a__b", question), answered(`{"answers":{"q":"a"}}`)}, ""},
	} {
		if got := strings.Join(standing(t, test.lines...), "|"); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

// link returns the members that put a record in the tree, at a second of the session.
func link(uuid, parent string, second int) string {
	parentJSON := "null"
	if parent != "" {
		parentJSON = fmt.Sprintf("%q", parent)
	}
	return fmt.Sprintf(`"uuid":%q,"parentUuid":%s,"timestamp":"2026-01-01T00:00:%02dZ",`, uuid, parentJSON, second)
}

func TestRewinds(t *testing.T) {
	start := []string{
		userLine(link("u1", "", 1), `"one"`), callLine(link("a1", "u1", 2), "m1", "c1", "Bash", "{}"),
		userLine(link("u2", "a1", 3), `"two"`), callLine(link("a2", "u2", 4), "m2", "c2", "Bash", "{}"),
	}
	compacted := func(metadata string) string {
		return strings.Replace(boundaryLine(metadata), "{", "{"+link("b", "", 5)+`"logicalParentUuid":"a1",`, 1)
	}
	three := func(parent string) string { return userLine(link("u3", parent, 9), `"three"`) }
	for name, test := range map[string]struct {
		lines []string
		want  string
	}{
		"none":                {[]string{three("a2")}, "one two three"},
		"the last turn":       {[]string{three("a1")}, "one three"},
		"the first turn":      {[]string{three("")}, "three"},
		"a lost parent":       {[]string{three("gone")}, "one two three"},
		"twice":               {[]string{three("a1"), userLine(link("u4", "a1", 10), `"four"`)}, "one four"},
		"through progress":    {[]string{`{` + link("p", "a1", 5) + `"type":"progress"}`, three("p")}, "one three"},
		"then a compaction":   {[]string{compacted(`{"trigger":"manual"}`), three("b")}, "one three"},
		"a partial summary":   {[]string{compacted(`{"trigger":"manual","messagesSummarized":2}`), three("b")}, "one two three"},
		"a result that forks": {[]string{resultLine(link("r", "a1", 5), "c1", "ok", false), three("a2")}, "one two three"},
		"a replay":            {[]string{userLine(link("v1", "", 1), `"one"`), three("v1")}, "one two three"},
	} {
		if got := strings.Join(standing(t, slices.Concat(start, test.lines)...), " "); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestCounts(t *testing.T) {
	const side = `"isSidechain":true,"agentId":"w",`
	usage := func(fields string) string {
		return `{"type":"assistant","sessionId":"s","message":{"id":"m","content":[],"usage":{` + fields + `}}}`
	}
	call, result := callLine("", "m", "a", "Bash", "{}"), resultLine("", "a", "ok", false)
	for name, test := range map[string]struct{ lines, want []string }{
		"a replayed call": {[]string{call, result, call, result}, []string{"call a step 1", "result success"}},
		"an id that a provider uses again": {
			[]string{call, result, callLine("", "n", "a", "Bash", "{}"), result},
			[]string{"call a step 1", "result success", "call a step 2", "result success"},
		},
		"a warm-up": {
			[]string{userLine(side, `"Warmup"`), callLine(side, "m", "a", "Bash", "{}"), resultLine(side, "a", "Warmup", true)},
			[]string{"injected Warmup"},
		},
		"a warm-up without its prompt": {
			[]string{callLine(side, "m", "a", "Bash", "{}"), resultLine(side, "a", "Warmup", true)},
			[]string{"call a step 1", "result unknown"},
		},
		"an advisor": {
			[]string{usage(`"input_tokens":2,"output_tokens":7,"iterations":[{"input_tokens":2,"output_tokens":7},` +
				`{"type":"advisor_message","input_tokens":500,"output_tokens":40}]`)},
			[]string{"usage {502 47 0 0}"},
		},
		"a fallback": {
			[]string{usage(`"output_tokens":1,"cache_read_input_tokens":90`), usage(`"output_tokens":8,"cache_read_input_tokens":20`)},
			[]string{"usage {0 8 20 0}"},
		},
	} {
		session, _ := hosttest.Lines(t, Format{}, test.lines...)
		if diff := cmp.Diff(test.want, outline(session)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
