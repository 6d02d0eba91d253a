package attempt

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
)

func join(cfg Options, cwd, tool, args string, result waymark.ToolResult) *waymark.Attempt {
	j := NewJoiner(waymark.Header{Cwd: cwd}, cfg, 1<<20)
	j.Call(waymark.ToolCall{ID: "c", Tool: tool, Args: args})
	result.ID = "c"
	return j.Result(result)
}

func TestEffects(t *testing.T) {
	reads := func(path string, first, last int) waymark.Effects {
		return waymark.Effects{Inspects: true, Reads: []waymark.Excerpt{{Path: path, First: first, Last: last}}}
	}
	writes := func(path string) waymark.Effects { return waymark.Effects{Changes: true, Writes: []string{path}} }
	for _, test := range []struct {
		cwd, tool, args string
		want            waymark.Effects
	}{
		{"/p", "Read", `{"file_path":"./a/../b.go"}`, reads("/p/b.go", 1, 0)},
		{"/p", "read_file", `{"path":"/q/b.go","offset":10,"limit":5}`, reads("/q/b.go", 10, 14)},
		{"/p", "mcp__fs__viewFile", `{"path":"b.go","start_line":2,"end_line":3}`, reads("/p/b.go", 2, 3)},
		{"/p", "str_replace_editor", `{"command":"view","path":"b.go","view_range":[4,-1]}`, reads("/p/b.go", 4, 0)},
		{"/p", "shell", `{"command":["bash","-lc","sed -n '3,9p' b.go"],"workdir":"sub"}`, reads("/p/sub/b.go", 3, 9)},
		{`c:\p`, "Read", `{"file_path":"src\\b.go"}`, reads("C:/p/src/b.go", 1, 0)},
		{`C:\p`, "PowerShell", `{"command":"Get-Content c:\\p\\src\\b.go"}`, reads("C:/p/src/b.go", 1, 0)},
		{"/p", "str_replace_editor", `{"command":"str_replace","path":"b.go"}`, writes("/p/b.go")},
		{"/p", "MultiEdit", `{"file_path":"b.go"}`, writes("/p/b.go")},
		{"/p", "apply_patch", "*** Begin Patch\n*** Update File: b.go\n*** End Patch", writes("/p/b.go")},
		{"/p", "exec_command", `{"cmd":"echo x > b.go"}`, writes("/p/b.go")},
		{"/p", "Grep", `{"pattern":"x","path":"src"}`, waymark.Effects{Inspects: true}},
		{"/p", "wait_agent", `{}`, waymark.Effects{Waits: true}},
		{"/p", "TodoWrite", `{"todos":[]}`, waymark.Effects{Inspects: true}},
		{"/p", "job_output", `{"id":"j","wait":true}`, waymark.Effects{Waits: true}},
		{"/p", "edit", `{"path":"a","old_string":"x","new_string":"x"}`, waymark.Effects{Idle: true}},
		{"/p", "frobnicate", `{"broken`, waymark.Effects{}},
	} {
		got := join(Options{}, test.cwd, test.tool, test.args, waymark.ToolResult{}).Effects
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s %s (-want +got):\n%s", test.tool, test.args, diff)
		}
	}
}

func TestOutcome(t *testing.T) {
	const ok, failed = waymark.Success, waymark.Failure
	for _, test := range []struct {
		command, text string
		code          *int
		host, want    waymark.Outcome
	}{
		{"grep x f", "", new(1), failed, ok},
		{"grep x f", "exit code 1", nil, failed, ok},
		{"diff a b", "2c2\n< x\n---\n> y", nil, failed, ok},
		{"grep x f", "grep: f: No such file or directory", new(2), failed, failed},
		{"grep x f", "grep: f: No such file or directory", nil, failed, failed},
		{"cd nowhere && grep x f", "bash: cd: nowhere: No such file or directory", new(1), failed, failed},
		{"rg --include=*.go x", "(eval):1: no matches found: --include=*.go", new(1), failed, failed},
		{"make && grep x f", "make: *** No rule", new(1), failed, failed},
		{"go test ./... | tail", "--- FAIL: TestX (0.00s)\nFAIL", nil, ok, failed},
		{"go test ./... | tail", "ok  \tp\t0.1s", nil, ok, ok},
		{"cat test.log", "--- FAIL: TestX (0.00s)\nFAIL", nil, ok, ok},
		{"timeout 5 make", "", new(124), failed, waymark.Interrupted},
		{"make", "", nil, "", waymark.Success},
	} {
		result := waymark.ToolResult{Outcome: test.host, Text: test.text, ExitCode: test.code}
		if got := join(Options{}, "/p", "bash", fmt.Sprintf(`{"command":%q}`, test.command), result).Outcome; got != test.want {
			t.Errorf("%s printing %q: %s, want %s", test.command, test.text, got, test.want)
		}
	}
}

