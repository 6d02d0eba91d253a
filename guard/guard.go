// Package guard watches a live session of a coding agent, and speaks up when the
// agent goes round in circles.
//
// Make one [Guard] for each agent. Run its tools through [Guard.Run] and give
// [Guard.Observe] the other events; or ask [Guard.Check] before each tool, observe
// everything, and pass on the notices yourself.
//
// The guard asks of each step whether it learned or changed anything, so it leaves alone
// polling with a wait, paging, batch work and edit-then-retest. It never retries
// or rewrites a call, and its memory is bounded however long the session is.
//
// It also audits each compaction, and puts back the instructions that were lost.
// Package retro runs the same detectors over a saved session.
package guard

import (
	"errors"
	"sync"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/loop"
)

// openCallBudget is how many bytes the calls without a result may hold. It is
// enough for about sixty.
const openCallBudget = 64 << 10

var errNotMade = errors.New("the guard was not made by guard.New")

// A Guard follows one agent. It is safe for concurrent use.
type Guard struct {
	mu  sync.Mutex
	cfg Config
	state
}

// state is all that is saved.
type state struct {
	header   waymark.Header
	mode     Mode
	delivery Delivery
	sequence *attempt.Sequence
	auditor  *compaction.Auditor
	watch
	record record
}

// A watch is what the guard has seen since it was last switched on.
type watch struct {
	joiner    *attempt.Joiner
	failures  *loop.Failures
	detectors [3]loop.Detector
	streak    streak
}

// New returns the guard of a session that has no events yet. Its notices are for
// the model until [Guard.SetDelivery] says otherwise.
func New(header waymark.Header, mode Mode, cfg Config) (*Guard, error) {
	if err := errors.Join(mode.Validate(), cfg.Validate()); err != nil {
		return nil, err
	}
	return &Guard{cfg: cfg, state: newState(header, mode, cfg)}, nil
}

func newState(header waymark.Header, mode Mode, cfg Config) state {
	return state{
		header: header, mode: mode, delivery: ToModel,
		sequence: attempt.NewSequence(header), auditor: newAuditor(header, cfg), watch: newWatch(header, cfg),
	}
}

func newWatch(header waymark.Header, cfg Config) watch {
	w := watch{
		joiner:   attempt.NewJoiner(header, cfg.Shared, openCallBudget),
		failures: loop.NewFailures(cfg.Live.FailWarnMin, cfg.SimilarityThreshold),
	}
	w.joiner.Lean = true
	w.detectors = [...]loop.Detector{
		w.failures,
		loop.NewRereads(cfg.RereadMin, loop.LiveNames, loop.LiveRanges),
		loop.NewProgress(cfg.SimilarityThreshold),
	}
	return w
}

// Observe takes the next event, whose Seq and Turn may be left zero, and returns
// the notices that it raises. Results may come in any order or never; one whose
// call is not known is passed over. An invalid event is an error and changes nothing.
func (g *Guard) Observe(event waymark.Event) ([]Notice, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.sequence == nil {
		return nil, errNotMade
	}
	event, err := g.sequence.Next(event)
	if err != nil {
		return nil, err
	}
	if g.cfg.Record != nil {
		g.cfg.Record(event)
	}
	restored := g.audit(event)
	if g.mode == Off || event.Where().Inherited {
		return nil, nil
	}
	switch e := event.(type) {
	case waymark.ToolCall:
		opened, unresolved := g.joiner.Call(e)
		g.streak.called(opened)
		for _, a := range unresolved {
			g.attempt(a)
		}
	case waymark.ToolResult:
		if g.streak.wasDenied(e) {
			e.Outcome = waymark.Denied
		}
		if a := g.joiner.Result(e); a != nil {
			return g.attempt(a), nil
		}
	default:
		if loop.StartsAfresh(event) {
			g.streak.lift()
		}
		for _, detector := range g.detectors {
			detector.Event(event)
		}
	}
	return restored, nil
}

func (g *Guard) attempt(a *waymark.Attempt) (notices []Notice) {
	g.streak.ended(a)
	for _, detector := range g.detectors {
		if repeat, ok := detector.Attempt(a); ok && repeat.Begins {
			notices = g.noticeLoop(notices, a, repeat)
		}
	}
	return g.noticeOutput(notices, a)
}

// SetMode changes the mode. Loops are counted afresh after [Off].
func (g *Guard) SetMode(mode Mode) error {
	if err := mode.Validate(); err != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if mode == Off && g.mode != Off {
		g.watch = newWatch(g.header, g.cfg)
	}
	g.mode = mode
	return nil
}

// SetDelivery changes who gets the notices.
func (g *Guard) SetDelivery(delivery Delivery) error {
	if err := delivery.Validate(); err != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.delivery = delivery
	return nil
}
