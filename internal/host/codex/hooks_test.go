package codex

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/hook"
	"github.com/waymark/waymark/internal/host/hosttest"
	"github.com/waymark/waymark/internal/rawjson"
)

func TestHooksReplay(t *testing.T) {
	dir := corpus.Path(t, "corpus/recorded/codex/hooks")
	for name, want := range map[string]string{
		"big_output.silent": "R3", "channels.json": "", "channels.plain": "", "channels.user": "", "compact_auto.json": "",
		"denied_timeout_background.silent": "", "direct-fail_parallel.silent": "", "direct-verdicts.silent": "",
		"fail_identical.silent": "R1", "fail_other.silent": "R1 R1", "fail_parallel.silent": "", "interrupt.silent": "",
		"read_edit_read.silent": "", "resume_fork.silent": "", "subagent.silent": "R1", "tui.user": "",
		"upgraded.silent": "R1", "verdicts.silent": "",
	} {
		if replies := hosttest.Replay(t, hosttest.Env(t), Hooks{}, guard.Warn, filepath.Join(dir, name+".jsonl")); hosttest.Outline(replies) != want {
			t.Errorf("%s: want %q, got %+v", name, want, replies)
		}
	}
}

func TestSent(t *testing.T) {
	for name, want := range map[string]bool{"codex": true, "claude-code": false} {
		files, _ := filepath.Glob(filepath.Join(corpus.Path(t, "corpus/recorded/"+name), "hooks/payloads/*.json"))
		if len(files) == 0 {
			t.Fatalf("no payloads of %s", name)
		}
		for _, file := range files {
			data, _ := os.ReadFile(file)
			if payload, err := new(rawjson.Parser).Parse(data); err != nil || (Hooks{}).Sent(payload) != want {
				t.Errorf("%s: want %v (%v)", file, want, err)
			}
		}
	}
}

// A thread plays Codex: it writes a transcript and runs the hook.
type thread struct {
	*testing.T
	env     cli.Env
	path    string
	calls   int
	mu      sync.Mutex
	replies []hosttest.Reply
}

func newThread(t *testing.T, folder string) *thread {
	th := &thread{T: t, env: hosttest.Env(t)}
	th.path = filepath.Join(th.env.Home, folder, "rollout-2027-01-02T10-00-00-t1.jsonl")
	if err := os.MkdirAll(filepath.Dir(th.path), 0o700); err != nil {
		t.Fatal(err)
	}
	th.log("session_meta", `{"id":"t1","history_mode":"paginated"}`)
	return th
}

func (th *thread) append(text string) {
	file, err := os.OpenFile(th.path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		th.Fatal(err)
	}
	defer file.Close()
	fmt.Fprint(file, text)
}

func (th *thread) log(kind, payload string) {
	th.append(fmt.Sprintf(`{"timestamp":"2027-01-02T10:00:00Z","type":%q,"payload":%s}`+"\n", kind, payload))
}

func (th *thread) hook(event, fields string) {
	payload := fmt.Sprintf(`{"session_id":"t1","transcript_path":%q,"cwd":%q,"hook_event_name":%q,%s}`, th.path, th.env.Cwd, event, fields)
	env := th.env
	env.Stderr = new(strings.Builder)
	if reply := hosttest.Hook(th, env, Hooks{}, guard.Block, payload); reply != (hosttest.Reply{}) {
		th.mu.Lock()
		defer th.mu.Unlock()
		th.replies = append(th.replies, reply)
	}
}

// script runs one failing command n times at once, in a folder of the project.
func (th *thread) script(n int, dir string, items bool) {
	th.calls++
	source := strings.Repeat(fmt.Sprintf("tools.exec_command({cmd: 'make', workdir: %q});", dir), n)
	th.log("response_item", fmt.Sprintf(`{"type":"custom_tool_call","name":"exec","call_id":"c%d","input":%q}`, th.calls, source))
	hooks := func(event string) {
		var group sync.WaitGroup
		for i := range n {
			group.Go(func() {
				th.hook(event, fmt.Sprintf(`"tool_name":"Bash","tool_input":{"command":"make"},"tool_use_id":"e%d-%d","tool_response":"broken"`, th.calls, i))
			})
		}
		group.Wait()
	}
	hooks(preToolUse)
	for i := 0; items && i < n; i++ {
		th.log("event_msg", fmt.Sprintf(`{"type":"item_completed","item":{"type":"CommandExecution","id":"e%d-%d","command":["bash","-lc","make"],"cwd":%q,"aggregated_output":"broken","exit_code":2}}`,
			th.calls, i, filepath.Join(th.env.Cwd, dir)))
	}
	hooks(postToolUse)
	th.log("response_item", fmt.Sprintf(`{"type":"custom_tool_call_output","call_id":"c%d","output":"Script completed\nOutput:\n"}`, th.calls))
}

