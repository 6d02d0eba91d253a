package retro

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/inert"
)

// A Rule is one kind of finding.
type Rule struct {
	// ID names the rule in reports. The built-in rules are R1, R2 and so on.
	ID string
	// Title says in a few words what the rule finds.
	Title string
	// ChineseTitle is optional.
	ChineseTitle string
	// SeesInherited gives the rule the events that a fork inherited as well, but
	// not their attempts. They are context: findings in them belong to the parent.
	SeesInherited bool
	// New returns the rule's state for one agent in one session.
	New func(*Pass) Observer
}

// An Observer follows one agent through a session. Sessions can be far larger
// than memory, so it should keep fingerprints and evidence rather than text.
type Observer interface {
	// Event takes each event in order, with its Seq and Turn filled in.
	Event(waymark.Event)
	// Attempt takes each call once, after the event of its result. A call with
	// no result comes late, at the end at the latest. The attempt is shared with
	// other rules: do not change or keep it.
	Attempt(*waymark.Attempt)
	// Findings is called once, at the end.
	Findings() []Finding
}

// A Pass is what a rule knows about the session that it runs on.
type Pass struct {
	Header waymark.Header
	Config Config

	project inert.Project
	issue   func(waymark.Issue)
	size    func(reported int, texts ...string) int

	// Several rules and the report ask for the size of the same result.
	sizedSeq, sized int
}

// ResultTokens returns the size of what the model saw of the attempt's result:
// the host's count, or else the estimate. It is 0 for a call inside a script.
func (p *Pass) ResultTokens(a *waymark.Attempt) int {
	if a.Call.Script != "" || a.Outcome == waymark.Unresolved {
		return 0
	}
	if p.sizedSeq != a.Result.Seq {
		p.sizedSeq, p.sized = a.Result.Seq, p.size(a.Result.Tokens, a.Result.Seen())
	}
	return p.sized
}

// Report lists under the report's issues something that the rule cannot know.
func (p *Pass) Report(issue waymark.Issue) { p.issue(issue) }

// Quote returns text from the session in the form for a sentence of a finding:
// masked, on one line, short, and in backticks.
func (p *Pass) Quote(text string) string { return inert.Code(p.excerpt(text)) }

func (p *Pass) excerpt(text string) string { return p.project.Excerpt(text, 120) }

// name returns the command or file of an attempt, or else its tool.
func (p *Pass) name(a *waymark.Attempt) string { return p.excerpt(a.Name()) }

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
	// Proposal is a line for AGENTS.md that would prevent it, if there is one.
	Proposal string `json:"-"`
}

// name returns the subject of a finding as a sentence gives it.
func (f *Finding) name() string { return inert.Call(f.Tool, f.Subject) }
