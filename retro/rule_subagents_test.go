package retro_test

import (
	"testing"

	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func reviewersOfOneEdit() rt.Step {
	return rt.Times(1, rt.Edit("cart.go", "a", "b"), rt.Times(3, rt.Tool("Task", "{}")))
}

func TestManySubagents(t *testing.T) {
	edit, agent := rt.Edit("cart.go", "a", "b"), rt.Tool("spawn_agent", "{}")
	testRule(t, retro.ManySubagents(), []ruleCase{
		{"three reviewers", reviewersOfOneEdit(), "[4 6 8] low", nil},
		{"two reviewers", rt.Times(1, edit, agent, agent), "", nil},
		{"five explorers", rt.Times(5, agent), "", nil},
		{"after a scratch file", seq(rt.Shell("git diff > /tmp/a.diff"), rt.Times(3, agent)), "", nil},
		{"six explorers", rt.Times(6, agent), "[2 4 6 8 10 12] low", nil},
		{"far apart", rt.Times(3, rt.Times(10, edit), agent), "", nil},
		{"never started", rt.Times(1, edit, rt.Times(3, agent.Fails("no such agent"))), "", nil},
		{"a task list", rt.Times(1, edit, rt.Times(3, rt.Tool("TaskCreate", "{}"))), "", nil},
	})
	equal(t, true, firstFinding(t, retro.ManySubagents(), reviewersOfOneEdit()).Weak)
}

func ExampleManySubagents() {
	tell(retro.ManySubagents(), reviewersOfOneEdit())
	// Output:
	// In this part of the session the agent started 3 subagents. Their own requests come on top of this cost.
}
