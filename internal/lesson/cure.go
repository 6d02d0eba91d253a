package lesson

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/redact"
	"github.com/waymark/waymark/internal/tries"
)

// cureWindow is how many later calls of the same sort are searched for a cure.
const cureWindow = 8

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

// A search follows the calls after a trouble, until one shows its cure.
type search struct {
	*trouble
	patience  int    // how many more calls may hold the cure
	first     step   // the line that failed, whose commands are no new steps when they run again
	steps     []step // the lines since, that may have changed something
	disturbed bool   // a file has been edited since
	refused   uint64 // the fingerprint of the call, if a hook stopped it
}

// lookForCures shows an attempt, with its troubles, to the troubles that have no cure yet.
func (c *Collector) lookForCures(a *waymark.Attempt, troubles []*trouble) {
	c.open = slices.DeleteFunc(c.open, func(t *search) bool { return c.endsSearch(t, a, troubles) })
}

// endsSearch notes what an attempt shows of a cure, and reports whether there is no more to look for.
func (c *Collector) endsSearch(t *search, a *waymark.Attempt, troubles []*trouble) bool {
	if t.refused == a.Exact && attempt.Finished(a) {
		t.reminder = true
		return true
	}
	isAboutPath := t.kind == MissingPath || t.kind == RefusedRead
	switch {
	case isAboutPath:
		t.cure = c.pathCure(t.trouble, a)
	case a.Call.Action.Kind != waymark.Shell:
		t.disturbed = t.disturbed || tries.Edits(a)
		return false
	case t.hasKnownCure():
		t.cure = c.knownCure(t.trouble, a, troubles)
	case t.mayBeRetriedBy(a) && c.findNextTry(t, a, troubles):
		return true
	case !a.Inspects:
		t.steps = append(t.steps, c.stepOf(a))
	}
	t.patience--
	return t.cure != nil || t.patience == 0
}

// A step is a command line between two tries. Few are ever looked into, so it is not parsed.
type step struct {
	line string // not masked
	from start
}

func (c *Collector) stepOf(a *waymark.Attempt) step {
	return step{redact.Head(a.Call.Action.Command, maxLineBytes), c.startOf(a)}
}

// mayBeRetriedBy spares most commands from being parsed. Any program may stand in for one that is missing.
func (t *trouble) mayBeRetriedBy(a *waymark.Attempt) bool {
	return t.class&noProgram != 0 || strings.Contains(a.Call.Action.Command, withoutVersion(t.failed.name()))
}

func (t *trouble) hasKnownCure() bool {
	return t.quirk != nil || t.rewriter != "" || t.class&unformatted != 0
}

// knownCure returns the cure in a later command, for a trouble that can have only one.
func (c *Collector) knownCure(t *trouble, a *waymark.Attempt, troubles []*trouble) []change {
	command := a.Call.Action.Command
	if !t.isGoneFrom(a, troubles) {
		return nil
	}
	switch {
	case t.quirk != nil:
		if t.quirk.cures(command) {
			return []change{{avoided, ""}}
		}
	case t.rewriter != "":
		if strings.Contains(command, t.failed.verb) {
			return []change{{redone, t.rewriter}}
		}
	default:
		for _, v := range c.invocations(a) {
			if step := v.formatStep(); step != "" {
				return []change{{after, step}}
			}
		}
	}
	return nil
}

// isGoneFrom reports whether an attempt ran to its end without the trouble. It need not
// have passed, as a cured check may well go on to fail on the code.
func (t *trouble) isGoneFrom(a *waymark.Attempt, troubles []*trouble) bool {
	isVerdict := a.Checks != nil && troubles == nil
	ranThrough := a.Outcome != waymark.Interrupted && (isVerdict || !tries.Failed(a))
	return ranThrough && !t.recursIn(troubles)
}

func (t *trouble) recursIn(troubles []*trouble) bool {
	return slices.ContainsFunc(troubles, func(other *trouble) bool { return other.signature == t.signature })
}

