package retro

import (
	"errors"
	"fmt"
	"iter"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/redact"
)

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
	var moments recorder
	if cfg.Timeline {
		moments.bySeq = map[int]*draft{}
		cfg = withDrafts(cfg, &moments)
	}
	a, err := analyze(header, events, cfg)
	if err != nil {
		return nil, err
	}
	report := a.report()
	if cfg.Timeline {
		report.Timeline = moments.timeline(report, redact.Project{Root: header.Cwd, Home: cfg.Home})
	}
	return report, nil
}

// An analysis is a saved session that has been read to its end.
type analysis struct {
	tally    *tally
	findings []Finding // charged and ranked, but masked only for a report
	waste    Cost
	events   int
	unread   *waymark.Issue // the first that says something was not read
}

func analyze(header waymark.Header, events iter.Seq2[waymark.Event, error], cfg Config) (*analysis, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	if events == nil {
		return nil, errors.New("no stream of events")
	}
	engine := newEngine(header, cfg)
	engine.tally = newTally(&engine.pass, &engine.meter)
	a := &analysis{tally: engine.tally}
	for event, err := range events {
		a.events++
		if err == nil {
			err = a.add(engine, event)
		}
		if err == nil {
			continue
		}
		issue, ok := errors.AsType[waymark.Issue](err)
		if !ok {
			return nil, err
		}
		a.tally.issue(issue)
		engine.hasGaps = engine.hasGaps || issue.Skipped
		if a.unread == nil && (issue.Skipped || a.events == 1) {
			a.unread = new(issue)
		}
	}
	findings := engine.finish()
	a.tally.content.AvoidableTokens = a.tally.charge(findings)
	a.tally.bill.close()
	a.findings, a.waste = a.tally.bill.rank(cfg.Language, findings)
	return a, nil
}

// add runs an event. An invalid one is an issue if it has a line in a log.
func (a *analysis) add(engine *Engine, raw waymark.Event) error {
	event, err := engine.Place(raw)
	if err == nil {
		engine.run(event)
		return nil
	}
	if line := attempt.Line(raw); line > 0 {
		return waymark.Issue{Line: line, Message: "skipped: " + err.Error(), Skipped: true}
	}
	return fmt.Errorf("event %d: %w", a.events, err)
}

func (a *analysis) report() *Report {
	report := a.tally.report()
	report.Content.AvoidableRatio = share(report.Content.AvoidableTokens, report.Content.Tokens)
	a.tally.pass.mask(a.findings)
	report.Findings, report.Waste = a.findings, a.waste
	report.Proposals = propose(report.Findings)
	return report
}
