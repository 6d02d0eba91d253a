package lesson

import "strings"

// This file says whether a line of the instructions asks for what it names, everywhere. It may
// instead describe it, warn of it or ask for it in one place, and then it must not be corrected.

// A FileLine is a line of the instructions, with what stands above it.
type FileLine struct {
	Text   string
	IsCode bool // it is in a code block

	heading      string
	introduction string // of its list or block
	comment      string // the latest in its block
}

// Next returns the line that follows l. Empty lines and fences do not count.
func (l FileLine) Next(text string, isCode bool) FileLine {
	next, above := l, strings.TrimSpace(l.Text)
	switch {
	case l.IsCode && (strings.HasPrefix(above, "#") || strings.HasPrefix(above, "//")):
		next.comment = above
	case l.IsCode:
	case strings.HasPrefix(above, "#"):
		next = FileLine{heading: above}
	case endsInColon(above):
		next.introduction = above
	}
	next.Text, next.IsCode = text, isCode
	if !isCode {
		next.comment = ""
	}
	if !isCode && !isItem(text) {
		next.introduction = ""
	}
	return next
}

var (
	endsInColon = containing(`[:：][*_]*$`)
	isItem      = containing(`^(\s|[-*+|]|\d+[.)] )`)
	// A sentence that opens so holds for one folder, system or occasion, which may not be the lesson's.
	opensWithScope = containing(`(?i)^\W*(in(side)?|on|for|if|when|under)\b[^,:]*[,:]`, `^[^\pL]*(在|如果|对于|對於)[^,，]*[,，:：]`)
	goesOnToScope  = containing(`(?i)^\W?\s*(only\b|(in(side)?|on|if|when|under) )`)
	marksAsWrong   = containing(`(?i)\b(wrong|bad|incorrect|deprecated|forbidden|banned)\b`, `❌|错误|錯誤|禁用|废弃`)
	tellsOfPast    = containing(`(?i)\b(was|were|used to)\b`, `曾|以前|原来`)
	opensSentence  = oneOf(`[^\pL:：|]*`)
	opensWithWord  = containing(`^\x60? *\pL`)
	opensWithUse   = containing(`(?i)^\x60? *((to|for|before|after|first)\b|来|來)`)
	endsInWord     = containing(`[A-Za-z] *\x60$`)
	endsInLink     = containing(`(?i)\b(use|using|try|call|then|first|and|or|by|is)\W*$`)
	hasArguments   = containing(` [^\d<>=~^]`) // and not a version
	endsInRun      = containing(`(?i)(\b(run(ning)?|execute|with|via)|运行|運行|执行|執行|跑)\W*$`)
	endsInPointer  = containing(`(?i)(\b(see|read|check|follow|in|at|from|is|are)|[见見读讀在于於是:：(（|]|^)[\s*>-]*$`)
)

// isPlainAbout reports whether nothing in or above the line limits, forbids or just describes
// the part from start to end.
func (l FileLine) isPlainAbout(start, end int) bool {
	for _, lead := range []string{l.heading, l.introduction, l.comment} {
		lead = strings.TrimRight(lastSentence(lead), ":：*_")
		if opensWithScope(lead+":") || forbidsNext(lead) || marksAsWrong(lead) {
			return false
		}
	}
	before, after := lastSentence(l.Text[:start]), l.Text[end:]
	if l.IsCode {
		return !marksAsWrong(after) // in a comment
	}
	isSubject := opensSentence(before) && opensWithWord(after) && !opensWithUse(after)
	isLimited := opensWithScope(before) || goesOnToScope(after)
	return !isSubject && !isLimited && !forbidsNext(before) && !marksAsWrong(before) && !tellsOfPast(before)
}

// asksToRead reports whether the line sends its reader to a path.
func (l FileLine) asksToRead(path string) bool {
	at := mentionAt(l.Text, path)
	if at < 0 || l.IsCode || namesDestruction(l.Text) {
		return false
	}
	before := strings.TrimRight(withoutDotFolder(lastSentence(l.Text[:at])), "[`")
	return endsInPointer(before) && l.isPlainAbout(at, at+len(path))
}

// withoutDotFolder cuts the ./ that a path may start with from the text before that path.
func withoutDotFolder(before string) string {
	return strings.TrimSuffix(strings.TrimSuffix(before, "./"), `.\`)
}

// commandsAskedAt returns each place where the line asks for a mistake to be run: at its start
// in a code block, or else in code spans.
func (l FileLine) commandsAskedAt(isMistake func(code string) bool) (places []int) {
	if l.IsCode {
		code := strings.TrimLeft(l.Text, " \t$")
		if at := len(l.Text) - len(code); isMistake(strings.TrimSpace(code)) && l.isPlainAbout(at, at) {
			return []int{at}
		}
		return nil
	}
	at := 0
	for i, part := range strings.Split(l.Text, "`") {
		if i%2 == 1 && isMistake(part) {
			before := lastSentence(l.Text[:at])
			isCommand := endsInRun(before) || hasArguments(part) && (!endsInWord(before) || endsInLink(before))
			if isCommand && l.isPlainAbout(at, at+len(part)) {
				places = append(places, at)
			}
		}
		at += len(part) + 1
	}
	return places
}
