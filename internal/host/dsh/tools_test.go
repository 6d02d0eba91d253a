package dsh

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host/hosttest"
)

const (
	spill   = "\n\n(Omitted 9 bytes. Full formatted result stored at: /tmp/a.txt. Use read.)"
	sandbox = "[sandbox: file access denied under read-only mode]"
)

func resultOf(t *testing.T, cwd, tool, text string, flagged bool, code string) waymark.ToolResult {
	t.Helper()
	session, _ := hosttest.Lines(t, Format{}, head(3, `"cwd":`+quote(cwd)+","), turn, called("c", tool, "{}"), row("tool/result",
		fmt.Sprintf(`"message":{"content":[{"type":"tool-result","toolCallId":"c","isError":%t,%s}]},"error":{"code":%q}`, flagged, content(text), code)))
	result := hosttest.Only[waymark.ToolResult](session)[0]
	check(t, "seen", text, result.Seen())
	return result
}

func TestUnflaggedResults(t *testing.T) {
	for _, test := range []struct{ cwd, tool, shown, want, text string }{
		{"", "bash", "(no output)", "success 0", ""},
		{"", "bash", "a\n[stderr]\nb\n[exit code: 2]", "failure 2 text", "a\nb"},
		{"", "bash", "[stderr]\nb\n[exit code: 2]", "failure 2 text", "b"},
		{"", "bash", "[exit code: 1]\n", "success 0", "[exit code: 1]\n"},
		{"", "bash", "[exit code: 0]\n[exit code: 3]", "failure 3 text", "[exit code: 0]"},
		{"", "bash", "(no output)\n[exit code: 1]", "failure 1 text", ""},
		{"", "bash", "a\n[timed out after 5ms]\n[killed by signal: SIGTERM]", "interrupted text", "a"},
		{"", "bash", "a\n[timed out after 5ms]\n[exit code: 1]", "interrupted 1 text", "a"},
		{"", "bash", "a\n[stopped: by request]", "interrupted text", "a"},
		{"", "bash", "a\n[exit code: 137]", "interrupted 137 text", "a"},
		{"", "bash", "a\n" + sandbox + "\n[sandbox: escalation available]\n[exit code: 1]", "denied 1 text", "a\n" + sandbox},
		{"", "bash", "a\n[output truncated; full output: /tmp/1]\n[stderr]\nb\n[output truncated; full output: /tmp/2]\n[exit code: 3]" + spill, "failure 3 text", "a\nb"},
		{"", "bash", "started background job bash-1", "unknown", "started background job bash-1"},
		{`C:\p`, "pwsh", "(no output)\n[exit code: 1]", "unknown 1 text", ""},
		{`C:\p`, "pwsh", "[stderr]\nb\n[exit code: 1]", "failure 1 text", "b"},
		{"", "pwsh", "(no output)\n[exit code: 1]", "failure 1 text", ""},
		{"", "grep", "a\n[exit code: 1]" + spill, "success", "a\n[exit code: 1]"},
		{"", "job_output", "[status: running]", "unknown", "[status: running]"},
		{"", "job_output", "[status: completed, exit code: 1]", "unknown 1", "[status: completed, exit code: 1]"},
		{"", "job_output", "[status: completed, exit code: 0]", "success 0", "[status: completed, exit code: 0]"},
		{"", "read", "<path>/p/a</path>\n<type>file</type>\n<content>\n1: (a)\n\n(End of file - total 1 lines)\n</content>", "success", "1: (a)\n"},
		{"", "str_replace_editor", "Here's the content of /p/a:\n     1  a", "success", "     1  a"},
	} {
		result := resultOf(t, cmp.Or(test.cwd, "/p"), test.tool, test.shown, false, "")
		got := string(result.Outcome)
		if result.ExitCode != nil {
			got += fmt.Sprint(" ", *result.ExitCode)
		}
		if result.FromText {
			got += " text"
		}
		check(t, test.shown, []string{test.want, test.text}, []string{got, result.Text})
	}
}

func TestFlaggedResults(t *testing.T) {
	for _, test := range []struct {
		tool, code, text string
		want             waymark.Outcome
		byUser           bool
	}{
		{"edit", "FS_NOT_OBSERVED", "read it first", waymark.Failure, false},
		{"read", "FS_PERMISSION_DENIED", "no", waymark.Failure, false},
		{"write", "FS_SANDBOX_DENIED", "no", waymark.Denied, false},
		{"bash", "INVALID_ARGS", "no command", waymark.Failure, false},
		{"bash", "ABORTED_BEFORE_DISPATCH", "no", waymark.Interrupted, false},
		{"grep", "TOOL_TIMEOUT", "no", waymark.Interrupted, false},
		{"bash", "TOOL_NOT_STARTED", "no", waymark.Interrupted, false},
		{"bash", "TOOL_OUTCOME_UNKNOWN", "no", waymark.Unknown, false},
		{"bash", "", "use pnpm here", waymark.Denied, false},
		{"bash", "", "the user rejected this", waymark.Denied, true},
		{"bash", "", "invalid timeoutMs", waymark.Failure, false},
		{"bash", "", "tool call aborted", waymark.Interrupted, false},
		{"edit", "", "Waymark: this edit failed three times", waymark.Denied, false},
		{"edit", "", "Blocked by a hook", waymark.Denied, false},
		{"mcp__db__query", "", "no such table", waymark.Failure, false},
	} {
		got := resultOf(t, "/p", test.tool, "Error: "+test.text, true, test.code)
		if got.Outcome != test.want || got.ByUser != test.byUser || got.Text != test.text || got.FromText {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
	if got := resultOf(t, "/p", "bash", "no\n[exit code: 2]", true, ""); got.Outcome != waymark.Failure || got.FromText {
		t.Errorf("a flagged exit: got %+v", got)
	}
}
