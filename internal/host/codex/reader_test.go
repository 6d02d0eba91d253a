package codex_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/codex"
	"github.com/waymark/waymark/internal/host/hosttest"
)

func record(kind, format string, args ...any) string {
	return fmt.Sprintf(`{"timestamp":"2027-01-02T10:00:00Z","type":%q,"payload":{%s}}`, kind, fmt.Sprintf(format, args...))
}

func meta(id, more string) string { return record("session_meta", `"id":%q,"cwd":"/p"%s`, id, more) }
func event(fields string) string  { return record("event_msg", "%s", fields) }
func typed(text string) string {
	return record("event_msg", `"type":"user_message","message":%q`, text)
}

func said(role, text string) string {
	return record("response_item", `"type":"message","role":%q,"content":[{"text":%q}]`, role, text)
}

func call(id, tool, args string) string {
	return record("response_item", `"type":"function_call","call_id":%q,"name":%q,"arguments":%q`, id, tool, args)
}

func script(id, source string) string {
	return record("response_item", `"type":"custom_tool_call","call_id":%q,"name":"exec","input":%q`, id, source)
}

func output(id string, parts ...string) string {
	var list []string
	for _, part := range parts {
		list = append(list, fmt.Sprintf(`{"text":%q}`, part))
	}
	return record("response_item", `"type":"function_call_output","call_id":%q,"output":[%s]`, id, strings.Join(list, ","))
}

func ran(id, command string, code int, more string) string {
	return record("event_msg", `"type":"item_completed","item":{"type":"CommandExecution","id":%q,"process_id":"7",`+
		`"command":["/bin/bash","-lc",%q],"cwd":"file:///p","aggregated_output":"out","exit_code":%d}%s`, id, command, code, more)
}

func count(total, last int) string {
	return record("event_msg", `"type":"token_count","info":{"total_token_usage":{"input_tokens":%d},`+
		`"last_token_usage":{"input_tokens":%d,"cached_input_tokens":1}}`, total, last)
}

// outline gives a line for each event and issue, without the calls of scripts themselves.
func outline(session waymark.Session, issues []waymark.Issue) (lines []string) {
	scripts := map[string]bool{}
	flag := func(on bool, word string) string { return map[bool]string{true: " " + word}[on] }
	for _, ev := range session.Events {
		var line string
		switch e := ev.(type) {
		case waymark.UserMessage:
			line = "user " + e.Text + flag(e.Injected, "injected")
		case waymark.AssistantMessage:
			if line = "assistant " + e.Text + e.Reasoning; e.Usage != nil {
				line = fmt.Sprint("usage ", *e.Usage)
			}
		case waymark.ToolCall:
			scripts[e.ID] = e.Action.Kind == waymark.Script
			line = fmt.Sprintf("call %s step %d %s", e.ID, e.Step, e.Args) + flag(e.Script != "", "in "+e.Script) +
				flag(e.Action.Kind == waymark.Wait, "waits") + flag(e.Continues != "", "for "+e.Continues)
			if scripts[e.ID] {
				continue
			}
		case waymark.ToolResult:
			if scripts[e.ID] {
				continue
			}
			if line = fmt.Sprintf("%s %q", e.Outcome, e.Text) + flag(e.ByUser, "by user"); e.ExitCode != nil {
				line += " exit " + strconv.Itoa(*e.ExitCode)
			}
		case waymark.Compaction:
			line = fmt.Sprintf("compaction %q %q", e.Summary, e.Retained) + flag(e.Opaque, "opaque") + flag(e.RetentionUnknown, "retention unknown")
		case waymark.Boundary:
			line = "boundary " + e.Reason + flag(e.Since > 0, fmt.Sprint("since ", e.Since))
		}
		lines = append(lines, line+flag(ev.Where().Inherited, "inherited"))
	}
	for _, issue := range issues {
		lines = append(lines, issue.Error())
	}
	return lines
}

