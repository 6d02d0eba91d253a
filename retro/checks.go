package retro

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/tries"
)

// checks collects the test, build, lint and typecheck commands of a session.
type checks struct {
	runs    map[checkKey]*Verification
	running map[string]checkRun // by call ID: a later poll may give the outcome
}

type checkKey struct {
	waymark.Check
	outcome waymark.Outcome
}

type checkRun struct {
	checks   []waymark.Check
	outcome  waymark.Outcome
	evidence waymark.Evidence
}

func (c *checks) attempt(a *waymark.Attempt) {
	if run, ok := c.running[a.Call.Continues]; ok && a.Result.ExitCode != nil {
		delete(c.running, a.Call.Continues)
		if run.outcome = waymark.Success; *a.Result.ExitCode != 0 {
			run.outcome = waymark.Failure
		}
		c.add(run)
	}
	if len(a.Checks) == 0 {
		return
	}
	if c.runs == nil {
		c.runs, c.running = map[checkKey]*Verification{}, map[string]checkRun{}
	}
	run := checkRun{a.Checks, a.Outcome, a.Evidence()}
	// Of several checks in one line, nothing says which one ran nothing.
	if tries.RanNothing(a) {
		run.outcome = waymark.Unknown
	}
	if a.Outcome != waymark.Unknown {
		c.add(run)
		return
	}
	if earlier, ok := c.running[a.Call.ID]; ok {
		c.add(earlier)
	}
	c.running[a.Call.ID] = run
}

func (c *checks) add(run checkRun) {
	list := run.checks
	if run.outcome == waymark.Failure && len(list) > 1 {
		// Nothing says which of them failed, so they stand as one.
		all, commands := list[len(list)-1], []string(nil)
		for _, check := range list {
			commands, all.Hidden = append(commands, check.Command), all.Hidden || check.Hidden
		}
		all.Command = strings.Join(commands, " && ")
		list = []waymark.Check{all}
	}
	for _, check := range list {
		key := checkKey{check, run.outcome}
		if check.Hidden && run.outcome == waymark.Success {
			key.outcome = waymark.Unknown
		}
		v := c.runs[key]
		if v == nil {
			v = &Verification{Kind: check.Kind, Command: check.Command, Outcome: key.outcome, ExitCodeHidden: check.Hidden}
			c.runs[key] = v
		}
		if v.Runs++; run.evidence.Seq > v.Seq {
			v.Evidence = run.evidence
		}
	}
}

func (c *checks) list(pass *Pass) []Verification {
	for _, run := range c.running {
		c.add(run)
	}
	list := make([]Verification, 0, len(c.runs))
	for _, v := range c.runs {
		v.Command = pass.excerpt(v.Command)
		list = append(list, *v)
	}
	slices.SortFunc(list, func(a, b Verification) int {
		return cmp.Or(a.Seq-b.Seq, cmp.Compare(a.Command, b.Command), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Outcome, b.Outcome), a.Runs-b.Runs)
	})
	return list
}