func TestCompare(t *testing.T) {
	cfg := Options{}
	cfg.VolatileArgumentKeys, cfg.TemporaryPathPrefixes = []string{"nonce"}, []string{"/tmp/a/", "/tmp/b"}
	for _, test := range []struct {
		a, b string
		want Match
	}{
		{`{"command":"make","n":1}`, `{ "n":1, "command":"m\u0061ke" }`, Exact},
		{`{"command":"make","description":"x"}`, `{"command":"make","description":"y"}`, Exact},
		{`{"command":"make","o":[{"nonce":1}]}`, `{"command":"make","o":[{"nonce":2}]}`, Normalized},
		{`{"command":"ls /tmp/a/x"}`, `{"command":"ls /tmp/b/x"}`, Normalized},
		{`{"command":"ls /tmp/a/x"}`, `{"command":"ls /tmp/bb/x"}`, Different},
		{`{"command":"sh check.sh --retries 1"}`, `{"command":"sh check.sh --retries 2"}`, Similar},
		{`{"command":"make test"}`, `{"command":"make lint"}`, Different},
		{`{"command":"make","v":[1,2]}`, `{"command":"make","v":[2,1]}`, Different},
	} {
		a, b := join(cfg, "/p", "bash", test.a, waymark.ToolResult{}), join(cfg, "/p", "bash", test.b, waymark.ToolResult{})
		if got := Compare(a.Fingerprints, b.Fingerprints, 0.8); got != test.want {
			t.Errorf("%s and %s: %s, want %s", test.a, test.b, got, test.want)
		}
	}
}

func TestContentHash(t *testing.T) {
	plain := contentHash("a\n\tb\n", 7)
	for text, same := range map[string]bool{"7\ta\n8\t\tb": true, "     7→a\r\n     8→\tb\r\n": true, "7: a\n8: \tb": true, "1\ta\n2\t\tb": false, "a\n\tc": false} {
		if got := contentHash(text, 7) == plain; got != same {
			t.Errorf("%q is the same content: %v, want %v", text, got, same)
		}
	}
}

func TestOpenCallsAreBounded(t *testing.T) {
	j := NewJoiner(waymark.Header{}, Options{}, 10_000)
	dropped := 0
	for i := range 100 {
		_, unresolved := j.Call(waymark.ToolCall{ID: fmt.Sprint(i), Tool: "t"})
		dropped += len(unresolved)
	}
	if open := len(j.Open()); open > 20 || open+dropped != 100 {
		t.Errorf("%d calls are open and %d were given up", open, dropped)
	}
	if j.Result(waymark.ToolResult{ID: "0"}) != nil || j.Result(waymark.ToolResult{ID: "99"}) == nil {
		t.Error("the oldest call should go first")
	}
}

func TestScriptsAndPollsAreNamedForTheirCommands(t *testing.T) {
	j := NewJoiner(waymark.Header{}, Options{}, 1<<20)
	j.Call(waymark.ToolCall{ID: "s", Tool: "exec", Action: waymark.Action{Kind: waymark.Script}})
	j.Call(waymark.ToolCall{ID: "a", Script: "s", Tool: "bash", Args: `{"command":"pwd"}`})
	j.Call(waymark.ToolCall{ID: "b", Script: "s", Tool: "bash", Args: `{"command":"make"}`})
	j.Result(waymark.ToolResult{ID: "b", Outcome: waymark.Unknown})
	j.Call(waymark.ToolCall{ID: "p", Continues: "b", Tool: "poll"})
	got := []string{j.Result(waymark.ToolResult{ID: "s"}).Subject, j.Result(waymark.ToolResult{ID: "p"}).Subject}
	if diff := cmp.Diff([]string{"pwd; make", "make"}, got); diff != "" {
		t.Error(diff)
	}
}
