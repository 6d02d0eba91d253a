package retro

import (
	"slices"
	"strings"
	"unicode"

	"github.com/waymark/waymark/internal/redact"
	"github.com/waymark/waymark/internal/shell"
)

// This file picks the part of a command line that a sentence names.

// maxGoals is how many steps of a line a sentence lists.
const maxGoals = 4

// stepThatFailed returns the one step of a line that an error names, by its goal or by a path.
// It is zero if there is none.
func stepThatFailed(line, cause, output string) shell.Step {
	words := strings.FieldsFunc(strings.ToLower(cause), func(r rune) bool { return r != '-' && !unicode.IsLetter(r) })
	steps := slices.Compact(shell.Steps(line))
	named := stepsThat(steps, func(step shell.Step) bool {
		// The last word of a goal tells `npm run lint` from `npm run build`.
		return slices.Contains(words, step.Goal[strings.LastIndexByte(step.Goal, ' ')+1:])
	})
	if len(named) != 1 {
		// A cause that ends in a colon goes on in the next line of the output.
		_, rest, _ := strings.Cut(output, cause+"\n")
		listed, _, _ := strings.Cut(rest, "\n")
		hasList := strings.HasSuffix(cause, ":") && listed != ""
		// A path before a colon is a place in the file, which a hook or a compiler complains of.
		isNamedPath := func(word string) bool {
			isListed := hasList && strings.HasPrefix(word+"/", listed+"/")
			isNamed := strings.Contains(cause, word) && !strings.Contains(cause, word+":")
			return strings.Contains(word, "/") && (isNamed || isListed)
		}
		named = stepsThat(steps, func(step shell.Step) bool {
			return slices.ContainsFunc(strings.Fields(step.Text), isNamedPath)
		})
	}
	if len(named) != 1 {
		return shell.Step{}
	}
	return named[0]
}

// stepLike returns the step of a line that shares most words with a failed one and has its goal.
// If there is none, it returns the line.
func stepLike(line, failed, goal string) string {
	best, most, words := line, 0, strings.Fields(failed)
	for _, step := range shell.Steps(line) {
		isOther := func(word string) bool { return !slices.Contains(words, word) }
		shared := len(slices.DeleteFunc(strings.Fields(step.Text), isOther))
		if step.Goal == goal && shared > most {
			best, most = step.Text, shared
		}
	}
	return best
}

// stepOf names the step of a command line that has a goal, or else its main steps. The result is masked.
func (p *Pass) stepOf(line, goal string) string {
	all := slices.Compact(shell.Steps(line))
	steps := stepsThat(all, func(step shell.Step) bool { return step.Goal == goal })
	if len(steps) == 0 {
		steps = stepsThat(all, func(step shell.Step) bool { return step.Main })
	}
	if len(steps) == 0 {
		steps = all
	}
	switch len(steps) {
	case 0:
		return p.mainPart(redact.HeadWords(line, maxHeaderField), "")
	case 1:
		// What follows is a message or a script, too long to show.
		if command, _, ok := strings.Cut(steps[0].Text, ` "$(cat <<`); ok {
			return p.mainPart(command, "") + " …"
		}
		return p.mainPart(steps[0].Text, steps[0].Goal)
	}
	if len(line) <= briefCall {
		return p.mainPart(line, "")
	}
	var goals []string
	for _, step := range steps {
		if !slices.Contains(goals, step.Goal) && len(goals) < maxGoals {
			goals = append(goals, step.Goal)
		}
	}
	return p.excerpt(strings.Join(goals, " …; ") + " …")
}

func stepsThat(steps []shell.Step, keep func(shell.Step) bool) []shell.Step {
	return slices.DeleteFunc(slices.Clone(steps), func(step shell.Step) bool { return !keep(step) })
}
