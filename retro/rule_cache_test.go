package retro_test

import (
	"testing"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// billed is a response at some minute, with what it read from the cache and wrote to it.
func billed(minute, read, written int) rt.Step {
	at := waymark.Place{Time: time.Date(2026, 5, 4, 9, minute, 0, 0, time.UTC)}
	return rt.Events(waymark.AssistantMessage{Place: at, Usage: &waymark.Usage{CacheRead: read, CacheWrite: written}})
}

func cacheLostOverLunch() rt.Step { return seq(billed(0, 160_000, 0), billed(50, 0, 161_000)) }

func TestCacheLost(t *testing.T) {
	warm := billed(0, 160_000, 0)
	testRule(t, retro.CacheLost(), []ruleCase{
		{"after a pause", cacheLostOverLunch(), "[2] low", nil},
		{"time and again", seq(warm, billed(9, 0, 40_000), billed(18, 0, 40_000), billed(27, 0, 40_000), billed(36, 0, 40_000), billed(45, 0, 40_000)), "[2 3 4 5 6] low", nil},
		{"a large loss", seq(billed(0, 320_000, 0), billed(50, 0, 321_000)), "[2] medium", nil},
		{"the cache held", seq(warm, billed(50, 160_000, 1000)), "", nil},
		{"with no pause", seq(warm, billed(1, 0, 161_000)), "", nil},
		{"after a compaction", seq(warm, rt.Compaction("So far."), billed(50, 0, 161_000)), "", nil},
		{"a small context", seq(billed(0, 30_000, 0), billed(50, 0, 31_000)), "", nil},
		{"new text", seq(billed(0, 9000, 0), billed(50, 9000, 161_000)), "", nil},
	})
}

func ExampleCacheLost() {
	tell(retro.CacheLost(), cacheLostOverLunch())
	// Output:
	// After a pause of 50 min, 160,000 tokens that had been cached were paid for in full.
}
