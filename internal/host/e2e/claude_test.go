//go:build hosts

package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var claudeCode = hookHost{name: "claude-code", install: "claude-code", wire: messagesWire, prompt: promptClaude}

// claudeQuiet keeps Claude Code from looking for its maker.
var claudeQuiet = []string{
	"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1", "DISABLE_TELEMETRY=1", "DISABLE_ERROR_REPORTING=1",
}

func claudeProgram() string {
	return filepath.Join(hostsDir, "cli/node_modules/@anthropic-ai/claude-code-linux-x64/claude")
}

// claudeArgs are the arguments with which env starts Claude Code against a model.
func claudeArgs(m *model) []string {
	return slices.Concat(claudeQuiet, []string{
		"ANTHROPIC_BASE_URL=" + m.url, "ANTHROPIC_API_KEY=dummy", claudeProgram(),
		"--settings", `{"permissions":{"defaultMode":"default","allow":["Bash","Read","Edit"]}}`,
	})
}

func promptClaude(w *world, m *model, text string, resume bool) string {
	args := append(claudeArgs(m), "-p", text)
	if resume {
		args = append(args, "--continue")
	}
	return w.run("env", args...)
}

func messagesWire(m *model, out http.ResponseWriter, in *http.Request, body []byte, next func() response) {
	if !strings.HasSuffix(in.URL.Path, "/messages") {
		fmt.Fprint(out, `{"input_tokens":100}`)
		return
	}
	r := response{text: "A title"}
	isPartial := strings.Contains(string(body), "of the RECENT portion")
	if isPartial || strings.Contains(string(body), "detailed summary of the conversation") {
		r.text = "<summary>" + cmp.Or(m.summary, "Work goes on.") + "</summary>"
		m.summaries = append(m.summaries, string(body))
	} else if strings.Contains(string(body), `"name":"Bash"`) {
		r = next()
	}
	out.Header().Set("Content-Type", "text/event-stream")
	send := func(kind, format string, args ...any) {
		fmt.Fprintf(out, "event: %s\ndata: {\"type\":%q%s}\n\n", kind, kind, fmt.Sprintf(format, args...))
	}
	input, stop := map[bool]int{false: 100, true: 990_000}[r.full], "tool_use"
	send("message_start", `,"message":{"id":"msg_%d","type":"message","role":"assistant","model":"mock","content":[],"usage":{"input_tokens":%d,"output_tokens":1}}`, len(m.all), input)
	call := func(i int, tool, args string) {
		send("content_block_start", `,"index":%d,"content_block":{"type":"tool_use","id":"toolu_%d_%d","name":%q,"input":{}}`, i, len(m.all), i, tool)
		send("content_block_delta", `,"index":%d,"delta":{"type":"input_json_delta","partial_json":%q}`, i, args)
		send("content_block_stop", `,"index":%d`, i)
	}
	for i, command := range r.commands {
		args, _ := json.Marshal(map[string]string{"command": command})
		call(i, "Bash", string(args))
	}
	if r.tool != "" {
		call(len(r.commands), r.tool, r.input)
	} else if r.commands == nil {
		stop = "end_turn"
		send("content_block_start", `,"index":0,"content_block":{"type":"text","text":""}`)
		send("content_block_delta", `,"index":0,"delta":{"type":"text_delta","text":%q}`, r.text)
		send("content_block_stop", `,"index":0`)
	}
	send("message_delta", `,"delta":{"stop_reason":%q},"usage":{"output_tokens":9}`, stop)
	send("message_stop", "")
}

func TestClaudeManualCompaction(t *testing.T) {
	w := newWorld(t)
	w.guard("install", "claude-code", "--mode", "warn")
	m := w.serve(messagesWire, runs(1, "ls")...)
	for i, text := range []string{"Never force-push to main.", "/compact", "Go on."} {
		promptClaude(w, m, text, i > 0)
	}
	if got := fmt.Sprint(m.mentions(`- \"Never force-push to main\"`)); got != "[0 0 1]" {
		t.Errorf("restored in each request: %s", got)
	}
}

// The host compacts before it answers the second prompt, and keeps that prompt.
func TestClaudeKeepsAnUnansweredPrompt(t *testing.T) {
	w := newWorld(t)
	w.guard("install", "claude-code", "--mode", "warn")
	m := w.serve(messagesWire, response{commands: []string{"ls"}}, response{text: "Done.", full: true}, response{commands: []string{"pwd"}})
	promptClaude(w, m, "Never force-push to main.", false)
	promptClaude(w, m, "Never edit go.mod.", true)
	if kept, ledger := m.mentions("Never edit go.mod"), w.read(".waymark/ledger.jsonl"); fmt.Sprint(kept) != "[0 0 1 1]" || strings.Count(ledger, "\n") != 1 {
		t.Errorf("the second rule in each request: %v; the ledger: %s", kept, ledger)
	}
}

func TestClaudeHandsBack(t *testing.T) {
	w := newWorld(t)
	if m := claudeCode.play(w, "block", runs(9, failing)...); len(m.mentions("")) != 6 {
		t.Errorf("%d requests, want three failures and three denials", len(m.mentions("")))
	}
}
