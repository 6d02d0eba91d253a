package live

import (
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/codec/codectest"
)

func TestEveryFieldIsSaved(t *testing.T) {
	codectest.RoundTrip(t, codectest.State[Session]{
		New: func() *Session {
			g, err := guard.New(waymark.Header{}, guard.Warn, guard.DefaultConfig())
			if err != nil {
				t.Fatal(err)
			}
			return &Session{guard: g}
		},
		Code: (*Session).Code,
		Unsaved: map[string]string{
			"Session.Places": "a setting", "Session.header": "a setting", "Session.cfg": "a setting",
			"Session.guard":  "it has a test of its own",
			"Session.latest": "it counts from the restoring",
		},
	})
}
