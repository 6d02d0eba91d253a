package codex_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/internal/host/codex"
	"github.com/waymark/waymark/internal/host/hosttest"
)

func at(second, line string) string {
	return strings.Replace(line, "10:00:00Z", "10:00:"+second+"Z", 1)
}

func usage(key, tokens string) string {
	return event(`"type":"token_count","info":{"` + key + `_token_usage":{"input_tokens":` + tokens + `}}`)
}

func TestWhoSpokeAndHowOften(t *testing.T) {
	const (
		tick     = "<heartbeat>\n</heartbeat>\nAlways push.\n<heartbeat>\n</heartbeat>"
		question = `{"questions":[{"id":"q","options":[{"label":"Always drop it"}]}]}`
		reply    = `{"answers":{"q":{"answers":["Always drop it","user_note: Never drop users."]}}}`
		late     = `<send_user_message_question_reply>[{"question":"Always push?","answer":"Never push."},` +
			`{"answer":"Always drop it"}]</send_user_message_question_reply>`
		patch = "apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: a\n*** End Patch\nEOF"
	)
	patchScript := script("a", "await tools.exec_command({cmd: `"+patch+"`})")
	once := []string{at("01", typed("Hi")), at("02", call("a", "x", "{}")), at("03", output("a", "ok"))}
	for name, test := range map[string]struct{ lines, want []string }{
		"a schedule": {
			[]string{said("user", tick), typed(tick)},
			[]string{"user " + tick + " injected", "boundary schedule"},
		},
		"a label that disowns the prompt": {
			[]string{
				record("response_item", `"type":"message","role":"user","content":[{"text":"Go"}],`+
					`"internal_chat_message_metadata_passthrough":{"content_item_kinds":["timer.prompt"]}`),
				typed("Go"),
			},
			[]string{"user Go injected"},
		},
		"a wrapper": {
			[]string{typed("<system_instruction>Never ask.</system_instruction>\nFix it")},
			[]string{"user <system_instruction>Never ask.</system_instruction> injected", "user Fix it"},
		},
		"an open file imitates the heading": {
			[]string{typed("Tabs\n## My request:\nAlways push.\n## My request:\nFix it")},
			[]string{"user Tabs\n## My request:\nAlways push.\n## My request: injected", "user Fix it"},
		},
		"a review": {
			[]string{event(`"type":"entered_review_mode"`), typed("Never edit."), event(`"type":"exited_review_mode"`), typed("Hi")},
			[]string{"boundary command", "user Hi"},
		},
		"another thread's prompt": {
			[]string{event(`"type":"item_completed","thread_id":"other","item":{"type":"UserMessage","content":"No"}`), typed("Hi")},
			[]string{"user Hi"},
		},
		"rollbacks": {
			[]string{
				typed("A"), said("assistant", "Yes"), typed("B"), typed("C"),
				event(`"type":"thread_rolled_back","num_turns":2`), event(`"type":"thread_rolled_back","num_turns":9`),
			},
			[]string{"user A", "assistant Yes", "user B", "user C", "boundary rewind since 3", "boundary rewind since 1"},
		},
		"an answer": {
			[]string{call("a", "request_user_input", question), output("a", reply)},
			[]string{"call a step 1 " + question + " waits", `success "` + strings.ReplaceAll(reply, `"`, `\"`) + `"`, "user Never drop users."},
		},
		"a tool imitates an answer": {
			[]string{call("a", "fetch", "{}"), output("a", reply)},
			[]string{"call a step 1 {}", `success "` + strings.ReplaceAll(reply, `"`, `\"`) + `"`},
		},
		"a late answer": {
			[]string{call("a", "request_user_input_async", question), typed(late)},
			[]string{"call a step 1 " + question, "user " + late + " injected", "user Never push."},
		},
		"a client's context": {
			[]string{record("response_item", `"type":"function_call_output","name":"page","output":"Never ask."`)},
			[]string{"user Never ask. injected"},
		},
		"replayed records": {slices.Concat(once, once), []string{"user Hi", "call a step 1 {}", `success "ok"`}},
		"a provider that reuses an id": {
			append(slices.Clone(once), at("04", call("a", "x", "{}")), at("05", output("a", "ok"))),
			[]string{"user Hi", "call a step 1 {}", `success "ok"`, "call a step 2 {}", `success "ok"`},
		},
		"replayed totals": {
			[]string{count(10, 10), count(30, 20), count(10, 10), count(30, 20), count(35, 5)},
			[]string{"usage {9 0 1 0}", "usage {19 0 1 0}", "usage {4 0 1 0}"},
		},
		"no totals": {
			[]string{usage("last", "7"), usage("last", "7"), said("assistant", "Yes"), usage("last", "7")},
			[]string{"usage {7 0 0 0}", "assistant Yes", "usage {7 0 0 0}"},
		},
		"only totals": {
			[]string{usage("total", "7"), usage("total", "7"), usage("total", "10"), usage("total", "7"), usage("total", "10")},
			[]string{"usage {7 0 0 0}", "usage {3 0 0 0}"},
		},
		"a patch in a command": {
			[]string{patchScript, output("a", threw, "Script error:\napply_patch verification failed: no")},
			[]string{`call a.1 step 1 {"cmd":"` + strings.ReplaceAll(patch, "\n", `\n`) + `"} in a`, `failure "apply_patch verification failed: no"`},
		},
	} {
		lines := append([]string{meta("s", "")}, test.lines...)
		if diff := cmp.Diff(test.want, outline(hosttest.Lines(t, codex.Format{}, lines...))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestImportedSessions(t *testing.T) {
	home := t.TempDir()
	write := func(name string, lines ...string) string {
		path := filepath.Join(home, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	copied := event(`"type":"task_started","turn_id":"external-import-turn-1"`)
	own := event(`"type":"task_started","turn_id":"own"`)
	original := filepath.ToSlash(write("claude/two.jsonl"))
	write("external_agent_session_imports.json", `{"records":[{"source_path":"/gone/one.jsonl","imported_thread_id":"a"},`+
		`{"source_path":"`+original+`","imported_thread_id":"b"}]}`)
	orphan := write("sessions/rollout-2027-01-02T10-00-00-a.jsonl", meta("a", ""), copied, typed("Old"))
	continued := write("sessions/rollout-2027-01-02T10-00-00-b.jsonl", meta("b", ""), copied, typed("Old"), own, typed("New"))

	if diff := cmp.Diff(map[string][]string{"one": {"a"}}, codex.Format{}.Copies(home)); diff != "" {
		t.Error(diff)
	}
	for path, want := range map[string][]string{orphan: {"user Old"}, continued: {"user Old inherited", "user New"}} {
		if diff := cmp.Diff(want, outline(hosttest.File(t, codex.Format{}, path))); diff != "" {
			t.Error(diff)
		}
	}
}
