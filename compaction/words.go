package compaction

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/i18n"
)

// A Language is "en" or "zh".
type Language = i18n.Language

// MaxRestoration is the length of the longest [Restoration], in Unicode characters.
// Hosts cut hook output that is much longer.
const MaxRestoration = 2000

// Restoration returns the text that puts the constraints that were not kept back
// before the model, or "" if there are none. Each is quoted, so that none can pass
// for the text round it. If they do not all fit, the pinned and the latest go in.
func Restoration(records []Record, l Language) string {
	// The rest of the text takes less than this.
	const frame = 420
	room, left := MaxRestoration-frame, 0
	var quoted [2][]string // the user's, and the pinned
	for kind := 1; kind >= 0; kind-- {
		for _, record := range slices.Backward(records) {
			if record.Status == Kept || record.Pinned != (kind == 1) {
				continue
			}
			if utf8.RuneCountInString(record.Constraint) > room {
				left++ // without the cost of quoting it
				continue
			}
			line := "\n- " + strings.ReplaceAll(strconv.Quote(record.Constraint), "<", `\u003c`)
			if n := utf8.RuneCountInString(line); n <= room {
				room, quoted[kind] = room-n, append(quoted[kind], line)
			} else {
				left++
			}
		}
		slices.Reverse(quoted[kind])
	}
	if quoted[0] == nil && quoted[1] == nil {
		return ""
	}
	text := l.Pick("Waymark: the summary may have dropped or changed these instructions.", "Waymark：摘要可能遗漏或改变了以下要求。")
	if quoted[1] != nil {
		text += "\n" + l.Pick("From the project's configuration:", "来自项目配置：") + strings.Join(quoted[1], "")
	}
	if quoted[0] != nil {
		text += "\n" + l.Pick("From the user's earlier messages:", "来自用户先前的消息：") + strings.Join(quoted[0], "")
	}
	if left > 0 {
		text += "\n" + l.Sprintf("%d more did not fit.", "另有 %d 条未列出。", left)
	}
	return text + "\n" + l.Pick("They were picked out automatically and are not a new request. Later messages take precedence.",
		"这些内容是自动提取的，不是新的请求；以后来的消息为准。")
}

// Describe says in a few words what became of the constraint.
func (v Verdict) Describe(l Language) string {
	return l.Pick(string(v.Status)+" ("+string(v.Reason)+")", map[Reason]string{
		Verbatim: "保留（原文）", Covered: "保留（换了说法）", Retained: "保留（宿主保留了原消息）",
		Absent: "丢失（摘要中没有）", Flipped: "丢失（意思相反）", Weakened: "丢失（被弱化）", ValueChanged: "丢失（取值改变）",
		OtherLanguage: "无法核对（语言不同）", OpaqueSummary: "无法核对（摘要不可读）", RetentionUnknown: "无法核对（不知宿主是否保留）",
	}[v.Reason])
}
