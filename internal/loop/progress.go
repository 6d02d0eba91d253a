package loop

import (
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
)

const (
	// One call or error that comes this often with nothing altered is a loop, whatever is
	// learned in between.
	repeatsAmongNews = 6
	// So is one that comes again after this many compactions with nothing altered.
	repeatsAfterCompaction = 3
	// A poll that takes this long to answer has waited.
	blockingPoll = 5 * time.Second
)

// Bounds on the memory of the detectors.
const (
	rememberedCalls = 96
	// LiveNames and LiveRanges are those of a [Rereads] that must stay small.
	LiveNames  = 64
	LiveRanges = 6
)

// Progress detects loops of any shape by judging the answers that an agent gets.
//
// It remembers the lines of recent answers. A call whose answer adds nothing to them raises
// a score, by a weight that [step.weigh] gives; an answer with news lowers it; a new edit
// leaves it alone; and a wait or the user clears it. At loopScore there is a loop.
type Progress struct {
	lines   lineMemory
	calls   recent[sighting] // by the intent of a call, and by the fingerprint of an error
	stall   stall
	replies replies
	request Request

	open questions
	// frame is that of all answers. A shell may have its own, but that must stay just so, or the
	// last line of a benchmark could pass for it.
	frame, shellFrame frame

	isAwaiting bool // a job was started, or an answer said that one goes on
	now        epoch
	previous   previousCall
}

// An epoch counts the things after which an old call may rightly be made again.
type epoch struct{ alterations, edits, compactions, waits, newCalls int }

// A sighting is the latest of one call, or of one error.
type sighting struct {
	epoch
	output   uint64
	framed   uint64 // the same with its frame, which may have been learned since
	lines    int    // the fewest since its answer last had new words
	response int
	runs     int  // since the user last spoke
	worked   bool // in one of those runs

	repeats   int                                // with this output and nothing altered, the first included
	forgotten int                                // how many of those followed a compaction
	places    [repeatsAmongNews]waymark.Evidence // of the first few repeats
}

func (last *sighting) evidence() []waymark.Evidence {
	return last.places[:min(max(last.repeats, 0), repeatsAmongNews)]
}

type previousCall struct {
	intent, target uint64
	firstLine      int // that it read
	isEdit         bool
	isRedo         bool // and it did the work of the edit before
	wasRefused     bool // the latest edit, whatever came since
	editNumber     int  // of the latest edit that was made
	// isReceipt says that its answer was brief, so that a host may add the real one as a message.
	isReceipt bool
}

// NewProgress returns a detector that has seen nothing.
func NewProgress() *Progress { return &Progress{calls: recent[sighting]{limit: rememberedCalls}} }

// Event implements [Detector].
func (d *Progress) Event(event waymark.Event) (Repeat, bool) {
	if StartsAfresh(event) {
		d.lines.reset()
		d.calls.reset()
		d.stall, d.replies, d.previous, d.request = stall{}, replies{}, previousCall{}, RequestIn(event)
		return Repeat{}, false
	}
	switch e := event.(type) {
	case waymark.Compaction:
		d.now.compactions++
		d.replies.isOpen = false
		d.lines.reset() // the model has lost them too
	case waymark.ToolCall:
		d.replies = replies{}
		d.open.add(e)
	case waymark.AssistantMessage:
		d.previous.isReceipt = false
		d.replies.reply(e)
	case waymark.UserMessage:
		return d.injected(e)
	}
	return Repeat{}, false
}

// injected judges a message that no human wrote: a prompt to a model that made no call,
// or a host's account of what a call did.
func (d *Progress) injected(message waymark.UserMessage) (Repeat, bool) {
	if isOurs(message) || !d.previous.isReceipt && !d.replies.isOpen {
		return Repeat{}, false
	}
	r := d.lines.readMessage(message.Text)
	if d.replies.isOpen {
		return d.replies.prompt(message, r)
	}
	if r.worded > 0 || r.renumbered > 0 && !r.isBrief {
		d.apply(learns | alters)
	}
	return Repeat{}, false
}

