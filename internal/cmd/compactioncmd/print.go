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

func (p *printer) say(english, chinese string, args ...any) {
	if !p.json {
		fmt.Fprintln(p, p.l.Sprintf(english, chinese, args...))
	}
}

func (p *printer) compaction(c waymark.Compaction, records []compaction.Record) error {
	if p.compactions++; p.counts == nil {
		p.counts = map[compaction.Status]int{}
	}
	p.say("Compaction %d · turn %d, seq %d, line %d · %s", "第 %d 次压缩 · 第 %d 轮，seq %d，行 %d · %s",
		p.compactions, c.Turn, c.Seq, c.Line, p.l.Count(len(records), "constraint", "条约束"))
	for _, record := range records {
		if p.counts[record.Status]++; p.json {
			line, err := record.AppendLine(nil)
			if err != nil {
				return err
			}
			p.Write(line)
			continue
		}
		source := p.l.Sprintf("turn %d", "第 %d 轮", record.Source.Turn)
		if record.Pinned {
			source = p.l.Pick("pinned", "固定")
		}
		if !record.Sure {
			source += p.l.Pick(", possible", "，可能是约束")
		}
		p.say("  %s: “%s” (%s)", "  %s：“%s”（%s）", record.Describe(p.l), record.Constraint, source)
		for _, later := range record.Later {
			p.say("    the user later said: “%s”", "    用户后来说：“%s”", later.Text)
		}
		if record.Status != compaction.Kept && record.Coverage >= 0.5 {
			p.say("    the summary says: “%s”", "    摘要中写的是：“%s”", record.Passage)
		}
	}
	return nil
}

func (p *printer) total(skipped bool) {
	if p.compactions == 0 && skipped {
		p.say("No compaction in what could be read.", "在能读取的部分中没有发生压缩。")
	} else if p.compactions == 0 {
		p.say("No compaction in this session.", "此会话没有发生压缩。")
	} else {
		p.say("%d kept, %d lost, %d unverifiable.", "保留 %d，丢失 %d，无法核对 %d。",
			p.counts[compaction.Kept], p.counts[compaction.Lost], p.counts[compaction.Unverifiable])
	}
	if skipped {
		p.say("Part of the log could not be read.", "日志有一部分无法读取。")
	}
}
