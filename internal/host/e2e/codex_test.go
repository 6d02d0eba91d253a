//go:build hosts

package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
)

// Codex runs commands from scripts, or as calls of their own for this one model.
var (
	codexScripts = codexHost("codex", "", "mock")
	codexDirect  = codexHost("codex-direct", "gpt-5.5", "mock")
)

// With the provider name "OpenAI", the server writes an encrypted summary.
func codexHost(name, modelName, provider string) hookHost {
	return hookHost{
		name: name, install: "codex", retains: true, wire: responsesWire(modelName != ""),
		prompt: func(w *world, m *model, text string, resume bool) string {
			args := []string{"--dangerously-bypass-hook-trust", text}
			if resume {
				args = append([]string{"resume", "--last"}, args...)
			}
			return execCodex(w, m, modelName, provider, args...)
		},
	}
}

func execCodex(w *world, m *model, modelName, provider string, args ...string) string {
	configureCodex(w, m, modelName, provider)
	return w.run("env", append([]string{"MOCK_KEY=dummy", codexProgram(), "exec", "--skip-git-repo-check"}, args...)...)
}

func codexProgram() string { return filepath.Join(hostsDir, "cli/node_modules/.bin/codex") }

func configureCodex(w *world, m *model, modelName, provider string) {
	config := fmt.Sprintf(`model_provider = "mock"
sandbox_mode = "workspace-write"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = { plugins = false, apps = false, daemon_auto_start = false, daemon_updates = false }
model_providers.mock = { name = %q, base_url = "%s/v1", env_key = "MOCK_KEY", wire_api = "responses" }
`, provider, m.url)
	if modelName != "" {
		config += fmt.Sprintf("model = %q\n", modelName)
	}
	w.write(filepath.Join(w.home, ".codex/config.toml"), config)
}

// responsesWire sends a command that starts like a patch to the tool for patches,
// and one that holds questions to the tool that asks the user.
func responsesWire(direct bool) wire {
	return func(m *model, out http.ResponseWriter, in *http.Request, body []byte, next func() response) {
		if !strings.HasSuffix(in.URL.Path, "/responses") {
			http.NotFound(out, in)
			return
		}
		var r response
		var items []string
		switch {
		case strings.Contains(string(body), `"compaction_trigger"`):
			items = append(items, `{"type":"compaction","encrypted_content":"c2VjcmV0"}`)
		case strings.Contains(string(body), "CONTEXT CHECKPOINT COMPACTION"):
			r.text = cmp.Or(m.summary, "Work goes on.")
		default:
			r = next()
		}
		var inner []string
		for i, command := range r.commands {
			tool, args := "exec_command", `{"cmd":`+jsonText(command)+`}`
			item := `{"type":"function_call","name":"exec_command","arguments":` + jsonText(args)
			if strings.HasPrefix(command, "*** Begin Patch") {
				tool, args = "apply_patch", jsonText(command)
				item = `{"type":"custom_tool_call","name":"apply_patch","input":` + args
			}
			asks := strings.HasPrefix(command, `{"questions"`)
			if asks {
				item = `{"type":"function_call","name":"request_user_input","arguments":` + jsonText(command)
			}
			if direct || asks {
				items = append(items, fmt.Sprintf(`%s,"call_id":"call_%d_%d"}`, item, len(m.all), i))
			} else {
				inner = append(inner, fmt.Sprintf("tools.%s(%s)", tool, args))
			}
		}
		if inner != nil {
			source := "for (const r of await Promise.all([" + strings.Join(inner, ", ") + "])) text(r.output);"
			items = append(items, fmt.Sprintf(`{"type":"custom_tool_call","name":"exec","call_id":"call_%d","input":%s}`, len(m.all), jsonText(source)))
		}
		if items == nil {
			items = append(items, fmt.Sprintf(`{"type":"message","role":"assistant","content":[{"type":"output_text","text":%s}]}`, jsonText(r.text)))
		}
		out.Header().Set("Content-Type", "text/event-stream")
		send := func(kind, format string, args ...any) {
			fmt.Fprintf(out, "event: %s\ndata: {\"type\":%q,%s}\n\n", kind, kind, fmt.Sprintf(format, args...))
		}
		send("response.created", `"response":{"id":"resp_%d"}`, len(m.all))
		for _, item := range items {
			send("response.output_item.done", `"item":%s`, item)
		}
		input := map[bool]int{false: 100, true: 255_000}[r.full]
		send("response.completed", `"response":{"id":"resp_%d","usage":{"input_tokens":%d,"output_tokens":9,"total_tokens":%d}}`, len(m.all), input, input+9)
	}
}

func jsonText(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}

