package lesson

import (
	"slices"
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
		return spellingIn(line, n.Command)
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

// askedAt returns each place where a line asks for a mistake to be run or read. To name a
// program or a file, as in "add X to the dependencies" or "delete X", is not to ask for it.
func (n *Lesson) askedAt(line FileLine, mistake string) []int {
	switch {
	case mistake == "":
		return nil
	case n.Kind == MissingPath && !line.asksToRead(mistake):
		return nil
	case n.Kind == MissingPath:
		return wholePathsAt(line.Text, mistake) // a link names its file twice
	case n.words(dropped) != nil:
		return line.commandsAskedAt(func(code string) bool { return mentions(code, mistake) })
	}
	return line.commandsAskedAt(func(code string) bool { return strings.HasPrefix(code+" ", mistake+" ") })
}

// wholePathsAt returns each place where a line has a path, and not the end of a longer one.
func wholePathsAt(line, path string) (places []int) {
	for at := range mentionsOf(line, path) {
		before := withoutDotFolder(line[:at])
		if strings.TrimRight(before, `/\.`) == before {
			places = append(places, at)
		}
	}
	return places
}

// Corrected returns a line that causes the lesson with the cure in place of the mistake,
// or "" if the cure is neither one thing for another nor to leave out the last option.
// The lesson must have a line.
func (n *Lesson) Corrected(line FileLine) string {
	if len(n.cure) != 1 {
		return ""
	}
	mistake := n.mistakeIn(line.Text)
	wrong, right := mistake, n.cure[0].word
	switch verb := n.example.failed.verb; {
	case n.cure[0].how == dropped: // further into a command, the next word may be the option's value
		wrong, right = verb+" "+right+"`", verb+"`"
	case n.cure[0].how != instead:
		return ""
	case n.Kind != MissingPath:
		wrong = n.replaced()
	case strings.Contains(mistake, `\`):
		right = strings.ReplaceAll(right, "/", `\`)
	}
	corrected := line.Text
	for _, at := range slices.Backward(n.askedAt(line, mistake)) {
		if !strings.HasPrefix(corrected[at:], wrong) {
			return ""
		}
		corrected = corrected[:at] + right + corrected[at+len(wrong):]
	}
	if corrected == line.Text {
		return ""
	}
	return corrected
}
