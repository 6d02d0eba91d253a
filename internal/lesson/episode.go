package lesson

import (
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/latest"
	"github.com/waymark/waymark/internal/redact"
	"github.com/waymark/waymark/internal/tries"
)

// This file follows each trouble to the end of its episode. Which later call that is, package tries decides.

// A step is a command line that may have changed something. Few are ever looked into, so it is not parsed.
type step struct {
	line string // not masked
	from start
	seq  int
}

// followTries shows the detector an attempt with its troubles, and notes what it does between two tries.
func (c *Collector) followTries(a *waymark.Attempt, troubles []*trouble) {
	if c.editsCode(a) { // the same line may go on to try again
		c.editedAt = a.Evidence().Seq
		c.forgetUnexplained()
	}
	if episode := c.detector.Take(a, c.verdictOn(a, troubles)); episode != nil {
		c.noteCures(episode, a, troubles)
	}
	c.uncured = slices.DeleteFunc(c.uncured, func(t *trouble) bool { return !c.detector.Awaits(t.at.Seq) })
	if a.Call.Action.Kind == waymark.Shell && !tries.Browses(a) {
		s := step{redact.Head(a.Call.Action.Command, maxLineBytes), c.startOf(a), a.Evidence().Seq}
		c.steps = latest.Append(c.steps, s, maxLatest)
	}
}

// isScratchFile matches where a command's output is put to be read.
var isScratchFile = containing(`^/(private/)?(tmp|var)/`, `\.(log|out)$`)

// editsCode reports whether a tool, or a command other than a formatter, changed a file of the project.
func (c *Collector) editsCode(a *waymark.Attempt) bool {
	if !tries.Edits(a) || a.Call.Action.Kind != waymark.Shell {
		return tries.Edits(a)
	}
	isCode := func(file string) bool { return !isScratchFile(file) }
	isAlone := func(calls []invocation) bool { return len(calls) == 1 && formatCure(calls) != nil }
	return slices.ContainsFunc(a.Writes, isCode) && !isAlone(c.invocations(a))
}

// forgetUnexplained drops the failures that someone may since have mended.
func (c *Collector) forgetUnexplained() {
	c.uncured = slices.DeleteFunc(c.uncured, (*trouble).isUnexplained)
}

// verdictOn tells the detector what an attempt with these troubles was a try at, and how it ended.
func (c *Collector) verdictOn(a *waymark.Attempt, troubles []*trouble) tries.Verdict {
	v := tries.Judge(a)
	if troubles == nil {
		v.Worked = v.Worked || a.Outcome == waymark.Unknown && attempt.Finished(a) && !v.Failed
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
	ranThrough := a.Outcome == waymark.Failure || attempt.Finished(a)
	reportsOnCode := a.Checks != nil && ranThrough && (troubles == nil || troubles[0].isUnexplained())
	c.uncured = slices.DeleteFunc(c.uncured, func(t *trouble) bool {
		isPast := e.Has(t.at.Seq) && (e.Worked || reportsOnCode && !t.isUnexplained())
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
