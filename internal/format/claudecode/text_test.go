package claudecode

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/waymark/waymark"
)

func TestParseResult(t *testing.T) {
	type result = waymark.ToolResult
	const reminder = "<system-reminder>\nBe careful.\n</system-reminder>\n"
	for _, c := range []struct {
		tool, shown string
		isError     bool
		want        result // a Text of "=" stands for shown
	}{
		{"Bash", "Exit code 2\nno such file", true, result{Outcome: waymark.Failure, Text: "no such file", ExitCode: new(2)}},
		{"Bash", "Exit code 129\nusage: git\nShell cwd was reset to /p", true, result{Outcome: waymark.Failure, Text: "usage: git", ExitCode: new(129)}},
		{"Bash", "Exit code 2\nprinted", false, result{Outcome: waymark.Success, Text: "="}},
		{"Bash", "curl: connection timed out", true, result{Outcome: waymark.Failure, Text: "="}},
		{"Bash", "Exit code 143\nCommand timed out after 2m", true, result{Outcome: waymark.Interrupted, Text: "Command timed out after 2m", ExitCode: new(143)}},
		{"Bash", "Exit code 137\n[Request interrupted by user]", true, result{Outcome: waymark.Interrupted, Text: "[Request interrupted by user]", ExitCode: new(137), ByUser: true}},
		{"Bash", "Command timed out after 1s", true, result{Outcome: waymark.Interrupted, Text: "="}},
		{"PowerShell", "Exit code 1", true, result{Outcome: waymark.Unknown, ExitCode: new(1)}},
		{"PowerShell", "Exit code 1\nno", true, result{Outcome: waymark.Failure, Text: "no", ExitCode: new(1)}},
		{"Edit", "<tool_use_error>No match.</tool_use_error>", true, result{Outcome: waymark.Failure, Text: "No match."}},
		{"Read", "<tool_use_error>Sibling tool call errored</tool_use_error>", true, result{Outcome: waymark.Interrupted, Text: "Sibling tool call errored"}},
		{"Bash", "<tool_use_error>Cancelled: parallel tool call</tool_use_error>", true, result{Outcome: waymark.Interrupted, Text: "Cancelled: parallel tool call"}},
		{"Bash", "<tool_use_error>Blocked: sleep 60</tool_use_error>", true, result{Outcome: waymark.Denied, Text: "Blocked: sleep 60"}},
		{"Bash", "Permission to use Bash with command rm a\nrm b has been denied.", true, result{Outcome: waymark.Denied, Text: "="}},
		{"Bash", "Permission to o/r.git denied to bob.", true, result{Outcome: waymark.Failure, Text: "="}},
		{"Bash", "PreToolUse:Bash hook error: no", true, result{Outcome: waymark.Denied, Text: "="}},
		{"Edit", rejection, true, result{Outcome: waymark.Denied, Text: "=", ByUser: true}},
		{"mcp__browser__shot", "Screenshot timed out after 30s", true, result{Outcome: waymark.Interrupted, Text: "="}},
		{"Bash", "Command running in background with ID: b1. Output is in /t/b1", false, result{Outcome: waymark.Unknown, Text: "Command running in background"}},
		{"Bash", "(Bash completed with no output)", false, result{Outcome: waymark.Success}},
		{"Bash", "<persisted-output>\nOutput too large (9KB). Full output saved to: /t/x\n\nPreview:\na\n</persisted-output>", false, result{Outcome: waymark.Success, Text: "Output too large (9KB).\nPreview:\na"}},
		{"Read", "     1→a\n\n" + reminder, false, result{Outcome: waymark.Success, Text: "     1→a"}},
		{"Read", reminder + "1\ta", false, result{Outcome: waymark.Success, Text: "1\ta"}},
		{"Read", reminder, false, result{Outcome: waymark.Success, Text: "="}},
		{"Read", "File unchanged since last read.", false, result{Outcome: waymark.Success, Text: "=", Unchanged: true}},
		{"Task", "Done.\nagentId: a1 (for resuming)\n<usage>total_tokens: 9\ntool_uses: 1</usage>", false, result{Outcome: waymark.Success, Text: "Done."}},
		{"BashOutput", "<status>running</status>\n\n<timestamp>now</timestamp>", false, result{Outcome: waymark.Unknown, Text: "<status>running</status>"}},
		{"TaskOutput", "<status>failed</status><exit_code>4</exit_code>", false, result{Outcome: waymark.Unknown, Text: "=", ExitCode: new(4)}},
	} {
		if c.want.Text == "=" {
			c.want.Text = c.shown
		} else {
			c.want.Shown = c.shown
		}
		if diff := cmp.Diff(c.want, parseResult(c.tool, c.shown, c.isError)); diff != "" {
			t.Errorf("%s %q (-want +got):\n%s", c.tool, c.shown, diff)
		}
	}
}

