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
	SameCallNearly
	Cycle
	AfterCompaction
	Polling
	SameError
	SameOutput
	Overlap
	Idle
	EditRetest
	Fruitless
	Timeout
	Restart
	NothingNew
	NoCall
	Drift
)

// names are the patterns as reports give them.
var names = [...]string{
	FailureRun:      "failure-run",
	Reread:          "reread",
	SameCall:        "same-call",
	SameCallNearly:  "same-call",
	Cycle:           "cycle",
	AfterCompaction: "after-compaction",
	Polling:         "polling",
	SameError:       "same-error",
	SameOutput:      "same-output",
	Overlap:         "overlap",
	Idle:            "idle",
	EditRetest:      "edit-retest",
	Fruitless:       "fruitless",
	Timeout:         "timeout",
	Restart:         "restart",
	NothingNew:      "nothing-new",
	NoCall:          "no-call",
	Drift:           "drift",
}

// summaries say what stayed the same. Each takes the name of a call and a count.
var summaries = [...]i18n.Message{
	FailureRun:      "%s failed %d times in a row with the same error",
	Reread:          "The same lines of %s were read %d times, unchanged",
	SameCall:        "%s gave the same result %d times",
	SameCallNearly:  "%s gave a known result %d times, apart from details",
	Cycle:           "A cycle of calls with %s went round %d times with nothing new",
	AfterCompaction: "%s was repeated across compactions, %d times with nothing done",
	Polling:         "%s was polled %d times with no wait and no change",
	SameError:       "Varying calls such as %s got an error that was already known, %d times",
	SameOutput:      "Varying calls such as %s showed the same lines %d times",
	Overlap:         "Lines that were already seen, as in %s, were read %d times",
	Idle:            "Calls that do nothing, such as %s, were made %d times",
	EditRetest:      "Runs such as %s gave a known result %d times, despite the edits between",
	Fruitless:       "Calls such as %s came back empty %d times",
	Timeout:         "%s timed out or was stopped %d times",
	Restart:         "%s was started %d times without being awaited",
	NothingNew:      "Recent calls such as %s brought nothing new, %d times",
	NoCall:          "%[2]d replies in a row made no tool call, and each was sent back automatically",
	Drift:           "The same change was made under a new name or number, as in %s, %d times",
}

// advice gives one way out.
var advice = [...]i18n.Message{
	FailureRun:      "Read the error and change something before running it again.",
	Reread:          "Use the copy that is already in the context; read again only after a change.",
	SameCall:        "Act on the result you have, try something different, or ask the user.",
	SameCallNearly:  "Act on the result you have, try something different, or ask the user.",
	Cycle:           "Work out why each lap ends where it began, and try another approach.",
	AfterCompaction: "Read only what the next change needs, and make that change now.",
	Polling:         "Sleep between checks, use a call that blocks, or do other work.",
	SameError:       "Rewording the call has not helped: fix what the error names, or ask the user.",
	SameOutput:      "Act on the result you have, try something different, or ask the user.",
	Overlap:         "Use the copy that is already in the context; read again only after a change.",
	Idle:            "If the work is done, answer; otherwise take a step that changes something.",
	EditRetest:      "Before editing again, find the cause, and check that the edited code is reached.",
	Fruitless:       "Look at what is there, or accept that it is absent, instead of guessing again.",
	Timeout:         "Run a smaller part of it, or run it in the background and find where it hangs.",
	Restart:         "Wait for the job that is running, or stop it first.",
	NothingNew:      "Say what is known and what is missing, then try another approach or ask the user.",
	NoCall:          "Do what the message asks with a valid tool call, or tell the user why you cannot.",
	Drift:           "Keep one version, and find out why it did not suffice before making another.",
}

func (p Pattern) String() string { return names[p] }

// Summary says what happened count times to the call or file with the given name.
func (p Pattern) Summary(l i18n.Language, name string, count int) string {
	return l.Sprintf(summaries[p], name, count)
}

// Advice says what to try instead of calls of the given kind.
func (p Pattern) Advice(l i18n.Language, kind waymark.ActionKind) string {
	isError := p == FailureRun || p == SameError
	switch {
	case isError && kind == waymark.Write:
		return l.Text("Read the file again and copy the exact text before retrying an edit.")
	case isError && kind == waymark.Read:
		return l.Text("List the folder or search for the name instead of retrying the path.")
	}
	return l.Text(advice[p])
}
