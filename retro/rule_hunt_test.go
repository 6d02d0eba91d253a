package retro_test

import (
	"testing"

	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func searchesForOneName() rt.Step {
	return seq(
		rt.Shell("grep -rn retryBudget src"), rt.Tool("grep", `{"pattern":"RetryBudget|backoff"}`),
		rt.Shell("rg -g '*.yaml' retryBudget"), rt.Shell("find . -iname '*retrybudget*'"), rt.Shell("git grep retryBudget vendor"),
	)
}

func TestHunt(t *testing.T) {
	search := func(pattern string) rt.Call {
		return rt.Shell("grep -rn '" + pattern + "' internal/billing").Prints("a.go:1")
	}
	same := search("retryBudget")
	testRule(t, retro.Hunt(), []ruleCase{
		{"one name, by any tool", searchesForOneName(), "[2 4 6 8 10] medium", nil},
		{"an ordinary word", rt.Times(5, search("billing")), "[2 4 6 8 10] low", nil},
		{"nothing found", seq(search("tax").Fails(""), rt.Read("tax.go").Fails("no such file"), search("vat").Fails("")), "[2 4 6] low", nil},
		{"a file that is there", rt.Times(3, rt.Read("big.log").Fails("the file is too large to read")), "", nil},
		{"loading tools", rt.Times(5, rt.Tool("ToolSearch", `{"query":"select:Read"}`)), "", nil},
		{"a long search", rt.Times(10, search("tax"), rt.Read("a.go").Prints("x")), "[2 6 10 14 18 22 26 30 34 38] low", nil},
		{"a look around", rt.Times(9, search("tax"), rt.Read("a.go").Prints("x")), "", nil},
		{"searches between runs", rt.Times(10, search("tax"), rt.Shell("go test")), "", nil},
		{"four times", rt.Times(4, same), "[2 4 6 8] low", nil},
		{"issued together", rt.Together(same, same, same, same, same), "", nil},
		{"with edits between", rt.Times(5, same, rt.Edit("a.go", "a", "b")), "", nil},
		{"in several turns", rt.Times(5, rt.Human("And now?"), same), "", nil},
		{"one folder and one keyword", seq(search("class Alpha"), search("class Bravo"), search("class Delta"), search("class Gamma")), "", nil},
	})
}

func ExampleHunt() {
	tell(retro.Hunt(), searchesForOneName())
	// Output:
	// The agent searched for `retryBudget` 5 times with no edit between, last with `git grep retryBudget vendor`.
}
