package compaction

import (
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/shell"
	"github.com/waymark/waymark/internal/statement"
)

// Breaches returns the lost prohibitions, as their records give them, that name the
// command or a path of a later attempt. It is a match of words, so the call may be
// harmless or newly allowed.
func (a *Auditor) Breaches(attempt *waymark.Attempt) (constraints []string) {
	if len(a.binding.watched) == 0 || attempt.Wraps {
		return nil
	}
	var commands []shell.Command
	if attempt.Call.Action.Kind == waymark.Shell {
		commands = shell.Parse(attempt.Subject).Commands
	}
	deletes := slices.ContainsFunc(commands, func(c shell.Command) bool { return c.Name == "rm" || slices.Contains(c.Args, "rm") })
	var runs []statement.Command
	for _, c := range commands {
		words := slices.Concat(c.Wrappers, []string{c.Name})
		if !attempt.Inspects || attempt.Checks != nil { // looking for a thing is not doing it
			words = append(words, c.Args...)
		}
		runs = append(runs, statement.NewCommand(words))
	}
	for _, h := range a.binding.watched {
		if h.gone || h.status != Lost {
			continue
		}
		changes := func(path string) bool { return h.rule().ForbidsChange(path, deletes) }
		if slices.ContainsFunc(runs, h.rule().ForbidsCommand) || slices.ContainsFunc(attempt.Writes, changes) {
			constraints = append(constraints, h.shown)
		}
	}
	return constraints
}
