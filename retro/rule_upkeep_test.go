package retro_test

import (
	"testing"

	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func listKeptAlone() rt.Step { return rt.Times(8, rt.Tool("TaskUpdate", "{}"), rt.Shell("ls")) }

func TestTaskListUpkeep(t *testing.T) {
	note, work := rt.Tool("update_plan", "{}"), rt.Shell("ls")
	testRule(t, retro.TaskListUpkeep(), []ruleCase{
		{"every other request", listKeptAlone(), "[2 6 10 14 18 22 26 30] low", nil},
		{"a few", rt.Times(7, note), "", nil},
		{"beside other work", rt.Times(8, rt.Together(note, work), rt.Together(work, note)), "", nil},
		{"in a long session", rt.Times(8, note, rt.Times(3, work)), "", nil},
	})
	equal(t, true, firstFinding(t, retro.TaskListUpkeep(), listKeptAlone()).Weak)
}

func ExampleTaskListUpkeep() {
	tell(retro.TaskListUpkeep(), listKeptAlone())
	// Output:
	// 8 of the 16 requests that made calls did nothing but keep a task list.
}
