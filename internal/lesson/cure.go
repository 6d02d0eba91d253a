package lesson

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/shell"
	"github.com/waymark/waymark/internal/tries"
)

// This file says what differs between a try that failed and the one that ended its episode.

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

// A step is a command line that may have changed something. Few are ever looked into, so it is not parsed.
type step struct {
	line string // not masked
	from start
	seq  int
}

// verdictOn tells the detector what an attempt with these troubles was a try at, and how it ended.
func (c *Collector) verdictOn(a *waymark.Attempt, troubles []*trouble) tries.Verdict {
	v := tries.Judge(a)
	if troubles == nil {
		v.Worked = hasWorked(a)
		if slices.ContainsFunc(c.uncured, (*trouble).isAboutLayout) && formatCure(c.invocations(a)) != nil {
			v.Goal = layoutMark
		}
		return v
	}
	t := troubles[0]
	v.Failed, v.Worked = true, false
	v.IsAboutWording = t.quirk != nil || t.rejected.word != ""
	switch {
	case t.isAboutPath():
		v.Sought = t.command
	case t.isAboutLayout():
		v.Goal, v.IsAboutWording = layoutMark, true // any formatter is the next try
	case a.Call.Action.Kind == waymark.Shell && t.quirk == nil && !t.isUnexplained():
		v.Goal = t.failed.verb
	}
	return v
}

// noteCures takes the latest try of an episode, and notes the cure of each trouble that it is past.
// A check that now reports on the code is past an error that kept it from running.
func (c *Collector) noteCures(e *tries.Episode, a *waymark.Attempt, troubles []*trouble) {
	reportsOnCode := a.Checks != nil && a.Outcome == waymark.Failure && (troubles == nil || troubles[0].isUnexplained())
	c.uncured = slices.DeleteFunc(c.uncured, func(t *trouble) bool {
		isOfEpisode := slices.ContainsFunc(e.Tries, func(try tries.Try) bool { return try.Seq == t.at.Seq })
		isPast := isOfEpisode && (e.Worked || reportsOnCode && !t.isUnexplained())
		if isPast {
			c.noteCure(t, a)
		}
		return isPast
	})
}

func (c *Collector) noteCure(t *trouble, ending *waymark.Attempt) {
	switch {
	case t.refused == ending.Exact:
		t.reminder = true
	case t.isAboutPath():
		t.cure = c.pathCure(t, ending)
	case t.quirk != nil:
		if t.quirk.cures(ending.Call.Action.Command) {
			t.cure = []change{{avoided, ""}}
		}
	case t.rewriter != "":
		t.cure = []change{{redone, t.rewriter}}
	case t.isAboutLayout():
		t.cure = formatCure(c.invocations(ending))
	case t.isUnexplained():
		c.explainByEnding(t, ending)
	default:
		c.compareTries(t, ending)
	}
}

// stepsSince returns the commands that ran after a trouble.
func (c *Collector) stepsSince(t *trouble) (calls []invocation) {
	for _, s := range c.steps {
		if s.seq > t.at.Seq {
			calls = append(calls, invocationsIn(s.line, s.from, c.project)...)
		}
	}
	return calls
}

// compareTries finds the command of the ending that stands for the failed one, and notes how it differs.
func (c *Collector) compareTries(t *trouble, ending *waymark.Attempt) {
	calls := c.invocations(ending)
	if t.failed.checks(shell.Lint) && c.editedAt < t.at.Seq {
		if cure := formatCure(append(c.stepsSince(t), calls...)); cure != nil {
			t.cure, t.signature = cure, layoutMark
			t.class |= unformatted
			return
		}
	}
	for i, v := range calls {
		if changes := t.rejected.cure(t.failed, v, ending); changes != nil {
			t.cure, t.then = changes, &v
			return
		}
		changes, isTry := t.changesIn(v)
		isOnOtherFiles := slices.ContainsFunc(changes, func(c change) bool {
			return c.how == dropped && c.isOperand() && slices.Contains(t.failed.args(), c.word)
		})
		if !isTry || isOnOtherFiles && ending.Outcome == waymark.Failure {
			continue
		}
		if v.unconfined && !t.failed.unconfined {
			changes = append(changes, change{unconfined, ""})
		}
		if c.editedAt < t.at.Seq { // or there is no telling what made the difference
			t.credit(v, changes, append(c.stepsSince(t), calls[:i]...))
		}
		return
	}
	if t.rejected.word != "" && t.rejected.list == "" && len(calls) > 0 { // the line did without that command
		t.cure, t.then = []change{{dropped, t.rejected.word}}, &calls[0]
	}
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
		switch {
		case isTry || ranBefore:
		case v.onlyReads() && !(changes == nil && v.checks(shell.Build)): // beside a change, a build is mostly another check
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

// difference compares two invocations, if they have the same purpose.
func difference(failed, later invocation) (changes []change, same bool) {
	switch {
	case !tries.IsSameGoal(failed.verb, later.verb) && !isBuildWrapper(failed.name()+" "+later.name()):
		return nil, false
	case startsAnotherWay(failed, later):
		_, come := launches(failed, later)
		return []change{{instead, come}}, true
	}
	changes = slices.Concat(onlyIn(failed.words, later.words, dropped), onlyIn(later.words, failed.words, added))
	if later.dir != failed.dir {
		changes = append(changes, change{inDir, later.dir})
	}
	return changes, true
}

// launches returns the words in which the starts of two invocations differ. Of "python -m pytest"
// and "py -3 -m pytest" they are "python" and "py -3".
func launches(failed, later invocation) (gone, come string) {
	before, now := strings.Fields(failed.launch), strings.Fields(later.launch)
	if later.hasLongerName(failed) {
		now = append(now, later.args()[0])
	}
	if failed.hasLongerName(later) {
		before = append(before, failed.args()[0])
	}
	for len(before) > 1 && len(now) > 1 && before[len(before)-1] == now[len(now)-1] && isInterpreter(programOf(before[0])) {
		before, now = before[:len(before)-1], now[:len(now)-1]
	}
	return strings.Join(before, " "), strings.Join(now, " ")
}

// hasLongerName reports whether the first argument is a part of the name that another invocation has in one word.
func (v invocation) hasLongerName(other invocation) bool {
	return len(v.args()) > 0 && (isVersionOption(v.args()[0]) || other.name() == v.name()+"-"+v.args()[0])
}

var isVersionOption = oneOf(`-\d(\.\d+)?`)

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

// startsAnotherWay reports whether a later invocation has another program, or gives the same
// one a runner, an interpreter or a path that the failed one lacked.
func startsAnotherWay(failed, later invocation) bool {
	onlyDropsRunner := later.launch == failed.name()
	areKnown := later.launch != "" && failed.launch != ""
	return areKnown && later.launch != failed.launch && !onlyDropsRunner && later.dir == failed.dir
}

func withoutVersion(program string) string { return strings.TrimRight(program, "0123456789.") }
