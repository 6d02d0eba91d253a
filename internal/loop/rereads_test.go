package loop_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/loop"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func TestRereads(t *testing.T) {
	read := rt.Read("a.go").Prints("package a")
	ranges := func(n int) rt.Step {
		return each(n, func(i int) rt.Step { return rt.ReadLines("a.go", 10+i, 1).Prints("x") })
	}
	stub := read.Returns(waymark.ToolResult{Outcome: waymark.Success, Text: "unchanged", Unchanged: true})
	around := func(step rt.Step) rt.Step { return seq(read, read, step, read) }
	named := func(path, message string) rt.Step {
		read := rt.Read(path).Prints("a")
		return seq(read, read, rt.Human(message), read)
	}
	lines := func(first, n int) rt.Call { return rt.ReadLines("a.go", first, n).Prints("x") }
	for name, test := range map[string]loopCase{
		"three":                   {laps(3, read), "reread at 3"},
		"no outcome logged":       {laps(3, read.Ends(waymark.Unknown, "package a")), "reread at 3"},
		"another range":           {seq(read, read, ranges(1), read), "reread at 4"},
		"too many ranges":         {seq(read, read, ranges(2), read), ""},
		"a few other files":       {seq(read, read, laps(3, newRead), read), "reread at 6"},
		"too many other files":    {seq(read, read, laps(8, newRead), read), ""},
		"one start":               {seq(lines(1, 5), lines(1, 6), lines(1, 7)), ""},
		"one end":                 {seq(lines(1, 7), lines(2, 6), lines(3, 5)), ""},
		"an empty file":           {laps(3, read.Prints("")), ""},
		"a stub first":            {seq(stub, read, read), "reread at 3"},
		"a write that failed":     {around(rt.Shell("./gen > a.go").Fails("bad")), ""},
		"an edit with no result":  {around(rt.Edit("a.go", "x", "y").Unanswered()), "reread at 3"},
		"an edit":                 {around(rt.Edit("a.go", "x", "y")), ""},
		"an edit that failed":     {around(rt.Edit("a.go", "x", "y").Fails("no")), "reread at 4"},
		"an edit that was denied": {around(rt.Edit("a.go", "x", "y").Ends(waymark.Denied, "no")), "reread at 4"},
		"an edit of another file": {around(rt.Edit("b.go", "x", "y")), "reread at 4"},
		"a wait":                  {around(sleep), ""},
		"reads that fail":         {laps(3, read.Fails("no")), ""},
		"reads issued together":   {rt.Together(read, read, read), ""},
		"asked by the host":       {around(rt.Injected("Look again.")), "reread at 3"},
		"a longer name":           {named("a.go", "See data.go"), "reread at 3"},
		"asked to":                {around(rt.Human("Look again.")), ""},
		"in a pasted text":        {around(rt.Human("Look again." + strings.Repeat(" ", 1000))), "reread at 3"},
		"a dot file":              {named(".env", ".env has changed"), ""},
		"another with a dash":     {named("b-a.go", "See a.go"), "reread at 3"},
		"or an underscore":        {named("b_a.go", "See a.go"), "reread at 3"},
		"a name after Chinese":    {named("新a.go", "See a.go"), ""},
		"a Chinese dot file":      {named("a/.env", "打开.env"), ""},
	} {
		if got := loops(t, loop.NewRereads(3, 4, 2), test.step); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestAChangeWithNoResultExcusesNoReread(t *testing.T) {
	d := loop.NewRereads(2, 4, 2)
	read := waymark.Attempt{Response: 1, Outcome: waymark.Success, Result: waymark.ToolResult{Text: "package a"}}
	read.Reads = []waymark.Excerpt{{Path: "a.go"}}
	change := waymark.Attempt{Response: 2, Outcome: waymark.Unresolved}
	change.Changes = true
	d.Attempt(&read)
	d.Attempt(&change)
	read.Response = 3
	if _, ok := d.Attempt(&read); !ok {
		t.Error("the second read is not reported")
	}
}
