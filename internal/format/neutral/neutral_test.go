package neutral_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/format/neutral"
)

func TestLogThatWasNotUnderstoodHasAnIssue(t *testing.T) {
	const noCall = `no record has the type "call", and these types are unknown: `
	for types, want := range map[string][]string{
		"user,assistant":                       nil,
		"user,metrics,call":                    nil,
		"user,tool_call,tool_result,tool_call": {noCall + `"tool_call", "tool_result"`},
		"tool_call,boundary":                   {noCall + `"tool_call"`, "no message or call was found in this log"},
		"call,Compaction":                      {`line 3: skipped: the type "Compaction" must be written "compaction"`},
		"user ,call":                           {`line 2: skipped: the type "user " must be written "user"`},
	} {
		text := `{"type":"session","waymark":1}`
		for kind := range strings.SplitSeq(types, ",") {
			text += "\n" + `{"type":"` + kind + `"}`
		}
		log, err := format.Open(strings.NewReader(text), neutral.Format{})
		if err != nil {
			t.Fatal(err)
		}
		var issues []string
		for _, err := range log.Events() {
			if err != nil {
				issues = append(issues, err.Error())
			}
		}
		if diff := cmp.Diff(want, issues); diff != "" {
			t.Errorf("%s:\n%s", types, diff)
		}
	}
}
