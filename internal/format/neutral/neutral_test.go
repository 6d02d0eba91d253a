package neutral_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/format/neutral"
)

func TestLogThatWasNotUnderstoodHasAnIssue(t *testing.T) {
	for known, want := range map[string]int{`{"type":"boundary"}`: 1, `{"type":"user"}`: 0} {
		log, err := format.Open(strings.NewReader(`{"type":"session","waymark":1}`+"\n"+`{"type":"tool_call"}`+"\n"+known), neutral.Format{})
		if err != nil {
			t.Fatal(err)
		}
		issues := 0
		for _, err := range log.Events() {
			if err != nil {
				issues++
			}
		}
		if issues != want {
			t.Errorf("with %s: %d issues, want %d", known, issues, want)
		}
	}
}