// findNextTry looks among the calls of an attempt for the try that worked, and notes how
// it differs.
func (c *Collector) findNextTry(t *search, a *waymark.Attempt, troubles []*trouble) bool {
	if !t.isGoneFrom(a, troubles) {
		return false
	}
	calls := c.invocations(a)
	for i, v := range calls {
		if changes := t.rejected.cure(t.failed, v, a); changes != nil {
			t.cure, t.then = changes, &v
			return true
		}
		if changes, isTry := t.changesIn(v); isTry && t.servesAsWell(v, changes) {
			if v.unconfined && !t.failed.unconfined {
				changes = append(changes, change{unconfined, ""})
			}
			t.cure, t.then = t.credit(changes, calls[:i], c.project), &v
			return true
		}
	}
	return false
}

// credit returns what made the difference: the changes to the command, or the steps
// before the same command. With both, or with an edit, there is no telling.
func (t *search) credit(changes []change, earlierInLine []invocation, project redact.Project) []change {
	if t.disturbed {
		return nil
	}
	var between []invocation
	for _, s := range t.steps {
		between = append(between, invocationsIn(s.line, s.from, project)...)
	}
	between = slices.DeleteFunc(append(between, earlierInLine...), func(v invocation) bool {
		_, isTry := t.changesIn(v)
		return isTry || v.onlyReads()
	})
	first := invocationsIn(t.first.line, t.first.from, project)
	var steps []string
	for _, v := range between {
		if !slices.ContainsFunc(first, func(other invocation) bool { return slices.Equal(other.words, v.words) }) {
			steps = append(steps, v.String())
		}
	}
	switch {
	case changes != nil && steps != nil:
		return nil
	case steps != nil:
		return []change{{after, strings.Join(slices.Compact(steps), " && ")}}
	}
	return changes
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

// servesAsWell reports whether a later invocation is about the same files, however it
// spells their folders. One that is about others shows nothing by passing.
func (t *trouble) servesAsWell(later invocation, changes []change) bool {
	return !slices.ContainsFunc(t.failed.args(), func(arg string) bool {
		isDropped := !strings.HasPrefix(arg, "-") && slices.Contains(changes, change{dropped, arg})
		isSame := func(word string) bool { return path.Base(word) == path.Base(arg) }
		return isDropped && !slices.ContainsFunc(later.words, isSame)
	})
}

// difference compares two invocations, if they have the same purpose.
func difference(failed, later invocation) (changes []change, same bool) {
	switch {
	case areVersions(failed.starter(), later.starter()):
		return []change{{instead, later.starter()}}, true
	case later.verb != failed.verb:
		return anotherProgram(failed, later)
	case startsAnotherWay(failed, later):
		return []change{{instead, later.launch}}, true
	}
	changes = slices.Concat(onlyIn(failed.words, later.words, dropped), onlyIn(later.words, failed.words, added))
	if later.dir != failed.dir {
		changes = append(changes, change{inDir, later.dir})
	}
	return changes, true
}

// anotherProgram is the difference if another program was given the same arguments.
func anotherProgram(failed, later invocation) (changes []change, same bool) {
	if len(failed.args()) == 0 || !slices.Equal(failed.args(), later.args()) {
		return nil, false
	}
	return []change{{instead, cmp.Or(later.launch, later.name())}}, true
}

// onlyIn returns a change for each of these words that is not among the others.
func onlyIn(these, others []string, how how) (changes []change) {
	for _, word := range these {
		word = shape(word)
		if !slices.ContainsFunc(others, func(other string) bool { return shape(other) == word }) {
			changes = append(changes, change{how, word})
		}
	}
	return changes
}

// startsAnotherWay reports whether a later invocation gives the same program a runner,
// an interpreter or a path that the failed one lacked.
func startsAnotherWay(failed, later invocation) bool {
	areKnown := later.launch != "" && failed.launch != ""
	return areKnown && later.launch != failed.launch && later.launch != later.name() && later.dir == failed.dir
}

// areVersions reports whether two names are of one interpreter, as python and python3.
func areVersions(a, b string) bool {
	return a != b && withoutVersion(a) == withoutVersion(b) && isInterpreter(a)
}

func withoutVersion(program string) string { return strings.TrimRight(program, "0123456789.") }
