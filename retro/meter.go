package retro

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/tokens"
)

// A meter measures text in tokens, and remembers how.
type meter struct {
	count               tokens.Counter
	estimator           string
	estimated, reported bool

	// Several rules and the report ask for the size of the same result.
	latestSeq, latestSize int
}

// size returns the host's count of some texts, or else the estimate.
func (m *meter) size(reported int, texts ...string) int {
	if reported > 0 {
		m.reported = true
		return min(reported, maxTokens)
	}
	n := 0
	for _, text := range texts {
		if text != "" {
			n += max(m.count(text), 0)
			m.estimated = true
		}
	}
	return n
}

func (m *meter) result(a *waymark.Attempt) int {
	if a.Call.Script != "" || a.Outcome == waymark.Unresolved {
		return 0
	}
	if m.latestSeq != a.Result.Seq {
		m.latestSeq = a.Result.Seq
		m.latestSize = m.size(a.Result.Tokens, a.Result.Seen())
	}
	return m.latestSize
}

func (m *meter) method() string {
	switch {
	case m.reported && m.estimated:
		return "mixed"
	case m.reported:
		return "reported"
	}
	return "estimated"
}
