package retro

import (
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/codec/codectest"
)

func TestEveryFieldOfAnEngineIsSaved(t *testing.T) {
	const setting = "a setting"
	codectest.RoundTrip(t, codectest.State[Engine]{
		New: func() *Engine {
			engine, err := NewEngine(waymark.Header{}, DefaultConfig())
			if err != nil {
				t.Fatal(err)
			}
			return engine
		},
		Unsaved: map[string]string{
			"Engine.pass": setting, "Engine.meter": "a cache", "Engine.byName": "a cache",
			"Engine.hasGaps": "only a saved log has gaps",
			"Engine.tally":   "a live engine has none",
			"Engine.agents":  "the joiner has a test of its own, and each rule the law SurvivesRestart",
		},
	})
}
