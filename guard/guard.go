// Package guard watches a live session of a coding agent, and speaks up when the
// agent goes round in circles.
//
// Make one [Guard] for each agent. Run its tools through [Guard.Run] and give
// [Guard.Observe] the other events; or ask [Guard.Check] before each tool, observe
// everything, and pass on the notices yourself.
//
// The guard asks of each answer whether it holds anything new, so it leaves alone polling
// with a wait, paging, batch work and edits that change a result. It never retries
// or rewrites a call, and its memory is bounded however long the session is.
//
// It also audits each compaction, and puts back the instructions that were lost.
// The guard is a policy on top of the engine of package retro, and runs the same rules.
package guard

import (
	"errors"
	"slices"
	"sync"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/retro"
)

var errNotMade = errors.New("the guard was not made by guard.New")

// A Guard follows one agent. It is safe for concurrent use.
type Guard struct {
	mu      sync.Mutex
	cfg     Config
	judging judging
	state
}

// state is all that is saved.
type state struct {
	header   waymark.Header
	mode     Mode
	delivery Delivery
	engine   *retro.Engine
	auditor  *compaction.Auditor
	blocker  *blocker
	record   record
}

// New returns the guard of a session that has no events yet. Its notices are for
// the model until [Guard.SetDelivery] says otherwise.
func New(header waymark.Header, mode Mode, cfg Config) (*Guard, error) {
	if err := errors.Join(mode.Validate(), cfg.Validate()); err != nil {
		return nil, err
	}
	g := &Guard{cfg: cfg}
	var err error
	g.state, err = g.newState(header, mode)
	return g, err
}

func (g *Guard) newState(header waymark.Header, mode Mode) (state, error) {
	s := state{header: header, mode: mode, delivery: ToModel, auditor: g.newAuditor(header), blocker: new(blocker)}
	cfg := g.cfg.forEngine()
	cfg.Rules = append(slices.Clip(cfg.Rules), s.blocker.rule())
	var err error
	s.engine, err = retro.NewEngine(header, cfg)
	return s, err
}

// lock locks a guard that [New] made, and reports whether it is one.
func (g *Guard) lock() bool {
	if g == nil {
		return false
	}
	g.mu.Lock()
	if g.engine == nil {
		g.mu.Unlock()
		return false
	}
	return true
}

// Observe takes the next event, whose Seq and Turn may be left zero, and returns
// the notices that it raises. Results may come in any order or never; one whose
// call is not known is passed over. An invalid event is an error and changes nothing.
func (g *Guard) Observe(event waymark.Event) ([]Notice, error) {
	answers := g.askJudge(event)
	if !g.lock() {
		return nil, errNotMade
	}
	defer g.mu.Unlock()
	event, err := g.engine.Place(event)
	if err != nil {
		return nil, err
	}
	if g.cfg.Record != nil {
		g.cfg.Record(event)
	}
	g.judging = judging{answers: answers}
	notices := g.audit(event)
	if g.mode == Off {
		return nil, nil
	}
	for _, finding := range g.engine.Run(g.blocker.screen(event, g.engine)) {
		g.blocker.rut.hear(finding)
		if notice, ok := g.notice(finding, event.Where()); ok {
			notices = append(notices, notice)
		}
	}
	return notices, nil
}

// SetMode changes the mode. Loops are counted afresh after [Off].
func (g *Guard) SetMode(mode Mode) error {
	if err := mode.Validate(); err != nil {
		return err
	}
	if !g.lock() {
		return errNotMade
	}
	defer g.mu.Unlock()
	if mode == Off && g.mode != Off {
		g.engine.Restart()
		*g.blocker = blocker{}
	}
	g.mode = mode
	return nil
}

// SetDelivery changes who gets the notices.
func (g *Guard) SetDelivery(delivery Delivery) error {
	if err := delivery.Validate(); err != nil {
		return err
	}
	if !g.lock() {
		return errNotMade
	}
	defer g.mu.Unlock()
	g.delivery = delivery
	return nil
}
