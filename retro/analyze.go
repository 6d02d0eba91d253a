package retro

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/inert"
)

// openCallBudget is how many bytes one agent's calls without a result may hold.
const openCallBudget = 16 << 20

// Analyze returns the report of a session in memory. It is [AnalyzeStream] over
// the session's events.
func Analyze(session waymark.Session, cfg Config) (*Report, error) {
	return AnalyzeStream(session.Header, session.All(), cfg)
}

// AnalyzeStream returns the report of a session that is read as it goes. Memory
// grows with the findings and the number of calls, not with their text.
//
// A [waymark.Issue] in the stream, or an invalid event that has a Line, is listed
// in the report. Any other error or invalid event ends the analysis.
func AnalyzeStream(header waymark.Header, events iter.Seq2[waymark.Event, error], cfg Config) (*Report, error) {
	a, err := analyze(header, events, cfg)
	if err != nil {
		return nil, err
	}
	return a.report(), nil
}

func analyze(header waymark.Header, events iter.Seq2[waymark.Event, error], cfg Config) (*analysis, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	if events == nil {
		return nil, errors.New("no stream of events")
	}
	a := newAnalysis(header, cfg)
	for event, err := range events {
		if a.events++; err == nil {
			if err = a.add(event); err != nil && !errors.As(err, new(waymark.Issue)) {
				err = fmt.Errorf("event %d: %w", a.events, err)
			}
		}
		if err == nil {
			continue
		}
		if issue, ok := errors.AsType[waymark.Issue](err); ok {
			if a.tally.issue(issue); a.unread == nil && (strings.HasPrefix(issue.Message, "skipped") || a.events == 1) {
				a.unread = new(issue)
			}
		} else {
			return nil, err
		}
	}
	return a, nil
}

// An analysis folds the events of one session.
type analysis struct {
	pass     *Pass
	sequence *attempt.Sequence
	agents   []*agent // in order of appearance
	byName   map[string]*agent

	tally  *tally
	checks checks

	events int
	began  time.Time      // of the first event that has a time
	unread *waymark.Issue // the first that says something was not read
}

// An agent is the session's own, or a subagent that shares its log.
type agent struct {
	joiner    *attempt.Joiner
	observers []Observer // one for each rule
}

func newAnalysis(header waymark.Header, cfg Config) *analysis {
	pass := &Pass{Header: header, Config: cfg, project: inert.Project{Root: header.Cwd, Home: cfg.Home}}
	a := &analysis{pass: pass, sequence: attempt.NewSequence(header), byName: map[string]*agent{}, tally: newTally(pass)}
	pass.size, pass.issue = a.tally.size, a.tally.issue
	return a
}

func (a *analysis) add(raw waymark.Event) error {
	event, err := a.sequence.Next(raw)
	if err != nil {
		if line := attempt.Line(raw); line > 0 {
			return waymark.Issue{Line: line, Message: "skipped: " + err.Error()}
		}
		return err
	}
	at := event.Where()
	if a.began.IsZero() && !at.Inherited {
		a.began = at.Time
	}
	agent := a.agent(at.Agent)
	for i, observer := range agent.observers {
		if !at.Inherited || a.pass.Config.Rules[i].SeesInherited {
			observer.Event(event)
		}
	}
	if at.Inherited {
		a.tally.counts.Inherited++
		return nil
	}
	a.tally.event(event)
	switch e := event.(type) {
	case waymark.ToolCall:
		_, givenUp := agent.joiner.Call(e)
		for _, unresolved := range givenUp {
			a.attempt(agent, unresolved)
		}
	case waymark.ToolResult:
		if done := agent.joiner.Result(e); done != nil {
			a.attempt(agent, done)
		} else {
			a.tally.orphan(e)
		}
	}
	return nil
}

func (a *analysis) agent(name string) *agent {
	found := a.byName[name]
	if found == nil {
		found = &agent{joiner: attempt.NewJoiner(a.pass.Header, a.pass.Config.Shared, openCallBudget)}
		for _, rule := range a.pass.Config.Rules {
			found.observers = append(found.observers, rule.New(a.pass))
		}
		a.agents, a.byName[name] = append(a.agents, found), found
	}
	return found
}

func (a *analysis) attempt(agent *agent, done *waymark.Attempt) {
	a.tally.attempt(done)
	a.checks.attempt(done)
	for _, observer := range agent.observers {
		observer.Attempt(done)
	}
}

// findings ends the analysis.
func (a *analysis) findings() []Finding {
	var groups [][]Finding
	for _, agent := range a.agents {
		for _, unresolved := range agent.joiner.Open() {
			a.attempt(agent, unresolved)
		}
		for i, observer := range agent.observers {
			groups = append(groups, a.pass.complete(a.pass.Config.Rules[i], observer.Findings()))
		}
	}
	a.agents, a.byName = nil, nil // the detectors' memory is no longer needed
	return slices.Concat(groups...)
}

func (a *analysis) report() *Report {
	findings := a.findings()
	if findings == nil {
		findings = []Finding{}
	}
	report := a.tally.report()
	report.Content.AvoidableTokens = a.tally.charge(findings)
	report.Content.AvoidableRatio = share(report.Content.AvoidableTokens, report.Content.Tokens)
	report.Findings = rank(findings)
	report.Proposals = propose(report.Findings)
	report.Verification = a.checks.list(a.pass)
	return report
}
