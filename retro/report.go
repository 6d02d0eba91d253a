package retro

import "github.com/waymark/waymark"

// SchemaVersion is the version of the JSON form of a [Report].
const SchemaVersion = 1

// A Report is the retrospective of one session. Text from the session is masked
// and on one line. Events that a fork inherited are left out of everything.
type Report struct {
	SchemaVersion int             `json:"schemaVersion"`
	Language      Language        `json:"language"`
	Session       Session         `json:"session"`
	Counts        Counts          `json:"counts"`
	Findings      []Finding       `json:"findings"`   // the most costly first; see Finding.Weak
	TopOutputs    []Output        `json:"topOutputs"` // largest first
	Content       Content         `json:"content"`
	Usage         Usage           `json:"usage"`
	Cost          Cost            `json:"cost"`               // of the whole session
	Waste         Cost            `json:"waste"`              // of the findings that lead
	Commands      []CommandCost   `json:"commands"`           // the ten most costly, in that order
	Currency      string          `json:"currency,omitempty"` // of every Cost.Money
	Verification  []Verification  `json:"verification"`       // in the order of their last runs
	Proposals     []Proposal      `json:"proposals"`          // at most three
	Issues        []waymark.Issue `json:"issues"`
	Timeline      *Timeline       `json:"-"` // nil without Config.Timeline
}

// Session is the header of the session, masked.
type Session struct {
	ID       string `json:"id"`
	Host     string `json:"host"`
	Cwd      string `json:"cwd"`
	Created  string `json:"created,omitempty"` // RFC 3339
	Subagent bool   `json:"subagent,omitempty"`
	Fork     bool   `json:"fork,omitempty"`
	Parent   string `json:"parent,omitempty"`
}

// Counts says how much happened. A script is one tool call, whatever it ran.
type Counts struct {
	Turns         int                     `json:"turns"`
	ToolCalls     int                     `json:"toolCalls"`
	ScriptCalls   int                     `json:"scriptCalls"` // made by scripts, and not among ToolCalls
	HumanMessages int                     `json:"humanMessages"`
	Compactions   int                     `json:"compactions"`
	Inherited     int                     `json:"inheritedEvents"`
	Outcomes      map[waymark.Outcome]int `json:"outcomes"` // of ToolCalls; a script fails if a call in it does
	Tools         map[string]int          `json:"tools"`
}

// An Output is one of the largest results.
type Output struct {
	waymark.Evidence
	Tool     string  `json:"tool"`
	Subject  string  `json:"subject"`
	Tokens   int     `json:"tokens"`
	Reported bool    `json:"reported"` // by the host; otherwise estimated
	Share    float64 `json:"share"`    // of Content.Tokens
}

// Content measures the messages, reasoning, arguments and results, each once. It
// is neither a cost nor a share of the context window.
type Content struct {
	Tokens int `json:"tokens"`
	// AvoidableTokens counts the repeated calls and their results, each once.
	AvoidableTokens int     `json:"avoidableTokens"`
	AvoidableRatio  float64 `json:"avoidableRatio"`
	// Method is "estimated", "reported" (by the host) or "mixed".
	Method    string `json:"method"`
	Estimator string `json:"estimator"`
}

// Usage adds up what the provider reported.
type Usage struct {
	waymark.Usage
	Responses int `json:"responses"` // how many reported any
}

// A Verification is the runs of one check that ended the same way. Its evidence
// is the last of them.
type Verification struct {
	waymark.Evidence
	Kind           string          `json:"kind"` // test, build, lint or typecheck
	Command        string          `json:"command"`
	Outcome        waymark.Outcome `json:"outcome"`
	ExitCodeHidden bool            `json:"exitCodeHidden"`
	Runs           int             `json:"runs"`
}

// A Proposal is a line for AGENTS.md.
type Proposal struct {
	Text     string   `json:"text"`
	Findings []string `json:"findings"` // their IDs
}
