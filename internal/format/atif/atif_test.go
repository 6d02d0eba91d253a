package atif

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/internal/format/dialog"
	"github.com/waymark/waymark/internal/format/dialog/dialogtest"
)

const opening = `{"schema_version":"ATIF-v1.6","steps":[` + "\n"

var cases = map[string]struct{ text, want string }{
	"steps": {opening + `{"source":"system","message":"Be brief.","is_copied_context":true},
{"source":"user","message":[{"type":"text","text":"Go."}],"timestamp":"2026-01-01T09:30:00"},
{"source":"agent","message":"Yes.","reasoning_content":"Hm.","metrics":{"prompt_tokens":9,"cached_tokens":4},"tool_calls":[
  {"tool_call_id":"a","function_name":"sh","arguments":{"command":"make"}},
  {"tool_call_id":"b","function_name":"shot","arguments":{}}],"observation":{"results":[
  {"content":[{"type":"image","source":{"path":"1.png"}}]},
  {"source_call_id":"a","content":"no rule","extra":{"exec_exit_code":2}},
  {"content":"Reset."}]}},
{"source":"system","extra":{"context_management":{"boundary":"replace"}},"observation":{"results":[{"content":"So far."}]}},
{"source":"judge"}],
"subagent_trajectories":[{"trajectory_id":"s","steps":[{"source":"user","message":"Never stop."}]}]}`, `
2 injected Be brief. inherited
3 human Go. at 09:30
4 model Yes. (Hm.) {5 0 4 0}
5 call a step 1 sh {"command":"make"}
6 call b step 1 shot {}
7 result b []  +image
8 result a [failure] no rule
9 injected Reset.
10 compaction "So far." opaque=false
line 11: skipped: a step with the unknown source "judge"
12 injected Never stop. by s`},
	"results in steps of their own": {opening + `{"source":"agent","tool_calls":[
{"tool_call_id":"a","function_name":"t","arguments":{}},{"tool_call_id":"b","function_name":"t","arguments":{}}]},
{"source":"agent","message":"Result","extra":{"tool_use_id":"b","is_error":true},"observation":{"results":[{"content":"no"}]}},
{"source":"agent","message":"yes","extra":{"tool_call_id":"a"}}]}`, `
3 call a step 1 t {}
3 call b step 1 t {}
4 result b [failure] no
5 result a [] yes`},
	"more than is read": {opening + `{"source":"user","message":"Go."}],
"continued_trajectory_ref":"2.json"}
{"schema_version":"ATIF-v1.6"}`, `
2 human Go.
line 3: the trajectory goes on in another file, which was not read
line 4: skipped: only the first trajectory of a file is read; give them one at a time
` + dialog.NoCalls},
	"nested too deep": {opening + `]` + strings.Repeat(`,"subagent_trajectories":[{"steps":[]`, 33) + strings.Repeat("}]", 33) + "}", `
line 2: skipped: subagents that are nested more than 32 deep
` + dialog.NoCalls + `
no message or call was found in this log`},
	"a newer version": {`{"schema_version":"ATIF-v2.0"}`, `
refused: line 1: ATIF version "2.0" is not supported; this release reads version 1`},
}

func TestRead(t *testing.T) {
	for name, tt := range cases {
		got := strings.Join(dialogtest.Describe(tt.text, Format{}), "\n")
		if diff := cmp.Diff(tt.want[1:], got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, tt := range cases {
		f.Add(tt.text)
	}
	f.Fuzz(func(t *testing.T, text string) { dialogtest.CheckAny(t, text, Format{}) })
}