func TestRejectionReason(t *testing.T) {
	for typed, want := range map[string]string{
		"use b.go": "use b.go",
		"use b.go\n\nNote: The user's next message may contain a correction.": "use b.go",
		"The user wants to clarify these questions.\nAsk them.":               "",
	} {
		if got := rejectionReason(rejection + " To tell you how to proceed, the user said:\n" + typed); got != want {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}

func TestParsePrompt(t *testing.T) {
	for text, want := range map[string]prompt{ // an injected text of "=" stands for the whole
		" Fix <b>it</b>.\n":                                                            {words: "Fix <b>it</b>."},
		"Why is <system-reminder> here?":                                               {words: "Why is <system-reminder> here?"},
		"<system-reminder>x</system-reminder>\nFix it.":                                {words: "Fix it.", injected: "<system-reminder>x</system-reminder>"},
		"<ide_opened_file>a.go</ide_opened_file>":                                      {injected: "="},
		"[Request interrupted by user]":                                                {injected: "=", boundary: waymark.Interruption},
		"<bash-input>ls</bash-input>":                                                  {injected: "=", boundary: userCommand},
		"<bash-stdout>wrong</bash-stdout>":                                             {injected: "="},
		"<task-notification>done</task-notification>":                                  {injected: "="},
		"Implement the following plan:\nNever stop.":                                   {injected: "="},
		"<command-name>/clear</command-name><command-args></command-args>":             {injected: "=", boundary: userCommand},
		"<command-name>/compact</command-name><command-args>briefly</command-args>":    {injected: "="},
		"<command-name>/waymark</command-name><command-args>retro last</command-args>": {injected: "="},
		"<command-message>fix</command-message><command-args>the build</command-args>": {words: "the build"},
	} {
		if want.injected == "=" {
			want.injected = text
		}
		if got := parsePrompt(text); got != want {
			t.Errorf("%q gives %+v, want %+v", text, got, want)
		}
	}
}

func TestStripSummary(t *testing.T) {
	const details = "\nIf you need specific details from before compaction, read /t"
	for text, want := range map[string]string{
		summaryOpening + ".\n\nSummary:\nA\n" + details + "\nContinue the conversation from where it left off.":        "A",
		summaryOpening + ":\nAnalysis:\nA\n\nSummary:\nB\nPlease continue the conversation from where we left it off.": "A\n\nSummary:\nB",
		"A" + details + "\nNever push.":                              "A" + details + "\nNever push.",
		"<analysis>A <summary></analysis>\n<summary>\nB\n</summary>": "B",
		"<summary>B</summary>":                                       "B",
	} {
		if got := StripSummary(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestResultKeepsWhatTheModelSaw(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"Exit code 1", "\n", "a", reminderOpen, reminderClose, "<tool_use_error>", "<persisted-output>\n", "<usage>", "</usage>", "agentId: ",
	})
	rapid.Check(t, func(t *rapid.T) {
		shown := ""
		for _, piece := range rapid.SliceOf(pieces).Draw(t, "pieces") {
			shown += piece
		}
		tool := rapid.SampledFrom([]string{"Bash", "Read", "Task", "TaskOutput", ""}).Draw(t, "tool")
		if got := parseResult(tool, shown, rapid.Bool().Draw(t, "isError")); got.Seen() != shown || len(got.Text) > len(shown) {
			t.Fatalf("%q gives %+v", shown, got)
		}
	})
}
