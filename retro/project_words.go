package retro

import (
	"cmp"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/redact"
)

// This file holds the wording that the renderers of a project share.

func (r *ProjectReport) title() string {
	title := r.Language.Pick("Project: ", "项目：") + r.Language.Count(r.Sessions, "session", "个会话")
	if n := len(r.Trend); n > 0 {
		title += r.Language.Sprintf(", %s to %s", "，%s 至 %s", r.Trend[0].Date, r.Trend[n-1].Date)
	}
	return title
}

func (r *ProjectReport) headline() string {
	if r.Sessions == 0 {
		return r.Language.Pick("No session began in that time.", "这段时间内没有会话开始。")
	}
	if len(r.Lessons) == 0 {
		return r.Language.Pick("No lessons: nothing went wrong in three sessions on two days.", "没有可总结的经验：没有问题在两天以上的三个会话中重复出现。")
	}
	return r.Language.Count(len(r.Lessons), "lesson", "条经验") + r.Language.Pick(".", "。")
}

// facts returns the totals, a line each.
func (r *ProjectReport) facts() []string {
	l, same := r.Language, func(s string) string { return s }
	facts := []string{l.Sprintf("%s (%s failed), %s tokens of content, %s of them in repeated calls", "%s（%s 次失败），内容共 %s 个 token，其中重复调用占 %s 个",
		l.Count(r.ToolCalls, "tool call", "次工具调用"), i18n.Number(r.Failures), i18n.Number(r.Tokens), i18n.Number(r.AvoidableTokens))}
	if hosts := byCount(l, r.Hosts, same); hosts != "" {
		facts = append(facts, l.Pick("Sessions by host: ", "各宿主的会话：")+hosts)
	}
	if findings := byCount(l, r.Findings, func(rule string) string { return rule + ":" }); findings != "" {
		facts = append(facts, l.Pick("Findings by rule: ", "各规则的发现：")+findings)
	}
	return facts
}

// seen says how often and when.
func (n *Lesson) seen(l Language) string {
	parts := []string{l.Count(n.Sessions, "session", "个会话")}
	if n.FirstSeen != nil && n.LastSeen != nil {
		parts = append(parts, l.Sprintf("%s to %s", "%s 至 %s", n.FirstSeen.Format(time.DateOnly), n.LastSeen.Format(time.DateOnly)))
	}
	if !n.Proposed {
		parts = append(parts, l.Pick("no line to paste", "没有可粘贴的规则"))
	}
	if n.Done != "" {
		parts = append(parts, l.Pick("what was done then: ", "当时的做法：")+redact.Code(n.Done))
	}
	if n.Personal {
		parts = append(parts, l.Pick("one person's setup", "个人环境"))
	}
	return l.Join(parts)
}

// standing says what the instruction files have to do with it, or "".
func (n *Lesson) standing(l Language) string {
	if n.Instruction == nil {
		return ""
	}
	line := l.Sprintf("%s line %d: %s", "%s 第 %d 行：%s", n.Instruction.File, n.Instruction.Line, redact.Code(n.Instruction.Text))
	switch n.Standing {
	case Caused:
		return l.Pick("Caused by a line that needs correcting, ", "起因是这一行，需要更正，") + line
	case StillHappening:
		return l.Pick("Already covered but still happening, ", "已有规则但仍在发生，") + line
	default:
		return l.Pick("Already covered, ", "已有规则，") + line
	}
}

func (e LessonEvidence) words(l Language) string {
	return cmp.Or(e.Source, e.Session) + " · " + where(l, []waymark.Evidence{e.Evidence}, 1)
}

func (i LogIssue) words(l Language) string { return i.Source + ": " + issueWords(l, i.Issue) }
