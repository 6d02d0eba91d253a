package sidecar

// A reply answers the request with the same ID. Its zero value changes nothing.
type reply struct {
	ID int `json:"id"`
	// Unknown asks for "open", the session's earlier events, and the request again.
	Unknown bool `json:"unknown,omitzero"`
	// History asks for the command again, with all the session's "events".
	History bool   `json:"history,omitzero"`
	Console string `json:"console,omitzero"` // for the user alone
	Deny    string `json:"deny,omitzero"`    // why the call must not run
	Notice  string `json:"notice,omitzero"`  // for the next request to the model
	Brief   string `json:"brief,omitzero"`   // for the summarizer alone
	Stop    bool   `json:"stop,omitzero"`    // end the turn
	Text    string `json:"text,omitzero"`    // the answer to a command
	Failed  bool   `json:"failed,omitzero"`  // Text is an error
}

// The values of "op" in a request. One without an "id" gets a reply only if there is
// something for the console. All from opOpen on have the session's "header".
const (
	opStart    = "start"    // "config" is the plugin's row
	opRegistry = "registry" // "archived" and "listed" are session IDs
	opOpen     = "open"     // begins to follow a session
	opPast     = "past"     // "event" is from before that
	opEvent    = "event"    // "event" has just been logged
	opCheck    = "check"    // the logged call with the ID "call" is about to run
	opStep     = "step"     // a request is about to go out, with new messages from "sources"
	opRetry    = "retry"    // a request that failed is about to go out again, with no step
	opBrief    = "brief"    // a summary is about to be written
	opSync     = "sync"     // only finds out whether the session is held
	opCommand  = "command"  // "line" is what follows /waymark
)
