package retro

import (
	"slices"
	"strings"
	"unicode"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/redact"
	"github.com/waymark/waymark/internal/shell"
	"github.com/waymark/waymark/internal/tries"
)

// This file tells the story of several tries.

func (s *severalTries) tell(f *Finding, e *tries.Episode, first tries.Try) {
	l := s.pass.Config.Language
	firstCall, lastCall := s.contrast(e, first, f.Excerpt)
	f.Limitations = []string{l.Text("The cost has every request between the tries, and some may have been other work.")}
	if e.Failures == 0 {
		f.Summary = l.Sprintf("%s was run in %d variations with no edit between, from %s to %s.",
			s.pass.Quote(e.Goal), e.Count, firstCall, lastCall)
		if firstCall == lastCall {
			f.Summary = l.Sprintf("%s was run in %d variations with no edit between.", firstCall, e.Count)
		}
		f.Suggestion = l.Text("Where only a filter changes, save the output once and search that.")
		return
	}
	opening := l.Sprintf("%s failed.", firstCall)
	if f.Excerpt != "" {
		opening = l.Sprintf("%s failed with %s.", firstCall, quoteError(f.Excerpt))
	}
	ending, advice := s.ending(e, first, firstCall, lastCall)
	f.Summary, f.Suggestion = l.Sprintf("%s %s", opening, ending), advice
}

// ending says how tries that began with a failure ended.
func (s *severalTries) ending(e *tries.Episode, first tries.Try, firstCall, lastCall string) (ending, advice string) {
	l := s.pass.Config.Language
	// The agent may have found a way round that looks nothing like the tries.
	check := l.Text("Check whether this was ever resolved.")
	readFirst := l.Text("Read the lines just before editing them, and send large changes in parts.")
	findOut := l.Text("Find out why the first try failed, and whether what worked is a cure or only a way round.")
	// Only a command is all in its subject.
	isSameCall := e.Opening == e.Closing && (e.Kind == waymark.Shell || first.Intent == e.Last().Intent)
	switch {
	case !e.Worked:
		return l.Sprintf("%d of %d tries failed.", e.Failures, e.Count), check
	case e.Kind == waymark.Write && e.Last().Goal != "":
		return l.Sprintf("On try %d the agent changed the file with %s instead.", e.Count, lastCall), readFirst
	case e.Kind == waymark.Write:
		return l.Sprintf("The edit landed on try %d.", e.Count), readFirst
	case isOtherJob(first, e.Last()) && e.Count == 2:
		return l.Sprintf("Then something else succeeded: %s.", lastCall), check
	case isOtherJob(first, e.Last()):
		return l.Sprintf("After %d tries, something else succeeded: %s.", e.Count-1, lastCall), check
	case e.Edits > 0 && firstCall == lastCall:
		return l.Sprintf("It succeeded on try %d, after %s.", e.Count, l.Count(e.Edits, "edit")), adviceOnFixing(l, first)
	case e.Edits > 0:
		edits := l.Count(e.Edits, "edit")
		return l.Sprintf("It took %d tries and %s until %s succeeded.", e.Count, edits, lastCall), adviceOnFixing(l, first)
	case isSameCall && e.Remedy != "":
		return l.Sprintf("The same call succeeded on try %d, after %s.", e.Count, s.pass.brief("bash", e.Remedy)),
			l.Text("If that step is always needed first, say so in AGENTS.md.")
	case isSameCall:
		return l.Sprintf("The same call succeeded on try %d.", e.Count),
			l.Text("The call did not change, so look for the cause in its surroundings or permissions.")
	case firstCall == lastCall:
		return l.Sprintf("It succeeded on try %d, after a change to the call.", e.Count), findOut
	}
	return l.Sprintf("It took %d tries until %s succeeded.", e.Count, lastCall), findOut
}

func adviceOnFixing(l Language, first tries.Try) string {
	if first.Goal == "git commit" || first.Goal == "git push" {
		return l.Text("If a hook stopped it, name the hook's checks in AGENTS.md, to be run first.")
	}
	return l.Text("After a second failure, find the cause and all its places before the next fix.")
}

// isBareVerdict reports whether a line says that something failed, but not what or why.
func isBareVerdict(line string) bool {
	word := strings.ToLower(strings.TrimFunc(line, func(r rune) bool { return !unicode.IsLetter(r) }))
	return slices.Contains([]string{"", "fail", "failed", "failure", "error", "build failed", "test failed"}, word)
}

