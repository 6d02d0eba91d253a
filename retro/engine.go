package retro

import (
	"errors"
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/redact"
)

// How many bytes one agent's calls without a result may hold. Live, that is enough for
// about sixty.
const (
	savedOpenCalls = 16 << 20
	liveOpenCalls  = 64 << 10
)

var errNoEngine = errors.New("the engine was not made by retro.NewEngine")

// An Engine runs rules over the events of one session: it joins calls to results, shows
// both to each rule, and chooses between findings that cover the same calls. [Analyze]
// and package guard are built on it, and most programs need only those.
//
// It is not safe for concurrent use.
type Engine struct {
	pass     Pass // what each rule gets a copy of
	meter    meter
	sequence *attempt.Sequence
	agents   []*agent // in order of appearance
	byName   map[string]*agent

	hasGaps bool // a line of the log could not be read

	tally *tally      // nil if it is live
	told  toldOfLoops // used if it is live
}

// An agent is the session's own, or a subagent that shares its log.
type agent struct {
	joiner *attempt.Joiner
	rules  []running
}

// A running rule follows one agent.
type running struct {
	Rule
	Observer
	pass *Pass
}

// NewEngine returns the engine of a live session that has no events yet. It follows one
// agent, in bounded memory, and leaves out the rules that are SavedOnly.
func NewEngine(header waymark.Header, cfg Config) (*Engine, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	e := newEngine(header, cfg)
	e.pass.Live = true
	return e, nil
}

func newEngine(header waymark.Header, cfg Config) *Engine {
	e := &Engine{sequence: attempt.NewSequence(header), byName: map[string]*agent{}}
	e.pass = Pass{Header: header, Config: cfg, project: redact.Project{Root: header.Cwd, Home: cfg.Home}, engine: e}
	e.meter.count, e.meter.estimator = cfg.Estimator()
	return e
}

func (e *Engine) isMade() bool { return e != nil && e.sequence != nil }

// Place checks the next event and returns it with its Seq and Turn filled in. An invalid
// event is an error and changes nothing.
func (e *Engine) Place(event waymark.Event) (waymark.Event, error) {
	if !e.isMade() {
		return nil, errNoEngine
	}
	return e.sequence.Next(event)
}

// Run shows the rules an event that [Engine.Place] returned, and returns the findings
// that arise, masked. A loop that one rule has reported is not reported again by another.
func (e *Engine) Run(event waymark.Event) (findings []Finding) {
	if !e.isMade() || attempt.IsNil(event) {
		return nil
	}
	for _, rule := range e.run(event).rules {
		if rule.pass.arisen == nil {
			continue
		}
		for _, f := range rule.pass.complete(rule.Rule, rule.pass.arisen) {
			if e.told.admit(&f) {
				findings = append(findings, f)
			}
		}
		rule.pass.arisen = nil
	}
	e.pass.mask(findings)
	return findings
}

// Restart makes the rules forget all that they have seen. The numbering of events goes on.
func (e *Engine) Restart() {
	if e.isMade() {
		e.agents, e.told = nil, nil
		clear(e.byName)
	}
}

// Identify returns the fingerprints that the attempt of a call would have, but for its Output.
func (e *Engine) Identify(call waymark.ToolCall) waymark.Fingerprints {
	if !e.isMade() {
		return waymark.Fingerprints{}
	}
	return e.agent(call.Agent).joiner.Identify(call)
}

// run shows an event, and the attempts that it ends, to the rules of its agent.
func (e *Engine) run(event waymark.Event) *agent {
	at := event.Where()
	agent := e.agent(at.Agent)
	for _, rule := range agent.rules {
		if !at.Inherited || rule.SeesInherited {
			rule.Event(event)
		}
	}
	if e.tally != nil {
		e.tally.event(event)
	}
	if at.Inherited {
		return agent
	}
	switch event := event.(type) {
	case waymark.ToolCall:
		_, givenUp := agent.joiner.Call(event)
		for _, unresolved := range givenUp {
			e.attempt(agent, unresolved)
		}
	case waymark.ToolResult:
		if done := agent.joiner.Result(event); done != nil {
			e.attempt(agent, done)
		} else if e.tally != nil {
			e.tally.orphan(event)
		}
	}
	return agent
}

func (e *Engine) attempt(agent *agent, done *waymark.Attempt) {
	if e.tally != nil {
		e.tally.attempt(done)
	}
	for _, rule := range agent.rules {
		rule.Attempt(done)
	}
}

func (e *Engine) agent(name string) *agent {
	if e.pass.Live {
		name = ""
	}
	found := e.byName[name]
	if found == nil {
		found = e.newAgent()
		e.agents = append(e.agents, found)
		e.byName[name] = found
	}
	return found
}

func (e *Engine) newAgent() *agent {
	budget := savedOpenCalls
	if e.pass.Live {
		budget = liveOpenCalls
	}
	cfg := &e.pass.Config
	options := attempt.Options{
		VolatileArgumentKeys:  cfg.VolatileArgumentKeys,
		TemporaryPathPrefixes: cfg.TemporaryPathPrefixes,
	}
	a := &agent{joiner: attempt.NewJoiner(e.pass.Header, options, budget)}
	a.joiner.Lean = e.pass.Live
	for _, rule := range cfg.Rules {
		if rule.SavedOnly && e.pass.Live {
			continue
		}
		pass := new(e.pass)
		if observer := rule.New(pass); observer != nil {
			a.rules = append(a.rules, running{rule, observer, pass})
		}
	}
	return a
}

// finish ends a saved session and returns its findings, by agent and then by rule, unmasked.
func (e *Engine) finish() []Finding {
	var lists [][]Finding // two for each rule
	for _, agent := range e.agents {
		for _, unresolved := range agent.joiner.Open() {
			e.attempt(agent, unresolved)
		}
		for _, rule := range agent.rules {
			final := rule.Findings()
			lists = append(lists, withoutSuperseded(rule.pass.arisen, final), final)
		}
	}
	// A long session has megabytes of findings, so they are copied once and sifted in place.
	unsifted := slices.Concat(lists...)
	all := unsifted[:0]
	for _, agent := range e.agents {
		reported := reportedLoops{}
		for _, rule := range agent.rules {
			n := len(lists[0]) + len(lists[1])
			all = append(all, reported.admit(rule.pass.complete(rule.Rule, unsifted[:n]))...)
			lists, unsifted = lists[2:], unsifted[n:]
		}
	}
	e.Restart() // the rules' memory is no longer needed
	if len(all) == 0 {
		return []Finding{}
	}
	return all
}
