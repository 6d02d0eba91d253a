package loop

import (
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
)

// hasNews reports whether the answer to a new call holds more than known lines. A search or a
// trial may name its subject in one line of the same old answer; an item of a batch is told by it.
func (s *step) hasNews() bool {
	isSearch := s.Inspects && s.Reads == nil && s.Subject != ""
	echoes := s.echoed
	if isSearch || s.afterEdit {
		echoes--
	}
	return s.worded > 0 || !s.isCopy && (s.renumbered*10 > s.lines || echoes > 0)
}

// isReceipt reports whether the answer is the short word that an action worked, on however many lines.
func (s *step) isReceipt() bool {
	return s.Outcome == waymark.Success && !s.Inspects && len(s.Result.Text) <= briefBytes
}

// isSilent reports whether a command gave neither output nor an exit code to say that it worked.
func (s *step) isSilent() bool {
	isShell := s.Call.Action.Kind == waymark.Shell
	hasNoCode := s.Outcome == waymark.Unknown && s.Result.ExitCode == nil
	return isShell && s.lines == 0 && hasNoCode && !strings.Contains(s.Subject, "echo ")
}

// saysAbsent reports whether the answer to a search, or to a call that may be one, is a short no.
func (s *step) saysAbsent() bool {
	maySearch := s.Inspects && s.Reads == nil || s.Outcome != waymark.Success
	isShort := s.lines > 0 && len(s.Result.Text) <= shortBytes
	return maySearch && isShort && s.Checks == nil && denies(s.Result.Text, &s.question.terms)
}

// foundNothing reports whether the answer plainly says so. An empty list may be one field of a record.
func (s *step) foundNothing() bool {
	text := s.Result.Text
	return attempt.FoundNothing(s.Attempt) && (!strings.Contains(text, "[]") || denies(text, &s.question.terms))
}
