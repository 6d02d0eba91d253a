package dsh

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/hosttest"
)

func head(version int, more string) string {
	return fmt.Sprintf(`{"type":"session","version":%d,%s"id":"s","createdAt":5000,"cwd":"/p"}`, version, more)
}

func row(kind, data string) string { return `{"type":"` + kind + `","data":{` + data + `}}` }

// with adds members to the envelope of a row.
func with(members, row string) string { return "{" + members + "," + row[1:] }

func quote(s string) string {
	text, _ := json.Marshal(s)
	return string(text)
}

func content(text string) string { return `"content":[{"type":"text","text":` + quote(text) + `}]` }

func said(kind, text string) string {
	return row("user/message", content(text)+`,"source":{"kind":"`+kind+`"}`)
}

func called(id, tool, args string) string {
	return row("tool/call", `"callId":"`+id+`","name":"`+tool+`","arguments":`+quote(args))
}

func answered(id, text string) string {
	return row("tool/result", `"message":{"role":"tool","toolCallId":"`+id+`","isError":false,`+content(text)+`}`)
}

var turn = row("turn/start", `"turn":1`)

// outline gives each event, and then each issue, as a short line.
func outline(session waymark.Session, issues []waymark.Issue) (lines []string) {
	for _, event := range session.Events {
		var what string
		switch e := event.(type) {
		case waymark.UserMessage:
			if what = "human " + e.Text; e.Injected {
				what = "injected " + e.Text
			}
		case waymark.AssistantMessage:
			what = fmt.Sprint("reply ", e.Text, " ", e.Reasoning, " ", e.Usage)
		case waymark.ToolCall:
			what = fmt.Sprint("call ", e.ID, " ", e.Action.Kind, " ", e.Action.Dir, " ", e.Script, " ", e.Continues)
		case waymark.ToolResult:
			what = fmt.Sprint("result ", e.ID, " ", e.Outcome)
		case waymark.Compaction:
			what = fmt.Sprint("compaction ", e.Summary, " ", e.Shadowed, " ", e.RetentionUnknown)
		case waymark.Boundary:
			what = e.Reason
		}
		if event.Where().Inherited {
			what += " inherited"
		}
		lines = append(lines, fmt.Sprint(event.Where().Seq, " ", strings.Join(strings.Fields(what), " ")))
	}
	for _, issue := range issues {
		lines = append(lines, issue.Error())
	}
	return lines
}

func check[T any](t *testing.T, name string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", name, diff)
	}
}

type logCase struct{ log, want []string }

func compacted(version int, start, checkpoint string) logCase {
	replace := func(seq int) string { return fmt.Sprintf(`"surfaceOp":{"op":"replace","%s":%d}`, start, seq) }
	point := with(replace(1), row("user/message", content("wrapped")+`,"source":`+checkpoint))
	return logCase{[]string{
		head(version, ""), turn, said("user", "a"), called("c", "grep", "{}"), answered("c", "long"),
		row("compaction/summary", `"summary":[{"type":"text","text":"one"}],"shadowedSeqs":[1]`), point,
		with(replace(3), answered("c", "lo")), with(replace(6), answered("c", "l")), said("user", "b"),
		row("compaction/summary", `"summary":[{"type":"text","text":"two"}],"shadowedSeqs":[8,5,7]`), point,
		row("compaction/start", ""), row("compaction/end", `"error":"too short"`),
	}, []string{"1 human a", "2 call c", "3 result c success", "4 compaction one [1] false", "8 human b", "9 compaction two [8 4 3] false"}}
}

func scripted(version int, dispatch string) logCase {
	inner := `"rootCallId":"s","parentCallId":"s","subCallId":"s:1","name":"bash","arguments":{"command":"make"}`
	return logCase{[]string{
		head(version, ""), turn, called("s", "run_code", "{}"), row(dispatch+"-start", inner),
		row(dispatch, inner+","+content("no\n[exit code: 2]")), answered("s", "[exit code: 2]"),
	}, []string{"1 call s script", "2 call s:1 s", "3 result s:1 failure", "4 result s success"}}
}

