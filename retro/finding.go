package retro

import (
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/redact"
)

// A Confidence says how likely a finding is to be right.
type Confidence string

// The levels of confidence.
const (
	High   Confidence = "high"
	Medium Confidence = "medium"
	Low    Confidence = "low"
)

// A Finding is one thing that a rule found. The analysis masks its text, and
// drops it if it has no evidence.
type Finding struct {
	// ID, Rule, Title and AvoidableTokens are filled in by the analysis.
	ID              string `json:"id"`
	Rule            string `json:"rule"`
	Title           string `json:"title"`
	AvoidableTokens int    `json:"avoidableTokens"`
	// Cost is filled in by the analysis too. No request is charged to two findings.
	Cost Cost `json:"cost"`
	// Under is the ID of the finding whose episode this one is a part of. That one bears
	// the cost, and a report shows this one beneath it.
	Under string `json:"under,omitempty"`
	// Weak marks a finding that cost too little, or is too unsure, to lead a report.
	// A rule may set it for a finding that is no more than a hint, whatever it cost.
	// Findings are ordered: those that lead come first, then the weak and the folded ones.
	Weak bool `json:"weak,omitempty"`

	Confidence  Confidence         `json:"confidence"`
	Summary     string             `json:"summary"`    // what happened
	Suggestion  string             `json:"suggestion"` // what to do
	Evidence    []waymark.Evidence `json:"evidence"`
	Limitations []string           `json:"limitations"` // what the rule cannot know

	Tool    string `json:"tool,omitempty"`
	Subject string `json:"subject,omitempty"` // the command or file
	Excerpt string `json:"excerpt,omitempty"` // of the error or the message
	Count   int    `json:"count,omitempty"`   // how often it happened
	Match   string `json:"match,omitempty"`   // of the arguments: exact, normalized or similar
	Pattern string `json:"pattern,omitempty"` // the shape of a loop, or how a constraint was lost
	Breach  string `json:"breach,omitempty"`  // a call that may have broken a lost constraint
	Tokens  int    `json:"tokens,omitempty"`  // the size of a huge output

	// Repeated is how many attempts at the end of Evidence were avoidable.
	Repeated int `json:"repeated,omitempty"`
	// Reported is how often a live engine has reported this loop before.
	Reported int `json:"-"`
	// Charge says which requests the finding stands for. The analysis turns it into Cost.
	Charge Charge `json:"-"`
	// Proposal is a line for AGENTS.md that would prevent it, if there is one.
	Proposal string `json:"-"`
}

// name returns the subject of a finding as a sentence gives it.
func (f *Finding) name() string { return callName(f.Tool, f.Subject) }

// callName quotes the subject of a call, after its tool unless it is a command line.
func callName(tool, subject string) string {
	if subject == tool || strings.Contains(subject, " ") && !attempt.Looks(tool) {
		return redact.Code(subject)
	}
	return tool + " " + redact.Code(subject)
}
