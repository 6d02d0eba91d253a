package loop

import (
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
)

// How often something happens before it is a loop. The less that happens in
// between, the sooner that is clear.
const (
	cycleLaps    = 4
	repeatsAlone = 5
	repeatsAmong = 6
	pollRepeats  = 13
	// A poll that takes this long to answer has waited.
	blockingPoll = 5 * time.Second
)

// Bounds on the memory of a [Progress].
const (
	rememberedFacts = 160
	maxTrail        = 64
	// LiveNames and LiveRanges are those of a [Rereads] that must stay small.
	LiveNames  = 64
	LiveRanges = 6
)

// Progress detects loops of any shape by asking one thing of each attempt: did it
// learn or change anything?
//
// An attempt shows one or two facts: that this call has this result, and perhaps
// a broader one (this error occurs; these lines say this). It learns nothing if
// one of them is already known. Facts are counted until something changes, which
// is a call that may alter things and has not been made before, a known call with
// a new answer, a wait, or the user.
type Progress struct {
	facts   recent[fact]
	answers recent[uint64] // the latest output of each call
	worked  recent[int]    // the clock at each program's latest success

	clock       int // attempts so far
	changes     int
	learned     int // the clock at the latest attempt that learned or changed something
	compactions int
	asked       int // the runs that the user asked for

	trail   []waymark.Evidence // the attempts since learned
	current int                // the stretch that they belong to, if any
}

// A fact is something that the agent has seen, and how often since the last change.
type fact struct {
	stretch
	clock, changes, compactions int // when it was last seen
	barren                      int // its latest repeats with nothing learned before each
	acrossCompactions           int // its repeats with a compaction before each
	among                       bool
	lines                       lineSpans
}

// NewProgress returns a detector that has seen nothing.
func NewProgress() *Progress {
	return &Progress{
		facts:   recent[fact]{limit: rememberedFacts},
		answers: recent[uint64]{limit: rememberedFacts},
		worked:  recent[int]{limit: 16},
	}
}

// Event implements [Detector].
func (d *Progress) Event(event waymark.Event) {
	if _, ok := event.(waymark.Compaction); ok {
		d.compactions++
	} else if StartsAfresh(event) {
		d.facts.reset()
		d.asked = RunsAskedFor(event)
		d.change()
	}
}

func (d *Progress) change() {
	d.changes++
	d.learn()
}

func (d *Progress) learn() {
	d.learned, d.trail, d.current = d.clock, d.trail[:0], 0
}

// Attempt implements [Detector].
func (d *Progress) Attempt(a *waymark.Attempt) (Repeat, bool) {
	if a.Wraps {
		return Repeat{}, false
	}
	d.clock++
	if a.Waits && !a.Idle || a.Outcome == waymark.Unresolved || blocked(a) {
		d.change()
		return Repeat{}, false
	}

	answer, output := d.answers.touch(a.Intent), digest.Add(a.Output, string(a.Outcome))
	if a.Result.Unchanged && *answer != 0 {
		output = *answer
	}
	own := d.facts.touch(digest.Mix(a.Intent, output))
	if own.clock == 0 && (*answer != 0 || mayChange(a)) {
		d.change()
	}
	*answer = output
	// An edit that can be made twice was undone in between, however new that was.
	if a.Call.Action.Kind == waymark.Write && own.count == 1 && d.changes-own.changes < 8 {
		own.changes = d.changes
	}
	broad, pattern := d.broadFact(a)
	if own.clock == 0 && !d.knows(broad) {
		d.learn()
	}

	repeated := d.count(own, a)
	if broad != nil && d.count(broad, a) && broad.count > own.count {
		if repeat, ok := d.judge(broad, a, pattern); ok || !repeated {
			return repeat, ok
		}
	}
	if !repeated {
		return Repeat{}, false
	}
	return d.judge(own, a, SameCall)
}

