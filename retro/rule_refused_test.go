package retro_test

import (
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func refused(call rt.Call) rt.Call {
	return call.Returns(waymark.ToolResult{Outcome: waymark.Denied, ByUser: true})
}

func TestRefusedAgain(t *testing.T) {
	plan, look := refused(rt.Tool("propose", "{}")), rt.Read("a.go")
	testRule(t, retro.RefusedAgain(), []ruleCase{
		{"once", plan, "", nil},
		{"twice", seq(plan, look, plan), "[2 6] medium", nil},
		{"three times", rt.Times(3, plan), "[2 4 6] high", nil},
		{"one batch", rt.Together(plan, plan), "", nil},
		{"far apart", seq(plan, rt.Times(16, look), plan), "", nil},
		{"by a sandbox", rt.Times(2, look.Ends(waymark.Denied, "not allowed")), "", nil},
	})
}

func TestEachCallOfARefusedBatchCounts(t *testing.T) {
	plan := refused(rt.Tool("propose", "{}"))
	f := firstFinding(t, retro.RefusedAgain(), seq(rt.Together(plan, plan, plan), plan))
	equal(t, "The user refused `propose` 4 times.", f.Summary)
	equal(t, retro.Medium, f.Confidence)
}

func TestAWayRoundAHookIsRefusedToo(t *testing.T) {
	steps := seq(rt.Shell("git push").Ends(waymark.Denied, "blocked by a hook"), refused(rt.Shell("git push --no-verify")))
	const want = "2 calls were refused, 1 of them by the user, from `git push` to `git push --no-verify`."
	equal(t, want, firstFinding(t, retro.RefusedAgain(), steps).Summary)
}

func ExampleRefusedAgain() {
	tell(retro.RefusedAgain(), refused(rt.Shell("git push -f")), refused(rt.Shell("git reset --hard")))
	// Output:
	// The user refused 2 calls, from `git push -f` to `git reset --hard`.
}
