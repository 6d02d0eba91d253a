package loop

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
)

// What a call adds to the score of a stall. Each is named for how many such calls make a loop.
const (
	loopScore = 120

	twoMakeALoop    = loopScore / 2  // a timeout or a job again: each costs minutes
	fourMakeALoop   = loopScore / 4  // the last call again, at once
	fiveMakeALoop   = loopScore / 5  // an answer that holds nothing new
	sixMakeALoop    = loopScore / 6  // one that is new only in a detail
	eightMakeALoop  = loopScore / 8  // nothing found, which may be the hoped-for answer
	twelveMakeALoop = loopScore / 12 // a poll, or a second look
)

// tellingBytes is the length from which equal answers to different questions are no coincidence.
const tellingBytes = 40

// An effect is what a call does to the things that later calls could show.
type effect int

const (
	learns effect = 1 << iota // it shows something new
	alters                    // it is not known to be harmless
	edits                     // it is a change that was not made before
)

// A verdict is what one call means for a stall: it has a weight or an effect, or neither.
type verdict struct {
	weight  int
	pattern Pattern
	effect  effect
}

// A step is an attempt with all that is known of its past.
type step struct {
	*waymark.Attempt
	answer
	failed bool

	isRepeat    bool             // the call was made before
	isImmediate bool             // and no other since
	altered     bool             // something may have been altered since then
	edited      bool             // something was, by a new edit
	forgotten   bool             // the context was compacted since then
	before      waymark.Evidence // where it was made, if it had the same answer
	recovered   bool             // it failed then, and is not known to have worked before
	shrank      bool             // its answer has fewer lines than then

	sameTarget bool // it names the same files as the call before
	pages      bool // and reads on from about where that one ended
	afterEdit  bool // the call before was a new edit
	elsewhere  bool // it is a known command, run in another place
}

// weigh judges a step by its answer. The call matters only for what the answer can mean.
func (s *step) weigh() verdict {
	switch {
	case s.isRepeat && !s.edited && s.Outcome == waymark.Interrupted && s.worded == 0:
		return stale(twoMakeALoop, Timeout)
	case s.isRepeat && !s.edited && startsJob(s.Attempt):
		return stale(twoMakeALoop, Restart)
	case s.failed:
		return s.weighFailure()
	case s.isOld() && isPoll(s.Attempt):
		return stale(twelveMakeALoop, Polling)
	case s.recovered && attempt.Acts(s.Attempt):
		return s.weighEdit()
	case s.isRepeat:
		return s.weighRepeat()
	case s.Idle:
		return stale(sixMakeALoop, Idle)
	case attempt.KeepsNotes(s.Call.Tool):
		return verdict{}
	case attempt.Acts(s.Attempt):
		return s.weighEdit()
	}
	return s.weighFirstCall()
}

func stale(weight int, pattern Pattern) verdict { return verdict{weight: weight, pattern: pattern} }

// news is the verdict on a step that showed something.
func (s *step) news() verdict {
	// A known call with a new answer shows that something else is at work.
	if s.isRepeat || !s.Inspects && !s.failed {
		return verdict{effect: learns | alters}
	}
	return verdict{effect: learns}
}

// again is the verdict on a known call with an old answer.
func (s *step) again() verdict {
	if s.isImmediate && !s.altered {
		return stale(fourMakeALoop, SameCall)
	}
	return stale(fiveMakeALoop, SameCall)
}

func (s *step) weighFailure() verdict {
	isRefusal := attempt.Acts(s.Attempt) && s.Call.Action.Kind != waymark.Shell
	// Where an editor names no file, the lines that it shows tell the place.
	samePlace := s.sameTarget && (s.Target != 0 || !s.isMostlyNew())
	switch {
	case s.edited && s.shrank && !s.isCopy: // some of the errors are gone
		return s.news()
	case s.edited && s.isOld() && !isRefusal:
		return stale(fiveMakeALoop, EditRetest)
	case s.isRepeat && (s.isOld() || s.worded == 0 && !s.altered):
		return s.again()
	case s.isRepeat && !s.measures && (s.worded == 0 || s.isNearlyOld()):
		return stale(eightMakeALoop, EditRetest)
	case s.isRepeat:
		return s.news()
	case !attempt.SaysWhy(s.Result.Text):
		return stale(eightMakeALoop, Fruitless)
	case s.isOld(), isRefusal && samePlace: // a refusal quotes the edit, and so varies with it
		return stale(fiveMakeALoop, SameError)
	case s.worded == 0 || s.isEcho && !s.Idle: // an echo command has nothing but its words
		return stale(fiveMakeALoop, SameError)
	}
	return s.news()
}

