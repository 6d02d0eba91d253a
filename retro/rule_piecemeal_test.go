package retro_test

import (
	"testing"

	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func TestPiecemealEdits(t *testing.T) {
	edit := rt.Edit("a.go", "a", "b")
	testRule(t, retro.PiecemealEdits(), []ruleCase{
		{"with reads between", rt.Times(5, edit, edit, rt.Read("a.go")), "[2 4 8 10 14 16 20 22 26 28] low", nil},
		{"a few", rt.Times(9, edit), "", nil},
		{"in pairs", rt.Times(5, rt.Together(edit, edit)), "", nil},
		{"each one tested", rt.Times(10, edit, rt.Shell("go test")), "", nil},
		{"each one asked for", rt.Times(10, rt.Human("And this."), edit), "", nil},
	})
}

func ExamplePiecemealEdits() {
	tell(retro.PiecemealEdits(), rt.Times(12, rt.Edit("cart.go", "a", "b")))
	// Output:
	// `cart.go` was edited in 12 separate requests, with nothing run between them.
}
