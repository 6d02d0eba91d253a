package lesson

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/shell"
)

// This file says what got a trouble's episode past it.

// A change is one way in which a call that worked differs from the one that failed.
type change struct {
	how  how
	word string
}

type how int

const (
	dropped how = iota
	added
	unconfined // it ran outside the sandbox
	inDir      // it ran in this folder
	instead    // this other program or path served
	after      // the same call, once this command had run
	swapped    // this option or field stood where one was rejected
	avoided    // the command was written so as to avoid a quirk
	redone     // the files that a hook had rewritten were staged or checked again
	inParts    // the file was read in ranges
)

// compareTries notes how the ending differs from the command that failed. After an edit
// there is no telling what made the difference, unless the error itself names the word or the folder at fault.
func (c *Collector) compareTries(t *trouble, ending *waymark.Attempt) {
	calls := c.invocations(ending)
	if t.rejected.word != "" {
		t.cure, t.then = t.rejected.cure(t.failed, calls, ending)
		return
	}
	if c.editedAt > t.at.Seq && t.class&wrongFolder == 0 {
		return
	}
	steps := c.stepsSince(t)
	if cure := t.layoutCure(steps, calls); cure != nil {
		t.cure, t.signature = cure, layoutMark
		t.class |= unformatted
		return
	}
	for i, v := range calls {
		changes, isTry := t.changesIn(v)
		if !isTry || ending.Outcome == waymark.Failure && slices.ContainsFunc(changes, t.leavesOutFile) {
			continue // a failure on other files shows nothing
		}
		if v.unconfined && !t.failed.unconfined {
			changes = append(changes, change{unconfined, ""})
		}
		t.credit(v, changes, append(steps, calls[:i]...))
		return
	}
}

// layoutCure returns the formatter that got a linter past an error of no known cause, if nothing else was done.
func (t *trouble) layoutCure(steps, calls []invocation) []change {
	if t.class&telling != 0 || !t.failed.checks(shell.Lint) {
		return nil
	}
	done := slices.Concat(steps, calls)
	if slices.ContainsFunc(done, invocation.doesMoreThanFormat) {
		return nil
	}
	return formatCure(done)
}

func (t *trouble) leavesOutFile(c change) bool {
	return c.how == dropped && c.isOperand() && slices.Contains(t.failed.args(), c.word)
}

// credit notes what made the difference: the changes to the command, or the new steps
// before the same command. With both there is no telling, and with neither it was chance.
func (t *trouble) credit(later invocation, changes []change, between []invocation) {
	var steps []string
	for _, v := range between {
		_, isTry := t.changesIn(v)
		ranBefore := slices.ContainsFunc(t.line, func(other invocation) bool {
			return slices.Equal(other.words, v.words) && other.dir == v.dir
		})
		mayBeCure := changes == nil && v.checks(shell.Build) // beside a change, a build is mostly another check
		switch {
		case isTry, ranBefore, v.onlyReads() && !mayBeCure:
		case v.dir != "" && v.dir != later.dir:
			steps = append(steps, "(cd "+v.dir+" && "+v.typed()+")")
		default:
			steps = append(steps, v.typed())
		}
	}
	t.then = &later
	switch {
	case steps == nil:
		t.cure, t.passedByChance = changes, changes == nil
	case changes == nil:
		t.cure = []change{{after, strings.Join(slices.Compact(steps), " && ")}}
	}
}

// changesIn returns how a later invocation differs, if it is a try at the same thing.
func (t *trouble) changesIn(later invocation) (changes []change, isTry bool) {
	changes, isTry = difference(t.failed, later)
	switch {
	case isTry && t.class&wrongFolder != 0 && later.dir != "":
		return []change{{inDir, later.dir}}, true // its paths had to change with the folder
	case !isTry && t.isMisnamed(later):
		return []change{{instead, later.verb}}, true
	}
	return changes, isTry
}

// isMisnamed reports whether the error is that a task does not exist, and a later
// invocation runs one with a longer name, as test:unit for test.
func (t *trouble) isMisnamed(later invocation) bool {
	verb := t.failed.verb
	task := verb[strings.LastIndexByte(verb, ' ')+1:]
	namesTask := task != t.failed.name() && strings.Contains(t.error, task)
	return namesTask && strings.Contains(later.verb, task)
}