const (
	done      = "Script completed\nWall time 0.1 seconds\nOutput:\n"
	threw     = "Script failed\nWall time 0.1 seconds\nOutput:\n"
	runMake   = `text(await tools.exec_command({cmd: "make"}))`
	noCodes   = "line 3: exit codes are not logged for commands inside scripts, so failures may be missed"
	preface   = "Another language model started to solve this problem:\n"
	paginated = `,"history_mode":"paginated"`
)

var readCases = []struct {
	name, meta  string
	lines, want []string
}{
	{"a prompt is logged twice", "", []string{said("user", "<environment_context>"), said("user", "Hi"), typed("Hi"), said("user", "<new_kind>"), said("assistant", "Yes")},
		[]string{"user <environment_context> injected", "user Hi", "user <new_kind> injected", "assistant Yes"}},
	{"the event comes first", "", []string{typed("Hi"), said("user", "Hi")}, []string{"user Hi"}},
	{"no events", "", []string{said("developer", "Be brief"), said("user", "Hi"), said("assistant", "Yes")},
		[]string{"user Be brief injected", "user Hi", "assistant Yes"}},
	{"editor context", "", []string{typed("# Open tabs\n## My request for Codex:\nFix it")},
		[]string{"user # Open tabs\n## My request for Codex: injected", "user Fix it"}},
	{"subagent prompt", `,"source":{"subagent":"review"}`, []string{typed("Review")}, []string{"user Review injected"}},
	{"the user's acts", "", []string{said("user", "<user_shell_command>"), event(`"type":"turn_aborted","reason":"interrupted"`), event(`"type":"turn_aborted","reason":"replaced"`)},
		[]string{"boundary command", "user <user_shell_command> injected", "boundary interruption"}},
	{"repeated and restarted totals", "", []string{count(10, 10), count(10, 10), count(10, 3), event(`"type":"token_count","info":null`), count(5, 5)},
		[]string{"usage {9 0 1 0}", "usage {4 0 1 0}"}},
	{"a usage record", "", []string{record("token_usage_record", `"usage":{"input_tokens":10,"output_tokens":2}`), count(10, 10)}, []string{"usage {10 2 0 0}"}},
	{"compactions", "", []string{
		record("compacted", `"message":%q,"replacement_history":[{"role":"developer","content":"x"},{"role":"user","content":"Rule"},{"role":"user","content":%[1]q}]`, preface+"Sum"),
		record("compacted", `"message":"","replacement_history":[{"role":"user","content":"Rule"},{"type":"compaction"}]`),
		record("compacted", `"message":"Sum"`),
	}, []string{`compaction "Sum" ["Rule"]`, `compaction "" ["Rule"] opaque`, `compaction "Sum" [] retention unknown`}},
	{"a job and its poll", "", []string{
		call("a", "exec_command", "{}"), output("a", "Chunk ID: 1\nProcess running with session ID 7\nOutput:\n"),
		call("b", "write_stdin", `{"session_id":7}`), ran("a", "make", 2, ""), output("b", "Chunk ID: 2\nProcess exited with code 2\nOutput:\nno"),
	}, []string{"call a step 1 {}", `unknown ""`, `call b step 2 {"session_id":7} waits for a`, `unknown "no" exit 2`}},
	{"an item whose output is not written yet", "", []string{call("a", "exec_command", "{}"), ran("a", "make", 2, "")},
		[]string{"call a step 1 {}", `failure "out" exit 2`}},
	{"an MCP error", "", []string{
		call("a", "find", "{}"), event(`"type":"mcp_tool_call_end","call_id":"a","result":{"Ok":{"isError":true}}`), output("a", "Wall time: 1 seconds\nOutput:\nno"),
	}, []string{"call a step 1 {}", `failure "no"`}},
	{"a printed result that was cut", "", []string{script("a", runMake), output("a", done, "Warning: truncated output\n\n"+`{"wall_time_seconds":1,"exit_code":2,"output":"no"}`)},
		[]string{`call a.1 step 1 {"cmd":"make"} in a`, `failure "no" exit 2`}},
	{"a late item, by its process", paginated, []string{
		script("a", runMake), output("a", done, `{"wall_time_seconds":1,"session_id":7,"output":""}`),
		script("b", runMake), ran("late", "make", 2, ""), ran("own", "make", 0, ""), output("b", done),
	}, []string{`call a.1 step 1 {"cmd":"make"} in a`, `unknown ""`, `call own step 2 {"cmd":"make"} in b`, `success "out" exit 0`}},
	{"a late item, by its start", paginated, []string{
		script("a", "tools.exec_command(x)"), output("a", done),
		script("b", "tools.exec_command(x)"), ran("late", "make", 2, `,"started_at_ms":1`), output("b", done), typed("Hi"),
	}, []string{"user Hi"}},
	{"two scripts at once", paginated, []string{
		script("a", `tools.exec_command({cmd:"ls"})`), script("b", runMake), ran("x", "make", 2, ""), ran("y", "ls", 0, ""), output("a", done), output("b", done),
	}, []string{`call x step 1 {"cmd":"make"} in b`, `failure "out" exit 2`, `call y step 1 {"cmd":"ls"} in a`, `success "out" exit 0`}},
	{"a branch not taken", paginated, []string{script("a", "if (x) "+runMake), output("a", done), typed("Hi")}, []string{"user Hi"}},
	{"bare output", "", []string{script("a", runMake), output("a", done, `{"exit_code":1,"output":"a file"}`)},
		[]string{`call a.1 step 1 {"cmd":"make"} in a`, `unknown "{\"exit_code\":1,\"output\":\"a file\"}"`, noCodes}},
	{"a printed exit code", "", []string{script("a", runMake+";text(`exit=${r.exit_code}`)"), output("a", done, "no", "exit=2")},
		[]string{`call a.1 step 1 {"cmd":"make"} in a`, `failure "no" exit 2`}},
	{"a failed patch ends the script", "", []string{
		script("a", `const p = "x"; await tools.apply_patch(p);`+runMake), output("a", threw, "Script error:\napply_patch verification failed: no"),
	}, []string{"call a.1 step 1 x in a", `failure "apply_patch verification failed: no"`}},
	{"a script that does not parse", "", []string{script("a", runMake+")"), output("a", threw, "Script error:\nSyntaxError: no"), typed("Hi")}, []string{"user Hi"}},
	{"a copied history", `,"forked_from_id":"p"`, []string{
		meta("p", ""), event(`"type":"task_started","turn_id":"01a2d5fa-0000-7000-8000-000000000000"`), typed("Old"),
		event(`"type":"task_started","turn_id":"01a2d5fc-0000-7000-8000-000000000000"`), typed("New"),
	}, []string{"user Old inherited", "user New"}},
	{"a base of a stream", `,"history_base":{"thread_id":"p"}`, []string{typed("Hi")},
		[]string{"user Hi", "line 1: the earlier turns, in session p, were not read: a stream has no folder to find them in"}},
	{"damaged records", "", []string{call("", "x", ""), record("compacted", ""), record("future", ""), typed("Hi")},
		[]string{"user Hi", "line 2: skipped: a call without an id or a name", "line 3: skipped: a compaction without a summary or a history"}},
}

