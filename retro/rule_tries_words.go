package retro

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/lesson"
	"github.com/waymark/waymark/internal/tries"
)

// This file tells the story of several tries.

func (s *severalTries) tell(f *Finding, e *tries.Episode, first tries.Try) {
	l := s.pass.Config.Language
	cause, laterCause := s.causes(e)
	f.Excerpt = cause
	firstCall, lastCall := s.contrast(e, first, f.Excerpt)
	f.Limitations = []string{l.Text("The cost has every request between the tries, and some may have been other work.")}
	if e.Failures == 0 {
		f.Summary = l.Sprintf("%s was run %d times with similar arguments, from %s to %s.",
			s.pass.Quote(e.Goal), e.Count, firstCall, lastCall)
		if firstCall == lastCall {
			f.Summary = l.Sprintf("%s was run %d times with similar arguments.", firstCall, e.Count)
		}
		f.Suggestion = adviceOnWordings(l, e)
		return
	}
	opening := l.Sprintf("%s failed.", firstCall)
	if f.Excerpt != "" {
		opening = l.Sprintf("%s failed with %s.", firstCall, quoteError(f.Excerpt))
	}
	if laterCause != "" {
		opening = l.Sprintf("%s %s", opening, l.Sprintf("A later try failed with %s.", quoteError(laterCause)))
	}
	ending, advice := s.ending(e, first, firstCall, lastCall)
	f.Summary, f.Suggestion = l.Sprintf("%s %s", opening, ending), advice
}

// causes returns the masked lines that say why the first try failed and, if that was another
// error, why a later one did. What ended the tries may have answered only that one.
func (s *severalTries) causes(e *tries.Episode) (first, later string) {
	first = causeOfFailure(e.Kind, e.Error)
	isFixing := e.Edits > 0 && e.Check != "" // each round has a new error
	if !isFixing && e.LastError != e.Error {
		later = causeOfFailure(e.Kind, e.LastError)
	}
	isTelling := e.Kind != waymark.Shell || lesson.Explains(later)
	if !isTelling || plainWords(later) == plainWords(first) {
		later = ""
	}
	// A filter may have left nothing of a check's first run but its totals.
	isTotals := e.Check != "" && later != "" && !lesson.Explains(first)
	if isTotals || isBareVerdict(first) {
		first = ""
	}
	return s.pass.excerpt(first), s.pass.excerpt(later)
}

// ending says how tries that began with a failure ended.
func (s *severalTries) ending(e *tries.Episode, first tries.Try, firstCall, lastCall string) (ending, advice string) {
	l := s.pass.Config.Language
	// The agent may have found a way round that looks nothing like the tries.
	noteCause := l.Text("If the cause will be there next time too, put it in AGENTS.md with a way that works.")
	findOut := l.Text("Find out why the first try failed, and whether what worked is a cure or only a way round.")
	onEditing := findOut
	if blamesOldText(e.Error) {
		onEditing = l.Text("Read the lines just before editing them, and send large changes in parts.")
	}
	onFixing := l.Text("Each round pays for the whole context: fix all that one run shows before the next.")
	if first.Goal == "git commit" || first.Goal == "git push" {
		onFixing = l.Text("If a hook stopped it, name the hook's checks in AGENTS.md, to be run first.")
		if isGitsOwn := strings.HasPrefix(causeOfFailure(e.Kind, e.Error), "fatal:"); isGitsOwn {
			onFixing = noteCause
		}
	}
	// Only a command is all in its subject.
	isSameCall := e.Opening == e.Closing && (e.Kind == waymark.Shell || first.Intent == e.Last().Intent)
	switch {
	case e.Last().IsUnclear:
		return l.Sprintf("%d of %d tries failed, and a pipe hid how the last one ended.", e.Failures, e.Count), noteCause
	case !e.Worked && e.PassedBetween:
		return l.Sprintf("%d tries failed, though a related run passed in between.", e.Failures), noteCause
	case !e.Worked:
		return l.Sprintf("%d of %d tries failed.", e.Failures, e.Count), noteCause
	case e.Kind == waymark.Write && e.Last().Goal != "":
		return l.Sprintf("On try %d the agent changed the file with %s instead.", e.Count, lastCall), onEditing
	case e.Kind == waymark.Write:
		return l.Sprintf("The edit landed on try %d.", e.Count), onEditing
	case e.Edits > 0 && firstCall == lastCall:
		return l.Sprintf("It succeeded on try %d, after %s.", e.Count, l.Count(e.Edits, "edit")), onFixing
	case e.Edits > 0:
		edits := l.Count(e.Edits, "edit")
		return l.Sprintf("It took %d tries and %s until %s succeeded.", e.Count, edits, lastCall), onFixing
	case isSameCall && e.Remedy != "":
		return l.Sprintf("The same call succeeded on try %d, after %s.", e.Count, s.pass.brief("bash", e.Remedy)),
			l.Text("If that step is always needed first, say so in AGENTS.md.")
	case isSameCall:
		return l.Sprintf("The same call succeeded on try %d.", e.Count),
			l.Text("The call did not change, so look for the cause in its surroundings or permissions.")
	case firstCall == lastCall && e.Remedy != "":
		remedy := s.pass.brief("bash", e.Remedy)
		return l.Sprintf("It succeeded on try %d, after %s and a change to the call.", e.Count, remedy), findOut
	case firstCall == lastCall:
		return l.Sprintf("It succeeded on try %d, after a change to the call.", e.Count), findOut
	}
	return l.Sprintf("It took %d tries until %s succeeded.", e.Count, lastCall), findOut
}

// adviceOnWordings speaks of filters only if two tries piped one command.
func adviceOnWordings(l Language, e *tries.Episode) string {
	var piped []string
	for _, try := range e.Tries {
		command, _, isPiped := strings.Cut(try.Subject, " | ")
		if isPiped && slices.Contains(piped, command) {
			return l.Text("Where only a filter changes, save the output once and search that.")
		}
		piped = append(piped, command)
	}
	return l.Text("If these were tries at one thing, put the form that worked in AGENTS.md.")
}

// blamesOldText reports whether an edit failed over what the agent took to be in the file.
func blamesOldText(output string) bool {
	cause := strings.ToLower(causeOfFailure(waymark.Write, output))
	says := func(word string) bool { return strings.Contains(cause, word) }
	return slices.ContainsFunc([]string{"find", "found", "match", "read"}, says)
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
	opening, goal := e.Opening, e.Goal
	if e.Failures > 0 && first.Goal != "" {
		step := stepThatFailed(opening, cause, e.Error)
		opening, goal = cmp.Or(step.Text, opening), step.Goal
	}
	// Where nothing failed, the point may be what a short line is piped to.
	if first.Goal != "" && (e.Failures > 0 || len(x) > briefCall) {
		x = s.pass.stepOf(opening, goal)
	}
	if last.Goal != "" && (e.Failures > 0 || len(y) > briefCall) {
		y = s.pass.stepOf(stepLike(e.Closing, opening, cmp.Or(goal, first.Goal)), goal)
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
