package retro_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// printsLines gives a call a result of ten tokens a line.
func printsLines(call rt.Call, n int) rt.Call {
	return call.Returns(waymark.ToolResult{Outcome: waymark.Success, Text: strings.Repeat("total += price\n", n), Tokens: 10 * n})
}

func partOfCart(first int) rt.Call { return printsLines(rt.ReadLines("cart.go", first, 120), 120) }

func cartReadAgainInParts() rt.Step {
	return seq(printsLines(rt.Read("cart.go"), 400), partOfCart(1), partOfCart(121), partOfCart(241))
}

func TestKnownTextRead(t *testing.T) {
	whole, parts := printsLines(rt.Read("cart.go"), 400), seq(partOfCart(1), partOfCart(121), partOfCart(241))
	numbered := printsLines(rt.Shell("nl -ba cart.go"), 400)
	testRule(t, retro.KnownTextRead(), []ruleCase{
		{"parts of a file that was read", cartReadAgainInParts(), "[4 6 8] low", nil},
		{"only for line numbers", seq(whole, rt.Times(3, numbered)), "[4 6 8] low", nil},
		{"after the agent's own edit", seq(whole, rt.Edit("cart.go", "a", "b"), parts), "[6 8 10] low", nil},
		{"paging", parts, "", nil},
		{"past where the host cut the file", seq(printsLines(rt.Read("cart.go"), 100), parts), "", nil},
		{"after a formatter", seq(whole, rt.Shell("gofmt -w cart.go"), parts), "", nil},
		{"on another branch", seq(whole, rt.Shell("git switch tax"), parts), "", nil},
		{"after a compaction", seq(whole, rt.Compaction("So far."), parts), "", nil},
		{"far apart", seq(whole, rt.Times(3, whole, rt.Times(8, rt.Shell("ls")))), "", nil},
		{"a log", rt.Times(4, printsLines(rt.Read("/tmp/job.log"), 400)), "", nil},
	})
}

func ExampleKnownTextRead() {
	tell(retro.KnownTextRead(), cartReadAgainInParts())
	// Output:
	// 3 reads of `cart.go` returned 3,600 tokens, mostly of lines that had been read before.
}
