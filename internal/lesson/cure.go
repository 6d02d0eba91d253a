package lesson

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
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
	named   // this repository was meant
	redone  // the files that a hook had rewritten were staged or checked again
	retried // the same call, and nothing else that the log shows
)

func (c *Collector) lookForCures(a *waymark.Attempt, troubles []*trouble) {
	if len(c.open) == 0 {
		return
	}
	var calls []invocation
	c.open = slices.DeleteFunc(c.open, func(t *trouble) bool {
		if t.exact != 0 && t.exact == a.Exact && a.Outcome == waymark.Success {
			t.reminder = true
			return true
		}
		if t.kind == MissingPath || t.kind == RefusedRead {
			t.patience--
			return c.pathCure(t, a) || t.patience == 0
		}
		if a.Call.Action.Kind != waymark.Shell && a.Call.Tool != t.failed.name() {
			if a.Call.Action.Kind == waymark.Write && t.between == nil {
				t.between = []string{} // an edit may be the cure
			}
			return false
		}
		if t.quirk != nil || t.rewriter != "" || t.class&unformatted != 0 || strings.Contains(t.error, noRepository) {
			t.patience--
			t.cure = c.knownCure(t, a, troubles)
			return t.cure != nil || t.patience == 0
		}
		// Most calls have nothing to do with it, and need not be parsed to see that.
		if t.patience--; a.Inspects && !strings.Contains(a.Name(), t.failed.name()) && !strings.Contains(t.error, "not found") && !strings.Contains(t.error, "not recognized") && a.Call.Tool != t.failed.name() {
			return t.patience == 0
		}
		if calls == nil {
			calls = c.invocations(a)
		}
		return t.commandCure(a, c.commandKey(a), calls, troubles) || t.patience == 0
	})
}

// knownCure returns the cure in a later command, for a trouble that can have only one.
func (c *Collector) knownCure(t *trouble, a *waymark.Attempt, troubles []*trouble) []change {
	command := a.Call.Action.Command
	if t.recursIn(troubles) || tries.Failed(a) || a.Outcome == waymark.Interrupted {
		return nil
	}
	switch {
	case t.quirk != nil:
		if t.quirk.isAvoidedBy(command) {
			return []change{{avoided, ""}}
		}
	case t.rewriter != "":
		if strings.Contains(command, t.failed.verb) {
			return []change{{redone, ""}}
		}
	case t.class&unformatted != 0:
		for _, v := range c.invocations(a) {
			if step := v.formatStep(); step != "" {
				return []change{{after, step}}
			}
		}
	default:
		if name := repositoryMeant(t.error, command); name != "" {
			return []change{{named, c.project.Text(name)}}
		}
	}
	return nil
}

func (t *trouble) recursIn(troubles []*trouble) bool {
	return slices.ContainsFunc(troubles, func(other *trouble) bool { return other.signature == t.signature })
}

func (c *Collector) pathCure(t *trouble, a *waymark.Attempt) bool {
	if a.Outcome != waymark.Success {
		return false
	}
	for _, read := range a.Reads {
		file := attempt.Relative(c.project.Root, read.Path)
		switch {
		case t.kind == RefusedRead && file == t.command:
			t.cure = []change{{retried, ""}}
			return true
		case t.kind == MissingPath && file != read.Path && mayBeMeant(file, t.command):
			t.cure = []change{{instead, c.project.Text(file)}}
			return true
		}
	}
	return false
}

// mayBeMeant reports whether a file has the name of a missing one in another folder or
// with another ending, or lies beside it and starts with the same two words.
func mayBeMeant(file, missing string) bool {
	stem := func(p string) string { return strings.ToLower(strings.TrimSuffix(path.Base(p), path.Ext(p))) }
	if file == missing || stem(file) == stem(missing) {
		return file != missing
	}
	isMark := func(r rune) bool { return r == '-' || r == '_' || r == '.' }
	a, b := strings.FieldsFunc(stem(file), isMark), strings.FieldsFunc(stem(missing), isMark)
	return path.Dir(file) == path.Dir(missing) && min(len(a), len(b)) > 2 && slices.Equal(a[:2], b[:2])
}

// commandCure looks for the failed invocation among later ones. The test is that its
// error is gone, as the cured command may well go on to show failing tests.
func (t *trouble) commandCure(a *waymark.Attempt, key uint64, calls []invocation, troubles []*trouble) bool {
	worked := !t.recursIn(troubles) && a.Outcome != waymark.Denied
	if a.Outcome == waymark.Failure {
		worked = worked && a.Checks != nil && troubles == nil
	}
	for _, v := range calls {
		if changes := t.rejected.cure(t.failed, v, a); changes != nil && worked {
			t.cure, t.then = changes, v.String()
			return true
		}
		changes, same := difference(t.failed, v)
		if same && saysWrongFolder(t.error) && v.dir != "" {
			changes = []change{{inDir, v.dir}} // its paths had to change with the folder
		}
		if !same && t.isMisnamed(v) {
			changes, same = []change{{instead, v.verb}}, true
		}
		if same && worked && t.servesAsWell(v, changes) {
			if changes == nil && len(t.between) > 0 {
				changes = []change{{after, strings.Join(slices.Compact(t.between), " && ")}}
			} else if changes == nil && t.between == nil && t.class&setup == 0 && key == t.attempt {
				changes = []change{{retried, ""}}
			}
			t.cure, t.then = changes, v.String()
			return true
		}
		if !same && !a.Inspects && a.Outcome != waymark.Denied && v.verb != v.name() && v.name() != "git" || v.name() == "rm" {
			t.between = append(t.between, v.String())
		} else if !same && !a.Inspects && t.between == nil {
			t.between = []string{} // something happened, though nothing to advise
		}
	}
	return false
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
	const version = "0123456789."
	return a != b && strings.TrimRight(a, version) == strings.TrimRight(b, version) && isInterpreter(a)
}
