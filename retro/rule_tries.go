package retro

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/latest"
	"github.com/waymark/waymark/internal/lesson"
	"github.com/waymark/waymark/internal/redact"
	"github.com/waymark/waymark/internal/tries"
)

const (
	// A shorter stretch is mostly a routine fix.
	longStretch = 6
	// manyWordings is how often a command is reworded before that is waste by itself.
	manyWordings = 3
	maxUnsettled = 16
)

// SeveralTries is R7: tries at one goal, such as `go test` or an edit of one file, up to
// the one that worked. It takes a failure and another try, or three wordings of a command
// with no edit between. A check that fails once, is fixed and passes is routine.
func SeveralTries() Rule {
	return Rule{ID: "R7", Title: "Several tries", SavedOnly: true, New: func(p *Pass) Observer {
		s := &severalTries{pass: p}
		s.detector.Found = s.add
		return s
	}}
}

type severalTries struct {
	pass      *Pass
	detector  tries.Detector
	found     []Finding
	unsettled []unsettled // oldest first
}

// An unsettled finding is about a command whose last try failed.
type unsettled struct {
	index int // in found
	last  tries.Try
}

func (*severalTries) Event(waymark.Event) {}

func (s *severalTries) Attempt(a *waymark.Attempt) {
	s.detector.Attempt(a)
	s.unsettled = slices.DeleteFunc(s.unsettled, func(u unsettled) bool {
		if !settles(a, u.last) {
			return false
		}
		l, f := s.pass.Config.Language, &s.found[u.index]
		call := s.pass.brief(a.Call.Tool, s.pass.mainPart(a.Subject, a.Goal))
		if !strings.Contains(call, a.Goal) {
			call = s.pass.Quote(a.Goal) // it comes too late in a long line
		}
		later := l.Sprintf("Later, %s succeeded.", call)
		f.Summary = l.Sprintf("%s %s", f.Summary, later)
		f.Suggestion = l.Text("After a second failure, find the cause and all its places before the next fix.")
		return true
	})
}

// settles reports whether an attempt is a success of the command, or of the check, that failed.
func settles(a *waymark.Attempt, failed tries.Try) bool {
	if a.Goal != failed.Goal || !tries.Succeeded(a) {
		return false
	}
	isSameCheck := failed.Check != "" && pickedTests(a.Subject) == ""
	return isSameCheck || a.Subject == failed.Subject
}

func (s *severalTries) Findings() []Finding {
	s.detector.Close()
	return s.found
}

func (s *severalTries) add(e tries.Episode) {
	confidence := confidenceInTries(&e)
	if confidence == "" {
		return
	}
	first := e.Tries[0]
	for _, try := range e.Tries {
		if try.Failed {
			first = try
			break
		}
	}
	f := Finding{Confidence: confidence, Tool: first.Tool, Subject: s.pass.excerpt(first.Subject), Count: e.Count}
	for _, try := range e.Tries {
		f.Evidence = append(f.Evidence, try.Evidence)
	}
	f.Charge.Spans = []Span{{e.Next, e.Last().CallSeq}}
	if e.Failures > 0 {
		f.Excerpt = s.pass.excerpt(causeIn(&e))
	}
	s.tell(&f, &e, first)
	if e.Failures > 0 && !e.Worked && e.Kind == waymark.Shell {
		s.unsettled = latest.Append(s.unsettled, unsettled{len(s.found), e.Last()}, maxUnsettled)
	}
	s.found = append(s.found, f)
}

// causeIn returns the line that says why the first failure failed. A host's own tool says
// so at once, and may go on to quote the call.
func causeIn(e *tries.Episode) string {
	if e.Kind == waymark.Write || e.Kind == waymark.Read {
		first, _, _ := strings.Cut(strings.TrimSpace(e.Error), "\n")
		return first
	}
	return lesson.Cause(e.Error)
}

// withoutFolders shortens a long path at the start of an error, which would crowd out its point.
func withoutFolders(line string) string {
	first, _, _ := strings.Cut(line, " ")
	if folders := strings.LastIndexByte(first, '/'); folders > briefError/4 {
		return "…" + line[folders:]
	}
	return line
}

// confidenceInTries returns "" for what is no waste at all.
func confidenceInTries(e *tries.Episode) Confidence {
	isLong := e.Responses >= longStretch
	isFixing := e.Edits > 0 && e.Kind == waymark.Shell
	switch {
	case isPlainLoop(e):
		return ""
	case e.Failures >= 3 && !e.Browses:
		return High
	case e.Failures >= 3, e.Failures == 2 && (isLong || !isFixing && !e.Browses):
		return Medium
	case e.Failures == 2:
		return Low
	case e.Browses, isFixing && e.Check != "":
		return ""
	case e.Failures == 1 && e.Count > manyWordings, e.Failures == 1 && isLong && e.Goal == "git commit":
		// A commit that takes long to go through has met a hook too late.
		return Medium
	case e.Count >= manyWordings, isQuickDetour(e):
		return Low
	}
	return ""
}

