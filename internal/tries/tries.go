// Package tries finds several tries at one goal, and the try that finally worked.
//
// A capable agent seldom repeats a call. It changes a flag, a path or the code, and tries
// again. What stays the same is the goal: the program and subcommand, the kind of check,
// or the file.
package tries

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark"
)

const (
	// How many responses may lie between a try and the next: after a failed command, which
	// takes a look and a fix; and after any other try.
	maxAfterFailure = 10
	maxAfterAnswer  = 3
	// minShared is the part of the shorter command's words that a rewording keeps.
	minShared = 0.6
	maxOpen   = 16
	maxTries  = 100
	// maxMeantToFail is how many runs it may take to see that new tests fail.
	maxMeantToFail = 3
)

// A Try is one call of an episode.
type Try struct {
	waymark.Evidence
	Tool    string
	Subject string // the command or file, not masked
	Goal    string // of a command
	Check   string // the kind of check that it ran, if any
	Intent  uint64 // the same for two tries that are the same call
	Size    int    // the bytes of its arguments
	Failed  bool
	Changes bool // it is known to change something
	// IsUnclear is set for a check whose verdict a pipe hid.
	IsUnclear bool
}

// An Episode is the tries at one goal. It has at least two, in different responses.
type Episode struct {
	// Goal is that of the first try, such as "go test".
	Goal string
	Kind waymark.ActionKind
	// Tries are in order. Of a very long episode they are the first ones and the last.
	Tries []Try
	// Count and Failures count the responses that tried, and those whose try failed.
	Count, Failures int
	// Responses counts those from the first try to the last, whatever they did.
	Responses int
	// Edits counts the edits between the first try and the last.
	Edits int
	// Worked is set if the last try succeeded after a failure.
	Worked bool
	// PassedBetween is set if, between two tries, a run passed that did not answer the failure.
	PassedBetween bool
	// Check is the kind of check that the first try ran, if any.
	Check string
	// Browses is set if every try only read, listed or searched the project.
	Browses bool
	// Next is the seq of the first call made after the first try was answered.
	Next int
	// Opening is the whole command of the first try that failed, or else of the first, and
	// Closing that of the last. They are not masked.
	Opening, Closing string
	// Error and LastError are the outputs of the first failure and of the last, not masked.
	Error, LastError string
	// Need is what the failed tries set out to do.
	Need Need
	// Remedy is the last command that changed something after the latest failure, not masked.
	Remedy string
}

// Last returns the last try, which is what worked if anything did.
func (e *Episode) Last() Try { return e.Tries[len(e.Tries)-1] }

// Has reports whether the attempt with a seq is one of the tries.
func (e *Episode) Has(seq int) bool {
	return slices.ContainsFunc(e.Tries, func(try Try) bool { return try.Seq == seq })
}

// A Detector follows the attempts of one agent, in bounded memory.
type Detector struct {
	// Found, if set, is given each episode when it has ended.
	Found func(Episode)
	// OnlyFailures leaves out the episodes that begin with a command that worked.
	OnlyFailures bool
	// IsScratch, if set, tells a temporary file. A command that writes only those makes no edit.
	IsScratch func(file string) bool

	open  []*run // oldest first
	edits int
	// testsAhead is set while the latest edit was of tests alone.
	testsAhead bool
}

// A run is an episode that may go on.
type run struct {
	Episode
	goal, check       string // of the latest try
	sought            string // as in the verdict on the latest failure
	isAboutWording    bool
	file              string // that the first try was to edit
	first, latest     int    // responses
	failedIn          int    // the response of the latest failure
	editsAt, editsNow int    // the detector's count at the first try, and at the latest
	turn              int
	failing           bool // nothing has worked since the latest failure
	passedAside       bool // a run has passed that did not answer the failure
	movedOn           bool // an edit followed a command that was not seen to fail, and was no check
	acts              bool // some try did more than ask
	testsFirst        bool // it began by running tests that had just been written
}

// Attempt takes the next attempt.
func (d *Detector) Attempt(a *waymark.Attempt) {
	if IsWork(a) {
		d.Take(a, Judge(a))
	}
}

// Take takes the next attempt at work with the caller's own verdict on it. It returns the episode
// in which the attempt is a try, if any.
func (d *Detector) Take(a *waymark.Attempt, v Verdict) (joined *Episode) {
	d.closeIf(func(r *run) bool { return r.isOver(a, d.edits) })
	for _, r := range d.open {
		if r.Next == 0 && a.Response > r.first {
			r.Next = a.Call.Seq
		}
	}
	if isTry(a, v) {
		joined = d.try(a, v)
	}
	d.noteRemedy(a)
	if Edits(a) && !d.savesScratch(a) {
		d.edit(a)
	}
	return joined
}

// Awaits reports whether the try with a seq is in an episode that is still failing and may go on.
func (d *Detector) Awaits(seq int) bool {
	return slices.ContainsFunc(d.open, func(r *run) bool { return r.failing && r.Has(seq) })
}

