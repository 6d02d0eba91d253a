package loop

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/digest"
)

// Failures detects one tool failing in response after response, with the same
// error and the same or similar arguments.
type Failures struct {
	threshold  int
	doubtful   int // the threshold for a run that may have a good reason
	similarity float64
	run        failureRun
	changedIn  int // the latest response that changed something
	afresh     int // the seq at which the user last stepped in
	asked      int // the runs that the user asked for then
}

type failureRun struct {
	stretch
	tool      uint64
	opening   waymark.Fingerprints // of its first call
	low, high int                  // its responses; results may come in any order
	match     attempt.Match
	fromText  bool
}

// isContinuedBy reports whether a failure is like those of the run, and next to them.
func (run *failureRun) isContinuedBy(a *waymark.Attempt) bool {
	isNext := a.Response >= run.low-1 && a.Response <= run.high+1
	isAlike := a.Output == run.opening.Output && a.Target == run.opening.Target
	return isNext && isAlike && digest.Of(a.Call.Tool) == run.tool
}

// NewFailures returns a detector of threshold failures in a row. It waits for doubtful
// failures if their arguments are only similar, if the host called their outcome unknown,
// or if the first was issued together with a change, which it may have overtaken.
func NewFailures(threshold, doubtful int, similarity float64) *Failures {
	return &Failures{threshold: threshold, doubtful: doubtful, similarity: similarity}
}

// Event implements [Detector].
func (d *Failures) Event(event waymark.Event) (Repeat, bool) {
	if StartsAfresh(event) {
		d.run, d.afresh, d.asked = failureRun{}, event.Where().Seq, RequestIn(event).Runs
	}
	return Repeat{}, false
}

// Attempt implements [Detector].
func (d *Failures) Attempt(a *waymark.Attempt) (Repeat, bool) {
	if ignored(a) || a.Call.Seq < d.afresh {
		return Repeat{}, false
	}
	run := &d.run
	failed := a.Outcome == waymark.Failure && !a.Waits
	if a.Changes && !failed {
		d.changedIn = a.Response
	}
	match := attempt.Different
	if failed && run.isContinuedBy(a) {
		match = attempt.Compare(run.opening, a.Fingerprints, d.similarity)
	}
	if match == attempt.Similar && switchesVersion(a) {
		match = attempt.Different
	}
	switch {
	case match != attempt.Different:
		run.match = max(run.match, match)
	case a.Response < run.low: // the late result of a call from before the run
		return Repeat{}, false
	case failed:
		*run = failureRun{tool: digest.Of(a.Call.Tool), opening: a.Fingerprints, low: a.Response}
	default:
		*run = failureRun{}
		return Repeat{}, false
	}
	if a.Response >= run.low && a.Response <= run.high {
		return Repeat{}, false
	}
	run.low, run.high, run.fromText = min(run.low, a.Response), max(run.high, a.Response), run.fromText || a.FromText
	threshold := max(d.threshold, d.asked+1)
	mayHaveRaced := run.low == d.changedIn
	if run.match == attempt.Similar || a.Result.Outcome == waymark.Unknown || mayHaveRaced {
		threshold = max(threshold, d.doubtful)
	}
	repeat, ok := run.add(a, FailureRun, threshold)
	repeat.Match, repeat.FromText = run.match, run.fromText
	return repeat, ok
}
