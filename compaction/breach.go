package compaction

import (
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/lang/match"
	"github.com/waymark/waymark/internal/shell"
)

// A deed is what a call does, in the terms of a prohibition.
type deed struct {
	runs    []match.Command
	writes  []string
	deletes bool
}

func deedOf(a *waymark.Attempt) deed {
	d := deed{writes: a.Writes}
	if a.Call.Action.Kind != waymark.Shell {
		return d
	}
	for _, c := range shell.Parse(a.Subject).Commands {
		words := slices.Concat(c.Wrappers, []string{c.Name})
		if !a.Inspects || a.Checks != nil { // looking for a thing is not doing it
			words = append(words, c.Args...)
		}
		d.runs = append(d.runs, match.NewCommand(words))
		d.deletes = d.deletes || c.Name == "rm" || slices.Contains(c.Args, "rm")
	}
	return d
}

// breaks reports whether the deed has all the words of a prohibition, or changes a file
// that it names.
func (d deed) breaks(rule *match.Rule) bool {
	changes := func(path string) bool { return rule.ForbidsChange(path, d.deletes) }
	return slices.ContainsFunc(d.runs, rule.ForbidsCommand) || slices.ContainsFunc(d.writes, changes)
}

// Breaches returns the lost prohibitions, as their records give them, that name the
// command or a path of a later attempt. It is a match of words, so the call may be
// harmless or newly allowed.
func (a *Auditor) Breaches(attempt *waymark.Attempt) (constraints []string) {
	if a == nil || attempt == nil || len(a.binding.watched) == 0 || attempt.Wraps {
		return nil
	}
	done := deedOf(attempt)
	for _, h := range a.binding.watched {
		// A later sentence may be the very request for this call.
		if !h.hasEnded() && h.status == Lost && h.later == nil && done.breaks(h.rule()) {
			constraints = append(constraints, h.shown)
		}
	}
	return constraints
}

// awaitsCall holds for a passing constraint after which the user has spoken again.
func (b *binding) awaitsCall(h *held) bool {
	return h.isPassing() && !h.hasEnded() && h.source.Seq < b.messages[0]
}

// see ends the passing constraints that forbade what a call does. The user has spoken
// since, so that was the go-ahead, unless the next message objects.
func (a *Auditor) see(call waymark.ToolCall) {
	if !slices.ContainsFunc(a.binding.recent(), a.binding.awaitsCall) {
		return
	}
	opened, _ := attempt.NewJoiner(a.header, attempt.Options{}, 0).Call(call)
	done := deedOf(opened)
	edits := slices.ContainsFunc(done.writes, func(path string) bool {
		return a.header.Cwd == "" || attempt.Relative(a.header.Cwd, path) != path // not a plan or a scratch file
	})
	for _, h := range a.binding.recent() {
		if !a.binding.awaitsCall(h) {
			continue
		}
		rule := h.rule()
		if rule.ForbidsTools() || edits && rule.ForbidsAnyEdit() || done.breaks(rule) || slices.ContainsFunc(done.runs, rule.ForbidsDoing) {
			a.binding.end(h, call.Seq)
		}
	}
}
