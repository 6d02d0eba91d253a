package retro

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/tries"
)

const (
	minUpkeep = 8
	// minUpkeepPart is the part of the responses with calls that must have done nothing else.
	minUpkeepPart = 0.3
)

// TaskListUpkeep is R18: eight or more responses, and 30% of those that made calls,
// that did nothing but keep the agent's task list.
func TaskListUpkeep() Rule {
	return Rule{ID: "R18", Title: "Task list upkeep", SavedOnly: true, New: func(p *Pass) Observer {
		return &upkeep{pass: p}
	}}
}

type upkeep struct {
	pass     *Pass
	evidence []waymark.Evidence // one call of each such response
	response int                // the latest
	onlyKept bool               // it has done nothing else so far
}

func (*upkeep) Event(waymark.Event) {}

func (u *upkeep) Attempt(a *waymark.Attempt) {
	if a.Wraps || a.Response < u.response {
		return
	}
	keepsNotes := tries.KeepsNotes(a)
	switch {
	case a.Response > u.response:
		u.response, u.onlyKept = a.Response, keepsNotes
		if keepsNotes {
			u.evidence = append(u.evidence, a.Evidence())
		}
	case u.onlyKept && !keepsNotes:
		u.onlyKept = false
		u.evidence = u.evidence[:len(u.evidence)-1]
	}
}

func (u *upkeep) Findings() []Finding {
	l, n := u.pass.Config.Language, len(u.evidence)
	if n < minUpkeep || float64(n) < minUpkeepPart*float64(u.response) {
		return nil
	}
	return []Finding{{
		Confidence:  Low,
		Weak:        true,
		Count:       n,
		Evidence:    u.evidence,
		Charge:      chargeAllButFirst(u.evidence),
		Summary:     l.Sprintf("%d of the %d requests that made calls did nothing but keep a task list.", n, u.response),
		Suggestion:  l.Text("Have the agent update its list together with other calls, or keep none for a small task."),
		Limitations: []string{l.Text("The list may have kept the work on course.")},
	}}
}
