package guard_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
)

func TestSavedStateHoldsNoSecretOfACall(t *testing.T) {
	const secret = "Tr0ub" + "4dor-kite"
	for _, args := range []string{
		`{"command":"DB_PW=` + secret + ` ./deploy --to staging --attempt N"}`,
		`{"command":"./deploy --to staging --attempt N","unknowable":"` + secret + `"}`,
	} {
		g, err := guard.New(waymark.Header{ID: "s"}, guard.Warn, guard.DefaultConfig())
		if err != nil {
			t.Fatal(err)
		}
		var rules []string
		for i := range 3 {
			id := strconv.Itoa(i)
			for _, event := range []waymark.Event{
				waymark.ToolCall{ID: id, Tool: "bash", Args: strings.Replace(args, " N", " "+id, 1)},
				waymark.ToolResult{ID: id, Outcome: waymark.Failure, Text: "refused"},
			} {
				notices, err := g.Observe(event)
				if err != nil {
					t.Fatal(err)
				}
				for _, notice := range notices {
					rules = append(rules, notice.Rule)
				}
				data, err := g.MarshalBinary()
				if err != nil || strings.Contains(string(data), secret[:8]) {
					t.Fatalf("saved %q, %v", data, err)
				}
				if err := g.UnmarshalBinary(data); err != nil {
					t.Fatal(err)
				}
			}
		}
		if got := strings.Join(rules, " "); got != "R1" {
			t.Errorf("%s: notices %q, want R1", args, got)
		}
	}
}