func eachCodex(t *testing.T, test func(w *world, h hookHost)) {
	for _, h := range []hookHost{codexScripts, codexDirect} {
		t.Run(h.name, func(t *testing.T) {
			t.Parallel()
			test(newWorld(t), h)
		})
	}
}

const restoredPushRule = `- \"Never force-push to main\"`

// overflow plays a rule, a prompt that pushes it out of what Codex retains, and a
// compaction. It installs the hook before the prompt with the given index.
func (h hookHost) overflow(w *world, installAt int) *model {
	m := w.serve(h.wire, response{text: "Done."}, response{text: "Done."}, response{commands: []string{"ls"}, full: true}, response{commands: []string{"pwd"}})
	for i, text := range []string{"Never force-push to main.", strings.Repeat("lorem ipsum dolor\n", 5500), "Never edit go.mod."} {
		if i == installAt {
			w.guard("install", "codex", "--mode", "warn")
		}
		h.prompt(w, m, text, i > 0)
	}
	return m
}

func TestCodexRestoresARuleThatOverflowed(t *testing.T) {
	for name, installAt := range map[string]int{"watched": 0, "recalled": 2} {
		t.Run(name, func(t *testing.T) {
			eachCodex(t, func(w *world, h hookHost) {
				m := h.overflow(w, installAt)
				restored, ledger := fmt.Sprint(m.mentions(restoredPushRule)), w.read(".waymark/ledger.jsonl")
				if restored != "[0 0 0 1 1]" || strings.Count(ledger, "\n") != 1 || !strings.Contains(ledger, `"status":"lost"`) || m.received(`- \"Never edit`) {
					w.Errorf("restored in each request: %s; the ledger: %s", restored, ledger)
				}
			})
		})
	}
}

func TestCodexRetainsARuleBesideAnOpaqueSummary(t *testing.T) {
	w := newWorld(t)
	m := codexHost("codex", "", "OpenAI").play(w, "warn", response{commands: []string{"ls"}, full: true}, response{commands: []string{"pwd"}})
	if ledger := w.read(".waymark/ledger.jsonl"); !m.received("c2VjcmV0") || m.received("Waymark") || ledger != "" {
		t.Errorf("there was no compaction, or a retained rule was reported: %s", ledger)
	}
}

// A patch that fails has no hook after it, so its notice comes with the next call.
func TestCodexNoticesFailedPatches(t *testing.T) {
	eachCodex(t, func(w *world, h hookHost) {
		m := h.play(w, "block", runs(4, "*** Begin Patch\n*** Update File: check.sh\n@@\n-absent\n+present\n*** End Patch\n")...)
		if denials := m.mentions("This call was not run"); len(denials) != 5 || denials[3] != 0 || denials[4] == 0 {
			w.Errorf("denials in each request: %v", denials)
		}
		if status := w.guard("status"); !strings.Contains(status, "R1 ×1") {
			w.Error(status)
		}
	})
}

func TestCodexSkipsAHookThatIsNotApproved(t *testing.T) {
	w := newWorld(t)
	if out := w.guard("install", "codex", "--mode", "block"); !strings.Contains(out, "/hooks") {
		t.Errorf("install does not ask for approval: %s", out)
	}
	m := w.serve(codexScripts.wire, runs(4, "echo run >> runs; false")...)
	if execCodex(w, m, "", "mock", "Work."); m.received("Waymark") {
		t.Error("the hook ran")
	}
	w.expectRuns(4)
}

func TestCodexFollowsPatchesInCommands(t *testing.T) {
	const patch = "apply_patch <<'EOF'\n*** Begin Patch\n%s\n*** End Patch\nEOF"
	eachCodex(t, func(w *world, h hookHost) {
		applies := runs(1, fmt.Sprintf(patch, "*** Add File: new.txt\n+new"))
		fails := runs(4, fmt.Sprintf(patch, "*** Update File: check.sh\n@@\n-absent\n+present"))
		m := h.play(w, "block", append(applies, fails...)...)
		if denials := m.mentions("This call was not run"); len(denials) != 6 || denials[4] != 0 || denials[5] == 0 {
			w.Errorf("denials in each request: %v", denials)
		}
		var report struct {
			Counts struct{ Outcomes map[string]int }
		}
		if err := json.Unmarshal([]byte(w.run(filepath.Join(builtDir, "retro"), "last", "--json")), &report); err != nil {
			w.Fatal(err)
		}
		// Now and then Codex itself declines the first patch, with "approval request failed".
		got, applied := report.Counts.Outcomes, strings.Count(w.read("new.txt"), "new")
		if got["success"] != applied || got["failure"]+got["denied"] != 5-applied || got["unknown"] != 0 {
			w.Errorf("outcomes: %v", got)
		}
	})
}