// mayChange reports whether a call that is made for the first time can have
// changed something. What is not known to be harmless gets the benefit of the doubt.
func mayChange(a *waymark.Attempt) bool {
	if a.Outcome == waymark.Success || a.Outcome == waymark.Unknown {
		return !a.Inspects && !a.Idle && !reportsError(a)
	}
	return a.Outcome != waymark.Denied && a.Call.Action.Kind == waymark.Shell && len(a.Writes) > 0
}

// reportsError reports whether a tool that has no way to fail says that it did.
func reportsError(a *waymark.Attempt) bool {
	start := strings.TrimLeft(a.Result.Text[:min(len(a.Result.Text), 16)], "{ \n\"")
	return a.Reads == nil && len(a.Result.Text) < 1024 && len(start) > 5 &&
		(strings.EqualFold(start[:5], "error") && byteKind(start[5]) == 0 || strings.HasPrefix(start, "错误"))
}

func blocked(a *waymark.Attempt) bool {
	return !a.Call.Time.IsZero() && a.Result.Time.UnixMilli()-a.Call.Time.UnixMilli() >= blockingPoll.Milliseconds() && isPoll(a)
}

func (d *Progress) knows(f *fact) bool { return f != nil && f.count > 0 && f.changes == d.changes }

// count records that a showed f, and reports whether that is a repeat.
func (d *Progress) count(f *fact, a *waymark.Attempt) bool {
	if !d.knows(f) {
		*f = fact{lines: f.lines}
	}
	together := f.count > 0 && f.response == a.Response
	if f.count > 0 && !together {
		if f.barren++; d.learned > f.clock {
			f.barren = 0
		}
		if f.compactions != d.compactions {
			f.acrossCompactions++
		}
		f.among = d.clock-f.clock > 1
	}
	f.clock, f.changes, f.compactions = d.clock, d.changes, d.compactions
	if together {
		return false
	}
	if f.count, f.response = f.count+1, a.Response; f.id == 0 && len(f.unsaid) < repeatsAmong {
		f.unsaid = append(f.unsaid, a.Evidence())
	}
	if f.count > 1 {
		if n := len(d.trail); n < maxTrail && (n == 0 || d.trail[n-1].Seq != a.Result.Seq) {
			d.trail = append(d.trail, a.Evidence())
		}
	}
	return f.count > 1
}

// judge decides whether the repeat of f by a begins a stretch or adds to one.
func (d *Progress) judge(f *fact, a *waymark.Attempt, pattern Pattern) (Repeat, bool) {
	if f.id != 0 || d.current != 0 {
		repeat := Repeat{Pattern: pattern, Count: f.count, Evidence: []waymark.Evidence{a.Evidence()}}
		if f.id == 0 { // another call of the same cycle
			f.id, f.unsaid = d.current, nil
		}
		d.current, repeat.Stretch = f.id, f.id
		return repeat, true
	}
	if f.count < cycleLaps || f.count <= d.asked {
		return Repeat{}, false
	}
	long := f.count >= repeatsAmong
	switch {
	case (pattern == SameCall || pattern == Idle) && isPoll(a):
		pattern, long = Polling, f.count >= pollRepeats || len(d.trail) >= pollRepeats
	case pattern != SameCall && pattern != Idle:
	case f.acrossCompactions >= cycleLaps-1:
		pattern, long = AfterCompaction, true
	case f.barren >= 2 && f.among && pattern == SameCall:
		pattern, long = Cycle, true
	case f.barren >= 2 && (pattern == SameCall || strings.TrimSpace(a.Result.Text) == ""):
		long = f.count >= repeatsAlone
	}
	if !long {
		return Repeat{}, false
	}
	evidence := slices.Concat(f.unsaid, d.trail, []waymark.Evidence{a.Evidence()})
	slices.SortFunc(evidence, func(a, b waymark.Evidence) int { return a.Seq - b.Seq })
	f.id, f.unsaid = a.Result.Seq, nil
	d.current = f.id
	return Repeat{Pattern: pattern, Stretch: f.id, Count: f.count, Evidence: slices.Compact(evidence), Begins: true}, true
}
