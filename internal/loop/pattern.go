package loop

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
)

// A Pattern is the shape of a stretch. It decides the wording, not the detection.
type Pattern int

// The patterns. All but the first two come from [Progress].
const (
	FailureRun Pattern = iota
	Reread
	SameCall
	Cycle
	AfterCompaction
	Polling
	SameError
	SameOutput
	Overlap
	Idle
)

// Rule returns the ID of the rule that reports the pattern.
func (p Pattern) Rule() string { return [...]string{"R1", "R2", "R5"}[min(p, SameCall)] }

func (p Pattern) String() string {
	return [...]string{"failure-run", "reread", "same-call", "cycle", "after-compaction", "polling", "same-error", "same-output", "overlap", "idle"}[p]
}

// Summary says what happened count times to the call or file with the given name.
func (p Pattern) Summary(l i18n.Language, name string, count int) string {
	format := [...]i18n.Message{
		FailureRun:      "%s failed %d times in a row with the same error",
		Reread:          "The same lines of %s were read %d times, unchanged",
		SameCall:        "%s gave the same result %d times with nothing changed",
		Cycle:           "A cycle of calls with %s went round %d times with nothing new",
		AfterCompaction: "%s was repeated across compactions, %d times with nothing done",
		Polling:         "%s was polled %d times with no wait and no change",
		SameError:       "Varying calls such as %s got the same error %d times",
		SameOutput:      "Varying calls such as %s got the same output %d times",
		Overlap:         "Overlapping lines of %s were read %d times, unchanged",
		Idle:            "Calls that do nothing, such as %s, were made %d times",
	}[p]
	return l.Sprintf(format, name, count)
}

// Advice says what to try instead of calls of the given kind.
func (p Pattern) Advice(l i18n.Language, kind waymark.ActionKind) string {
	switch {
	case p == FailureRun && kind == waymark.Write:
		return l.Text("Read the file again and copy the exact text before retrying an edit.")
	case p == FailureRun && kind == waymark.Read:
		return l.Text("List the folder or search for the name instead of retrying the path.")
	case p == FailureRun:
		return l.Text("Read the error and change something before running it again.")
	case p == Reread || p == Overlap:
		return l.Text("Use the copy that is already in the context; read again only after a change.")
	case p == Cycle:
		return l.Text("Work out why each lap ends where it began, and try another approach.")
	case p == AfterCompaction:
		return l.Text("Read only what the next change needs, and make that change now.")
	case p == Polling:
		return l.Text("Sleep between checks, use a call that blocks, or do other work.")
	case p == SameError:
		return l.Text("The arguments are not the cause: fix what the error names, or ask the user.")
	case p == Idle:
		return l.Text("If the work is done, answer; otherwise take a step that changes something.")
	}
	return l.Text("Act on the result you have, try something different, or ask the user.")
}
