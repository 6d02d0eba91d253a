package retro_test

import (
	"testing"

	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func carriedLog() rt.Step {
	return seq(sized(rt.Shell("git log -p"), 9000), rt.Times(10, rt.Shell("ls")))
}

func TestCarriedOutput(t *testing.T) {
	later, file := rt.Times(10, rt.Shell("ls")), sized(rt.Read("a.go"), 9000)
	reply := sized(rt.Shell("gh api replies"), 3000)
	testRule(t, retro.CarriedOutput(), []ruleCase{
		{"a command", carriedLog(), "[2] medium", nil},
		{"several close together", seq(rt.Times(2, sized(rt.Shell("gh api replies"), 4000)), later), "[2 4] medium", nil},
		{"ordinary reading", seq(rt.Times(3, reply), later), "", nil},
		{"several far apart", rt.Times(3, reply, later), "", nil},
		{"one noisy command", rt.Times(4, sized(rt.Shell("git commit -m tax"), 3000), later), "[2 24 46 68] medium", nil},
		{"one check, twice", rt.Times(2, sized(rt.Shell("cargo test"), 9000), later), "[2 24] medium", nil},
		{"two searches", rt.Times(2, sized(rt.Shell("rg tax"), 9000), later), "[24] medium; [2] medium", nil},
		{"the echo of an edit", seq(sized(rt.Edit("a.go", "a", "b"), 9000), later), "", nil},
		{"at the end", seq(later, sized(rt.Shell("git log -p"), 9000)), "", nil},
		{"before a compaction", seq(sized(rt.Shell("git log -p"), 9000), rt.Compaction("Replied."), later), "", nil},
		{"a file", seq(file, later), "[2] low", nil},
		{"a web page", seq(sized(rt.Tool("web_fetch", `{"url":"https://example.com/a"}`), 9000), later), "[2] low", nil},
		{"a file that is then edited", seq(file, rt.Edit("a.go", "a", "b"), later), "", nil},
	})
}

func TestCarriedOutputNamesAScriptByItsCode(t *testing.T) {
	steps := seq(sized(rt.Tool("exec", "text(await dump(all))"), 9000), rt.Times(10, rt.Shell("ls")))
	equal(t, "text(await dump(all))", firstFinding(t, retro.CarriedOutput(), steps).Subject)
}

func ExampleCarriedOutput() {
	tell(retro.CarriedOutput(), carriedLog())
	// Output:
	// `git log -p` returned 9,000 tokens, which at least 10 later requests sent again.
}
