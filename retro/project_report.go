package retro

import (
	"io"
	"time"

	"github.com/waymark/waymark"
)

// A ProjectReport is the retrospective of many sessions. Its text is masked and on
// one line.
type ProjectReport struct {
	SchemaVersion int               `json:"schemaVersion"`
	Language      Language          `json:"language"`
	Name          string            `json:"name"` // of the folder in which most sessions ran
	Sessions      int               `json:"sessions"`
	Subagents     int               `json:"subagents"` // how many of the Sessions
	Hosts         map[string]int    `json:"hosts"`
	Totals                          // of all the sessions
	Currency      string            `json:"currency,omitempty"` // of every Cost.Money
	Direction     Direction         `json:"direction"`          // of all the waste
	Kinds         []WasteKind       `json:"kinds"`              // the most costly first
	Costliest     []SessionCost     `json:"costliest"`          // at most ten
	Titles        map[string]string `json:"titles"`             // of the rules that found something
	Lessons       []Lesson          `json:"lessons"`            // the most useful first; at most ten
	Breaches      []Breach          `json:"breaches"`           // the commonest first; at most ten
	Trend         []Day             `json:"trend"`              // the days that had a session, in order
	Issues        []LogIssue        `json:"issues"`
}

// Totals add up some sessions.
type Totals struct {
	ToolCalls       int            `json:"toolCalls"`
	Failures        int            `json:"failures"`
	Tokens          int            `json:"tokens"` // of content
	AvoidableTokens int            `json:"avoidableTokens"`
	Findings        map[string]int `json:"totals"` // by rule
	Cost            Cost           `json:"cost"`   // Estimated if that of any session is
	Waste           Cost           `json:"waste"`  // of the findings that lead their reports
}

// A WasteKind is the findings of one rule that lead their sessions' reports.
type WasteKind struct {
	Rule      string    `json:"rule"`
	Title     string    `json:"title"`
	Findings  int       `json:"findings"`
	Sessions  int       `json:"sessions"`
	Cost      Cost      `json:"cost"` // its Share is of the project
	Direction Direction `json:"direction"`
}

// A SessionCost is one of the costliest sessions.
type SessionCost struct {
	Session string    `json:"session"` // its ID
	Source  string    `json:"source"`
	Began   time.Time `json:"began,omitzero"`
	Prompt  string    `json:"prompt"` // the start of the first
	Cost    Cost      `json:"cost"`   // its Share is of the project
	Waste   Cost      `json:"waste"`  // its Share is of the session
	// Finding is the ID of the first finding in its report, and Rule its rule, if one leads.
	Finding string `json:"finding,omitempty"`
	Rule    string `json:"rule,omitempty"`
}

// A Direction compares the later half of the sessions with the earlier, by the share of
// a session's cost that was waste. A subagent counts with its parent.
type Direction struct {
	Course Course `json:"course"`
	// Sessions is how many had a date and a cost.
	Sessions int `json:"sessions"`
	// Earlier and Later are the mean shares, and Since the date on which the later half
	// begins. They are zero if the Course is TooFew.
	Earlier float64 `json:"earlier"`
	Later   float64 `json:"later"`
	Since   string  `json:"since,omitempty"`
}

// A Course is the way that waste is going.
type Course string

// The courses.
const (
	Falling Course = "falling"
	Rising  Course = "rising"
	Unclear Course = "unclear" // the halves differ by no more than sessions do among themselves
	TooFew  Course = "too-few" // sessions to tell
)

// A Day is the sessions that began on one date, in UTC.
type Day struct {
	Date     string `json:"date"` // such as 2027-01-02
	Sessions int    `json:"sessions"`
	Totals
}

// A Lesson is something that went wrong in several sessions, and what then worked.
type Lesson struct {
	Text    string `json:"text"`    // the line for AGENTS.md if Proposed, or else the trouble
	Kind    string `json:"kind"`    // error, missing-path, hook, refused-read, stray-files, timeout or request
	Command string `json:"command"` // that failed, or the path
	Error   string `json:"error"`
	// Cure is what two or more sessions did before the error went away. It is empty
	// unless that is known to be harmless.
	Cure string `json:"cure"`
	// Done is what was run then, where that is not known to be harmless. It is
	// evidence, and no advice.
	Done string `json:"done,omitempty"`
	// Proposed is set if Text is a line to paste.
	Proposed bool `json:"proposed"`
	// Personal marks a fact about one machine, shell or sandbox, and not the team's.
	Personal  bool             `json:"personal"`
	Sessions  int              `json:"sessions"` // a subagent counts with its parent
	FirstSeen *time.Time       `json:"firstSeen"`
	LastSeen  *time.Time       `json:"lastSeen"`
	Evidence  []LessonEvidence `json:"evidence"` // once in each session, the latest first; at most twenty
	Standing  Standing         `json:"standing"`
	// Instruction is the line that holds or causes the lesson, unless it is New.
	Instruction *InstructionLine `json:"instruction,omitempty"`
	// Causes are all the lines that ask for the very thing that fails.
	Causes []InstructionLine `json:"causes,omitempty"`
	// Effect says what came of that line, if its date is known.
	Effect *Effect `json:"effect,omitempty"`
}

// LessonEvidence points at an event in one of many sessions.
type LessonEvidence struct {
	Session string `json:"session"`
	Source  string `json:"source,omitempty"` // the name under which its log was added
	waymark.Evidence
	Began time.Time `json:"began,omitzero"`  // when the session did
	Quote string    `json:"quote,omitempty"` // the user's words, for a request
}

// A Standing says how a lesson relates to the project's instruction files.
type Standing string

// The standings.
const (
	New            Standing = "new"
	Covered        Standing = "covered"
	StillHappening Standing = "still-happening" // covered, and seen since the line was added
	Caused         Standing = "caused"          // by a line of the file
)

// An InstructionLine is a line of AGENTS.md or its like.
type InstructionLine struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
	// Corrected is one of a lesson's Causes with the cure in place, and those of earlier
	// lessons, if that can be done. It is for [ProjectReport.Patch], and is not masked.
	Corrected string `json:"-"`

	givesAdvice bool // once corrected, it covers the lesson
}

// A LogIssue is a log that could not be read, or only in part.
type LogIssue struct {
	Source string `json:"source"`
	waymark.Issue
}

// WriteJSON writes the whole report as indented JSON.
func (r *ProjectReport) WriteJSON(w io.Writer) error {
	if r == nil || w == nil {
		return errNilWrite
	}
	return writeIndented(w, r)
}
