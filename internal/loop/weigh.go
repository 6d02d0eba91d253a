package loop

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
)

// What a call adds to the score of a stall. Each is named for how many such calls make a loop.
const (
	loopScore = 840

	twoMakeALoop    = loopScore / 2  // a timeout or a job again: each costs minutes
	threeMakeALoop  = loopScore / 3  // a whole lap of work that is only renumbered
	fourMakeALoop   = loopScore / 4  // the last call again, at once
	fiveMakeALoop   = loopScore / 5  // an answer that holds nothing new
	sixMakeALoop    = loopScore / 6  // one that is new only in a detail
	sevenMakeALoop  = loopScore / 7  // a known way of saying that there is nothing
	eightMakeALoop  = loopScore / 8  // nothing found, which may be the hoped-for answer
	twelveMakeALoop = loopScore / 12 // a poll, or a second look

	auditWeight = loopScore / maxRuns // nothing found, as the user hopes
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

// weigh judges a step by its answer. The call matters only for what the answer can mean.
func (s *step) weigh() verdict {
	switch {
	case s.isRepeat && !s.edited && s.Outcome == waymark.Interrupted && s.worded == 0:
		return stale(twoMakeALoop, Timeout)
	case s.isRepeat && !s.edited && startsJob(s.Attempt):
		return stale(twoMakeALoop, Restart)
	case s.Waits && (s.lines == 0 || s.Call.Action.Kind == waymark.Wait):
		return verdict{}
	case s.waited && s.isOld() && (s.Inspects || s.failed || s.Waits): // it may yet be a matter of time
		return stale(twelveMakeALoop, SameCall)
	case (!s.isRepeat || !s.isCopy && !s.failed) && switchesVersion(s.Attempt):
		return verdict{effect: learns | alters | edits}
	case s.failed:
		return s.weighFailure()
	case s.isOld() && isPoll(s.Attempt):
		return stale(twelveMakeALoop, Polling)
	case s.recovered && s.acts:
		return s.weighEdit()
	case s.isRepeat:
		return s.weighRepeat()
	case s.Idle:
		return stale(sixMakeALoop, Idle)
	case attempt.KeepsNotes(s.Call.Tool):
		return verdict{}
	case s.acts:
		return s.weighEdit()
	}
	return s.weighFirstCall()
}

func stale(weight int, pattern Pattern) verdict { return verdict{weight: weight, pattern: pattern} }

// news is the verdict on a step that showed something.
func (s *step) news() verdict {
	isAction := !s.Inspects && !s.failed
	switch {
	case isAction && s.isRepeat && s.measures && s.Checks == nil: // one more step of a job, such as a migration
		return verdict{effect: learns | alters | edits}
	case isAction, s.isRepeat: // a known call with a new answer shows that something else is at work
		return verdict{effect: learns | alters}
	}
	return verdict{effect: learns}
}

// again is the verdict on a known call with an old answer.
func (s *step) again() verdict {
	if s.isImmediate {
		return stale(fourMakeALoop, SameCall)
	}
	return stale(fiveMakeALoop, SameCall)
}

func (s *step) weighFailure() verdict {
	isRefusal := s.acts && s.Call.Action.Kind != waymark.Shell
	// Where an editor names no file, the lines that it shows tell the place.
	isRefusedHere := isRefusal && s.sameTarget && (s.Target != 0 || !s.isMostlyNew())
	switch {
	case s.edited && s.shrank: // some of the errors are gone
		return s.news()
	case s.afterRedo && s.worded == 0 && !s.measures:
		return stale(threeMakeALoop, EditRetest)
	case s.edited && s.isOld() && !isRefusal:
		return stale(fiveMakeALoop, EditRetest)
	case s.isRepeat && (s.isOld() || s.worded == 0 && !s.altered):
		return s.again()
	case s.edited && s.isBrief && s.worded == 0: // the same fault in another place
		return verdict{}
	case s.isRepeat && !s.measures && (s.worded == 0 || s.isNearlyOld()):
		return stale(eightMakeALoop, EditRetest)
	case s.isRepeat:
		return s.news()
	case !attempt.SaysWhy(s.Result.Text):
		return stale(eightMakeALoop, Fruitless)
	case s.worded == 0, isRefusedHere && s.afterRefusal: // a refusal quotes the edit, and so varies with it
		return stale(fiveMakeALoop, SameError)
	case isRefusedHere:
		return verdict{}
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
	case s.isCopy && s.before.Seq == 0 && !s.isBrief && s.isSecondLook(): // scrolling through known pages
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
	isLook := s.Inspects && s.Checks == nil
	isReadout := s.renumbered*2 > s.lines && (isLook || s.renumbered > 1) // like the size of a log, or a score
	switch {
	case isReadout, isLook && !s.isImmediate, isPoll(s.Attempt):
		return s.news()
	case isCounter:
		return s.again()
	case s.worded == 0 && !s.measures && s.endsLap: // or else two counters would excuse each other for ever
		return stale(eightMakeALoop, SameCall)
	case isLook:
		return s.news()
	case s.acts && s.worded == 0 && !s.isBrief:
		return stale(fiveMakeALoop, SameCall)
	case s.isNearlyOld() && s.Checks == nil && !s.measures:
		return stale(twelveMakeALoop, SameCall)
	}
	return s.news()
}

// weighEdit judges a change that was not made before. Where the tool shows the changed
// text, an edit that does something shows new words.
func (s *step) weighEdit() verdict {
	showsText := s.lines > briefLines && !s.isReceipt() && s.Checks == nil
	showsNothingNew := showsText && s.worded == 0 && s.sameTarget
	if s.Call.Action.Kind == waymark.Shell { // it shows a trial of the change, or else a report of its own
		showsNothingNew = showsText && s.isCopy
	}
	switch {
	case s.isCopyOfFile, showsNothingNew && s.isRenumbered:
		return verdict{weight: fiveMakeALoop, pattern: Drift, effect: alters | edits}
	case showsNothingNew:
		return verdict{weight: eightMakeALoop, pattern: SameOutput, effect: alters | edits}
	case !s.isBrief && s.isMostlyNew(), // it has moved on to another place
		s.isBrief && s.recovered && !s.isOld(): // or got past a refusal in another file
		return verdict{effect: learns | alters | edits}
	}
	return verdict{effect: alters | edits}
}

func (s *step) weighFirstCall() verdict {
	isRead := len(s.Reads) > 0
	switch {
	case s.elsewhere && s.isOld(), isRead && !s.sameTarget && s.isCopy: // another folder or file can hold the same
		return verdict{}
	case isRead && s.sameTarget && s.isBrief && (s.isOld() || s.worded == 0 && !s.showsRow()):
		return stale(fiveMakeALoop, Fruitless) // past the end of the file
	case s.afterEdit && s.foundNothing(): // making sure of an absence, between changes
		return verdict{}
	case s.foundNothing(), s.isSilent():
		return stale(eightMakeALoop, Fruitless)
	case s.worded == 0 && s.saysAbsent():
		return stale(sevenMakeALoop, Fruitless)
	case s.afterRedo && s.worded == 0 && s.renumbered == 0 && s.lines > 0:
		return stale(fiveMakeALoop, SameOutput)
	case s.isBrief || s.isReceipt():
		return s.weighBriefAnswer()
	case s.hasNews():
		return s.news()
	case s.pages, s.isSecondLook() && !s.isCopy: // a closer look
		return verdict{}
	case s.isItemOfBatch():
		return verdict{effect: alters}
	case isRead:
		return stale(fiveMakeALoop, Overlap)
	}
	return stale(fiveMakeALoop, SameOutput)
}

// weighBriefAnswer judges a new call with a brief answer. The items of a batch all get the
// same one, so that alone is no sign of a loop.
func (s *step) weighBriefAnswer() verdict {
	switch {
	case s.Inspects && s.isCopy && s.Checks == nil && len(s.Result.Text) >= tellingBytes:
		return stale(eightMakeALoop, SameOutput)
	case s.Inspects && s.isOld():
		return verdict{}
	case s.Inspects:
		return s.news()
	case s.Outcome == waymark.Success: // the receipt of an action
		return verdict{effect: learns | alters | edits}
	case s.isOld():
		return verdict{effect: alters}
	}
	return s.news()
}
