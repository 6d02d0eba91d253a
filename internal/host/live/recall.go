package live

import (
	"iter"
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
)

// Recall takes the events of a log. Their constraints bind, but they raise nothing.
// If they have no seqs of their own, they must start where the log does.
func (s *Session) Recall(events iter.Seq2[waymark.Event, error]) {
	log := attempt.NewSequence(s.header)
	var seqs renumbering
	for event, err := range events {
		if err != nil {
			s.guard.Missed()
			continue
		}
		logged, err := log.Next(event)
		if err != nil || !bearsOnConstraints(logged) {
			continue
		}
		if boundary, ok := event.(waymark.Boundary); ok && boundary.Since > 0 && boundary.Seq == 0 {
			boundary.Since = seqs.from(boundary.Since)
			if boundary.Since == 0 {
				continue
			}
			event = boundary
		}
		at := event.Where()
		at.Inherited = true
		s.Observe(event.At(at))
		seqs.add(logged.Where().Seq, s.latest)
	}
	s.summary = 0 // the log may already hold a compaction that is yet to be audited
}

// Forget drops the constraints that the user has given so far, for a host that is
// about to [Session.Recall] them from a better source. Loops are still counted.
func (s *Session) Forget() {
	s.at = anchor{}
	s.Observe(waymark.Boundary{Place: waymark.Place{Inherited: true}, Reason: waymark.Rewind, Since: 1})
}

// LoseTrack is for when a message of the user's was lost. It may have lifted any of their
// constraints, so none is put back, until the host has recalled them from its log.
func (s *Session) LoseTrack() {
	s.Forget()
	s.guard.Missed()
	if s.restoration != "" {
		s.reviseRestoration()
	}
}

func bearsOnConstraints(event waymark.Event) bool {
	if event.Where().Agent != "" {
		return false
	}
	// An injected message gives no constraint, but a summary may list it as the user's.
	_, isResponse := event.(waymark.AssistantMessage)
	return !isResponse
}

// A renumbering holds the seqs that recalled events have in their log and in the
// session, which numbers them after what it has already seen.
type renumbering struct{ inLog, inSession []int }

func (r *renumbering) add(inLog, inSession int) {
	r.inLog = append(r.inLog, inLog)
	r.inSession = append(r.inSession, inSession)
}

// from returns the session's seq of the first event at or after a seq of the log, or 0.
func (r *renumbering) from(inLog int) int {
	i, _ := slices.BinarySearch(r.inLog, inLog)
	if i == len(r.inLog) {
		return 0
	}
	return r.inSession[i]
}
