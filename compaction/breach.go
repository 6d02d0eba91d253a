package compaction

import (
	"slices"

	"github.com/waymark/waymark"
)

// Breaches returns the lost prohibitions, as their records give them, that name the
// command or a path of a later attempt. It is a match of words, so the call may be
// harmless or newly allowed.
func (a *Auditor) Breaches(attempt *waymark.Attempt) (constraints []string) {
	if a == nil || attempt == nil || len(a.binding.watched) == 0 || attempt.Wraps {
		return nil
	}
	done := deedOf(attempt, a.header.Cwd)
	for _, h := range a.binding.watched {
		// A later sentence may be the very request for this call.
		mayBeAskedFor := slices.ContainsFunc(h.later, func(s laterSentence) bool { return s.bearing != actedOn })
		if !h.hasEnded() && h.status == Lost && !mayBeAskedFor && done.breaks(h.rule()) {
			constraints = append(constraints, h.shown)
		}
	}
	return constraints
}
