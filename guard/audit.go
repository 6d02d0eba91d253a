package guard

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
)

const (
	lostConstraintRule = "R6"
	// constraintBudget is enough for about three hundred constraints.
	constraintBudget = 56 << 10
)

func newAuditor(header waymark.Header, cfg Config) *compaction.Auditor {
	auditor, _ := compaction.NewAuditor(header, cfg.Audit) // New has validated it
	auditor.Home, auditor.Budget = cfg.Home, constraintBudget
	return auditor
}

// audit runs in every mode. Only putting constraints back depends on it.
func (g *Guard) audit(event waymark.Event) []Notice {
	records := g.auditor.Observe(event)
	var evidence []waymark.Evidence
	for _, record := range records {
		if record.Status == compaction.Kept {
			continue
		}
		if record.Status == compaction.Lost {
			g.record.count(lostConstraintRule)
		}
		if !record.Pinned && (evidence == nil || evidence[len(evidence)-1] != record.Source) {
			evidence = append(evidence, record.Source)
		}
	}
	if records != nil && g.cfg.Audited != nil {
		g.cfg.Audited(records)
	}
	if records == nil || !g.cfg.Restore || !g.mode.speaks() || g.delivery != ToModel {
		return nil
	}
	text := compaction.Restoration(records, g.cfg.Language)
	if text == "" {
		return nil
	}
	at := event.Where()
	notice := Notice{Rule: lostConstraintRule, Seq: at.Seq, Delivery: ToModel, Text: text, Evidence: append(evidence, at.Evidence())}
	notice.Masked = compaction.Restoration(compaction.Masked(records), g.cfg.Language)
	return []Notice{g.log(notice)}
}

// Unkept returns the constraints that the latest compaction did not keep and that the
// user has neither lifted nor given again. A host that could not deliver an R6 notice
// before the user's next message words it afresh from these.
func (g *Guard) Unkept() []compaction.Record {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.auditor == nil {
		return nil
	}
	return g.auditor.Unkept()
}
