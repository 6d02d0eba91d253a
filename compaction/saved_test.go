package compaction

import (
	"testing"

	"github.com/waymark/waymark/internal/codec/codectest"
)

func TestEveryFieldIsSaved(t *testing.T) {
	const setting, cache = "a setting", "a cache"
	codectest.RoundTrip(t, codectest.State[Auditor]{
		// The settings say what is pinned, and the state what became of it.
		New: func() *Auditor { return &Auditor{pinned: []*held{{quote: "Never push."}}} },
		Adjust: func(a *Auditor) {
			a.pinned[0].quote = "Never push."
			for _, h := range append(a.binding.sure, a.binding.possible...) {
				h.endedAt = 0 // saving sweeps the ended ones out of these lists
			}
		},
		Unsaved: map[string]string{
			"Auditor.Home": setting, "Auditor.Budget": setting, "Auditor.Once": setting, "Auditor.All": setting,
			"Auditor.header": setting, "Auditor.cfg": setting,
			"Auditor.joiner": cache,
			"binding.byKey":  cache, "binding.byTopic": cache, "held.parsed": cache, "held.shown": cache,
			"binding.watched": "breaches are looked for only in saved sessions",
		},
	})
}
