package loop

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
)

// A Pattern is the shape of a stretch. It decides the wording, not the detection.
type Pattern int

// The patterns. All but the first two come from [Progress].
const (
	FailureRun Pattern = iota
	Reread
	SameCall
	Cycle
	AfterCompaction
	Polling
	SameError
	SameOutput
	Overlap
	Idle
)

// Rule returns the ID of the rule that reports the pattern.
func (p Pattern) Rule() string { return [...]string{"R1", "R2", "R5"}[min(p, SameCall)] }

func (p Pattern) String() string {
	return [...]string{"failure-run", "reread", "same-call", "cycle", "after-compaction", "polling", "same-error", "same-output", "overlap", "idle"}[p]
}

// Summary says what happened count times to the call or file with the given name.
func (p Pattern) Summary(l i18n.Language, name string, count int) string {
	formats := [...][2]string{
		FailureRun:      {"%s failed %d times in a row with the same error", "%s 连续失败 %d 次，错误相同"},
		Reread:          {"The same lines of %s were read %d times, unchanged", "%s 的同一段内容被读取了 %d 次，内容没有变化"},
		SameCall:        {"%s gave the same result %d times with nothing changed", "%s 在没有任何改动的情况下 %d 次得到相同结果"},
		Cycle:           {"A cycle of calls with %s went round %d times with nothing new", "包含 %s 的一组调用循环了 %d 遍，没有新进展"},
		AfterCompaction: {"%s was repeated across compactions, %d times with nothing done", "%s 在每次压缩后都重做，共 %d 次，却没有做出改动"},
		Polling:         {"%s was polled %d times with no wait and no change", "%s 被连续轮询 %d 次，既没有等待也没有变化"},
		SameError:       {"Varying calls such as %s got the same error %d times", "%s 等不同的调用 %d 次得到相同的错误"},
		SameOutput:      {"Varying calls such as %s got the same output %d times", "%s 等不同的调用 %d 次得到相同的输出"},
		Overlap:         {"Overlapping lines of %s were read %d times, unchanged", "%s 中重叠的内容被读取了 %d 次，内容没有变化"},
		Idle:            {"Calls that do nothing, such as %s, were made %d times", "%s 等没有作用的调用出现了 %d 次"},
	}[p]
	return l.Sprintf(formats[0], formats[1], name, count)
}

// Advice says what to try instead of calls of the given kind.
func (p Pattern) Advice(l i18n.Language, kind waymark.ActionKind) string {
	switch {
	case p == FailureRun && kind == waymark.Write:
		return l.Pick("Read the file again and copy the exact text before retrying an edit.", "重试编辑前，先重新读取文件并照抄原文。")
	case p == FailureRun && kind == waymark.Read:
		return l.Pick("List the folder or search for the name instead of retrying the path.", "先列出目录或搜索文件名，不要反复尝试同一路径。")
	case p == FailureRun:
		return l.Pick("Read the error and change something before running it again.", "先看错误信息，做出改动后再运行。")
	case p == Reread || p == Overlap:
		return l.Pick("Use the copy that is already in the context; read again only after a change.", "使用上下文中已有的内容，文件变化后再重新读取。")
	case p == Cycle:
		return l.Pick("Work out why each lap ends where it began, and try another approach.", "先弄清每一轮为什么回到原点，再换一种做法。")
	case p == AfterCompaction:
		return l.Pick("Read only what the next change needs, and make that change now.", "只读下一步改动所需的内容，并立即动手。")
	case p == Polling:
		return l.Pick("Sleep between checks, use a call that blocks, or do other work.", "两次检查之间先等待，改用会阻塞的调用，或先做别的事。")
	case p == SameError:
		return l.Pick("The arguments are not the cause: fix what the error names, or ask the user.", "问题不在参数：解决错误指出的原因，或询问用户。")
	case p == Idle:
		return l.Pick("If the work is done, answer; otherwise take a step that changes something.", "如果已经完成就直接回答，否则采取有实际作用的步骤。")
	}
	return l.Pick("Act on the result you have, try something different, or ask the user.", "根据已有结果行动，换一种做法，或询问用户。")
}
