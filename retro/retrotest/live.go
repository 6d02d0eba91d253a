package retrotest

import (
	"encoding"
	"fmt"
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
)

// SameLive is the law that a rule speaks of the same events live as in a saved session:
//
//  1. What it gives to [retro.Pass.Notify] in a saved session, it gives live, with the
//     same evidence.
//  2. The event that a live finding ends on is evidence in the report.
//
// The wording may differ, and a finding in the report may have grown since its notice.
// The law holds for a rule that is SavedOnly or never calls Notify.
func SameLive(rule retro.Rule, session waymark.Session) error {
	if rule.SavedOnly {
		return nil
	}
	session = numbered(answeredCalls(session), 0)
	live, err := runLive(rule, session, false)
	if err != nil {
		return err
	}
	notified, err := retro.Analyze(session, only(withoutFinalFindings(rule)))
	if err != nil {
		return err
	}
	for _, f := range notified.Findings {
		if !slices.ContainsFunc(live, func(l retro.Finding) bool { return slices.Equal(l.Evidence, f.Evidence) }) {
			return fmt.Errorf("%q, on %+v, is said of the saved session but not live", f.Summary, f.Evidence)
		}
	}
	report, err := retro.Analyze(session, only(rule))
	if err != nil {
		return err
	}
	for _, f := range live {
		last := f.Evidence[len(f.Evidence)-1]
		if !slices.ContainsFunc(report.Findings, func(s retro.Finding) bool { return slices.Contains(s.Evidence, last) }) {
			return fmt.Errorf("%q, on %+v, is said live but not of the saved session", f.Summary, f.Evidence)
		}
	}
	return nil
}

// SurvivesRestart is the law that a live rule says the same when the engine is saved and
// restored between all events, as it is by a host that starts a process for each.
func SurvivesRestart(rule retro.Rule, session waymark.Session) error {
	session = numbered(session, 0)
	want, err := runLive(rule, session, false)
	if err != nil {
		return err
	}
	got, err := runLive(rule, session, true)
	if err != nil {
		return err
	}
	if err := same("saving and restoring between events changed the findings", want, got); err != nil {
		return fmt.Errorf("%w\n%s", err, adviceOnSaving(rule))
	}
	return nil
}

func adviceOnSaving(rule retro.Rule) string {
	const ofCalls = "A call that was saved before its result has lost its Args and its Action's paths: " +
		"use the attempt's Subject, Reads, Writes and fingerprints."
	observer := rule.New(&retro.Pass{Config: only(rule), Live: true})
	_, saves := observer.(encoding.BinaryMarshaler)
	_, loads := observer.(encoding.BinaryUnmarshaler)
	if saves && loads {
		return fmt.Sprintf("See that MarshalBinary and UnmarshalBinary of %T cover every field. %s", observer, ofCalls)
	}
	return fmt.Sprintf("If %T keeps state, add the methods MarshalBinary() ([]byte, error) and "+
		"UnmarshalBinary([]byte) error to it, or set the rule's SavedOnly. %s", observer, ofCalls)
}

// runLive returns the findings of a numbered session as they arise.
func runLive(rule retro.Rule, session waymark.Session, restarts bool) ([]retro.Finding, error) {
	cfg := only(rule)
	engine, err := retro.NewEngine(session.Header, cfg)
	if err != nil {
		return nil, err
	}
	var findings []retro.Finding
	for _, raw := range session.Events {
		event, err := engine.Place(raw)
		if err != nil {
			return nil, err
		}
		findings = append(findings, engine.Run(event)...)
		if restarts {
			engine, err = restarted(engine, session.Header, cfg)
		}
		if err != nil {
			return nil, err
		}
	}
	return findings, nil
}

func restarted(engine *retro.Engine, header waymark.Header, cfg retro.Config) (*retro.Engine, error) {
	state, err := engine.MarshalBinary()
	if err != nil {
		return nil, err
	}
	fresh, err := retro.NewEngine(header, cfg)
	if err != nil {
		return nil, err
	}
	return fresh, fresh.UnmarshalBinary(state)
}

// answeredCalls leaves out what a live engine cannot show a rule: the events of other
// agents, and the calls that only the end of a session shows to have no result.
func answeredCalls(session waymark.Session) waymark.Session {
	events := numbered(session, 0).Events
	answered := map[string]bool{}
	for _, event := range events {
		if result, ok := event.(waymark.ToolResult); ok {
			answered[result.ID] = true
		}
	}
	session.Events = slices.DeleteFunc(events, func(event waymark.Event) bool {
		call, isCall := event.(waymark.ToolCall)
		return event.Where().Agent != "" || isCall && !answered[call.ID]
	})
	return session
}

// withoutFinalFindings returns a rule that reports only through Notify.
func withoutFinalFindings(rule retro.Rule) retro.Rule {
	newObserver := rule.New
	rule.New = func(p *retro.Pass) retro.Observer {
		if observer := newObserver(p); observer != nil {
			return notifier{observer}
		}
		return nil
	}
	return rule
}

type notifier struct{ retro.Observer }

func (notifier) Findings() []retro.Finding { return nil }
