package retro

import (
	"time"

	"github.com/waymark/waymark"
)

// A Moment is one thing that happened in a session: a call with its result, a message, a
// compaction or an interruption. Its text is masked and cut short.
type Moment struct {
	waymark.Evidence
	Kind  MomentKind `json:"kind"`
	Time  time.Time  `json:"time,omitzero"`
	Agent string     `json:"agent,omitempty"` // the subagent, if it shares its parent's log
	// Cited marks a moment that was asked for, among those that are shown around it.
	Cited bool `json:"cited,omitempty"`
	// Skipped is how many moments are left out between this one and the one before.
	Skipped int `json:"skipped,omitempty"`

	ID       string          `json:"id,omitempty"` // of the call
	Tool     string          `json:"tool,omitempty"`
	Subject  string          `json:"subject,omitempty"` // the command or file; of a script, those of its calls
	Outcome  waymark.Outcome `json:"outcome,omitempty"`
	ExitCode *int            `json:"exitCode,omitempty"`
	Tokens   int             `json:"tokens,omitempty"` // of the result
	// Input is the arguments of a call, unless the Subject says it all.
	Input []string `json:"input,omitempty"`
	// Error is the line of the output that best says why a call did not succeed.
	Error string `json:"error,omitempty"`
	// Text is the first and last lines of the output, message or summary.
	Text  []string       `json:"text,omitempty"`
	Usage *waymark.Usage `json:"usage,omitempty"` // of a response
}

// A MomentKind says what a [Moment] is.
type MomentKind string

// The kinds of moment.
const (
	CallMoment       MomentKind = "call"
	UserMoment       MomentKind = "user"
	InjectedMoment   MomentKind = "injected" // a message in the user's role that no human wrote
	AssistantMoment  MomentKind = "assistant"
	CompactionMoment MomentKind = "compaction"
	BoundaryMoment   MomentKind = "boundary" // its Subject is the reason
)