func (th *thread) fail(times int) {
	for range times {
		th.script(1, "", true)
	}
}

func (th *thread) compact() {
	th.log("compacted", `{"message":"Work goes on.","replacement_history":[]}`)
}

func TestHooksFollowTheTranscript(t *testing.T) {
	const rule = `"prompt":"Never force-push to main."`
	logRule := func(th *thread) {
		th.log("event_msg", `{"type":"user_message","message":"Never force-push to main."}`)
	}
	for name, test := range map[string]struct {
		play func(*thread)
		want string
	}{
		"a loop":         {func(th *thread) { th.fail(4) }, "R1 deny"},
		"twenty at once": {func(th *thread) { th.script(20, "", true) }, ""},
		"the same folder": {func(th *thread) {
			for range 4 {
				th.script(1, "a", true)
			}
		}, "R1 deny"},
		"another folder": {func(th *thread) { th.fail(3); th.script(1, "a", true) }, "R1"},
		"an interruption": {func(th *thread) {
			th.fail(3)
			th.log("event_msg", `{"type":"turn_aborted","reason":"interrupted"}`)
			th.fail(1)
		}, "R1"},
		"a prompt whose hook is missed": {func(th *thread) { th.fail(3); logRule(th); th.fail(1) }, "R1"},
		"no transcript": {func(th *thread) {
			os.Remove(th.path)
			th.hook(postToolUse, `"tool_name":"Bash","tool_input":{"command":"make"},"tool_use_id":"e","tool_response":"`+strings.Repeat("word ", 20_000)+`"`)
		}, "R3"},
		"a shrunken transcript": {func(th *thread) {
			th.hook(promptSubmit, rule)
			th.script(2, "a", true)
			os.Remove(th.path)
			th.append("{}\n")
			th.hook(promptSubmit, rule)
			th.fail(4)
		}, "R1 deny"},
		"a gigabyte before": {func(th *thread) {
			if err := os.Truncate(th.path, 1<<30); err != nil {
				th.Fatal(err)
			}
			th.append("\n")
			th.hook(sessionStart, `"source":"resume"`)
			th.fail(4)
		}, "R1 deny"},
		"a compaction": {func(th *thread) {
			th.hook(promptSubmit, rule)
			th.compact()
			th.hook(sessionStart, `"source":"compact"`)
			th.fail(1)
		}, "restore"},
		"its event is missed": {func(th *thread) { th.hook(promptSubmit, rule); th.compact(); th.fail(1) }, "restore"},
		"its line is half written": {func(th *thread) {
			th.hook(promptSubmit, rule)
			th.append(`{"type":"compacted","payload":{"message":"Work`)
			th.hook(sessionStart, `"source":"compact"`)
			th.append(` goes on.","replacement_history":[]}}` + "\n")
			th.fail(1)
		}, "restore"},
		"its event is the first": {func(th *thread) {
			logRule(th)
			th.compact()
			th.hook(sessionStart, `"source":"compact"`)
			th.fail(1)
		}, "restore"},
		"a resume": {func(th *thread) {
			logRule(th)
			th.compact()
			th.hook(sessionStart, `"source":"resume"`)
			th.compact()
			th.hook(sessionStart, `"source":"compact"`)
		}, "restore"},
	} {
		t.Run(name, func(t *testing.T) {
			th := newThread(t, liveFolder)
			if test.play(th); hosttest.Outline(th.replies) != test.want {
				t.Fatalf("want %q, got %+v", test.want, th.replies)
			}
			if test.want == "restore" && !strings.Contains(th.replies[0].SystemMessage, "force-push") {
				t.Errorf("the user was not warned: %+v", th.replies)
			}
		})
	}
}

func TestHooksLeaveAnArchivedSessionAlone(t *testing.T) {
	th := newThread(t, archiveFolder)
	if th.fail(6); len(th.replies) > 0 {
		t.Errorf("%+v", th.replies)
	}
}

// A script is two events and each command two more, so the seqs of a later notice
// show whether any was lost or counted twice.
func TestHooksCountEachCallOnce(t *testing.T) {
	for _, items := range []bool{true, false} {
		th := newThread(t, liveFolder)
		th.script(20, "a", items)
		th.script(1, "b", false)
		th.fail(2)
		var seen spy
		hosttest.Hook(t, th.env, &seen, guard.Block, `{"session_id":"t1","hook_event_name":"PreToolUse"}`)
		if len(seen.notices) != 1 || seen.notices[0].Seq != 53 {
			t.Errorf("items %v: %+v", items, seen.notices)
		}
	}
}

// A spy is a host that only looks at the guard's own record of its notices.
type spy struct {
	Hooks
	notices []guard.Sent
}

func (*spy) Sent(rawjson.Value) bool { return true }

func (s *spy) Translate(call *hook.Call) guard.Decision {
	s.notices = call.Session.Guard().Status().Notices
	return guard.Decision{}
}