var logCases = map[string]logCase{
	"compactions in format 1": compacted(1, "start", `{"kind":"plugin","plugin":"compact"}`),
	"compactions in format 3": compacted(3, "startSeq", `{"kind":"plugin","plugin":"compact"}`),
	"compactions in format 4": compacted(4, "startSeq", `{"kind":"compact-checkpoint"}`),
	"code mode in format 2":   scripted(2, "tool/code-dispatch"),
	"code mode in format 3":   scripted(3, "tool/ptc-dispatch"),
	"packed rows take several seqs": {[]string{
		head(0, ""), turn, row("text-chunks", `"texts":["a","b","c"]`), row("tool-call-chunks", `"args":["{","}"]`),
		row("assistant/chunk", `"chunk":{"usage":{"inputTokens":9}}`), said("user", "a"), with(`"seq":40`, said("user", "b")),
	}, []string{"7 human a", "40 human b"}},
	"early format 0": {[]string{
		head(0, ""), turn, row("assistant/message", content("hi")), called("c", "grep", "{"),
		row("tool/result", `"callId":"c","isError":true,`+content("bad")), row("steering/message", content("no")+`,"source":{"kind":"user"}`),
		row("compact/summary", `"summary":"short"`),
	}, []string{"1 reply hi <nil>", "2 call c", "3 result c failure", "4 human no", "5 compaction short [] true"}},
	"who spoke": {[]string{
		head(4, ""), turn, row("system/message", `"message":{`+content("x")+`}`), row("agent/inbox/spliced", content("x")),
		said("runtime-context", "a"), said("waymark", "b"), row("developer/message", `"message":{`+content("c")+`}`), said("user", "/d"),
		row("user/message", `"content":[{"type":"image"}],"source":{"kind":"user"}`),
	}, []string{"3 injected a", "4 injected b", "5 injected c", "6 human /d", "7 command"}},
	"usage": {[]string{
		head(2, ""), turn, row("assistant/attempt", `"usage":{"inputTokens":9}`),
		row("assistant/message", `"message":{"content":[{"type":"reasoning","text":"hm"},{"type":"tool-call","id":"c"}]},`+
			`"usage":{"inputTokens":1,"outputTokens":2,"cacheReadTokens":3,"cacheWriteTokens":4,"reasoningTokens":1}`),
	}, []string{"2 reply hm &{1 2 3 4}"}},
	"boundaries": {[]string{
		head(4, ""), turn, row("turn/end", `"reason":{"kind":"aborted","reason":{"kind":"user"}}`),
		row("turn/end", `"reason":{"kind":"aborted","reason":{"kind":"parent"}}`), row("turn/end", `"reason":{"kind":"interrupted"}`),
		row("command/run", `"name":"compact","source":{"kind":"user"}`), row("command/run", `"name":"waymark","source":{"kind":"user"}`),
		row("command/run", `"name":"plan","source":{"kind":"user"}`), row("command/run", `"name":"plan","source":{"kind":"other"}`),
	}, []string{"1 interruption", "6 command", "no message or call was found in this log"}},
	"a moved directory": {[]string{
		head(4, ""), turn, called("a", "read", "{}"), row("working-directory/change", `"cwd":"/q"`), called("b", "read", "{}"),
	}, []string{"1 call a", "3 call b /q"}},
	"jobs and waits": {[]string{
		head(4, ""), turn, called("a", "bash", "{}"), row("job/registered", ""),
		answered("a", "so far\n[still running after 10ms; moved to background job bash-2]\nUse job_output."),
		called("b", "job_output", `{"job_id":"bash-2","wait":true}`), called("c", "job_output", `{"job_id":"bash-3"}`),
		called("d", "subagent", `{}`), called("e", "subagent", `{"run_in_background":true}`),
	}, []string{"1 call a", "3 result a unknown", "4 call b wait a", "5 call c inspect", "6 call d wait", "7 call e"}},
	"events from seq 0": {[]string{
		head(4, ""), said("user", "a"), said("user", "b"), turn, row("compaction/summary", `"summary":"s","shadowedSeqs":[0,1]`),
	}, []string{"1 human a", "2 human b", "3 compaction s [1 2] false"}},
	"bad records": {[]string{
		head(4, ""), turn, said("user", "a"), with(`"seq":1`, said("user", "a")), row("tool/call", ""), row("tool/result", ""),
		row("user/message", ""), row("compaction/summary", ""), row("tool/ptc-dispatch", ""), "{}", head(4, ""),
		row("tool/result", `"callId":"x","error":{"code":"TOOL_NOT_STARTED"},`+content("not run")),
	}, []string{
		"1 human a", "line 4: skipped: seq 1 is out of order", "line 5: skipped: tool/call has no call id or tool name",
		"line 6: skipped: tool/result has no call id or content", "line 7: skipped: user/message has no content",
		"line 8: skipped: compaction/summary has no summary", "line 9: skipped: tool/ptc-dispatch has no start",
		`line 10: skipped: no "type"`, "line 11: skipped: a second session header",
	}},
}

