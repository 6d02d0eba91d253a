package loop_test

import (
	"fmt"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/loop"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// issued is the call of the given response. Its result may come after those of later ones.
func issued(response int) rt.Step {
	call := red.Call
	call.ID, call.Step = fmt.Sprint(response), response
	return rt.Events(call)
}

func failsLate(response int) rt.Step {
	result := red.Result
	result.ID = fmt.Sprint(response)
	return rt.Events(result)
}

func TestFailures(t *testing.T) {
	similar := rt.Shell("go test -run TestParser -count #").Fails("FAIL")
	for name, test := range map[string]loopCase{
		"identical":              {laps(4, red), "failure-run at 2"},
		"similar":                {laps(4, similar), "failure-run at 3"},
		"read from text":         {laps(4, rt.Shell("./a").Ends(waymark.Unknown, "Error: no")), "failure-run at 3"},
		"beside a change":        {seq(rt.Together(newEdit, red), laps(4, red)), "failure-run at 4"},
		"asked for":              {seq(rt.Human("Try three times."), laps(5, red)), "failure-run at 4"},
		"flaky":                  {seq(rt.Human("Fix the flaky test."), laps(4, red)), "failure-run at 2"},
		"beside a look":          {seq(rt.Together(status, red), laps(4, red)), "failure-run at 3"},
		"a change that fails":    {laps(4, rt.Shell("rm a").Fails("no")), "failure-run at 2"},
		"another tool":           {laps(3, similar, rt.Tool("shell", similar.Call.Args).Fails("FAIL")), ""},
		"another error":          {laps(4, rt.Shell("./a").Fails("no @")), ""},
		"other files":            {laps(4, rt.Read("some/long/path/@.go").Fails("no")), ""},
		"backing off":            {laps(4, rt.Shell("sleep 5; ./a").Fails("no")), ""},
		"in scripts":             {rt.Times(2, rt.Script("", red)), "failure-run at 3"},
		"then it works":          {seq(rt.Shell("./a").Fails("a"), rt.Shell("./a").Prints("a")), ""},
		"out of order":           {seq(issued(1), issued(2), failsLate(2), failsLate(1)), "failure-run at 2"},
		"with a gap":             {seq(issued(1), issued(2), issued(3), failsLate(3), failsLate(1)), ""},
		"with a gap, in order":   {seq(issued(1), issued(2), issued(3), failsLate(1), failsLate(3)), ""},
		"beside a failed change": {seq(rt.Together(newEdit.Fails("no"), red), laps(4, red)), "failure-run at 3"},
		"a write that fails":     {laps(4, rt.Shell("./gen > a.go").Fails("no")), "failure-run at 2"},
		"an edit that fails":     {laps(4, rt.Edit("a.go", "x", "y").Fails("no")), "failure-run at 2"},
		"a late result":          {seq(issued(1), status, diff, red, failsLate(1), red), "failure-run at 5"},
		"from before the user":   {seq(issued(1), rt.Human("Again."), issued(2), failsLate(1), failsLate(2)), ""},
	} {
		if got := loops(t, loop.NewFailures(2, 3, 0.8), test.step); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestARunGoesOnWhenItsArgumentsBeginToVary(t *testing.T) {
	run := func(count string) rt.Step { return rt.Shell("go test -run TestParser -count " + count).Fails("FAIL") }
	told := 0
	follow(t, loop.NewFailures(2, 5, 0.8), seq(run("1"), run("1"), run("2")), func(loop.Repeat, int) { told++ })
	if told != 2 {
		t.Errorf("%d failures are told of, want the 2nd and the 3rd", told)
	}
}

func TestARunKeepsWhatItBeganWith(t *testing.T) {
	read := red.Returns(waymark.ToolResult{Outcome: waymark.Failure, Text: red.Result.Text, FromText: true})
	var last loop.Repeat
	follow(t, loop.NewFailures(2, 3, 0.8), seq(read, red, red, red), func(repeat loop.Repeat, _ int) { last = repeat })
	if last.Stretch != 4 || last.Count != 4 || !last.FromText {
		t.Errorf("got %+v, want the 4th of stretch 4, read from text", last)
	}
}