// isQuickDetour reports whether a command failed once and soon worked. One refused edit is
// routine, and so is a check that a formatter satisfied.
func isQuickDetour(e *tries.Episode) bool {
	isFormatted := e.Check == "lint" && e.Last().Changes
	return e.Worked && e.Kind == waymark.Shell && e.Responses < longStretch && !isFormatted
}

// isPlainLoop reports whether one call only failed over and over, with nothing else tried.
func isPlainLoop(e *tries.Episode) bool {
	differs := func(try tries.Try) bool { return try.Subject != e.Tries[0].Subject }
	return e.Failures == e.Responses && !slices.ContainsFunc(e.Tries, differs)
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

// contrast names two tries. Of long commands that start alike it gives what differs.
func (s *severalTries) contrast(first, last tries.Try) (string, string) {
	x, y := s.pass.mainPart(first.Subject, first.Goal), s.pass.mainPart(last.Subject, last.Goal)
	if first.Goal == "" {
		return s.pass.brief(first.Tool, first.Subject), s.pass.brief(last.Tool, last.Subject)
	}
	shared := 0 // up to the end of a word
	for i := 0; i < min(len(x), len(y)) && x[i] == y[i]; i++ {
		if x[i] == ' ' {
			shared = i
		}
	}
	firstCall := redact.Call(s.pass.excerpt(first.Tool), redact.Clip(x, briefCall))
	differsInFilter := strings.Contains(y[:shared], " | ")
	if x != y && !differsInFilter && shared > briefCall/2 && len(y) > briefCall {
		y = last.Goal + " …" + y[shared:]
	}
	if x == "" || y == "" {
		return s.pass.brief(first.Tool, first.Subject), s.pass.brief(last.Tool, last.Subject)
	}
	return firstCall, redact.Call(s.pass.excerpt(last.Tool), redact.Clip(y, briefCall))
}

func (s *severalTries) tell(f *Finding, e *tries.Episode, first tries.Try) {
	l := s.pass.Config.Language
	firstCall, lastCall := s.contrast(first, e.Last())
	f.Limitations = []string{l.Text("The cost has every request between the tries, and some may have been other work.")}
	if e.Failures == 0 {
		f.Summary = l.Sprintf("%s was run in %d variations with no edit between, from %s to %s.",
			s.pass.Quote(e.Goal), e.Count, firstCall, lastCall)
		f.Suggestion = l.Text("Where only a filter changes, save the output once and search that.")
		return
	}
	f.Summary = l.Sprintf("%s failed.", firstCall)
	if f.Excerpt != "" {
		f.Summary = l.Sprintf("%s failed with %s.", firstCall, redact.Code(redact.Clip(withoutFolders(f.Excerpt), briefError)))
	}
	ending := l.Sprintf("%d of %d tries failed.", e.Failures, e.Count)
	// Only a command is all in its subject.
	isSameCall := first.Subject == e.Last().Subject && (e.Kind == waymark.Shell || first.Intent == e.Last().Intent)
	switch {
	case !e.Worked:
		// The agent may have found a way round that looks nothing like the tries.
		f.Suggestion = l.Text("Check whether this was ever resolved.")
	case e.Kind == waymark.Write && e.Last().Goal != "":
		ending = l.Sprintf("On try %d the agent changed the file with %s instead.", e.Count, lastCall)
		f.Suggestion = l.Text("Read the lines just before editing them, and send large changes in parts.")
	case e.Kind == waymark.Write:
		ending = l.Sprintf("The edit landed on try %d.", e.Count)
		f.Suggestion = l.Text("Read the lines just before editing them, and send large changes in parts.")
	case isOtherJob(first, e.Last()):
		ending = l.Sprintf("After %d tries, something else succeeded: %s.", e.Count-1, lastCall)
		if e.Count == 2 {
			ending = l.Sprintf("Then something else succeeded: %s.", lastCall)
		}
		f.Suggestion = l.Text("Check whether this was ever resolved.")
	case e.Edits > 0:
		ending = l.Sprintf("It took %d tries and %s until %s succeeded.", e.Count, l.Count(e.Edits, "edit"), lastCall)
		f.Suggestion = l.Text("After a second failure, find the cause and all its places before the next fix.")
	case isSameCall && e.Remedy != "":
		ending = l.Sprintf("The same call succeeded on try %d, after %s.", e.Count, s.pass.brief("bash", e.Remedy))
		f.Suggestion = l.Text("If that step is always needed first, say so in AGENTS.md.")
	case isSameCall:
		ending = l.Sprintf("The same call succeeded on try %d.", e.Count)
		f.Suggestion = l.Text("The call did not change, so look for the cause in its surroundings or permissions.")
	case firstCall == lastCall:
		ending = l.Sprintf("It succeeded on try %d, with other arguments.", e.Count)
		f.Suggestion = l.Text("Find out why the first try failed, and whether what worked is a cure or only a way round.")
	default:
		ending = l.Sprintf("It took %d tries until %s succeeded.", e.Count, lastCall)
		f.Suggestion = l.Text("Find out why the first try failed, and whether what worked is a cure or only a way round.")
	}
	f.Summary = l.Sprintf("%s %s", f.Summary, ending)
}