func (d *Detector) savesScratch(a *waymark.Attempt) bool {
	if d.IsScratch == nil || a.Call.Action.Kind != waymark.Shell {
		return false
	}
	return !slices.ContainsFunc(a.Writes, func(file string) bool { return !d.IsScratch(file) })
}

func (d *Detector) noteRemedy(a *waymark.Attempt) {
	if a.Call.Action.Kind != waymark.Shell || !a.Changes || a.Outcome != waymark.Success {
		return
	}
	for _, r := range d.open {
		if r.failing {
			r.Remedy = a.Subject
		}
	}
}

// edit forgets the runs of new tests that were meant to fail: the code that they test comes only now.
func (d *Detector) edit(a *waymark.Attempt) {
	d.testsAhead = editsOnlyTests(a)
	d.open = slices.DeleteFunc(d.open, func(r *run) bool {
		isFirstEdit := r.editsAt == d.edits
		return r.testsFirst && r.failing && r.Failures <= maxMeantToFail && isFirstEdit && !d.testsAhead
	})
	d.edits++
	for _, r := range d.open {
		r.Need.isFixed = true
		r.movedOn = r.check == "" && !r.Last().Failed && r.Last().CallSeq != a.Call.Seq
	}
}

// Close ends the episodes that are still open.
func (d *Detector) Close() { d.closeIf(func(*run) bool { return true }) }

// isTry leaves out what the user stopped, a call that was cancelled with another, a
// poll that has no verdict yet, and a check that selects nothing.
func isTry(a *waymark.Attempt, v Verdict) bool {
	if a.Call.Action.Kind == waymark.Wait && a.Call.Continues == "" {
		return false
	}
	if RanNothing(a) {
		return false
	}
	ran := a.Outcome == waymark.Success || a.Outcome == waymark.Unknown && a.Call.Continues == ""
	return v.Failed || v.Worked || ran
}

func (d *Detector) try(a *waymark.Attempt, v Verdict) (joined *Episode) {
	r := d.runOf(a, v)
	if r != nil && r.failing && !v.Failed && !r.isMetBy(a) {
		r.passedAside = r.passedAside || len(a.Checks) > 0 && v.Worked
		return nil
	}
	if r == nil {
		// A command that ran may turn out to be the first of several wordings.
		mayBeReworded := !d.OnlyFailures && a.Call.Action.Kind == waymark.Shell && !Browses(a)
		if !v.Failed && !mayBeReworded {
			return nil
		}
		r = d.begin(a, v.Goal)
	}
	r.add(a, v, d.edits)
	return &r.Episode
}

func (d *Detector) runOf(a *waymark.Attempt, v Verdict) *run {
	for _, r := range slices.Backward(d.open) {
		switch {
		case r.failing && r.isRetriedBy(a, v):
			return r
		case r.failing && r.file != "" && Edits(a) && slices.Contains(a.Writes, r.file):
			if !strings.HasPrefix(a.Goal, "git ") { // which only puts the file back
				return r // a command does what the tool for edits would not
			}
		case r.goal == v.Goal && a.Call.Continues != "":
			return r
		case v.Failed && (r.Count == 1 || r.Check != ""):
			// One command that worked, or checks that passed, are no tries at what fails next.
		case r.goal == v.Goal && isRewording(r.Last().Subject, a.Subject, v.Goal) && sharesTarget(r.Last(), a):
			return r
		}
	}
	return nil
}

// isRetriedBy reports whether an attempt is another try at what failed:
//
//  1. After a file could not be read, it reads one of that name.
//  2. It has the same goal, or runs the same kind of check.
//  3. It runs the failed command on the way to another goal.
func (r *run) isRetriedBy(a *waymark.Attempt, v Verdict) bool {
	switch {
	case r.sought != "":
		return slices.ContainsFunc(a.Reads, func(read waymark.Excerpt) bool { return isNamesake(read.Path, r.sought) })
	case IsSameGoal(r.goal, v.Goal) || r.Goal == v.Goal:
		return true
	case r.check != "" && r.check == checkOf(a) && !r.isOtherLinter(a):
		return true
	case r.isAboutWording && a.Goal == r.Last().Goal: // it may do without the command at fault
		return true
	}
	return r.Kind == waymark.Shell && v.Worked && runsGoal(a.Call.Action.Command, r.goal)
}

func (r *run) isMetBy(a *waymark.Attempt) bool {
	return r.isAboutWording || r.sought != "" || r.Need.IsMetBy(a)
}

// isOtherLinter reports whether an attempt lints with another tool than the latest try. A project
// has one test suite, but many linters. `npm run lint` and `npx eslint` may be one.
func (r *run) isOtherLinter(a *waymark.Attempt) bool {
	if r.check != "lint" || checkOf(a) != "lint" {
		return false
	}
	names := func(goal, other string) bool {
		return strings.Contains(goal, other[strings.LastIndexByte(other, ' ')+1:])
	}
	return !names(r.goal, a.Goal) && !names(a.Goal, r.goal)
}

