package compaction

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/lang/match"
	"github.com/waymark/waymark/internal/lang/subject"
	"github.com/waymark/waymark/internal/shell"
)

// A deed is what a call does, in the terms of a prohibition.
type deed struct {
	runs     [][]string // the words of each command
	writes   []string
	subjects []subject.Set // of each command, and of each file of the project that it writes
	edits    bool          // it writes such a file, and not just a plan or a scratch file
	deletes  bool
}

// deedOf takes any file for the project's if cwd is empty.
func deedOf(a *waymark.Attempt, cwd string) deed {
	d := deed{writes: a.Writes}
	for _, path := range a.Writes {
		if relative := attempt.Relative(cwd, path); cwd == "" || relative != path {
			d.edits = true
			d.subjects = append(d.subjects, subject.Done("edit "+relative))
		}
	}
	if a.Call.Action.Kind != waymark.Shell {
		return d
	}
	for _, c := range shell.Parse(a.Subject).Commands {
		words := slices.Concat(c.Wrappers, []string{c.Name})
		if !a.Inspects || a.Checks != nil { // looking for a thing is not doing it
			words = append(words, c.Args...)
		}
		d.runs = append(d.runs, words)
		d.subjects = append(d.subjects, subject.Done(describe(words, c)))
		d.deletes = d.deletes || c.Name == "rm" || slices.Contains(c.Args, "rm")
	}
	return d
}

// describe returns the words of a command, with what it does without saying so.
func describe(words []string, c shell.Command) string {
	isMessage := func(word string) bool { return strings.ContainsAny(word, " \n") }
	text := "run " + strings.Join(slices.DeleteFunc(slices.Clone(words), isMessage), " ")
	hasAny := func(args ...string) bool {
		return slices.ContainsFunc(c.Args, func(arg string) bool { return slices.Contains(args, arg) })
	}
	operands := slices.DeleteFunc(slices.Clone(c.Args), func(arg string) bool { return strings.HasPrefix(arg, "-") })
	addsPackage := []string{"add", "install", "i", "get", "require"}
	switch {
	case c.Name == "git" && hasAny("checkout", "switch") && hasAny("-b", "-c"):
		return text + " create branch"
	case c.Name == "git" && hasAny("-f"):
		return text + " force"
	case c.Name != "git" && len(operands) > 1 && slices.Contains(addsPackage, operands[0]):
		return text + " add dependency"
	}
	return text
}

// has reports whether one command or one file has all of what a constraint forbids.
func (d deed) has(forbidden subject.Set) bool {
	return slices.ContainsFunc(d.subjects, func(done subject.Set) bool { return done.Covers(forbidden) })
}

// breaks reports whether the deed has all the words of a prohibition, or changes a file
// that it names.
func (d deed) breaks(rule *match.Rule) bool {
	changes := func(path string) bool { return rule.ForbidsChange(path, d.deletes) }
	return d.runsAny(rule.ForbidsCommand) || slices.ContainsFunc(d.writes, changes)
}

// goesAhead reports whether the deed is of the kind that a passing constraint put off.
func (d deed) goesAhead(rule *match.Rule) bool {
	return rule.ForbidsTools() || d.edits && rule.ForbidsAnyEdit() || d.breaks(rule) || d.runsAny(rule.ForbidsDoing)
}

func (d deed) runsAny(isForbidden func(match.Command) bool) bool {
	return slices.ContainsFunc(d.runs, func(words []string) bool { return isForbidden(match.NewCommand(words)) })
}
