package guard

import (
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
)

const (
	lostConstraintRule = "R6"
	// constraintBudget is enough for about three hundred constraints.
	constraintBudget = 56 << 10
)

func (g *Guard) newAuditor(header waymark.Header) *compaction.Auditor {
	cfg := g.cfg.Audit
	if cfg.Judge != nil {
		cfg.Judge = g.judging.judge
	}
	auditor, _ := compaction.NewAuditor(header, cfg) // New has validated it
	auditor.Home, auditor.Budget = g.cfg.Home, constraintBudget
	return auditor
}

// audit runs in every mode. Only putting constraints back depends on it.
func (g *Guard) audit(event waymark.Event) []Notice {
	records := g.auditor.Observe(event)
	if records == nil {
		return nil
	}
	for _, record := range records {
		if record.Status == compaction.Lost {
			g.record.count(lostConstraintRule)
		}
	}
	evidence := sourcesOfUnkept(records)
	if g.cfg.Audited != nil {
		g.cfg.Audited(records)
	}
	if !g.restores() {
		return nil
	}
	text := compaction.Restoration(records, g.cfg.Language)
	if text == "" {
		return nil
	}
	at := event.Where()
	return []Notice{g.log(Notice{
		Rule:     lostConstraintRule,
		Seq:      at.Seq,
		Delivery: ToModel,
		Text:     text,
		Masked:   compaction.Restoration(compaction.Masked(records), g.cfg.Language),
		Evidence: append(evidence, at.Evidence()),
	})}
}

// sourcesOfUnkept returns the messages in which the user gave what was not kept.
func sourcesOfUnkept(records []compaction.Record) []waymark.Evidence {
	var sources []waymark.Evidence
	for _, record := range records {
		if record.Status != compaction.Kept && !record.Pinned && !record.IsInvented() {
			sources = append(sources, record.Source)
		}
	}
	return slices.Compact(sources)
}

// Unkept returns the constraints that the latest compaction did not keep and that the
// user has neither lifted nor given again. A host that could not deliver an R6 notice
// before the user's next message words it afresh from these.
func (g *Guard) Unkept() []compaction.Record {
	if !g.lock() {
		return nil
	}
	defer g.mu.Unlock()
	return g.auditor.Unkept()
}

// Missed tells the guard that it may not have been given all of the user's messages: see
// [compaction.Auditor.Missed].
func (g *Guard) Missed() {
	if g.lock() {
		defer g.mu.Unlock()
		g.auditor.Missed()
	}
}

// Preview returns the verdicts that a compaction would get, kept ones included, and
// changes nothing. With it a harness can check a summary, append the
// [compaction.Restoration] of the records to it, and check again.
func (g *Guard) Preview(c waymark.Compaction) []compaction.Record {
	answers := g.askJudge(c)
	if !g.lock() {
		return nil
	}
	defer g.mu.Unlock()
	g.judging = judging{answers: answers}
	return g.auditor.Preview(c)
}