func (d *Detector) begin(a *waymark.Attempt, goal string) *run {
	if len(d.open) == maxOpen {
		oldest := d.open[0]
		d.closeIf(func(r *run) bool { return r == oldest })
	}
	r := &run{first: a.Response, editsAt: d.edits, testsFirst: d.testsAhead && checkOf(a) == "test"}
	r.Episode = Episode{Goal: goal, Kind: a.Call.Action.Kind, Check: checkOf(a), Browses: true}
	if r.Kind == waymark.Write && len(a.Writes) == 1 {
		r.file = a.Writes[0]
	}
	d.open = append(d.open, r)
	return r
}

func (d *Detector) closeIf(isOver func(*run) bool) {
	d.open = slices.DeleteFunc(d.open, func(r *run) bool {
		if !isOver(r) {
			return false
		}
		if r.Count > 1 && d.Found != nil {
			d.Found(r.Episode)
		}
		return true
	})
}

func (r *run) add(a *waymark.Attempt, v Verdict, edits int) {
	goal, failed := v.Goal, v.Failed
	isPoll := a.Call.Continues != ""
	if r.Count == 0 || a.Response != r.latest && !isPoll {
		r.Count++
	}
	// A poll has only the start of the command that it waits for.
	if pollsLast := isPoll && len(r.Tries) > 0 && a.Subject == r.Last().Subject; !pollsLast {
		r.Closing = cmp.Or(a.Call.Action.Command, a.Subject)
	}
	r.PassedBetween = r.passedAside
	r.Opening = cmp.Or(r.Opening, r.Closing)
	switch {
	case failed:
		if r.Failures == 0 {
			r.Opening, r.Error = r.Closing, a.Result.Text
		}
		if r.Failures == 0 || a.Response != r.failedIn {
			r.Failures++
		}
		r.failing, r.Worked, r.failedIn = true, false, a.Response
		r.Remedy, r.LastError = "", a.Result.Text
		r.sought, r.isAboutWording = v.Sought, v.IsAboutWording
		r.Need.add(a)
	case v.Worked && a.Response != r.failedIn:
		r.failing, r.Worked = false, r.Failures > 0
	default:
		r.Worked = false
	}
	try := Try{
		Evidence: a.Evidence(), Tool: a.Call.Tool, Subject: a.Subject, Goal: a.Goal,
		Check: checkOf(a), Intent: a.Intent, Size: len(a.Call.Args), Failed: failed, Changes: a.Changes,
		IsUnclear: !failed && hidesVerdict(a) || isSilent(a) && strings.Contains(a.Subject, "grep "),
	}
	r.Tries = append(r.Tries[:min(len(r.Tries), maxTries-1)], try)
	r.Browses = r.Browses && Browses(a)
	r.acts = r.acts || !a.Inspects || len(a.Checks) > 0
	r.goal, r.turn, r.editsNow = goal, a.Call.Turn, edits
	if !isPoll {
		r.check = checkOf(a)
	}
	r.latest = max(r.latest, a.Response)
	r.Responses, r.Edits = r.latest-r.first+1, edits-r.editsAt
}

// isOver reports whether an attempt comes too late to be the next try. What has worked
// ends an episode. After mere wordings, an edit or a new message shows that the agent has moved on.
func (r *run) isOver(a *waymark.Attempt, edits int) bool {
	between := a.Response - r.latest - 1
	// Text that would not match twice takes a closer look at the file.
	isStubbornEdit := r.Kind == waymark.Write && r.Failures > 1 && edits == r.editsNow
	takesFixing := r.Kind == waymark.Shell && r.acts || isStubbornEdit || r.isAboutWording || r.sought != ""
	// The log may not say how a retry ended. An agent that goes on to edit took it to have worked.
	if r.movedOn {
		return true
	}
	if r.failing && takesFixing {
		return between > maxAfterFailure
	}
	if r.failing {
		return between > maxAfterAnswer
	}
	return r.Worked || between > maxAfterAnswer || edits != r.editsNow || a.Call.Turn != r.turn
}

func checkOf(a *waymark.Attempt) string {
	if len(a.Checks) == 0 {
		return ""
	}
	return a.Checks[0].Kind
}

// isRewording reports whether a command asks the same thing as the one before in other
// words. One that has other numbers, such as those of issues or runs, asks about another.
func isRewording(before, after, goal string) bool {
	x, y := wordsBeside(goal, before), wordsBeside(goal, after)
	if len(x) > len(y) {
		x, y = y, x
	}
	shared := 0
	for _, word := range x {
		if slices.Contains(y, word) {
			shared++
		} else if isIdentifier(word) {
			return false
		}
	}
	return before != after && float64(shared) >= minShared*float64(len(x))
}

// wordsBeside leaves out the words of the goal, which any two of its commands share.
func wordsBeside(goal, command string) []string {
	common := strings.Fields(goal)
	return slices.DeleteFunc(strings.Fields(command), func(word string) bool { return slices.Contains(common, word) })
}

func isIdentifier(word string) bool {
	const minDigits = 3
	digits := 0
	for _, c := range []byte(word) {
		if '0' <= c && c <= '9' {
			digits++
		}
	}
	return digits >= minDigits && word[0] != '-'
}
