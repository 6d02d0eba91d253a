package loop

import (
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/digest"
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

	now      epoch
	previous previousCall
}

// An epoch counts the things after which an old call may rightly be made again.
type epoch struct{ alterations, edits, compactions int }

// A sighting is the latest of one call, or of one error.
type sighting struct {
	epoch
	output   uint64
	lines    int
	response int
	runs     int  // since the user last spoke
	worked   bool // in one of those runs

	repeats   int                // with this output and nothing altered, the first included
	forgotten int                // how many of those followed a compaction
	evidence  []waymark.Evidence // of the first few repeats
}

type previousCall struct {
	intent, target uint64
	firstLine      int // that it read
	isEdit         bool
	// isReceipt says that its answer was brief, so that a host may add the real one as a message.
	isReceipt bool
}

// NewProgress returns a detector that has seen nothing.
func NewProgress() *Progress { return &Progress{calls: recent[sighting]{limit: rememberedCalls}} }

// Event implements [Detector].
func (d *Progress) Event(event waymark.Event) (Repeat, bool) {
	if StartsAfresh(event) {
		d.lines.reset()
		*d = Progress{lines: d.lines, calls: recent[sighting]{limit: rememberedCalls}, request: RequestIn(event)}
		return Repeat{}, false
	}
	switch e := event.(type) {
	case waymark.Compaction:
		d.now.compactions++
		d.replies.isOpen = false
		d.lines.reset() // the model has lost them too
	case waymark.ToolCall:
		d.replies = replies{}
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
	if ignored(a) {
		return Repeat{}, false
	}
	if a.Waits && !a.Idle || blocked(a) {
		d.apply(alters | edits) // anything may have happened meanwhile
		d.stall = stall{}
		return Repeat{}, false
	}
	call := d.calls.touch(a.Intent)
	if call.runs > 0 && call.response == a.Response {
		return Repeat{}, false // the model saw no answer before it asked again
	}
	s := d.describe(a, call)
	v := s.weigh()
	if s.isRepeat && d.request.allows(&s, call.runs+1) {
		v.weight = 0
	}
	d.apply(v.effect)
	isReceipt := s.isBrief && !s.failed && a.Call.Action.Kind == waymark.Other
	d.previous = previousCall{a.Intent, a.Target, firstLine(a), v.effect&edits != 0, isReceipt}

	seen := d.record(&s, call)
	isAllowed := d.request.allows(&s, seen.repeats) || v.pattern == Polling
	switch {
	case isAllowed:
	case seen.forgotten >= repeatsAfterCompaction:
		v = stale(loopScore, AfterCompaction)
	case seen.repeats >= repeatsAmongNews && v.weight > 0:
		v.weight = loopScore
	}
	if v.weight == 0 {
		return Repeat{}, false
	}
	return d.stall.add(&s, v, seen)
}

// describe reads the answer of an attempt, and compares it with the last sighting of its call.
func (d *Progress) describe(a *waymark.Attempt, last *sighting) step {
	s := step{Attempt: a, answer: d.lines.readAnswer(a), failed: failed(a), isRepeat: last.runs > 0}
	s.sameTarget = a.Target == d.previous.target
	s.afterEdit = d.previous.isEdit
	s.pages = s.sameTarget && (firstLine(a)-d.previous.firstLine)*2 >= s.lines
	if a.Call.Action.Kind == waymark.Shell {
		s.elsewhere = d.lines.see(digest.Add(subjectKind, a.Subject)) > 0 && !s.isRepeat
	}
	if s.isRepeat {
		s.isImmediate = a.Intent == d.previous.intent
		s.altered = last.alterations != d.now.alterations
		s.edited = last.edits != d.now.edits
		s.forgotten = last.compactions != d.now.compactions
		s.recovered = !last.worked
		s.shrank = s.lines < last.lines
	}
	if s.isRepeat && a.Output == last.output && len(last.evidence) > 0 {
		s.isCopy, s.before = true, last.evidence[0]
	}
	return s
}

func firstLine(a *waymark.Attempt) int {
	if len(a.Reads) == 0 {
		return 0
	}
	return a.Reads[0].First
}

func failed(a *waymark.Attempt) bool {
	if attempt.Finished(a) {
		return a.Reads == nil && attempt.ReportsError(a)
	}
	return !a.Running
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
	if s.Result.Unchanged {
		output = last.output
	}
	// It takes an edit to excuse a failure: most calls that may alter something do not.
	isExcused := last.edits != now.edits || last.alterations != now.alterations && !s.failed
	isSame := last.runs > 0 && output == last.output && !isExcused
	if !isSame {
		last.repeats, last.forgotten, last.evidence = 0, 0, last.evidence[:0]
	} else if last.compactions != now.compactions {
		last.forgotten++
	}
	if last.repeats < repeatsAmongNews {
		last.evidence = append(last.evidence, s.Evidence())
	}
	last.repeats++
	last.runs++
	last.worked = last.worked || !s.failed
	last.epoch, last.output, last.lines, last.response = now, output, s.lines, s.Response
}

func blocked(a *waymark.Attempt) bool {
	took := a.Result.Time.UnixMilli() - a.Call.Time.UnixMilli()
	return !a.Call.Time.IsZero() && took >= blockingPoll.Milliseconds() && isPoll(a)
}
