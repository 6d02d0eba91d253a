package compactioncmd

import (
	"bufio"
	"fmt"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/i18n"
)

// A printer writes the verdicts as they come, and counts them.
type printer struct {
	*bufio.Writer
	l    i18n.Language
	json bool

	compactions int
	counts      map[compaction.Status]int
}

func (p *printer) say(format i18n.Message, args ...any) {
	if !p.json {
		fmt.Fprintln(p, p.l.Sprintf(format, args...))
	}
}

func (p *printer) compaction(c waymark.Compaction, records []compaction.Record) error {
	if p.compactions++; p.counts == nil {
		p.counts = map[compaction.Status]int{}
	}
	p.say("Compaction %d · turn %d, seq %d, line %d · %s",
		p.compactions, c.Turn, c.Seq, c.Line, p.l.Count(len(records), "constraint"))
	for _, record := range records {
		if p.counts[record.Status]++; p.json {
			line, err := record.AppendLine(nil)
			if err != nil {
				return err
			}
			p.Write(line)
			continue
		}
		source := p.l.Sprintf("turn %d", record.Source.Turn)
		if record.Pinned {
			source = p.l.Text("pinned")
		}
		if !record.Sure {
			source += p.l.Text(", possible")
		}
		p.say("  %s: “%s” (%s)", record.Describe(p.l), record.Constraint, source)
		for _, later := range record.Later {
			p.say("    the user later said: “%s”", later.Text)
		}
		if record.Status != compaction.Kept && record.Coverage >= 0.5 {
			p.say("    the summary says: “%s”", record.Passage)
		}
	}
	return nil
}

func (p *printer) total(skipped bool) {
	if p.compactions == 0 && skipped {
		p.say("No compaction in what could be read.")
	} else if p.compactions == 0 {
		p.say("No compaction in this session.")
	} else {
		p.say("%d kept, %d lost, %d unverifiable.",
			p.counts[compaction.Kept], p.counts[compaction.Lost], p.counts[compaction.Unverifiable])
	}
	if skipped {
		p.say("Part of the log could not be read.")
	}
}