func TestRead(t *testing.T) {
	for _, c := range readCases {
		t.Run(c.name, func(t *testing.T) {
			lines := append([]string{meta("01a2d5fb-0000-7000-8000-000000000000", c.meta)}, c.lines...)
			if diff := cmp.Diff(c.want, outline(hosttest.Lines(t, codex.Format{}, lines...))); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestOutputs(t *testing.T) {
	for shown, want := range map[string]string{
		"Command: echo '\nExit code: 3\nOutput:'\nChunk ID: 1\nProcess exited with code 0\nOutput:\nExit code: 9": `success "Exit code: 9" exit 0`,
		"Exit code: 1\nWall time: 0 seconds\nOutput:\nno":                                                         `failure "no" exit 1`,
		"Exit code: 124\nOutput:\ncommand timed out after 5 milliseconds":                                         `interrupted "command timed out after 5 milliseconds" exit 124`,
		"Exit code: 1\nOutput:\nRead-only file system":                                                            `denied "Read-only file system" exit 1`,
		"Exit code: 0\nOutput:\naborted by user":                                                                  `success "aborted by user" exit 0`,
		`{"output":"no","metadata":{"exit_code":2}}`:                                                              `failure "no" exit 2`,
		"aborted by user after 2s":                                                                                `interrupted "aborted by user after 2s" by user`,
		"exec_command failed: Rejected(rejected by user)":                                                         `denied "exec_command failed: Rejected(rejected by user)" by user`,
		"exec_command failed: Sandbox(Denied":                                                                     `denied "exec_command failed: Sandbox(Denied"`,
		"unsupported call: x":                                                                                     `failure "unsupported call: x"`,
		"new wording":                                                                                             `unknown "new wording"`,
	} {
		session, _ := hosttest.Lines(t, codex.Format{}, meta("s", ""), call("a", "shell", "{}"), output("a", shown))
		if got := outline(session, nil)[1]; got != want {
			t.Errorf("%q: got %s, want %s", shown, got, want)
		}
		if got := hosttest.Only[waymark.ToolResult](session)[0].Seen(); got != shown {
			t.Errorf("the model saw %q, not %q", shown, got)
		}
	}
}

func TestLiterals(t *testing.T) {
	for source, want := range map[string]string{
		`tools.exec_command({n: f(1, {a: 2}), 'cmd': 'it\'s ' + "\x41\u{1F600}\u00e9\n"})`: "it's A😀é\n",
		"tools.exec_command({cmd: `echo \\${a} \\``})":                                     "echo ${a} `",
		"tools.exec_command({cmd: String.raw`a\\n`})":                                      `a\n`,
		`const cmd = "ls"; x.split(/"/); tools.exec_command({cmd})`:                        "ls",
		"tools.exec_command({cmd: `ls ${dir}`})":                                           "",
		`tools.exec_command({cmd: "ls " + dir})`:                                           "",
		`tools.exec_command({cmd: "ls", workdir: dir})`:                                    "",
		`const cmd = "ls".repeat(2); tools.exec_command({cmd})`:                            "",
		`// tools.exec_command({cmd: "ls"})`:                                               "",
		`text('tools.exec_command({cmd: "ls"})')`:                                          "",
		`tools.exec_command({cmd: "ls`:                                                     "",
	} {
		session, _ := hosttest.Lines(t, codex.Format{}, meta("s", ""), script("a", source), output("a", done))
		got := ""
		for _, c := range hosttest.Only[waymark.ToolCall](session) {
			got += c.Action.Command
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestWindowsItem(t *testing.T) {
	session, _ := hosttest.Lines(t, codex.Format{}, meta("s", ""), script("a", runMake), event(`"type":"item_completed","item":`+
		`{"type":"CommandExecution","id":"x","command":["pwsh.exe","-Command","make"],"cwd":"file:///C:/a%20b","exit_code":1}`))
	want := waymark.Action{Kind: waymark.Shell, Command: "make", Dir: `C:\a b`}
	if diff := cmp.Diff(want, hosttest.Only[waymark.ToolCall](session)[1].Action); diff != "" {
		t.Error(diff)
	}
}

func TestRefusals(t *testing.T) {
	for line, want := range map[string]string{
		`{"id":"a","timestamp":"2027-01-02T10:00:00Z"}`: "not a session log",
		`{"type":"session","waymark":1}`:                "not a session log",
		meta("s", `,"history_mode":"next"`):             "newer Codex",
	} {
		if _, err := host.OpenStream(strings.NewReader(line), codex.Format{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range readCases {
		f.Add(strings.Join(c.lines, "\n"), runMake+";const p = `a${b}` + '\\u{41}'; tools.apply_patch(p)", `{"exit_code":1}`)
	}
	f.Fuzz(func(t *testing.T, lines, source, printed string) {
		session, _ := hosttest.Lines(t, codex.Format{}, meta("s", ""), script("z", source), lines, output("z", done, printed), call("y", "shell", ""), output("y", printed))
		for _, c := range hosttest.Only[waymark.ToolCall](session) {
			if c.ID == "" || c.Tool == "" || c.Step == 0 || c.Line == 0 {
				t.Errorf("incomplete call %+v", c)
			}
		}
	})
}
