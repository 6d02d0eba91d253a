package guard

import (
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/codec/codectest"
)

func TestEveryFieldIsSaved(t *testing.T) {
	const own = "it has a test of its own"
	codectest.RoundTrip(t, codectest.State[Guard]{
		New: func() *Guard {
			g, err := New(waymark.Header{}, Off, DefaultConfig())
			if err != nil {
				t.Fatal(err)
			}
			return g
		},
		Adjust: func(g *Guard) { g.mode, g.delivery = Block, ToUser },
		Unsaved: map[string]string{
			"Guard.mu": "a lock", "Guard.cfg": "a setting", "Guard.judging": "it lasts for one event",
			"state.engine": own, "state.auditor": own,
		},
	})
}
