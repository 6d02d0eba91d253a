package compaction

import "github.com/waymark/waymark/internal/i18n"

// A Language is "en" or "zh".
type Language = i18n.Language

// Describe says in a few words what became of the constraint.
func (v Verdict) Describe(l Language) string {
	if v.Reason == Judged {
		return l.Pick(string(v.Status)+" (judge)", map[Status]string{Kept: "保留（评判）", Lost: "丢失（评判）", Unverifiable: "无法核对（评判）"}[v.Status])
	}
	return l.Pick(string(v.Status)+" ("+string(v.Reason)+")", map[Reason]string{
		Verbatim: "保留（原文）", Covered: "保留（换了说法）", Retained: "保留（宿主保留了原消息）",
		Absent: "丢失（摘要中没有）", Flipped: "丢失（意思相反）", Weakened: "丢失（被弱化）", ValueChanged: "丢失（取值改变）",
		OtherLanguage: "无法核对（语言不同）", OpaqueSummary: "无法核对（摘要不可读）", RetentionUnknown: "无法核对（不知宿主是否保留）",
	}[v.Reason])
}
