package loop

import (
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
)

// hasNews reports whether the answer to a new call holds more than known lines. A search or a
// trial may name its subject in one line of the same old answer; an item of a batch is told by it.
func (s *step) hasNews() bool {
	echoes := s.echoed
	if s.isSearch() && s.Subject != "" || s.afterEdit {
		echoes--
	}
	return s.worded > 0 || s.renumbered*10 > s.lines || echoes > 0
}

// isItemOfBatch reports whether a program worked on one more file, or a check passed in one more
// setting, which its answer names.
func (s *step) isItemOfBatch() bool {
	if s.Outcome != waymark.Success || s.afterEdit {
		return false
	}
	if s.Checks != nil {
		return !s.sameTarget || s.renumbered > 0
	}
	return !s.sameTarget && !s.Inspects
}

func (s *step) isSearch() bool { return s.Inspects && s.Reads == nil }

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
	maySearch := s.isSearch() || s.Outcome != waymark.Success
	isShort := s.lines > 0 && len(s.Result.Text) <= shortBytes
	return maySearch && isShort && s.Checks == nil && denies(s.Result.Text, &s.question.terms)
}

// foundNothing reports whether the answer plainly says so. An empty list may be one field of a record.
func (s *step) foundNothing() bool {
	text := s.Result.Text
	return attempt.FoundNothing(s.Attempt) && (!strings.Contains(text, "[]") || denies(text, &s.question.terms))
}

// showsRow reports whether the little that a read gave is the file's, and no remark of the tool.
// A command makes no remarks, a viewer does not number them, and they have more words than figures.
func (s *step) showsRow() bool {
	text := s.Result.Text
	return s.Call.Action.Kind == waymark.Shell || withoutLineNumber(text) != text || isMostlyFigures(text)
}

// switchesVersion reports whether a command went to another commit or branch. There, an old
// result is a finding. The command may go on to a check, and fail in that.
func switchesVersion(a *waymark.Attempt) bool {
	if a.Inspects {
		return false
	}
	for _, command := range switchCommands {
		_, rest, found := strings.Cut(a.Subject, command)
		if !found {
			continue
		}
		option, _, _ := strings.Cut(rest, " ")
		staysPut := option == "-b" || option == "-c" || option == "--"
		return !staysPut && (attempt.Finished(a) || a.Checks != nil && !attempt.ReportsError(a))
	}
	return false
}

var switchCommands = [...]string{"git checkout ", "git switch ", "git bisect ", "hg update ", "hg bisect ", "svn switch "}
