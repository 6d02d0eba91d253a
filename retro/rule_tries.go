package retro

import (
	"cmp"
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/latest"
	"github.com/waymark/waymark/internal/tries"
)

const (
	// A shorter stretch is mostly a routine fix.
	longStretch = 6
	// manyWordings is how often a command is reworded before that is waste by itself.
	manyWordings = 3
	maxUnsettled = 16
	// largeEdit is the size in bytes from which an edit is costly to send twice.
	largeEdit = 8000
)

// SeveralTries is R7: tries at one goal, such as `go test` or an edit of one file, up to
// the one that worked. It takes a failure and another try, or three wordings of a command
// with no edit between. A check that fails once, is fixed and passes is routine.
func SeveralTries() Rule {
	return Rule{ID: "R7", Title: "Several tries", SavedOnly: true, New: func(p *Pass) Observer {
		s := &severalTries{pass: p}
		s.detector.Found = s.add
		s.detector.IsScratch = func(file string) bool { return !p.isProjectWork(file) }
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
	need  tries.Need
}

func (*severalTries) Event(waymark.Event) {}

func (s *severalTries) Attempt(a *waymark.Attempt) {
	s.detector.Attempt(a)
	s.unsettled = slices.DeleteFunc(s.unsettled, func(u unsettled) bool {
		if !u.isSettledBy(a) {
			return false
		}
		l, f := s.pass.Config.Language, &s.found[u.index]
		call := s.pass.brief(a.Call.Tool, s.pass.stepOf(cmp.Or(a.Call.Action.Command, a.Subject), a.Goal))
		later := l.Sprintf("Later, %s succeeded.", call)
		f.Summary = l.Sprintf("%s %s", f.Summary, later)
		return true
	})
}

// isSettledBy reports whether an attempt is a success of the command, or of the check, that failed.
func (u *unsettled) isSettledBy(a *waymark.Attempt) bool {
	if a.Goal != u.last.Goal || !tries.Succeeded(a) {
		return false
	}
	return a.Subject == u.last.Subject || u.last.Check != "" && u.need.IsMetBy(a)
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
	s.tell(&f, &e, first)
	if e.Failures > 0 && !e.Worked && e.Kind == waymark.Shell {
		s.unsettled = latest.Append(s.unsettled, unsettled{len(s.found), e.Last(), e.Need}, maxUnsettled)
	}
	s.found = append(s.found, f)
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
	case e.Count >= manyWordings, isQuickDetour(e), e.Kind == waymark.Write && e.Tries[0].Size >= largeEdit:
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
