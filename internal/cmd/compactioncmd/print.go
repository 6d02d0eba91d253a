package compactioncmd

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/i18n"
)

const (
	// closeCoverage is that of a passage that is near enough to a constraint to be shown.
	closeCoverage = 0.5
	maxOften      = 10
)

// A printer writes the verdicts as they come, and counts them.
type printer struct {
	out  *bufio.Writer
	l    i18n.Language
	json bool
	all  bool
	err  error

	log         string // the current one, if there are several
	named       string // the latest one whose name is printed
	number      int    // of the latest compaction in its log
	compactions int
	invented    int
	counts      map[compaction.Status]int
}

func newPrinter(out io.Writer, l i18n.Language, json, all bool) *printer {
	return &printer{out: bufio.NewWriter(out), l: l, json: json, all: all, counts: map[compaction.Status]int{}}
}

func (p *printer) finish() error { return cmp.Or(p.err, p.out.Flush()) }

func (p *printer) line(text string) {
	if !p.json {
		fmt.Fprintln(p.out, text)
	}
}

func (p *printer) say(format i18n.Message, args ...any) { p.line(p.l.Sprintf(format, args...)) }

func (p *printer) startLog(name string) { p.log, p.number = name, 0 }

func (p *printer) compaction(c audited) {
	p.number++
	p.compactions++
	if p.log != "" && len(c.records) == 0 {
		return // most of a project's compactions have nothing to check
	}
	if p.log != p.named {
		p.separate()
		p.line(p.log)
		p.named = p.log
	}
	constraints := slices.DeleteFunc(slices.Clone(c.records), compaction.Record.IsInvented)
	p.invented += len(c.records) - len(constraints)
	p.say("Compaction %d · turn %d, seq %d, line %d · %s",
		p.number, c.Turn, c.Seq, c.Line, p.l.Count(len(constraints), "constraint"))
	for _, record := range constraints {
		p.counts[record.Status]++
	}
	for _, record := range c.records {
		p.record(record)
	}
}

// separate leaves a line empty, unless it would be the first.
func (p *printer) separate() {
	if p.named != "" {
		p.line("")
	}
}

func (p *printer) record(record compaction.Record) {
	if p.json {
		line, err := record.AppendLine(nil)
		p.err = cmp.Or(p.err, err)
		p.out.Write(line)
		return
	}
	p.say("  %s: “%s” (%s)", record.Describe(p.l), record.Constraint, p.source(record))
	for _, later := range record.Later {
		p.say("    the user later said: “%s”", later.Text)
	}
	if record.Status != compaction.Kept && record.Coverage >= closeCoverage {
		p.say("    the summary says: “%s”", record.Passage)
	}
}

func (p *printer) source(record compaction.Record) string {
	switch {
	case record.IsInvented():
		return p.l.Text("the summary's words")
	case record.From.Kind == waymark.Skill:
		return strings.TrimSpace(p.l.Sprintf("from the skill %s", record.From.Name))
	case record.From.Kind != "":
		return strings.TrimSpace(p.l.Sprintf("from the instruction file %s", record.From.Name))
	case record.Pinned:
		return p.l.Text("pinned")
	case !record.Sure:
		return p.l.Sprintf("turn %d", record.Source.Turn) + p.l.Text(", possible")
	}
	return p.l.Sprintf("turn %d", record.Source.Turn)
}

func (p *printer) verdicts() {
	p.say("%d kept, %d lost, %d unverifiable.",
		p.counts[compaction.Kept], p.counts[compaction.Lost], p.counts[compaction.Unverifiable])
	if len(p.counts) == 0 && !p.all {
		p.say("No sure constraint was there to check. --all checks the possible ones too.")
	}
	if p.invented > 0 {
		p.say("Ascribed to the user, but in no message: %d.", p.invented)
	}
}

func (p *printer) total(skipped bool) {
	switch {
	case p.compactions > 0:
		p.verdicts()
	case skipped:
		p.say("No compaction in what could be read.")
	default:
		p.say("No compaction in this session.")
	}
	if skipped {
		p.say("Part of the log could not be read.")
	}
}

func (p *printer) totalOfSeveral(sessions int, skipped bool) {
	p.separate()
	p.line(p.l.Count(sessions, "session") + " · " + p.l.Count(p.compactions, "compaction"))
	if p.compactions > 0 {
		p.verdicts()
	}
	if skipped {
		p.say("Part of the logs could not be read.")
	}
}

func (p *printer) lostMostOften(rules []*lostRule) {
	if len(rules) == 0 {
		return
	}
	p.separate()
	p.say("Lost most often. These belong in AGENTS.md, which outlasts a compaction:")
	for _, rule := range rules[:min(len(rules), maxOften)] {
		often := p.l.Join([]string{p.l.Count(len(rule.sessions), "session"), p.l.Count(rule.compactions, "compaction")})
		p.say("- %s (%s)", rule.text, often)
	}
	if len(rules) > maxOften {
		p.say("… and %d more", len(rules)-maxOften)
	}
}