func (s *step) weighRepeat() verdict {
	switch {
	case s.forgotten:
		return verdict{}
	case s.shrank && !s.isCopy:
		return s.news()
	case !s.isOld():
		return s.weighChangedAnswer()
	case s.altered && s.isBrief && !s.Inspects: // a step of a routine, such as saving or going back
		return verdict{}
	case s.edited && (s.Checks != nil || s.Inspects): // making sure that nothing broke
		return verdict{}
	case s.edited:
		return stale(sixMakeALoop, EditRetest)
	}
	return s.again()
}

// weighChangedAnswer judges a known call whose answer is not quite the old one.
func (s *step) weighChangedAnswer() verdict {
	isCounter := s.worded == 0 && !s.altered && !s.measures // or the number of a receipt
	switch {
	case s.Inspects && s.Checks == nil, isPoll(s.Attempt): // a look may be at something that moves
		return s.news()
	case isCounter:
		return stale(sixMakeALoop, SameCall)
	case s.isNearlyOld() && s.Checks == nil && !s.measures:
		return stale(twelveMakeALoop, SameCall)
	}
	return s.news()
}

// weighEdit judges a change that was not made before. Where the tool shows the changed
// text, an edit that does something shows new words.
func (s *step) weighEdit() verdict {
	showsText := s.lines > briefLines && !s.isReceipt() && s.Call.Action.Kind != waymark.Shell
	if showsText && s.worded == 0 && s.sameTarget {
		return verdict{weight: eightMakeALoop, pattern: SameOutput, effect: alters | edits}
	}
	if !s.isBrief && s.isMostlyNew() { // it has moved on to another place
		return verdict{effect: learns | alters | edits}
	}
	return verdict{effect: alters | edits}
}

func (s *step) weighFirstCall() verdict {
	isRead := len(s.Reads) > 0
	switch {
	case s.elsewhere && s.isOld(), isRead && !s.sameTarget && s.isCopy && s.isBrief:
		return verdict{}
	case isRead && s.sameTarget && s.isBrief && s.isEcho && (s.isOld() || s.lines == 1):
		return stale(fiveMakeALoop, Fruitless) // past the end of the file
	case s.afterEdit && attempt.FoundNothing(s.Attempt): // making sure of an absence, between changes
		return verdict{}
	case attempt.FoundNothing(s.Attempt):
		return stale(eightMakeALoop, Fruitless)
	case s.lines == 0 && s.Outcome == waymark.Unknown && s.Call.Action.Kind == waymark.Shell:
		return stale(eightMakeALoop, Fruitless) // not even an exit code says that it worked
	case s.isBrief || s.isReceipt():
		return s.weighBriefAnswer()
	case s.worded > 0 || !s.isNearlyOld():
		return s.news()
	case s.pages, s.worn*2 < s.lines && !s.isCopy: // a closer look at what was seen once
		return verdict{}
	case s.Outcome == waymark.Success && !s.afterEdit && !s.sameTarget && (!s.Inspects || s.Checks != nil):
		return verdict{effect: alters} // one program for file after file
	case isRead:
		return stale(fiveMakeALoop, Overlap)
	}
	return stale(fiveMakeALoop, SameOutput)
}

// isReceipt reports whether the answer is the short word that an action worked, on however many lines.
func (s *step) isReceipt() bool {
	return s.Outcome == waymark.Success && !s.Inspects && len(s.Result.Text) <= briefBytes
}

// weighBriefAnswer judges a new call with a brief answer. The items of a batch all get the
// same one, so that alone is no sign of a loop.
func (s *step) weighBriefAnswer() verdict {
	switch {
	case s.Inspects && s.isCopy && s.Checks == nil && len(s.Result.Text) >= tellingBytes:
		return stale(eightMakeALoop, SameOutput)
	case s.Inspects:
		return s.news()
	case s.Outcome == waymark.Success: // the receipt of an action
		return verdict{effect: learns | alters | edits}
	case s.isOld():
		return verdict{effect: alters}
	}
	return s.news()
}
