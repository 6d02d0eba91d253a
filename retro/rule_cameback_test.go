package retro_test

import (
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func failingInCI() rt.Step {
	return seq(rt.Edit("tax.go", "a", "b"), rt.Human("Lint fails in CI."), rt.Edit("tax.go", "b", "c"))
}

func regenerated() rt.Step {
	return seq(rt.Edit("tax.go", "a", "b"), rt.Human("CI is failing."), rt.Shell("npm run codegen"), rt.Shell("git commit -a"))
}

func TestCameBackNamesTheCommand(t *testing.T) {
	const want = "The user came back with “CI is failing.”, and the agent ran `npm run codegen` and committed."
	equal(t, want, firstFinding(t, retro.CameBack(), regenerated()).Summary)
}

func TestCameBack(t *testing.T) {
	edit, other := rt.Edit("tax.go", "a", "b"), rt.Edit("cart.go", "a", "b")
	after := func(message string, steps ...rt.Step) rt.Step { return seq(edit, rt.Human(message), seq(steps...)) }
	notes := rt.Tool("Write", `{"file_path":"notes.md","content":"The steps of the work."}`)
	no := waymark.ToolResult{Outcome: waymark.Denied, ByUser: true}
	stopped := func(call rt.Call, message string) rt.Step {
		return seq(edit, call.Returns(no), rt.Human(message), edit)
	}
	testRule(t, retro.CameBack(), []ruleCase{
		{"a failing check", failingInCI(), "[3 5] medium", nil},
		{"in Chinese", after("测试还是失败", other), "[3 5] medium", nil},
		{"pasted output", after("=== RUN TestTax\n--- FAIL: TestTax (0.00s)", other), "[3 5] medium", nil},
		{"twice", after("The build is broken.", edit, rt.Human("Tests fail now."), edit), "[3 5 6 8] high", nil},
		{"the log of a run", seq(edit, rt.Shell("gh run view 7 --log-failed"), other), "[4 6] medium", nil},
		{"a failed check of the PR", seq(edit, rt.Shell("gh pr checks").Fails("lint\tfail\t3s"), other), "[4 6] medium", nil},
		{"a pending check", seq(edit, rt.Shell("gh pr checks").Fails("lint\tpending\t0"), other), "", nil},
		{
			"complaints with no edit between",
			after("It crashes.", edit, rt.Times(3, rt.Human("It still crashes.")), edit), "[3 5 8 10] high", nil,
		},
		{"a wish about errors", after("Please also log each error.", edit), "", nil},
		{"an objection", after("No, that's wrong. Revert it.", edit), "[3 5] medium", nil},
		{"an objection, then other work", after("No, that's wrong. Revert it.", other), "", nil},
		{"a refused edit", stopped(edit, "Use a map here."), "[5 7] medium", nil},
		{"refused, then let through", stopped(edit, "Oops, my slip. Please go on."), "", nil},
		{"refused, then let through in Chinese", stopped(edit, "继续"), "", nil},
		{"a stopped formatter", stopped(rt.Shell("gofmt -w tax.go"), "Add refunds too."), "", nil},
		{"the task itself", seq(rt.Human("The tests fail."), edit), "", nil},
		{"a new wish", after("Now add a test for refunds.", edit), "", nil},
		{"nothing had to change", after("Lint fails in CI.", rt.Shell("git push")), "", nil},
		{"a generator", regenerated(), "[3 7] medium", nil},
		{"a generator that changed nothing", after("CI is failing.", rt.Shell("npm run codegen")), "", nil},
		{"only a commit", after("CI is failing.", rt.Shell("go test ./..."), rt.Shell("git commit -a")), "", nil},
		{"a generator for new work", after("Update the client.", rt.Shell("npm run codegen"), rt.Shell("git commit -a")), "", nil},
		{"a wish for a red test", after("Write a failing test for the rounding.", other), "", nil},
		{"a red test", after("There is a failing test in the cart.", other), "[3 5] medium", nil},
		{"an approval", after("Yes, remove them. I see you haven't rebased yet, so do that first.", edit), "", nil},
		{"a proposal between", after("No, that's wrong.", rt.Assistant("Use a map?"), rt.Human("Yes."), edit), "[3 7] medium", nil},
		{"a subagent's work", seq(rt.Tool("Task", "{}"), rt.Human("No, that's wrong."), other), "[3 5] medium", nil},
		{"a new file after a subagent", seq(rt.Tool("Task", "{}"), rt.Human("No, that's wrong."), notes), "", nil},
		{"edits that a review asked for", after("It crashes. Have it reviewed.", rt.Shell("./review.sh"), edit), "", nil},
		{"a review after an objection", after("No, that's wrong.", rt.Shell("./review.sh"), edit), "", nil},
		{"a preview after an objection", after("No, that's wrong.", rt.Shell("./preview.sh"), edit), "[3 7] medium", nil},
		{"a look before the repair", after("It crashes. Have it reviewed.", rt.Read("tax.go"), edit), "[3 7] medium", nil},
		{"the task, after a subagent", seq(rt.Tool("Task", "{}"), rt.Human("Fix the lint errors."), other), "", nil},
		{"a mild objection", after("I want it in the config, not in a flag.", edit), "[3 5] medium", nil},
		{"not the user", seq(edit, rt.Injected("Lint fails in CI."), edit), "", nil},
	})
}

func TestCameBackQuotesTheComplaint(t *testing.T) {
	edit := rt.Edit("tax.go", "a", "b")
	steps := seq(edit, rt.Human("There is an error on the page."), edit, rt.Human("No, that's wrong. Revert it."), edit)
	equal(t, "No, that's wrong. Revert it.", firstFinding(t, retro.CameBack(), steps).Excerpt)
}

func TestCameBackKeepsComplaintsApart(t *testing.T) {
	tax, cart := rt.Edit("tax.go", "a", "b"), rt.Edit("cart.go", "a", "b")
	steps := seq(tax, rt.Human("The build is broken."), tax, rt.Human("Tests fail now."), cart)
	const want = "The user came back with “The build is broken.”, and the agent edited `tax.go`. " +
		"Work came back 2 times in these turns, for this or other reasons."
	equal(t, want, firstFinding(t, retro.CameBack(), steps).Summary)
}

func TestCameBackTellsAStopFromAHandOver(t *testing.T) {
	edit := rt.Edit("tax.go", "a", "b")
	steps := seq(edit, refused(rt.Shell("git log")), rt.Human("The test fails on leap days."), edit)
	const want = "The user stopped a call and said “The test fails on leap days.”, and the agent edited `tax.go`."
	equal(t, want, firstFinding(t, retro.CameBack(), steps).Summary)
}

func TestCameBackDoesNotBlameTheEditsForCI(t *testing.T) {
	edit := rt.Edit("tax.go", "a", "b")
	steps := seq(edit, rt.Shell("gh run view 7 --log-failed"), edit)
	const want = "The agent saw a failed CI run with `gh run view 7 --log-failed`, then edited `tax.go`."
	equal(t, want, firstFinding(t, retro.CameBack(), steps).Summary)
}

func ExampleCameBack() {
	tell(retro.CameBack(), failingInCI())
	// Output:
	// The user came back with “Lint fails in CI.”, and the agent edited `tax.go`.
}