// Attempt implements [Detector].
func (d *Progress) Attempt(a *waymark.Attempt) (Repeat, bool) {
	q := d.open.take(a.Call.ID)
	if ignored(a) {
		return Repeat{}, false
	}
	call := d.calls.touch(a.Intent)
	if call.response == a.Response {
		return Repeat{}, false // the model saw no answer before it asked again
	}
	s := d.describe(a, &q, call)
	if !s.isRepeat {
		d.now.newCalls++
	}
	if d.waitsWithReason(&s) {
		d.apply(alters | edits) // anything may have happened meanwhile
		d.stall = stall{trail: d.stall.trail[:0]}
		call.note(&s, d.now)
		return Repeat{}, false
	}
	v := s.weigh()
	if s.isRepeat && d.request.allows(&s, call.runs+1) {
		v.weight = 0
	}
	if d.request.hopesForNothing && v.pattern == Fruitless && s.isSearch() {
		v.weight = auditWeight
	}
	if s.edited && v.effect&learns != 0 {
		d.stall.relieve() // an edit that changes what a call says counts twice
	}
	d.apply(v.effect)
	d.previous.note(&s, v)
	d.isAwaiting = d.isAwaiting || leavesJob(a) || s.waited && isPending(s.Attempt)

	seen := d.record(&s, call)
	switch {
	case v.pattern == Polling, s.waited: // it may yet be a matter of time
	case seen.forgotten >= repeatsAfterCompaction:
		v = stale(loopScore, AfterCompaction)
	case seen.repeats >= repeatsAmongNews && v.weight > 0:
		v.weight = loopScore
	}
	return d.stall.add(&s, v, seen)
}

// waitsWithReason reports whether a step lets time pass in which something may happen. A wait
// that comes round again, with nothing known to be running, is only a part of a lap.
func (d *Progress) waitsWithReason(s *step) bool {
	if !s.Waits {
		return blocked(s.Attempt)
	}
	// A person may well give one answer many times.
	isRoutine := s.endsLap && s.isOld() && !d.isAwaiting && !attempt.AsksUser(s.Call.Tool)
	if isRoutine {
		d.now.waits++
		s.waited = true
	}
	return !isRoutine
}

func (p *previousCall) note(s *step, v verdict) {
	p.intent, p.target, p.firstLine = s.Intent, s.Target, firstLine(s.Attempt)
	p.isEdit, p.isRedo = v.effect&edits != 0, s.isRedo && v.effect&learns == 0
	p.isReceipt = s.isBrief && !s.failed && s.Call.Action.Kind == waymark.Other
	if s.acts {
		p.wasRefused = s.failed
	}
	if s.acts && !s.failed {
		p.editNumber = s.question.number
	}
}

func (d *Progress) apply(e effect) {
	if e&learns != 0 {
		d.stall.relieve()
	}
	if e&alters != 0 {
		d.now.alterations++
	}
	if e&edits != 0 {
		d.now.edits++
	}
}

// record notes a step under its call and its error, and returns the one that has come more often.
func (d *Progress) record(s *step, call *sighting) *sighting {
	call.note(s, d.now)
	if !s.failed || s.Result.ByUser || !attempt.SaysWhy(s.Result.Text) {
		return call
	}
	problem := d.calls.touch(s.Output)
	if problem.response != s.Response {
		problem.note(s, d.now)
	}
	if problem.repeats > call.repeats {
		return problem
	}
	return call
}

func (last *sighting) note(s *step, now epoch) {
	output := s.Output
	if s.Result.Unchanged || s.framed == last.framed {
		output = last.output
	}
	// It takes an edit to excuse a failure: most calls that may alter something do not.
	isExcused := last.edits != now.edits || last.alterations != now.alterations && !s.failed
	if output != last.output || isExcused {
		last.repeats, last.forgotten = 0, 0
	} else if last.compactions != now.compactions {
		last.forgotten++
	}
	last.framed = s.framed
	last.repeats++
	if last.repeats > 0 && last.repeats <= repeatsAmongNews {
		last.places[last.repeats-1] = s.Evidence()
	}
	last.runs++
	last.worked = last.worked || !s.failed
	last.epoch, last.output, last.response = now, output, s.Response
	if s.worded > 0 || last.runs == 1 || s.lines < last.lines {
		last.lines = s.lines
	}
}

func blocked(a *waymark.Attempt) bool {
	took := a.Result.Time.UnixMilli() - a.Call.Time.UnixMilli()
	return !a.Call.Time.IsZero() && took >= blockingPoll.Milliseconds() && isPoll(a)
}
