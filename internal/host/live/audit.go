package live

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/host/ledger"
)

// reviseRestoration leaves out what the user has lifted since the compaction.
func (s *Session) reviseRestoration() {
	s.restoration = compaction.Restoration(s.guard.Unkept(), s.cfg.Language)
}

// maxShown is how many constraints the user is told of, besides those put back.
const maxShown = 10

// describeLosses lists for the user what a compaction did not keep, or returns "". It
// has all that the model may be told, and says which of that is the project's.
func describeLosses(records []compaction.Record, l compaction.Language) string {
	restored := map[string]bool{}
	for _, record := range compaction.Restorable(records) {
		restored[record.Words] = true
	}
	var lines []string
	more := 0
	for _, record := range records {
		switch {
		case record.Status == compaction.Kept, record.IsInvented():
		case !restored[record.Words] && len(lines) >= maxShown:
			more++
		case record.Pinned:
			// Masking could hide from the user what a cloned project says to the model.
			text := record.Constraint
			if restored[record.Words] {
				text = record.Words
			}
			lines = append(lines, l.Sprintf("- %s, pinned by the project's configuration: “%s”", record.Describe(l), text))
		default:
			lines = append(lines, l.Sprintf("- %s: “%s”", record.Describe(l), record.Constraint))
		}
	}
	if lines == nil {
		return ""
	}
	if more > 0 {
		lines = append(lines, l.Sprintf("… and %d more", more))
	}
	return l.Text("Waymark: the compaction may have lost these instructions:\n") + strings.Join(lines, "\n")
}

// describeInventions lists for the user what a summary made up, or returns "".
func describeInventions(records []compaction.Record, l compaction.Language) string {
	var lines string
	for _, record := range records {
		if record.IsInvented() {
			lines += "\n" + l.Sprintf("- %s: “%s”", record.Describe(l), record.Constraint)
		}
	}
	if lines == "" {
		return ""
	}
	return l.Text("Waymark: the summary may have put words in your mouth. Tell the agent if you did not say this:") + lines
}

func (s *Session) audited(records []compaction.Record) {
	l := s.cfg.Language
	losses := strings.TrimSpace(describeLosses(records, l) + "\n" + describeInventions(records, l))
	if losses == "" {
		return
	}
	queue(&s.forUser, losses)
	if s.cfg.LedgerPath == "" {
		return
	}
	if s.header.Cwd == "" {
		s.Fail(errors.New("cannot write the ledger: the session has no working directory"))
		return
	}
	records = slices.Clone(records)
	s.place(records)
	s.Fail(ledger.Append(cmp.Or(s.cfg.Root, s.header.Cwd), s.cfg.LedgerPath, records, time.Now()))
}
