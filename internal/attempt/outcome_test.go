package attempt

import (
	"strings"
	"testing"

	"github.com/waymark/waymark"
)

func TestAnOutcomeThatIsNotGiven(t *testing.T) {
	const success, failure = waymark.Success, waymark.Failure
	for _, test := range []struct {
		command, text string // no command is a tool of another kind
		code          *int
		want          waymark.Outcome
	}{
		{"make", "FAIL everything", new(0), success},
		{"make", "fine", new(2), failure},
		{"make", "", new(137), waymark.Interrupted},
		{"grep x a.go", "", new(1), success},
		{"go test ./...", "--- FAIL: TestAdd (0.00s)\nFAIL", nil, failure},
		{"go test ./...", "ok  \tshop\t0.1s", nil, success},
		{"./run", "<returncode>3</returncode>\n<output></output>", nil, failure},
		{"./run", "Error: recovered\nExit code: 0", nil, success},
		{"./run", "starting\nbash: line 2: jq: command not found", nil, failure},
		{"python a.py", "hi\nTraceback (most recent call last):\n  File \"a.py\"\nKeyError: 1", nil, failure},
		{"cat ci.log", "step 1\n--- FAIL: TestAdd\nsh: jq: not found", nil, success},
		{"cat gone.txt", "cat: gone.txt: No such file or directory", nil, failure},
		{"./run", `{"stdout":"","stderr":"boom","exitCode":1}`, nil, failure},
		{"./run", "{\n \"stdout\": \"FAIL\",\n \"return_code\": 0\n}", nil, success},
		{"./run", `{"output":"boom","metadata":{"exit_code":2}}`, nil, failure},
		{"./jobs", `{"latest":{"exit_code":2}}`, nil, success},
		{"ls gone", `{"stdout":"","stderr":"","exit_code":2}`, nil, failure},
		{"cat job.json", `{"name":"nightly","exit_code":1}`, nil, success},
		{"./run", "Chunk ID: 1\nWall time: 2 s\nProcess exited with code 1\nOutput:\nboom", nil, failure},
		{"./run", "boom\nExit Code: 1\nSignal: (none)", nil, failure},
		{"./run", "step one\nExit code: 1\nretried, and done", nil, success},
		{"./run", "boom\nProcess exited with status 2", nil, failure},
		{"./run", "Command './run' returned non-zero exit status 1.", nil, failure},
		{"./run", "boom\n[exit 1]", nil, failure},
		{"./run", "killed\nExit code: -9", nil, waymark.Interrupted},
		{"cat fail.sh", "echo no\nexit 1", nil, success},
		{"cat gone", "boom\nExit code: 1", nil, failure},
		{"git log -1 --oneline", "a1b2c3d Return exit code 2 on a bad flag", nil, success},
		{"tail -1 ci.log", "the job ended with exit code 1", nil, success},
		{"git push", "To host:shop\n ! [rejected] main\nerror: failed to push some refs", nil, failure},
		{"./run", "error: no cache, so building\nbuilt" + strings.Repeat(".", maxErrorText), nil, success},
		{"node a.js", "a.js:1\nReferenceError: x is not defined\n\nNode.js v22.1.0", nil, failure},
		{"", "Error: no such order", nil, failure},
		{"", `{"error": "rate limited"}`, nil, failure},
		{"", `{"error": null, "rows": 3}`, nil, success},
		{"", "ValueError: bad id", nil, failure},
		{"", "错误：找不到订单", nil, failure},
		{"", "Errors are listed in the manual", nil, success},
		{"", "exit code 1 means no match", nil, success},
	} {
		call := waymark.ToolCall{ID: "1", Tool: "orders"}
		if test.command != "" {
			call.Action = waymark.Action{Kind: waymark.Shell, Command: test.command}
		}
		joiner := NewJoiner(waymark.Header{}, Options{}, 1<<20)
		joiner.Call(call)
		got := joiner.Result(waymark.ToolResult{ID: "1", Text: test.text, ExitCode: test.code})
		if got.Outcome != test.want || got.FromText != (test.code == nil) {
			t.Errorf("%+v: got %s, from the text: %t", test, got.Outcome, got.FromText)
		}
	}
}

func TestImagesTellResultsApart(t *testing.T) {
	output := func(image string) uint64 {
		joiner := NewJoiner(waymark.Header{}, Options{}, 1<<20)
		joiner.Call(waymark.ToolCall{ID: "1", Tool: "screenshot"})
		return joiner.Result(waymark.ToolResult{ID: "1", Text: "taken", Images: []string{image}}).Output
	}
	first, again, other := output("a"), output("a"), output("b")
	if first != again || first == other {
		t.Errorf("got %x, %x and %x", first, again, other)
	}
}

func TestAnUnknownOutcome(t *testing.T) {
	const unknown, failure = waymark.Unknown, waymark.Failure
	for _, test := range []struct {
		tool, args, text string
		want             waymark.Outcome
		running          bool
	}{
		{"bash", `{"command":"go test ./..."}`, "ok  \tshop\t0.1s", unknown, false},
		{"bash", `{"command":"go test ./..."}`, "--- FAIL: TestAdd (0.00s)\nFAIL", failure, false},
		{"bash", `{"command":"go test ./..."}`, "--- FAIL: TestAdd (0.00s)\n[still running after 60s]", unknown, true},
		{"bash", `{"command":"make"}`, "命令仍在执行", unknown, true},
		{"bash", `{"command":"make &"}`, "Error: no", unknown, true},
		{"bash", `{"command":"make","run_in_background":true}`, "", unknown, true},
		{"bash", `{"command":"make"}`, "Fix the command. Running it again will not help.", unknown, false},
		{"read", `{"path":"notes.md"}`, "The server is running.", unknown, false},
		{"edit", "3:3 x", "Your edit has introduced a syntax error.\n3:x", failure, false},
		{"edit", "3:3 x", "Edited src/error.go.\n3:return error", unknown, false},
		{"send", "{}", `{"ok": true, "error": null}`, unknown, false},
	} {
		joiner := NewJoiner(waymark.Header{}, Options{}, 1<<20)
		joiner.Call(waymark.ToolCall{ID: "1", Tool: test.tool, Args: test.args})
		got := joiner.Result(waymark.ToolResult{ID: "1", Outcome: unknown, Text: test.text})
		if got.Outcome != test.want || got.Running != test.running {
			t.Errorf("%+v: got %s, running: %t", test, got.Outcome, got.Running)
		}
	}
}
