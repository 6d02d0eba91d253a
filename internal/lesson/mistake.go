package lesson

import (
	"cmp"
	"strings"
)

// This file finds where a line of the instructions asks for the very thing that fails, and corrects it.

// mistakeIn returns the part of a line that is what fails, or "". The line may only speak of it.
func (n *Lesson) mistakeIn(line string) string {
	failed, gone := n.example.failed, n.words(dropped)
	found := func(ok bool, part string) string {
		if ok && mentions(line, part) {
			return part
		}
		return ""
	}
	switch {
	case n.Kind == MissingPath:
		return found(true, n.Command)
	case gone != nil && n.dropsWrapper(gone[0]):
		return found(true, gone[0]) // a prefix is asked for without naming each command
	case n.example.rejected.word != "":
		return found(mentions(line, failed.verb), n.example.rejected.word)
	case gone != nil:
		return found(mentions(line, failed.name()), gone[0])
	case n.words(instead) != nil:
		return found(true, n.replaced())
	case n.words(added) != nil:
		return found(strings.Contains(line, "`"+n.Command+"`") || strings.TrimSpace(line) == n.Command, n.Command)
	}
	return ""
}

var (
	// A sentence that opens so holds for one folder, system or occasion, which may not be the lesson's.
	opensWithScope = containing(`(?i)^\W*(in(side)?|on|for|if|when|under)\b[^,]*,`, `^[^\pL]*(在|如果|对于|對於)[^,，]*[,，]`)
	hasArguments   = containing(` [^\d<>=~^]`) // and not a version
	endsInRun      = containing(`(?i)(\b(run(ning)?|execute|with|via)|运行|運行|执行|執行|跑)\W*$`)
	endsInPointer  = containing(`(?i)(\b(see|read|check|follow|in|at|from|is|are)|[见見读讀在于於是:：(（|]|^)[\s*>-]*$`)
)

// askedAt returns where a line asks for a mistake to be run or read, or -1. To name a
// program or a file, as in "add X to the dependencies" or "delete X", is not to ask for it.
func (n *Lesson) askedAt(line, mistake string, isCode bool) int {
	switch {
	case n.Kind == MissingPath:
		return pathAskedAt(line, mistake, isCode)
	case n.words(dropped) != nil:
		return commandAskedAt(line, isCode, func(code string) bool { return mentions(code, mistake) })
	}
	return commandAskedAt(line, isCode, func(code string) bool { return strings.HasPrefix(code+" ", mistake+" ") })
}

func pathAskedAt(line, path string, isCode bool) int {
	at := mentionAt(line, path)
	if at < 0 {
		return -1
	}
	before := strings.TrimSuffix(strings.TrimSuffix(lastSentence(line[:at]), "./"), "`")
	if isCode || !endsInPointer(before) || opensWithScope(before) || namesDestruction(line) {
		return -1
	}
	return at
}

// commandAskedAt looks at a line of a code block, or else at each code span.
func commandAskedAt(line string, isCode bool, isMistake func(code string) bool) int {
	if isCode {
		code := strings.TrimLeft(line, " \t$")
		if isMistake(strings.TrimSpace(code)) {
			return len(line) - len(code)
		}
		return -1
	}
	at := 0
	for i, part := range strings.Split(line, "`") {
		if i%2 == 1 && isMistake(part) {
			before := lastSentence(line[:at])
			isCommand := hasArguments(part) || endsInRun(before)
			if isCommand && !opensWithScope(before) && !forbidsNext(before) {
				return at
			}
		}
		at += len(part) + 1
	}
	return -1
}

// Corrected returns a line that causes the lesson with the cure in place of the mistake,
// or "" if the cure is neither one thing for another nor to leave out the last option.
// The lesson must have a line.
func (n *Lesson) Corrected(line string, isCode bool) string {
	if len(n.cure) != 1 {
		return ""
	}
	wrong, right := n.example.command, n.cure[0].word
	switch verb := n.example.failed.verb; {
	case n.cure[0].how == dropped: // further into a command, the next word may be the option's value
		wrong, right = verb+" "+right+"`", verb+"`"
	case n.cure[0].how != instead:
		return ""
	case n.Kind != MissingPath:
		wrong = n.replaced()
	}
	at := n.askedAt(line, n.mistakeIn(line), isCode)
	if at < 0 || !strings.HasPrefix(line[at:], wrong) {
		return ""
	}
	// The mistake may come again in a later code span.
	corrected := line[:at] + right + line[at+len(wrong):]
	if end := at + strings.IndexByte(corrected[at:], '`') + 1; end > at && !isCode {
		return corrected[:end] + cmp.Or(n.Corrected(corrected[end:], false), corrected[end:])
	}
	return corrected
}
