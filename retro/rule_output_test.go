package retro_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func TestHugeOutput(t *testing.T) {
	ls, limit := rt.Shell("ls"), strings.Repeat("abcd", 4000)
	huge, zero := limit+"e", func(c *retro.Config) { c.BigOutputTokens = 0 }
	testRule(t, retro.HugeOutput(), []ruleCase{
		{"at the limit", ls.Prints(limit), "", nil},
		{"over the limit", ls.Prints(huge), "[2] medium", nil},
		{"a failure", ls.Fails(huge), "[2] medium", nil},
		{"each of a batch", rt.Together(ls.Prints(huge), ls.Prints(huge)), "[3] medium; [4] medium", nil},
		{"reported large", ls.Returns(waymark.ToolResult{Text: "x", Tokens: 4001}), "[2] high", nil},
		{"reported small", ls.Returns(waymark.ToolResult{Text: huge, Tokens: 4000}), "", nil},
		{"cut by the host", ls.Returns(waymark.ToolResult{Text: huge, Shown: "abcd [cut]"}), "", nil},
		{"kept inside a script", rt.Script("16001", ls.Prints(huge)), "", nil},
		{"printed by a script", rt.Script(huge, ls.Prints(huge)), "[4] medium", nil},
		{"a message", rt.Human(huge), "", nil},
		{"a limit of zero", seq(ls, ls.Prints("x")), "[4] medium", zero},
		{"a counter of one's own", ls.Prints("x"), "[2] medium", func(c *retro.Config) { c.Counter = func(string) int { return 5000 } }},
	})
}

func TestNoProposalForOneOffs(t *testing.T) {
	for args, want := range map[string]int{
		`{"command":"cat api/schema.json"}`:           1,
		`{"command":"cat api/user.pb.go"}`:            1,
		`{"command":"cat src/big.go"}`:                0,
		`{"command":"cat docs/plan.md"}`:              0,
		`{"command":"cat tmp/big.json"}`:              0,
		`{"command":"cat runs/20270102/a.json"}`:      0,
		`{"command":"git diff"}`:                      0,
		`{"command":"cat /elsewhere/big.go"}`:         0,
		`{"command":"grep x /tmp/lint.txt"}`:          0,
		`{"command":"gh run view 22264700892 --log"}`: 0,
	} {
		report, err := retro.Analyze(waymark.Session{Header: waymark.Header{Cwd: "/p"}, Events: []waymark.Event{
			waymark.ToolCall{ID: "c", Tool: "bash", Args: args},
			waymark.ToolResult{ID: "c", Outcome: waymark.Success, Text: "x", Tokens: 5000},
		}}, retro.DefaultConfig())
		if err != nil {
			t.Fatal(err)
		}
		if len(report.Findings) != 1 || len(report.Proposals) != want {
			t.Errorf("%s: %d findings and proposals %v, want 1 and %d", args, len(report.Findings), report.Proposals, want)
		}
	}
}
