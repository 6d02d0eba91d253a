package retro_test

import (
	"testing"

	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func unread(file string) rt.Call {
	return rt.Edit(file, "a", "b").Fails("The file " + file + " has not been read yet.")
}

func editsBeforeReading() rt.Step {
	other := rt.Times(3, rt.Shell("ls"))
	return seq(unread("tax.go"), other, unread("cart.go"), other, unread("user.go"))
}

func TestSameObstacle(t *testing.T) {
	other := rt.Times(3, rt.Shell("ls"))
	apart := func(a, b, c rt.Step) rt.Step { return seq(a, other, b, other, c) }
	glob := func(url string) rt.Call {
		return rt.Shell("curl " + url + " | head").Prints("zsh:1: no matches found: " + url)
	}
	red := func(test string) rt.Call { return rt.Shell("pytest " + test).Fails("the totals do not match") }
	absent := func(field string) rt.Call {
		return rt.Shell("gh release view v2 --json " + field).Fails("release not found")
	}
	vague := func(file string) rt.Call { return rt.Shell("acme " + file).Fails("exit status 1") }
	testRule(t, retro.SameObstacle(), []ruleCase{
		{"far apart", editsBeforeReading(), "[2 10 18] medium", nil},
		{"issued together", rt.Together(unread("a.go"), unread("b.go"), unread("c.go")), "[4 5 6] medium", nil},
		{"behind a pipe", apart(glob("a.io/?p=1"), glob("a.io/?p=2"), glob("b.io/?q")), "[2 10 18] medium", nil},
		{"twice", seq(unread("a.go"), other, unread("b.go")), "", nil},
		{"one after another", seq(unread("a.go"), unread("b.go"), unread("c.go")), "", nil},
		{"one call", rt.Times(3, unread("a.go"), other), "", nil},
		{"other errors", apart(unread("a.go"), glob("a.io/?p"), unread("b.go")), "", nil},
		{"a status check", apart(absent("url"), absent("name"), absent("assets")), "", nil},
		{"failing tests", apart(red("a.py"), red("b.py"), red("c.py")), "", nil},
		{"an error that says nothing", apart(vague("a"), vague("b"), vague("c")), "", nil},
	})
}

func TestSameObstacleAdvisesReadingBeforeAnEdit(t *testing.T) {
	const want = "Read a file with the host's own tool just before editing it."
	equal(t, want, firstFinding(t, retro.SameObstacle(), editsBeforeReading()).Suggestion)
}

func ExampleSameObstacle() {
	tell(retro.SameObstacle(), editsBeforeReading())
	// Output:
	// 3 calls met the same error. The first, edit `tax.go`, failed with `The file tax.go has not been read yet.`.
}
