package lesson

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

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
	option  // a setting of the call
	inDir   // it ran in this folder
	instead // this other program or path served
	after   // the same call, once this command had run
	swapped // this option or field stood where one was rejected
	avoided // the command was written so as to avoid a quirk
	redone  // the files that a hook had rewritten were staged or checked again
	inParts // the file was read in ranges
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
	if len(c.open) == 0 {
		return
	}
	calls := sync.OnceValue(func() []invocation { return c.invocations(a) })
	c.open = slices.DeleteFunc(c.open, func(t *search) bool { return c.endsSearch(t, a, calls, troubles) })
}

// endsSearch notes what an attempt shows of a cure, and reports whether there is no more to look for.
func (c *Collector) endsSearch(t *search, a *waymark.Attempt, calls func() []invocation, troubles []*trouble) bool {
	if t.refused == a.Exact && attempt.Finished(a) {
		t.reminder = true
		return true
	}
	isAboutPath := t.kind == MissingPath || t.kind == RefusedRead
	isCommand := a.Call.Action.Kind == waymark.Shell
	switch {
	case isAboutPath:
		t.cure = c.pathCure(t.trouble, a)
	case !isCommand && a.Call.Tool != t.failed.name():
		t.disturbed = t.disturbed || tries.Edits(a)
		return false
	case t.hasKnownCure():
		t.cure = c.knownCure(t.trouble, a, calls, troubles)
	case (!isCommand || t.mayBeRetriedBy(a)) && c.findNextTry(t, a, calls(), troubles):
		return true
	case isCommand && !a.Inspects:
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
func (c *Collector) knownCure(t *trouble, a *waymark.Attempt, calls func() []invocation, troubles []*trouble) []change {
	command := a.Call.Action.Command
	if t.recursIn(troubles) || tries.Failed(a) || a.Outcome == waymark.Interrupted {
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
		for _, v := range calls() {
			if step := v.formatStep(); step != "" {
				return []change{{after, step}}
			}
		}
	}
	return nil
}

func (t *trouble) recursIn(troubles []*trouble) bool {
	return slices.ContainsFunc(troubles, func(other *trouble) bool { return other.signature == t.signature })
}

func (c *Collector) pathCure(t *trouble, a *waymark.Attempt) []change {
	if !hasWorked(a) {
		return nil
	}
	for _, read := range a.Reads {
		file := attempt.Relative(c.project.Root, read.Path)
		switch {
		case t.kind == RefusedRead && file == t.command:
			return []change{{inParts, ""}}
		case t.kind == MissingPath && file != read.Path && isMeantBy(file, t.command):
			return []change{{instead, c.project.Text(file)}}
		}
	}
	return nil
}

// isMeantBy reports whether a file differs from a missing one in just one way: by its
// ending, or by lying deeper or less deep on the same path. A file that merely has a like
// name, or a common one such as index.ts in another place, may be another thing.
func isMeantBy(file, missing string) bool {
	stem := func(p string) string { return strings.TrimSuffix(p, path.Ext(p)) }
	if strings.EqualFold(stem(file), stem(missing)) {
		return file != missing
	}
	a, b := strings.Split(file, "/"), strings.Split(missing, "/")
	return path.Base(file) == path.Base(missing) && (shared(a, b) == len(a) || shared(b, a) == len(b))
}

// findNextTry looks among the calls of an attempt for the try that worked, and notes how
// it differs. The test is that the error is gone, as a cured check may well go on to fail
// on the code.
func (c *Collector) findNextTry(t *search, a *waymark.Attempt, calls []invocation, troubles []*trouble) bool {
	isVerdict := a.Outcome == waymark.Failure && a.Checks != nil && troubles == nil
	if t.recursIn(troubles) || tries.Failed(a) && !isVerdict || a.Outcome == waymark.Interrupted {
		return false
	}
	for i, v := range calls {
		if changes := t.rejected.cure(t.failed, v, a); changes != nil {
			t.cure, t.then = changes, &v
			return true
		}
		if changes, isTry := t.changesIn(v); isTry && t.servesAsWell(v, changes) {
			t.cure, t.then = t.credit(changes, calls[:i], c.project), &v
			return true
		}
	}
	return false
}

// credit returns what made the difference: the changes to the command, or the steps
// before the same command. With both, or with an edit, there is no telling.
func (t *search) credit(changes []change, earlierInLine []invocation, project redact.Project) []change {
	var between []invocation
	for _, s := range t.steps {
		between = append(between, invocationsIn(s.line, s.from, project)...)
	}
	var steps []string
	for _, v := range append(between, earlierInLine...) {
		if _, isTry := t.changesIn(v); isTry || v.onlyReads() {
			continue
		}
		isSame := func(other invocation) bool { return slices.Equal(other.words, v.words) }
		if !slices.ContainsFunc(invocationsIn(t.first.line, t.first.from, project), isSame) {
			steps = append(steps, v.String())
		}
	}
	switch {
	case t.disturbed || changes != nil && steps != nil:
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
	return t.class&setup != 0 && later.name() == t.failed.name() && task != later.name() && strings.Contains(t.error, task) && strings.Contains(later.verb, task)
}

// servesAsWell reports whether a later invocation does the same job without the
// mistake. One that is about other files, or that keeps the flag which the error
// names, shows nothing by passing.
func (t *trouble) servesAsWell(later invocation, changes []change) bool {
	operands := t.failed.args()
	for _, c := range changes {
		isOperand := c.how == dropped && c.word[0] != '-' && slices.Contains(operands, c.word)
		if isOperand && !strings.Contains(t.error, "HTTP") && !strings.Contains(t.error, "'"+c.word) && t.kind != Hook && !slices.ContainsFunc(later.words, func(word string) bool { return sameTarget(word, c.word) }) {
			return false
		}
	}
	return !slices.ContainsFunc(operands, func(word string) bool {
		return len(word) > 1 && word[0] == '-' && strings.Contains(t.error, "'"+word+"'") && slices.Contains(later.words, word)
	})
}

// sameTarget reports whether two operands are spellings of one file or folder.
func sameTarget(a, b string) bool {
	a, b = strings.Trim(a, "./"), strings.Trim(b, "./")
	return a != "" && b != "" && (strings.HasSuffix(a, b) || strings.HasSuffix(b, a))
}

// difference compares two invocations, if they have the same purpose.
func difference(failed, later invocation) (changes []change, same bool) {
	rest := func(v invocation) []string { return v.args() }
	if from, to := failed.starter(), later.starter(); areVersions(from, to) {
		return []change{{instead, to}}, true
	}
	if startsAnotherWay(failed, later) {
		return []change{{instead, later.launch}}, true
	}
	if later.verb != failed.verb {
		// Another program given the same arguments, as python3 for python.
		if same = len(rest(failed)) > 0 && later.name() != failed.name() && (slices.Equal(rest(failed), rest(later)) || strings.HasPrefix(later.name(), failed.name())); !same {
			return nil, false
		}
		return []change{{instead, cmp.Or(later.launch, later.name())}}, true
	}
	compare := func(how how, these, others []string) {
		for _, word := range these {
			if word != "…" && word != "" && !slices.ContainsFunc(others, func(other string) bool { return shape(other) == shape(word) }) && !slices.Contains(changes, change{how, shape(word)}) {
				changes = append(changes, change{how, shape(word)})
			}
		}
	}
	before, now := failed.words, later.words
	compare(dropped, before, now)
	compare(added, now, before)
	if compare(option, later.options, failed.options); later.dir != failed.dir {
		changes = append(changes, change{inDir, later.dir})
	}
	return changes, true
}

// startsAnotherWay reports whether a later invocation gives the same program a runner,
// an interpreter or a path that the failed one lacked.
func startsAnotherWay(failed, later invocation) bool {
	if later.launch == "" || failed.launch == "" || later.launch == failed.launch || later.dir != failed.dir {
		return false
	}
	return later.verb == failed.verb && later.launch != later.name()
}

// areVersions reports whether two names are of one interpreter, as python and python3.
func areVersions(a, b string) bool {
	return a != b && withoutVersion(a) == withoutVersion(b) && isInterpreter(a)
}

func withoutVersion(program string) string { return strings.TrimRight(program, "0123456789.") }
