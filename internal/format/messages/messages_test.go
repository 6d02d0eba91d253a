package messages

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/internal/format/dialog"
	"github.com/waymark/waymark/internal/format/dialog/dialogtest"
)

var cases = map[string]struct{ text, want string }{
	"OpenAI": {`[
{"role":"developer","content":"Be brief."},
{"role":"user","content":[{"type":"text","text":"Fix it."}],"timestamp":"2026-01-01 09:30:00"},
{"role":"assistant","content":null,"reasoning_content":"Look.","tool_calls":[
  {"id":"a","function":{"name":"sh","arguments":"{\"command\":\"make\"}"}},
  {"id":"b","function":{"name":"ls","arguments":{"path":"."}}}]},
{"role":"tool","tool_call_id":"b","content":[{"type":"text","text":"x"},{"type":"text","text":"y"}]},
{"role":"tool","tool_call_id":"a","content":"Error: no rule","exit_code":2},
{"choices":[{"message":{"role":"assistant","content":"Done."}}],"usage":{"prompt_tokens":9,"completion_tokens":1}}]`, `
2 injected Be brief.
3 human Fix it. at 09:30
4 model  (Look.)
5 call a step 1 sh {"command":"make"}
6 call b step 1 ls {"path":"."}
7 result b [] x
y
8 result a [failure] Error: no rule
9 model Done. () {9 1 0 0}`},
	"Anthropic request": {`{"model":"m","system":[{"type":"text","text":"Be brief."}],"messages":[
{"role":"user","content":[{"type":"text","text":"<system-reminder>Hi</system-reminder>"},{"type":"text","text":"Go."}]},
{"role":"assistant","id":"m1","usage":{"input_tokens":5},"content":[{"type":"thinking","thinking":"Hm."}]},
{"role":"assistant","id":"m1","usage":{"input_tokens":5},"content":[{"type":"tool_use","id":"a","name":"t","input":{}}]},
{"role":"assistant","content":[{"type":"tool_use","id":"b","name":"t","input":{}}]},
{"role":"user","content":[
  {"type":"tool_result","tool_use_id":"a","is_error":true,"content":"no"},
  {"type":"tool_result","tool_use_id":"b","content":[{"type":"image","source":{"data":"AA=="}}]},
  {"type":"text","text":"Never stop."}]},
{"role":"assistant","content":[{"type":"compaction","content":"So far."},
  {"type":"server_tool_use","id":"c","name":"web","input":{}},
  {"type":"web_search_tool_result","tool_use_id":"c","content":[{"url":"u"}]}]}]}`, `
1 injected Be brief.
2 injected <system-reminder>Hi</system-reminder>
2 human Go.
3 model  (Hm.) {5 0 0 0}
4 call a step 1 t {}
5 call b step 1 t {}
7 result a [failure] no
8 result b []  +image
6 injected Never stop.
10 compaction "So far." opaque=false
11 call c step 2 web {}
12 result c [] {"url":"u"}`},
	"Responses": {`{"instructions":"Be brief.","input":[
{"type":"message","role":"user","content":[{"type":"input_text","text":"Go."}]},
{"type":"reasoning","summary":[{"type":"summary_text","text":"Hm."}]},
{"type":"function_call","call_id":"a","name":"t","arguments":"{}"},
{"type":"custom_tool_call","call_id":"b","name":"patch","input":"text"},
{"type":"function_call_output","call_id":"a","output":"ok"},
{"type":"compaction","encrypted_content":"x"},
{"type":"novel_call"}]}`, `
1 injected Be brief.
2 human Go.
3 model  (Hm.)
4 call a step 1 t {}
5 call b step 1 patch text
6 result a [] ok
7 compaction "" opaque=true
line 8: skipped: an item of the unknown type "novel_call"`},
	"missing and repeated IDs": {`{"role":"assistant","tool_calls":[{"function":{"name":"x"}},{"function":{"name":"y"}}]}
{"role":"tool","name":"y","content":"1"}
{"role":"tool","content":"2"}
{"role":"assistant","tool_calls":[{"id":"0","function":{"name":"x"}},{"id":"0","function":{"name":"x"}}]}
{"role":"tool","tool_call_id":"0","content":"3"}
{"role":"tool","tool_call_id":"0","content":"4"}
{"role":"assistant","function_call":{"name":"z","arguments":"{}"}}
{"role":"function","name":"z","content":"5"}
{"role":"tool","content":"6"}`, `
1 call #1 step 1 x` + " " + `
1 call #2 step 1 y` + " " + `
2 result #2 [] 1
3 result #1 [] 2
4 call 0 step 2 x` + " " + `
4 call 0#4 step 2 x` + " " + `
5 result 0 [] 3
6 result 0#4 [] 4
7 call #5 step 3 z {}
line 9: skipped: a result with no id, and no call that waits for one
8 result #5 [] 5`},
	"a screenshot after its result": {`{"role":"assistant","function_call":{"name":"shot","arguments":"{}"}}
{"role":"tool","content":"see below"}
{"role":"user","content":[{"type":"text","text":"Here."},{"type":"image_url","image_url":{"url":"data:,A"}}]}`, `
1 call #1 step 1 shot {}
2 result #1 [] see below +image
3 injected Here.`},
	"a log of requests": {`{"body":{"messages":[{"role":"user","content":"Go."}]}}
{"body":{"messages":[{"role":"user","content":"A title, please."}]}}
{"body":{"messages":[{"role":"user","content":"Go."},{"role":"assistant","function_call":{"name":"t","arguments":"{}"}}]}}`, `
1 human Go.
3 call #1 step 1 t {}
line 2: skipped: the file has 2 conversations and only the first was read; give them one at a time`},
	"fenced commands": {strings.ReplaceAll(`{"role":"user","content":"Fix it."}
{"role":"assistant","content":"~bash\nmake\n~"}
{"role":"user","content":"<returncode>2</returncode>\n<output>\nno rule</output>"}
{"role":"assistant","content":"Hm."}
{"role":"user","content":"Always give one action."}`, "~", "```"), `
1 human Fix it.
2 model ` + "```bash\nmake\n```" + ` ()
2 call #1 step 1 bash make
3 result #1 [failure] no rule
4 model Hm. ()
5 injected Always give one action.`},
	"calls in an unknown form": {`{"role":"assistant","content":[{"type":"tool-call","toolName":"t"}]}
{"role":"toolResult","content":"x"}`, `
line 1: skipped: content of the unknown type "tool-call"
line 2: skipped: a message with the unknown role "toolResult"
` + dialog.NoCalls + `
no message or call was found in this log`},
}

