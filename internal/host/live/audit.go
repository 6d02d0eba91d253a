package live

import (
	"errors"
	"strings"
	"time"

	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/host/ledger"
	"github.com/waymark/waymark/internal/inert"
)

// reviseRestoration leaves out what the user has lifted since the compaction.
func (s *Session) reviseRestoration() {
	s.restoration = compaction.Restoration(s.guard.Unkept(), s.cfg.Language)
}

func (s *Session) audited(records []compaction.Record) {
	const shown = 10
	l := s.cfg.Language
	var lines []string
	for _, record := range records {
		if record.Status != compaction.Kept {
			lines = append(lines, l.Sprintf("- %s: “%s”", "- %s：“%s”", record.Describe(l), inert.Clip(record.Constraint, 160)))
		}
	}
	if n := len(lines); n > shown {
		lines = append(lines[:shown], l.Sprintf("… and %d more", "……另有 %d 条", n-shown))
	} else if n == 0 {
		return
	}
	queue(&s.forUser, l.Pick("Waymark: the compaction may have lost these instructions:\n", "Waymark：这次压缩可能丢失了以下要求：\n")+strings.Join(lines, "\n"))
	if s.cfg.LedgerPath == "" {
		return
	}
	if s.header.Cwd == "" {
		s.Fail(errors.New("cannot write the ledger: the session has no working directory"))
		return
	}
	s.Fail(ledger.Append(s.header.Cwd, s.cfg.LedgerPath, records, time.Now()))
}
