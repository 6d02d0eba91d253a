package waymark_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
)

func read(t *testing.T, text string) (session waymark.Session, issues []string) {
	t.Helper()
	header, events, err := waymark.ReadLog(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	session.Header = header
	for event, err := range events {
		if err != nil {
			issues = append(issues, err.Error())
		} else {
			session.Events = append(session.Events, event)
		}
	}
	return session, issues
}

func everyField() waymark.Session {
	now := time.Date(2027, 1, 2, 3, 4, 5, 0, time.UTC)
	at := func(seq int) waymark.Place {
		return waymark.Place{Seq: seq, Turn: 2, Step: 3, Time: now, Line: 40, Inherited: true, Agent: "a"}
	}
	return waymark.Session{
		Header: waymark.Header{ID: "s", Host: "h", Cwd: "/p", Created: now, Subagent: true, Fork: true, Parent: "p"},
		Events: []waymark.Event{
			waymark.UserMessage{Place: at(1), Text: "修好它", Injected: true, Tokens: 3},
			waymark.AssistantMessage{Place: at(2), Text: "t", Reasoning: "r", Usage: &waymark.Usage{Input: 1, Output: 2, CacheRead: 3, CacheWrite: 4}, Tokens: 5},
			waymark.ToolCall{
				Place: at(3), ID: "c", Tool: "t", Args: `{"command":"make"}`, Script: "s", Continues: "b", Tokens: 6,
				Action: waymark.Action{Kind: waymark.Read, Command: "c", Dir: "d", Paths: []string{"f"}, First: 1, Last: 2},
			},
			waymark.ToolCall{Place: at(4), ID: "d", Tool: "patch", Args: "{not JSON"},
			waymark.ToolResult{Place: at(5), ID: "c", Outcome: waymark.Denied, Text: "t", Shown: "s", ExitCode: new(0), FromText: true, ByUser: true, Unchanged: true, Tokens: 7},
			waymark.Compaction{Place: at(6), Summary: "s", Shadowed: []int{}, Retained: []string{"r"}, Opaque: true, RetentionUnknown: true},
			waymark.Boundary{Place: at(7), Reason: waymark.Interruption},
		},
	}
}

func TestLogRoundTrip(t *testing.T) {
	want := everyField()
	var text bytes.Buffer
	out := json.NewEncoder(&text)
	if err := out.Encode(want.Header); err != nil {
		t.Fatal(err)
	}
	for _, event := range want.Events {
		if err := out.Encode(event); err != nil {
			t.Fatal(err)
		}
	}
	got, issues := read(t, text.String())
	if diff := cmp.Diff(want, got); diff != "" || issues != nil {
		t.Errorf("issues %v; (-want +got):\n%s", issues, diff)
	}
}

// Logs that users have stored must open whole in every later release.
func TestSessionSurvivesJSON(t *testing.T) {
	want := everyField()
	want.Events = append(want.Events, waymark.ToolResult{ID: "c", Images: []string{"a.png", "9f"}})
	data, err := json.MarshalIndent(want, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	var got waymark.Session
	if err := json.Unmarshal(data, &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	for _, text := range []string{`{"Header":{"waymark":2}}`, `{"Events":[{"type":"user","text":1}]}`, `[]`} {
		if json.Unmarshal([]byte(text), &got) == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func TestToolCallSurvivesJSON(t *testing.T) {
	for _, args := range []string{"", `{"a":1}`, `{ "a": "<" }`, "free text", `"quoted"`, "[1]", "null"} {
		want := waymark.ToolCall{Place: waymark.Place{Step: 2}, ID: "c", Tool: "t", Args: args}
		for _, indent := range []string{"", "\t"} {
			var data bytes.Buffer
			encoder := json.NewEncoder(&data)
			encoder.SetIndent("", indent)
			var got waymark.ToolCall
			if err := errors.Join(encoder.Encode(want), json.Unmarshal(data.Bytes(), &got)); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
		}
	}
}

func TestVersion1StillOpens(t *testing.T) {
	got, issues := read(t, strings.ReplaceAll(`{"type":"session","waymark":1,"id":"s","host":"h","cwd":"/p","created":"2027-01-02T03:04:05Z","subagent":true,"fork":true,"parent":"p"}
{"type":"user","seq":1,AT,"text":"修好它","injected":true,"tokens":3}
{"type":"assistant","seq":2,AT,"text":"t","reasoning":"r","usage":{"input":1,"output":2,"cacheRead":3,"cacheWrite":4},"tokens":5}
{"type":"call","seq":3,AT,"id":"c","tool":"t","args":{"command":"make"},"script":"s","continues":"b","tokens":6,"action":{"kind":"read","command":"c","dir":"d","paths":["f"],"first":1,"last":2}}
{"type":"call","seq":4,AT,"id":"d","tool":"patch","args":"{not JSON"}
{"type":"result","seq":5,AT,"id":"c","outcome":"denied","text":"t","shown":"s","exitCode":0,"fromText":true,"byUser":true,"unchanged":true,"tokens":7}
{"type":"compaction","seq":6,AT,"summary":"s","shadowed":[],"retained":["r"],"opaque":true,"retentionUnknown":true}
{"type":"boundary","seq":7,AT,"reason":"interruption"}`, "AT", `"turn":2,"step":3,"time":"2027-01-02T03:04:05Z","line":40,"inherited":true,"agent":"a"`))
	if diff := cmp.Diff(everyField(), got); diff != "" || issues != nil {
		t.Errorf("issues %v; (-want +got):\n%s", issues, diff)
	}
}

func TestReadLogGoesOn(t *testing.T) {
	got, issues := read(t, `{"type":"session","waymark":1}
{"type":"future"}
{"type":"user","text":7}
{"text":"x"}

{"type":"user","text":"ok"}
{"type":"us`)
	if diff := cmp.Diff([]waymark.Event{waymark.UserMessage{Place: waymark.Place{Seq: 6, Line: 6}, Text: "ok"}}, got.Events); diff != "" {
		t.Error(diff)
	}
	want := []string{`line 3: skipped: "text" cannot be a JSON number`, `line 4: skipped: no "type"`, "line 7: skipped: the log is cut off"}
	if diff := cmp.Diff(want, issues); diff != "" {
		t.Error(diff)
	}
}

func TestTimesAsLanguagesPrintThem(t *testing.T) {
	want := time.Date(2026, 11, 3, 9, 12, 0, 0, time.UTC)
	for _, spelling := range []string{"2026-11-03T09:12:00Z", "2026-11-03 09:12:00+00:00", "2026-11-03T17:12:00.000+0800", "2026-11-03T09:12:00.000000"} {
		got, issues := read(t, strings.ReplaceAll(`{"type":"session","waymark":1.0,"created":"T"}
{"type":"user","time":"T"}
{"type":"user","time":"noon"}`, `"T"`, `"`+spelling+`"`))
		if len(got.Events) != 1 || !got.Header.Created.Equal(want) || !got.Events[0].Where().Time.Equal(want) || len(issues) != 1 {
			t.Errorf("%s: got %+v with issues %v", spelling, got, issues)
		}
	}
}

func TestReadLogRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "not a neutral log",
		`{"type":"user","text":"x"}`:            "not a neutral log",
		`{"type":"session","waymark":2}`:        "version 2 is not supported",
		`{"type":"session","waymark":1,"id":1}`: "session header",
	} {
		if _, _, err := waymark.ReadLog(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ReadLog(%q): %v, want %q", text, err, want)
		}
	}
}

func FuzzReadLog(f *testing.F) {
	f.Add(`{"type":"call","id":"c","tool":"t","args":[1]}`)
	f.Fuzz(func(t *testing.T, line string) {
		session, _ := read(t, "{\"type\":\"session\",\"waymark\":1}\n"+line)
		for _, event := range session.Events {
			if _, err := json.Marshal(event); err != nil {
				t.Errorf("%#v was read and cannot be written: %v", event, err)
			}
		}
	})
}

// A harness writes the neutral log with encoding/json.
func Example() {
	out := json.NewEncoder(os.Stdout)
	if err := out.Encode(waymark.Header{ID: "s1", Cwd: "/p"}); err != nil {
		log.Fatal(err)
	}
	for _, event := range []waymark.Event{
		waymark.UserMessage{Text: "Fix it."},
		waymark.ToolCall{ID: "c1", Tool: "bash", Args: `{"command":"make"}`},
		waymark.ToolResult{ID: "c1", Outcome: waymark.Failure, Text: "no rule"},
	} {
		if err := out.Encode(event); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// {"type":"session","waymark":1,"id":"s1","cwd":"/p"}
	// {"type":"user","text":"Fix it."}
	// {"type":"call","id":"c1","tool":"bash","args":{"command":"make"}}
	// {"type":"result","id":"c1","outcome":"failure","text":"no rule"}
}

func ExampleReadLog() {
	header, events, err := waymark.ReadLog(strings.NewReader(`{"type":"session","waymark":1,"id":"s1"}
{"type":"user","text":"Fix it."}
not JSON
`))
	if err != nil {
		log.Fatal(err)
	}
	for event, err := range events {
		if message, ok := event.(waymark.UserMessage); ok {
			fmt.Println(header.ID, message.Seq, message.Text)
		} else if err != nil {
			fmt.Println(err)
		}
	}
	// Output:
	// s1 2 Fix it.
	// line 3: skipped: invalid JSON at byte 2
}

func ExampleUnmarshalEvent() {
	event, err := waymark.UnmarshalEvent([]byte(`{"type":"call","id":"c1","tool":"bash","args":{"command":"make"}}`), 7)
	if call, ok := event.(waymark.ToolCall); ok {
		fmt.Println(call.Seq, call.Tool, call.Args, err)
	}
	// Output: 7 bash {"command":"make"} <nil>
}