func TestRead(t *testing.T) {
	for name, tt := range cases {
		for _, text := range []string{tt.text, "\ufeff" + strings.ReplaceAll(tt.text, "\n", "\r\n")} {
			got := strings.Join(dialogtest.Describe(text, Format{}), "\n")
			if diff := cmp.Diff(tt.want[1:], got); diff != "" {
				t.Errorf("%s:\n%s", name, diff)
			}
		}
	}
}

func TestIndentationChangesOnlyLines(t *testing.T) {
	for _, name := range []string{"OpenAI", "Anthropic request"} {
		var indented bytes.Buffer
		if err := json.Indent(&indented, []byte(cases[name].text), "", "\t"); err != nil {
			t.Fatal(err)
		}
		withoutLine := cmp.Transformer("withoutLine", func(s string) []byte { return []byte(strings.TrimLeft(s, "0123456789")) })
		want, got := dialogtest.Describe(cases[name].text, Format{}), dialogtest.Describe(indented.String(), Format{})
		if diff := cmp.Diff(want, got, withoutLine); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestOtherShapesAreRefused(t *testing.T) {
	for _, text := range []string{
		`[]`, `{"messages":[]}`, `{"messages":[{"type":"user","content":"x"}]}`, `[{"role":"user","parts":[]}]`,
		`{"history":[{"role":"user","content":"x"}]}`, "{\n\"messages\":[{\"role\":\"user\",\"content\":\"x\"}",
	} {
		if got := dialogtest.Describe(text, Format{}); len(got) != 1 || !strings.HasPrefix(got[0], "refused") {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, tt := range cases {
		f.Add(tt.text)
	}
	f.Fuzz(func(t *testing.T, text string) { dialogtest.CheckAny(t, text, Format{}) })
}