func TestRead(t *testing.T) {
	for name, test := range logCases {
		check(t, name, test.want, outline(hosttest.Lines(t, Format{}, test.log...)))
	}
}

func TestPlace(t *testing.T) {
	session, _ := hosttest.Lines(t, Format{}, head(0, ""), row("turn/start", `"turn":3`), with(`"time":6000`, said("user", "a")),
		row("tool/call", `"turn":3,"step":2,"callId":"c","name":"bash","arguments":"{\"command\":"`))
	check(t, "events", []waymark.Event{
		waymark.UserMessage{Place: waymark.Place{Seq: 1, Turn: 3, Time: time.UnixMilli(6000), Line: 3}, Text: "a"},
		waymark.ToolCall{Place: waymark.Place{Seq: 2, Turn: 3, Step: 2, Line: 4}, ID: "c", Tool: "bash", Args: `{"command":`},
	}, session.Events)
	check(t, "header", waymark.Header{ID: "s", Host: "dsh", Cwd: "/p", Created: time.UnixMilli(5000)}, session.Header)
}

func TestRecognizeRefuses(t *testing.T) {
	for line, want := range map[string]string{
		head(5, ""):  "format 5 is not supported",
		head(10, ""): "format 10 is not supported",
		head(-1, ""): "format -1 is not supported",
		`{"type":"session","waymark":1,"id":"s"}`:                 "not a session log",
		`{"type":"session","version":3,"id":"s","timestamp":"x"}`: "not a session log",
		turn: "not a session log",
	} {
		if _, err := host.OpenStream(strings.NewReader(line), Format{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func TestTornFile(t *testing.T) {
	session, issues := hosttest.File(t, Format{}, "testdata/torn.jsonl.zstd")
	check(t, "failures", []int{26, 41, 55, 72}, factsOf(session).Failures)
	if len(issues) != 1 || issues[0].Line != 61 || !strings.Contains(issues[0].Message, "cut off") {
		t.Errorf("issues: %v", issues)
	}
}

func TestRecordedScript(t *testing.T) {
	session, _ := hosttest.File(t, Format{}, "testdata/code-mode.jsonl.zstd")
	calls := hosttest.Only[waymark.ToolCall](session)
	for _, call := range calls[1:] {
		if call.Script != calls[0].ID || call.Step != calls[0].Step || !json.Valid([]byte(call.Args)) {
			t.Errorf("not a call of the script: %+v", call)
		}
	}
	check(t, "failures", []int{41, 43, 45, 49}, factsOf(session).Failures)
}

func FuzzRead(f *testing.F) {
	for _, test := range logCases {
		f.Add(strings.Join(test.log, "\n"))
	}
	f.Add(strings.Join(forkOfFork(""), "\n"))
	f.Fuzz(func(t *testing.T, text string) {
		log, err := host.OpenStream(strings.NewReader(text), Format{})
		if err != nil {
			return
		}
		defer log.Close()
		last := 0
		for event, err := range log.Events() {
			if err != nil {
				continue
			} else if event.Where().Seq <= last {
				t.Fatalf("%+v follows seq %d", event, last)
			}
			last = event.Where().Seq
		}
	})
}
