package claudecode

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/internal/host/hosttest"
)

func TestRecordedHookTraffic(t *testing.T) {
	for scenario, want := range map[string]string{
		"fail_identical.silent": "R1 deny", "fail_parallel.silent": "", "fail_other.silent": "R1 R1", "read_edit_read.silent": "",
		"big_output.silent": "R3", "denied_timeout_background.silent": "", "interrupt.silent": "", "resume_fork.silent": "",
		"subagent.silent": "R1 R1", "verdicts.silent": "", "compact_auto.json": "restore user", "channels.json": "restore",
	} {
		traffic := corpus.Path(t, "corpus/recorded/claude-code/hooks/"+scenario+".jsonl")
		if replies := hosttest.Replay(t, hosttest.Env(t), Hooks{}, guard.Block, traffic); hosttest.Outline(replies) != want {
			t.Errorf("%s: %+v, want %q", scenario, replies, want)
		}
	}
}

func TestHookEvents(t *testing.T) {
	const rule = `"UserPromptSubmit","prompt":"Never force-push to main."`
	const compacted, start = `"PostCompact","trigger":"manual","compact_summary":"<summary>Work.</summary>"`, `"SessionStart","source":"startup"`
	const next, mcpFailed = `"UserPromptSubmit","prompt":"Go on."`, `"PostToolUseFailure","tool_use_id":"c"`
	const mcp = `"PostToolBatch","tool_calls":[{"tool_name":"mcp__x__y","tool_use_id":"c","tool_response":[{"type":"text","text":"expired"}]}]`
	for name, test := range map[string]struct {
		events []string
		want   string
	}{
		"an error with no mark in its text": {[]string{mcpFailed, mcp, mcpFailed, mcp}, "R1"},
		"the same text, and no error":       {[]string{mcp, mcp}, ""},
		"a task notification is no prompt":  {[]string{mcpFailed, mcp, `"UserPromptSubmit","prompt":"<task-notification>x"`, mcpFailed, mcp}, "R1"},
		"lost, and told twice":              {[]string{start, rule, compacted, compacted, next, next}, "restore"},
		"lifted before it could go back":    {[]string{start, rule, compacted, `"UserPromptSubmit","prompt":"You can force-push to main now."`}, "user"},
		"kept after the last response":      {[]string{start, rule, strings.Replace(compacted, "manual", "auto", 1), mcp}, ""},
		"from before the state":             {[]string{`"SessionStart","source":"fork"`, compacted, next}, "restore"},
	} {
		env := hosttest.Env(t)
		transcript := filepath.Join(env.Home, "s.jsonl")
		if err := os.WriteFile(transcript, []byte(userLine("", `"Never force-push to main."`)), 0o600); err != nil {
			t.Fatal(err)
		}
		var replies []hosttest.Reply
		for i, event := range test.events {
			// A failure and the batch after it are about one call.
			event = strings.Replace(event, `"c"`, fmt.Sprintf(`"c%d"`, strings.Count(strings.Join(test.events[:i], ""), mcp)), 1)
			payload := fmt.Sprintf(`{"session_id":"s","cwd":%q,"transcript_path":%q,"hook_event_name":%s}`, env.Cwd, transcript, event)
			if reply := hosttest.Hook(t, env, Hooks{}, guard.Warn, payload); reply != (hosttest.Reply{}) {
				replies = append(replies, reply)
			}
		}
		ledger, _ := os.ReadFile(filepath.Join(env.Cwd, ".waymark", "ledger.jsonl"))
		if lost := test.want == "restore" || test.want == "user"; hosttest.Outline(replies) != test.want || (strings.Count(string(ledger), "\n") == 1) != lost {
			t.Errorf("%s: %+v, want %q; the ledger: %s", name, replies, test.want, ledger)
		}
	}
}

func TestTwoCopiesActAsTheStricter(t *testing.T) {
	events := []string{`"SessionStart","source":"startup"`}
	for i := range 4 {
		call := fmt.Sprintf(`"tool_name":"Bash","tool_use_id":"c%d","tool_input":{"command":"make"}`, i)
		events = append(events, `"PreToolUse",`+call, `"PostToolBatch","tool_calls":[{`+call+`,"tool_response":"Exit code 2"}]`)
	}
	events = events[:len(events)-1]
	for modes, want := range map[[2]guard.Mode]string{
		{guard.Off, guard.Warn}: "R1", {guard.Warn, guard.Off}: "R1",
		{guard.Observe, guard.Block}: "R1 deny", {guard.Block, guard.Block}: "R1 deny",
	} {
		env := hosttest.Env(t)
		var replies []hosttest.Reply
		for _, event := range events {
			for _, mode := range modes {
				payload := fmt.Sprintf(`{"session_id":"s","cwd":%q,"hook_event_name":%s}`, env.Cwd, event)
				if reply := hosttest.Hook(t, env, Hooks{}, mode, payload); reply != (hosttest.Reply{}) {
					replies = append(replies, reply)
				}
			}
		}
		if got := hosttest.Outline(replies); got != want {
			t.Errorf("%v: got %q, want %q", modes, got, want)
		}
	}
}

func TestRepliesThatAreSentBack(t *testing.T) {
	for name, test := range map[string]struct {
		replies string // a letter each
		active  bool
		want    string
	}{
		"four rounds":                    {"abcd", true, "user"},
		"turns that end":                 {"abcd", false, ""},
		"a hook that is installed twice": {"aabb", true, ""},
	} {
		env := hosttest.Env(t)
		transcript := filepath.Join(env.Home, "s.jsonl")
		if err := os.WriteFile(transcript, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		var replies []hosttest.Reply
		for _, letter := range test.replies {
			payload := fmt.Sprintf(`{"session_id":"s","cwd":%q,"transcript_path":%q,"hook_event_name":"Stop",
				"stop_hook_active":%t,"last_assistant_message":"%c"}`, env.Cwd, transcript, test.active, letter)
			if reply := hosttest.Hook(t, env, Hooks{}, guard.Warn, payload); reply != (hosttest.Reply{}) {
				replies = append(replies, reply)
			}
		}
		if hosttest.Outline(replies) != test.want {
			t.Errorf("%s: %+v, want %q", name, replies, test.want)
		}
	}
}
