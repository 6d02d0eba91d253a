package lesson

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/lang/match"
)

// A Bearing is what a line of the project's instructions has to do with a lesson.
type Bearing int

// The bearings. Of two lines, the one with the greater matters more.
const (
	None Bearing = iota
	Holds
	Causes
)

// Bearing says whether a line already holds the lesson, or asks for the very thing
// that fails.
func (n *Lesson) Bearing(line string) Bearing {
	has := func(words ...string) bool {
		return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !mentions(line, word) })
	}
	if slices.ContainsFunc(i18n.Languages(), func(l i18n.Language) bool { return strings.Contains(line, n.Text(l)) }) {
		return Holds
	}
	cure := slices.Concat(n.words(added), n.words(instead), n.words(after), n.words(option))
	var mistake []string
	switch failed := n.example.failed; n.Kind {
	case Request:
		if compaction.Verify(n.Error, line, compaction.DefaultConfig()).Status == compaction.Kept {
			return Holds
		}
		return None
	case RefusedRead:
		return holdsIf(has(n.Command) && slices.ContainsFunc([]string{"large", "big", "range", "offset", "大", "分段"}, func(word string) bool { return strings.Contains(line, word) }))
	case StrayFiles:
		return holdsIf(has(strings.TrimSuffix(n.Error, "/")) && strings.Contains(strings.ToLower(line), "test"))
	case MissingPath:
		mistake = []string{n.Command}
	default:
		switch gone := n.words(dropped); {
		case len(n.Error) > 15 && strings.Contains(line, n.Error), slices.ContainsFunc(n.details, func(rule string) bool { return has(strings.Split(rule, "/")[0]) }):
			return Holds
		case gone != nil && slices.Contains(failed.words[:failed.program], gone[0]):
			mistake = gone // a prefix is asked for without naming each command
		case gone != nil:
			mistake = slices.Concat(gone, []string{failed.name()})
		case n.cure != nil && n.cure[0].how != retried && n.cure[0].how != after && n.cure[0].how != inDir && strings.Contains(line, "`"+n.Command+"`"):
			mistake = []string{n.Command}
		case n.cure == nil && n.class&telling != 0 && strings.Contains(n.Error, failed.name()) || n.words(instead) != nil:
			mistake = []string{failed.withFlags()}
		}
	}
	if n.words(after) != nil {
		// To list the step is not to say what needs it.
		return holdsIf(has(cure...) && (has(n.example.failed.verb()) || saysWhen(line)))
	}
	// A line that names the mistake in order to warn of it holds the lesson.
	switch warns := has(mistake...) && match.Warns(line); {
	case warns, has(cure...) && (n.Kind == MissingPath || has(n.example.failed.name()) || len(cure[0]) > 8):
		return Holds
	case has(mistake...):
		return Causes
	}
	return None
}

var saysWhen = oneOf(`(?is).*(\b(before|first)\b|先|之前).*`)

func holdsIf(ok bool) Bearing {
	if ok {
		return Holds
	}
	return None
}

// mentions reports whether a line has a word, a flag or a path, and not just a longer
// name that starts or ends with it. A flag's value may follow a space or =, and a path
// may have backslashes.
func mentions(line, word string) bool {
	inName := func(i int) bool {
		return i >= 0 && i < len(line) && (isLetter(line[i]) || line[i]-'0' < 10 || line[i] == '_' || line[i] == '-')
	}
	for _, word := range []string{word, strings.Replace(word, "=", " ", 1), strings.ReplaceAll(word, "/", `\`)} {
		for from := 0; word != ""; {
			i := strings.Index(line[from:], word)
			if i < 0 {
				break
			}
			if from += i + len(word); !inName(from-len(word)-1) && !inName(from) && (!strings.HasPrefix(line[from:], ".") || !inName(from+1)) {
				return true
			}
		}
	}
	return false
}