// contrast names the first try and the last. Of long commands that start alike it gives what differs.
func (s *severalTries) contrast(e *tries.Episode, first tries.Try, cause string) (string, string) {
	last := e.Last()
	x, y := first.Subject, last.Subject
	goal := e.Goal
	if e.Failures > 0 && first.Goal != "" {
		goal = goalThatFailed(e.Opening, cause)
	}
	// Where nothing failed, the point may be what a short line is piped to.
	if first.Goal != "" && (e.Failures > 0 || len(x) > briefCall) {
		x = s.pass.stepOf(e.Opening, goal)
	}
	if last.Goal != "" && (e.Failures > 0 || len(y) > briefCall) {
		y = s.pass.stepOf(e.Closing, goal)
	}
	shared := 0 // up to the end of a word
	for i := 0; i < min(len(x), len(y)) && x[i] == y[i]; i++ {
		if x[i] == ' ' {
			shared = i
		}
	}
	if x != y && last.Goal != "" && shared > briefCall/2 && len(y) > briefCall {
		y = last.Goal + " …" + y[shared:]
	}
	return s.pass.brief(first.Tool, x), s.pass.brief(last.Tool, y)
}

// goalThatFailed returns the goal of the one step of a line that an error names, or "".
func goalThatFailed(line, cause string) string {
	words := strings.FieldsFunc(strings.ToLower(cause), func(r rune) bool { return r != '-' && !unicode.IsLetter(r) })
	named := stepsThat(shell.Steps(line), func(step shell.Step) bool {
		// The last word of a goal tells `npm run lint` from `npm run build`.
		return slices.Contains(words, step.Goal[strings.LastIndexByte(step.Goal, ' ')+1:])
	})
	if len(named) != 1 {
		return ""
	}
	return named[0].Goal
}

// stepOf names the step of a command line that has a goal, or else its main steps. The result is masked.
func (p *Pass) stepOf(line, goal string) string {
	all := slices.Compact(shell.Steps(line))
	steps := stepsThat(all, func(step shell.Step) bool { return step.Goal == goal })
	if len(steps) == 0 {
		steps = stepsThat(all, func(step shell.Step) bool { return step.Main })
	}
	if len(steps) == 0 {
		steps = all
	}
	switch len(steps) {
	case 0:
		return p.mainPart(redact.HeadWords(line, maxHeaderField), "")
	case 1:
		// What follows is a message or a script, too long to show.
		if command, _, ok := strings.Cut(steps[0].Text, ` "$(cat <<`); ok {
			return p.mainPart(command, "") + " …"
		}
		return p.mainPart(steps[0].Text, steps[0].Goal)
	}
	if len(line) <= briefCall {
		return p.mainPart(line, "")
	}
	var goals []string
	for _, step := range steps {
		goals = append(goals, step.Goal)
	}
	return p.excerpt(strings.Join(slices.Compact(goals), " …; ") + " …")
}

func stepsThat(steps []shell.Step, keep func(shell.Step) bool) []shell.Step {
	return slices.DeleteFunc(slices.Clone(steps), func(step shell.Step) bool { return !keep(step) })
}

// isOtherJob reports whether the last try, by succeeding, leaves open what became of the
// first: it is another subcommand of the same program, or it picks other tests.
func isOtherJob(first, last tries.Try) bool {
	if first.Check == "test" && last.Check == "test" {
		// After a whole suite, the test that is picked is the one that failed.
		picked := pickedTests(last.Subject)
		return picked != "" && pickedTests(first.Subject) != "" && !strings.Contains(first.Subject, picked)
	}
	program, _, hasSubcommand := strings.Cut(first.Goal, " ")
	return hasSubcommand && first.Check == "" && first.Goal != last.Goal && strings.HasPrefix(last.Goal, program+" ")
}

// pickedTests returns the start of the name by which a command picks its tests, if it does.
func pickedTests(command string) string {
	command, _, _ = strings.Cut(command, " | ")
	words := strings.Fields(command)
	for i, word := range words {
		if _, name, ok := strings.Cut(word, "::"); ok {
			return strings.Trim(name, `"'`)
		}
		if slices.Contains([]string{"-run", "-k", "-t", "--grep"}, word) && i+1 < len(words) {
			return strings.Trim(words[i+1], `"'^$`)
		}
	}
	return ""
}
