// Package loop detects repetition in the attempts of one agent. The
// retrospective and the guard use the same detectors, so they cannot disagree.
//
// A detector takes one event or attempt at a time and keeps only fingerprints
// and places, within fixed bounds.
package loop

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/codec"
)

// A Detector finds one kind of repetition.
type Detector interface {
	// Event takes the agent's events in order, and reports whether one belongs to a
	// loop that has no calls.
	Event(waymark.Event) (Repeat, bool)
	// Attempt takes each attempt after the event that ended it, and reports
	// whether it belongs to a stretch that is long enough to tell of.
	Attempt(*waymark.Attempt) (Repeat, bool)
	// Code saves or restores the detector, but not its settings.
	Code(*codec.Codec)
}

// A Repeat is the news that a stretch of repetition has begun or grown.
type Repeat struct {
	Pattern  Pattern
	Stretch  int                // the seq at which it became long enough
	Count    int                // how often the thing has happened so far
	Evidence []waymark.Evidence // the attempts that no earlier Repeat of it gave
	Begins   bool               // this is the first Repeat of the stretch
	Match    attempt.Match      // the loosest among its arguments
	FromText bool               // some outcome in it was read from the output
}

// A stretch counts the responses in which one thing happened.
type stretch struct {
	id       int // 0 until it is long enough
	count    int
	response int                // the latest that was counted
	unsaid   []waymark.Evidence // fewer than the threshold
}

// add counts a. Of several attempts that were issued together only the first
// counts, since the model saw none of their results before it sent the rest.
func (s *stretch) add(a *waymark.Attempt, pattern Pattern, threshold int) (Repeat, bool) {
	if a.Response == s.response {
		return Repeat{}, false
	}
	s.response = a.Response
	return s.grow(a.Evidence(), pattern, threshold)
}

func (s *stretch) grow(evidence waymark.Evidence, pattern Pattern, threshold int) (Repeat, bool) {
	s.count++
	s.unsaid = append(s.unsaid, evidence)
	begins := s.id == 0
	if begins && s.count < threshold {
		return Repeat{}, false
	}
	if begins {
		s.id = evidence.Seq
	}
	repeat := Repeat{Pattern: pattern, Stretch: s.id, Count: s.count, Evidence: s.unsaid, Begins: begins}
	s.unsaid = nil
	return repeat, true
}

// StartsAfresh reports whether the user stepped in at event, so that the same
// call after it is not the agent repeating itself.
func StartsAfresh(event waymark.Event) bool {
	switch e := event.(type) {
	case waymark.UserMessage:
		return !e.Injected
	case waymark.Boundary:
		return true
	}
	return false
}

// ignored reports whether a says nothing of its own: a script is judged by its
// calls, and a call with no result leaves a gap between responses.
func ignored(a *waymark.Attempt) bool { return a.Wraps || a.Outcome == waymark.Unresolved }
