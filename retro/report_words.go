package retro

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
)

// This file holds the wording that the renderers share.

// A section is a part of a report.
type section int

const (
	findingsSection section = iota
	outputsSection
	checksSection
	proposalsSection
	issuesSection
)

func (s section) title(l Language) string {
	names := [...][2]string{
		{"Findings", "发现"},
		{"Largest outputs", "最大的输出"},
		{"Checks seen", "运行过的检查"},
		{"Proposed for AGENTS.md", "建议写入 AGENTS.md"},
		{"Skipped or unknown", "跳过或无法确定的内容"},
	}[s]
	return l.Pick(names[0], names[1])
}

func (r *Report) title() string {
	title := r.Language.Pick("Session", "会话")
	if r.Session.ID != "" {
		title += " " + r.Session.ID
	}
	if r.Session.Host != "" {
		title += " (" + r.Session.Host + ")"
	}
	return title
}

// headline says what was found, and never calls a log clean that was not read.
func (r *Report) headline() string {
	l, huge := r.Language, r.hugeOutputs()
	var parts []string
	if n := len(r.Findings) - huge; n > 0 {
		parts = append(parts, l.Count(n, "finding", "项发现"))
	}
	if huge > 0 {
		parts = append(parts, l.Count(huge, "huge output", "个超大输出"))
	}
	switch {
	case len(parts) == 0 && len(r.Issues) > 0:
		return l.Pick("No findings in what could be read.", "在能读取的部分中没有发现问题。")
	case len(parts) == 0:
		return l.Pick("No findings.", "没有发现问题。")
	case r.Content.AvoidableTokens == 0:
		return l.Join(parts) + l.Pick(".", "。")
	}
	return l.Sprintf("%s. Repeated calls took %s tokens, %s of the content.", "%s。重复的调用占用了 %s 个 token，占全部内容的 %s。",
		l.Join(parts), i18n.Number(r.Content.AvoidableTokens), percent(r.Content.AvoidableRatio))
}

func (r *Report) hugeOutputs() (n int) {
	for i := range r.Findings {
		if r.Findings[i].Rule == hugeOutputID {
			n++
		}
	}
	return n
}

func (r *Report) activity() string {
	l, c := r.Language, r.Counts
	parts := []string{l.Count(c.Turns, "turn", "轮"), l.Count(c.ToolCalls, "tool call", "次工具调用")}
	if n := c.Outcomes[waymark.Failure]; n > 0 {
		parts[1] += l.Sprintf(" (%s failed)", "（%s 次失败）", i18n.Number(n))
	}
	if c.Compactions > 0 {
		parts = append(parts, l.Count(c.Compactions, "compaction", "次压缩"))
	}
	method := map[string]string{"estimated": "估算", "reported": "宿主报告", "mixed": "部分估算"}[r.Content.Method]
	parts = append(parts, l.Sprintf("%s tokens of content (%s)", "内容共 %s 个 token（%s）", i18n.Number(r.Content.Tokens), l.Pick(r.Content.Method, method)))
	return l.Join(parts)
}

func (r *Report) usage() string {
	l, u := r.Language, r.Usage
	return l.Sprintf("Usage over %s: %s input, %s output, %s cache read, %s cache write", "%s的用量：输入 %s，输出 %s，缓存读取 %s，缓存写入 %s",
		l.Count(u.Responses, "response", "次响应"), i18n.Number(u.Input), i18n.Number(u.Output), i18n.Number(u.CacheRead), i18n.Number(u.CacheWrite))
}

// where locates evidence by its first turn and up to most of its seqs and lines.
func where(l Language, evidence []waymark.Evidence, most int) string {
	if len(evidence) == 0 {
		return ""
	}
	var seqs, lines []string
	for _, e := range evidence[:min(len(evidence), most)] {
		if seqs = append(seqs, strconv.Itoa(e.Seq)); e.Line > 0 {
			lines = append(lines, strconv.Itoa(e.Line))
		}
	}
	list := func(numbers []string) string {
		if len(evidence) > most {
			numbers = append(numbers, "…")
		}
		return strings.Join(numbers, " ")
	}
	parts := []string{l.Sprintf("turn %d", "第 %d 轮", evidence[0].Turn), "seq " + list(seqs)}
	if len(lines) > 0 && !slices.Equal(lines, seqs) {
		parts = append(parts, l.Pick("line ", "行 ")+list(lines))
	}
	return l.Join(parts)
}

func (c Confidence) words(l Language) string {
	return l.Pick(string(c)+" confidence", "置信度"+map[Confidence]string{High: "高", Medium: "中", Low: "低"}[c])
}

func outcomeWord(l Language, outcome waymark.Outcome) string {
	return l.Pick(string(outcome), map[waymark.Outcome]string{
		waymark.Success: "成功", waymark.Failure: "失败", waymark.Interrupted: "中断",
		waymark.Denied: "被拒绝", waymark.Unknown: "未知", waymark.Unresolved: "无结果",
	}[outcome])
}

func (v Verification) words(l Language) string {
	parts := []string{outcomeWord(l, v.Outcome)}
	if v.Runs > 1 {
		parts[0] += fmt.Sprintf(" ×%d", v.Runs)
	}
	if v.ExitCodeHidden {
		parts = append(parts, l.Pick("exit code hidden", "退出码被掩盖"))
	}
	return l.Join(parts)
}

func issueWords(l Language, issue waymark.Issue) string {
	if issue.Line == 0 {
		return issue.Message
	}
	return l.Sprintf("line %d: %s", "第 %d 行：%s", issue.Line, issue.Message)
}

func percent(ratio float64) string {
	if ratio < 0.1 {
		return fmt.Sprintf("%.1f%%", ratio*100)
	}
	return fmt.Sprintf("%.0f%%", ratio*100)
}
