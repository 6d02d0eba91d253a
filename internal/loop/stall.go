package loop

import (
	"cmp"
	"slices"

	"github.com/waymark/waymark"
)

const (
	// keptAfterNews is the percentage of the score that an answer with news leaves. Work that
	// learns something at every other call then never reaches loopScore.
	keptAfterNews = 70
	// Below this score a stall is over, and the next is another loop.
	overScore = loopScore / 8
	// maxTrail is how many calls of a stall are kept until it is a loop.
	maxTrail = 24
)

// A stall is the current stretch of calls that bring little or nothing.
type stall struct {
	score int
	id    int // the seq at which it became a loop, or 0
	count int
	trail []staleCall // its latest calls

	response, spent int // the latest response, and what its calls have added
}

type staleCall struct {
	waymark.Evidence
	first   waymark.Evidence // where its answer was given before, if that is known
	intent  uint64
	pattern Pattern
}

func (t *stall) relieve() {
	t.score = t.score * keptAfterNews / 100
	if t.score < overScore {
		*t = stall{trail: t.trail[:0]}
	}
}

// add counts a step if it has a weight, and reports whether it belongs to a loop.
func (t *stall) add(s *step, v verdict, seen *sighting) (Repeat, bool) {
	if s.Response != t.response {
		t.response, t.spent = s.Response, 0
	}
	// Calls that were issued together are one try. If they were all made before, they are a lap.
	limit := v.weight
	if s.isRepeat {
		limit *= 2
	}
	weight := min(v.weight, limit-t.spent)
	if weight <= 0 {
		return Repeat{}, false
	}
	t.spent += weight
	t.score = min(t.score+weight, loopScore)
	t.count++
	if len(t.trail) == maxTrail {
		t.trail = slices.Delete(t.trail, 0, 1)
	}
	t.trail = append(t.trail, staleCall{s.Evidence(), cmp.Or(s.before, seen.places[0]), s.Intent, v.pattern})

	if t.score < loopScore {
		return Repeat{}, false
	}
	repeat := Repeat{Stretch: t.id, Evidence: []waymark.Evidence{s.Evidence()}}
	repeat.Pattern, repeat.Count = t.shape(v, seen)
	if t.id == 0 {
		t.id = s.Result.Seq
		repeat.Stretch, repeat.Begins, repeat.Evidence = t.id, true, t.evidence(seen)
	}
	return repeat, true
}

// shape says what is true of the stall as a whole, and of how many calls.
func (t *stall) shape(latest verdict, seen *sighting) (Pattern, int) {
	if latest.pattern == AfterCompaction || latest.weight == loopScore && t.id == 0 {
		return latest.pattern, seen.repeats
	}
	last := t.trail[len(t.trail)-1]
	alike, sameCalls, repeats := 0, 0, 0
	for _, call := range t.trail {
		if call.pattern == last.pattern {
			alike++
		}
		if call.intent == last.intent && call.pattern == last.pattern {
			sameCalls++
		}
		if call.pattern == SameCall {
			repeats++
		}
	}
	mostly := func(n int) bool { return n*3 >= len(t.trail)*2 }
	dropped := t.count - len(t.trail)
	switch {
	case last.pattern == SameCall && mostly(sameCalls) && seen.repeats <= sameCalls:
		return SameCallNearly, sameCalls + 1
	case last.pattern == SameCall && mostly(sameCalls), last.pattern == Timeout, last.pattern == Restart:
		return last.pattern, max(sameCalls+1, seen.repeats)
	case mostly(repeats) && last.pattern == SameCall && sameCalls > 1:
		return Cycle, max(sameCalls+1, seen.repeats)
	case !mostly(alike) || last.pattern == SameCall:
		return NothingNew, t.count
	case last.pattern == Fruitless || last.pattern == Idle:
		return last.pattern, dropped + alike
	}
	return last.pattern, dropped + alike + 1 // and the one that first gave the answer
}

// evidence returns the calls of the trail, those that they repeat, and the latest one's own repeats.
func (t *stall) evidence(seen *sighting) []waymark.Evidence {
	evidence := slices.Clone(seen.evidence())
	for _, call := range t.trail {
		evidence = append(evidence, call.first, call.Evidence)
	}
	slices.SortFunc(evidence, func(a, b waymark.Evidence) int { return a.Seq - b.Seq })
	return slices.Compact(evidence)
}
