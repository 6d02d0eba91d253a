package compactioncmd

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/sessions"
)

// An audited compaction has the records of the user's constraints, and then those of
// skills and instruction files.
type audited struct {
	waymark.Compaction
	records []compaction.Record
}

// auditSession passes each of the session's own compactions to report, and returns the
// auditor as the session left it.
func auditSession(
	session *sessions.Followed, cfg config.Config, all bool, report func(audited),
) (*compaction.Auditor, error) {
	auditor, err := compaction.NewAuditor(session.Header, cfg.Audit)
	if err != nil {
		return nil, err
	}
	auditor.Home, auditor.All = cfg.Home, all
	var files *compaction.InstructionAuditor // a nil one finds nothing
	if all {
		files, _ = compaction.NewInstructionAuditor(session.Header, cfg.Audit) // the settings are valid
		files.Home = cfg.Home
	}

	// A compaction waits, as only what follows shows which files the host attached again.
	var waiting *audited
	add := func(records []compaction.Record) {
		if waiting != nil {
			waiting.records = append(waiting.records, records...)
		}
	}
	release := func() {
		if waiting != nil {
			report(*waiting)
		}
	}
	for event := range session.Events() {
		if event.Where().Agent != "" { // a subagent is given no constraints
			continue
		}
		if session.Torn {
			auditor.Missed()
		}
		add(files.Observe(event))
		records := auditor.Observe(event)
		if c, ok := event.(waymark.Compaction); ok && !c.Inherited {
			release()
			waiting = &audited{c, records}
		}
	}
	add(files.Flush())
	release()
	return auditor, nil
}
