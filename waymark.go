// Package waymark is the vocabulary of Waymark, a library that shows where a
// coding agent wastes work and forgets its instructions.
//
// A harness describes a session as a [Header] and a sequence of [Event] values,
// and gives them to package retro for a report, to package guard as they happen,
// or to package compaction for an audit. This package holds no rules.
//
// The JSON form of a Header followed by its events, one a line, is the neutral
// log. Write it with a [json.Encoder] and read it with [ReadLog].
package waymark

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
)

// A Session is a whole conversation, held in memory.
type Session struct {
	Header Header
	Events []Event
}

// All returns the events as a stream.
func (s Session) All() iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		for _, event := range s.Events {
			if !yield(event, nil) {
				return
			}
		}
	}
}

// A Header says which session some events belong to. Every field is optional.
type Header struct {
	ID       string    `json:"id"`
	Host     string    `json:"host,omitempty"`
	Cwd      string    `json:"cwd,omitempty"` // relative paths in calls start here
	Created  time.Time `json:"created,omitzero"`
	Subagent bool      `json:"subagent,omitempty"` // its prompts were written by a model
	Fork     bool      `json:"fork,omitempty"`
	Parent   string    `json:"parent,omitempty"` // the session that forked or started it
}

// An Event is a [UserMessage], [AssistantMessage], [ToolCall], [ToolResult],
// [Compaction] or [Boundary].
type Event interface {
	// Where returns the place of the event in its session.
	Where() Place
	// At returns a copy of the event at another place.
	At(Place) Event
	event()
}

// A Place locates an event. The library fills in a Seq or Turn left zero.
type Place struct {
	Seq       int       `json:"seq,omitempty"`  // strictly increasing
	Turn      int       `json:"turn,omitempty"` // advances at each human message
	Step      int       `json:"step,omitempty"` // shared by the calls of one model response; 0 for a response of its own
	Time      time.Time `json:"time,omitzero"`
	Line      int       `json:"line,omitempty"`      // in the log, from 1
	Inherited bool      `json:"inherited,omitempty"` // copied from the parent of a fork, and counted there
	Agent     string    `json:"agent,omitempty"`     // the subagent, if it shares its parent's log
}

// A UserMessage is text that reached the model in the user's role.
type UserMessage struct {
	Place
	Text     string `json:"text"`
	Injected bool   `json:"injected,omitempty"` // no human wrote it
	Tokens   int    `json:"tokens,omitempty"`   // the host's count; 0 to estimate
	// Instructions is set if an Injected message is an instruction file or a skill.
	Instructions Instructions `json:"instructions,omitzero"`
}

// Instructions are what a host loads from a file for the model to follow. They are never
// the user's words.
type Instructions struct {
	Kind InstructionsKind `json:"kind"`
	Name string           `json:"name,omitempty"` // of the skill or the file
	// Text is the file's own words, if the message has the host's round them.
	Text string `json:"text,omitempty"`
	// Reattached is set if the host gives them to the model again after every compaction.
	Reattached bool `json:"reattached,omitempty"`
}

// An InstructionsKind says where [Instructions] come from.
type InstructionsKind string

// The kinds of instructions.
const (
	InstructionFile InstructionsKind = "file"  // such as AGENTS.md
	Skill           InstructionsKind = "skill" // or a command that the user has defined
)

// An AssistantMessage is a model response, or a part of one, without its calls.
type AssistantMessage struct {
	Place
	Text      string `json:"text,omitempty"`
	Reasoning string `json:"reasoning,omitempty"`
	Usage     *Usage `json:"usage,omitempty"`  // on one part of each response
	Tokens    int    `json:"tokens,omitempty"` // the host's count; 0 to estimate
}

// Usage is what the provider reported for a request, in tokens.
type Usage struct {
	Input      int `json:"input"` // without the cache
	Output     int `json:"output"`
	CacheRead  int `json:"cacheRead"`
	CacheWrite int `json:"cacheWrite"`
}

// A ToolCall is the model's request to run a tool.
type ToolCall struct {
	Place
	ID        string `json:"id"`
	Tool      string `json:"tool"`
	Args      string `json:"-"`                   // raw JSON, or the text of a free-form tool; "args" in the log
	Action    Action `json:"action,omitzero"`     // left zero, it is worked out from Tool and Args
	Script    string `json:"script,omitempty"`    // the ID of the call whose code made this one
	Continues string `json:"continues,omitempty"` // the ID of the still running call that this one polls
	Tokens    int    `json:"tokens,omitempty"`    // the host's count; 0 to estimate
}

// An Action is what a call does, whatever its tool is named.
type Action struct {
	Kind    ActionKind `json:"kind"`
	Command string     `json:"command,omitempty"` // of a Shell action
	Dir     string     `json:"dir,omitempty"`     // where it runs, if not in the session's directory
	Paths   []string   `json:"paths,omitempty"`   // the files read or written
	First   int        `json:"first,omitempty"`   // the first line read, from 1; 0 for the start
	Last    int        `json:"last,omitempty"`    // the last line read; 0 for the end
}

// An ActionKind classifies an [Action].
type ActionKind string

// The kinds of action.
const (
	Shell   ActionKind = "shell"   // runs Command
	Read    ActionKind = "read"    // shows the content of Paths
	Write   ActionKind = "write"   // creates, edits or patches Paths
	Inspect ActionKind = "inspect" // searches, lists or fetches, and changes nothing
	Wait    ActionKind = "wait"    // lets time pass, or blocks on a job or on the user
	Script  ActionKind = "script"  // runs code that makes further calls
	Other   ActionKind = "other"
)

// A ToolResult answers the call with the same ID.
type ToolResult struct {
	Place
	ID        string  `json:"id"`
	Outcome   Outcome `json:"outcome,omitempty"` // if empty, worked out from ExitCode or else from Text
	Text      string  `json:"text"`              // the tool's output
	Shown     string  `json:"shown,omitempty"`   // what the model saw, if the host wrapped or cut Text
	ExitCode  *int    `json:"exitCode,omitempty"`
	FromText  bool    `json:"fromText,omitempty"`  // Outcome was read from the output, not from a flag
	ByUser    bool    `json:"byUser,omitempty"`    // the user denied or interrupted the call
	Unchanged bool    `json:"unchanged,omitempty"` // Text is a stub that stands for an earlier read
	Tokens    int     `json:"tokens,omitempty"`    // the host's count; 0 to estimate
	// Images has an ID or a hash for each image in the result, the same for the same
	// image. It tells apart results whose text is alike, such as two screenshots.
	Images []string `json:"images,omitempty"`
}

// Seen returns what the model saw.
func (e ToolResult) Seen() string { return cmp.Or(e.Shown, e.Text) }

// An Outcome is how a call ended. Only Failure counts as failing.
type Outcome string

// The outcomes.
const (
	Success     Outcome = "success"
	Failure     Outcome = "failure"
	Interrupted Outcome = "interrupted" // cancelled, timed out or killed
	Denied      Outcome = "denied"      // refused by a rule, a hook, a sandbox or the user
	Unknown     Outcome = "unknown"     // not logged, or still running if the call or its output says so
	Unresolved  Outcome = "unresolved"  // of an Attempt whose call has no result
)

// A Compaction replaces earlier context with a summary.
type Compaction struct {
	Place
	Summary string `json:"summary"`
	// Shadowed lists the seqs removed from view, those of earlier compactions
	// included. Nil means everything before.
	Shadowed         []int    `json:"shadowed,omitzero"`
	Retained         []string `json:"retained,omitempty"`         // messages that the host kept beside the summary
	Opaque           bool     `json:"opaque,omitempty"`           // the summary cannot be read
	RetentionUnknown bool     `json:"retentionUnknown,omitempty"` // the host may keep messages without logging that
	// Unlogged is what the user may have typed since the last compaction, and the log has
	// no message for. It gives no constraint, but the summary may quote it.
	Unlogged []string `json:"unlogged,omitempty"`
	// Prompted is set if the user may have given the summarizer words of their own, which
	// the log has only later, as with Claude Code's /compact.
	Prompted bool `json:"prompted,omitempty"`
}

// A Boundary is an act of the user or the host, other than a message, after
// which the same call is a fresh attempt.
type Boundary struct {
	Place
	Reason string `json:"reason"` // Interruption, Rewind, or any other word
	// Since is the first seq that a Rewind takes back. The calls from there on were
	// made and paid for, but the user's messages no longer give or lift a constraint.
	Since int `json:"since,omitempty"`
}

// The reasons for a [Boundary] that have a meaning of their own.
const (
	Interruption = "interruption" // the user stopped the agent
	Rewind       = "rewind"       // the user went back to an earlier point of the conversation
)

// An Attempt is a call joined to its result, as rules see it.
type Attempt struct {
	Call   ToolCall   // with its Place filled in, its Action worked out and its paths made absolute
	Result ToolResult // zero if the Outcome is Unresolved
	// Outcome is that of the Result, corrected by what the command shows: "no"
	// from grep is a Success, and a failing test behind a pipe a Failure.
	Outcome  Outcome
	FromText bool   // Outcome was read from the output
	Running  bool   // the Outcome is Unknown because the job goes on; otherwise the call is over
	Response int    // numbers the model responses that made calls, from 1
	Subject  string // the command, file or query, cut to 512 bytes
	Wraps    bool   // a script whose calls are attempts of their own
	// Goal is the program and subcommand that a command line is run for, such as
	// "go test". A poll has that of its command. It is not worked out in a live session.
	Goal string
	Effects
	Fingerprints
}

// Name returns the Subject of the attempt, or else its tool.
func (a *Attempt) Name() string {
	if a == nil {
		return ""
	}
	return cmp.Or(strings.TrimSpace(a.Subject), a.Call.Tool)
}

// Effects are what a call does, through a tool of its own or through the shell.
type Effects struct {
	Reads    []Excerpt // set only if the call does nothing else
	Writes   []string  // the files that it is known to change
	Changes  bool      // it is known to change something
	Inspects bool      // it is known to change nothing
	Waits    bool      // it lets time pass
	Idle     bool      // it does nothing at all, like `true`
	Checks   []Check
}

// An Excerpt is the lines First to Last of a file. Last is 0 for the end, and
// First is -N for the last N lines.
type Excerpt struct {
	Path        string
	First, Last int
}

// A Check is a test, build, lint or typecheck command.
type Check struct {
	Kind, Command string
	Hidden        bool // a pipe or a later command hides its exit code
}

// Fingerprints let rules compare attempts without keeping their text. Key order
// and a shell tool's free-text description change none of them.
type Fingerprints struct {
	Exact      uint64 // the tool and its arguments
	Normalized uint64 // the same without volatile keys and temporary prefixes
	Intent     uint64 // the same without remarks and timeouts; or only the command line
	Target     uint64 // the files that the call names
	Output     uint64 // the output without run-to-run noise; of a read, the content
	// Values holds the normalized arguments by the hash of their key, in that
	// order. It is for measuring similarity, so long ones lose their middle.
	Values []Value
}

// A Value is one of [Fingerprints.Values].
type Value struct {
	Key, Hash uint64
	Text      string
}

// Evidence points at an event. For an attempt that is the result, if it has one.
type Evidence struct {
	Seq      int `json:"seq"`
	Turn     int `json:"turn"`
	Line     int `json:"line,omitempty"`
	CallSeq  int `json:"callSeq,omitempty"`
	CallLine int `json:"callLine,omitempty"`
}

// Evidence points at the event in this place.
func (p Place) Evidence() Evidence { return Evidence{Seq: p.Seq, Turn: p.Turn, Line: p.Line} }

// Evidence points at the result and the call of the attempt.
func (a *Attempt) Evidence() Evidence {
	if a == nil {
		return Evidence{}
	}
	e := cmp.Or(a.Result.Evidence(), a.Call.Evidence())
	e.CallSeq, e.CallLine = a.Call.Seq, a.Call.Line
	return e
}

// An Issue is something in a log that was skipped or cannot be known. As the
// error in a stream of events, it does not end the stream.
type Issue struct {
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
	// Skipped is set if a part of the log could not be read, so events may be missing.
	Skipped bool `json:"-"`
}

func (i Issue) Error() string {
	if i.Line == 0 {
		return i.Message
	}
	return fmt.Sprintf("line %d: %s", i.Line, i.Message)
}

// Where implements [Event].
func (p Place) Where() Place { return p }
func (Place) event()         {}

// At implements [Event].
func (e UserMessage) At(p Place) Event { e.Place = p; return e }

// At implements [Event].
func (e AssistantMessage) At(p Place) Event { e.Place = p; return e }

// At implements [Event].
func (e ToolCall) At(p Place) Event { e.Place = p; return e }

// At implements [Event].
func (e ToolResult) At(p Place) Event { e.Place = p; return e }

// At implements [Event].
func (e Compaction) At(p Place) Event { e.Place = p; return e }

// At implements [Event].
func (e Boundary) At(p Place) Event { e.Place = p; return e }

// LogVersion is the version of the neutral log that this package writes, and the
// newest that it reads.
const LogVersion = 1

var errNilTarget = errors.New("cannot decode into a nil pointer")

// These types have the fields of the events without their MarshalJSON methods.
type (
	headerFields    Header
	userFields      UserMessage
	assistantFields AssistantMessage
	callFields      ToolCall
	resultFields    ToolResult
	compactFields   Compaction
	boundaryFields  Boundary
)

type headerLine struct {
	Version int `json:"waymark"`
	headerFields
}

type callLine struct {
	callFields
	Args json.RawMessage `json:"args,omitempty"`
}

// MarshalJSON returns the first line of a neutral log.
func (h Header) MarshalJSON() ([]byte, error) {
	return tagged("session", headerLine{LogVersion, headerFields(h)})
}

// MarshalJSON returns a line of a neutral log.
func (e UserMessage) MarshalJSON() ([]byte, error) { return tagged("user", userFields(e)) }

// MarshalJSON returns a line of a neutral log.
func (e AssistantMessage) MarshalJSON() ([]byte, error) {
	return tagged("assistant", assistantFields(e))
}

// MarshalJSON returns a line of a neutral log.
func (e ToolCall) MarshalJSON() ([]byte, error) {
	// The encoder respells an object, which would change its size, so only one
	// that it leaves alone is written as an object.
	args, err := json.Marshal(json.RawMessage(e.Args))
	if e.Args != "" && (err != nil || string(args) != e.Args || args[0] != '{') {
		args, _ = json.Marshal(e.Args) // a string always encodes
	}
	return tagged("call", callLine{callFields(e), args})
}

// UnmarshalJSON reads what [ToolCall.MarshalJSON] writes.
func (e *ToolCall) UnmarshalJSON(data []byte) error {
	if e == nil {
		return errNilTarget
	}
	line := callLine{callFields: callFields(*e)}
	if err := json.Unmarshal(data, &line); err != nil {
		return err
	}
	*e = ToolCall(line.callFields)
	// A string holds the arguments as text. Any other value is the arguments.
	if len(line.Args) > 0 && json.Unmarshal(line.Args, &e.Args) != nil {
		e.Args = rawjson.Unindented(line.Args)
	}
	return nil
}

// MarshalJSON returns a line of a neutral log.
func (e ToolResult) MarshalJSON() ([]byte, error) { return tagged("result", resultFields(e)) }

// MarshalJSON returns a line of a neutral log.
func (e Compaction) MarshalJSON() ([]byte, error) { return tagged("compaction", compactFields(e)) }

// MarshalJSON returns a line of a neutral log.
func (e Boundary) MarshalJSON() ([]byte, error) { return tagged("boundary", boundaryFields(e)) }

func tagged[T any](kind string, fields T) ([]byte, error) {
	object, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	if len(object) > len("{}") {
		return append([]byte(`{"type":"`+kind+`",`), object[1:]...), nil
	}
	return []byte(`{"type":"` + kind + `"}`), nil
}

// UnmarshalJSON reads what [json.Marshal] makes of a Session. Like [ReadLog], it
// refuses a newer version and passes over events of a type that it does not know.
func (s *Session) UnmarshalJSON(data []byte) error {
	if s == nil {
		return errNilTarget
	}
	var stored *struct {
		Header headerLine
		Events []json.RawMessage
	}
	if err := json.Unmarshal(data, &stored); err != nil || stored == nil {
		return err
	}
	if version := stored.Header.Version; version > LogVersion {
		return fmt.Errorf("session version %d is not supported; this release reads version %d", version, LogVersion)
	}
	session := Session{Header: Header(stored.Header.headerFields)}
	for i, text := range stored.Events {
		event, err := UnmarshalEvent(text, 0)
		if err != nil {
			return fmt.Errorf("event %d: %w", i+1, err)
		}
		if event != nil {
			session.Events = append(session.Events, event)
		}
	}
	*s = session
	return nil
}

// UnmarshalEvent decodes line number line of a neutral log, which is the
// default of its Seq and Line. It returns nil for a type that it does not know.
func UnmarshalEvent(data []byte, line int) (Event, error) {
	record, err := new(rawjson.Parser).Parse(data)
	if err != nil {
		return nil, err
	}
	return eventOf(record, Place{Seq: line, Line: line})
}

// eventOf decodes a record, which is at the given place unless it states its own.
func eventOf(record rawjson.Value, at Place) (_ Event, err error) {
	// The bulk of a log is text and arguments, which are read in place.
	text := record.Get("text").Text()
	at.Time, err = timeOf(record, "time")
	if err != nil {
		return nil, err
	}
	data := record.Without(func(key, value rawjson.Value) bool {
		if key.Is("text") {
			return value.Kind() == rawjson.String
		}
		return key.Is("type") || key.Is("time") || key.Is("args")
	})
	switch string(record.Get("type").Word()) {
	case "user":
		return decode(data, UserMessage{Place: at, Text: text})
	case "assistant":
		return decode(data, AssistantMessage{Place: at, Text: text})
	case "call":
		return decodeCall(data, at, record.Get("args"))
	case "result":
		return decode(data, ToolResult{Place: at, Text: text})
	case "compaction":
		return decode(data, Compaction{Place: at})
	case "boundary":
		return decode(data, Boundary{Place: at})
	case "":
		return nil, errors.New(`no "type"`)
	}
	return nil, nil
}

// timeOf reads a time, as any language prints one.
func timeOf(record rawjson.Value, key string) (time.Time, error) {
	value := record.Get(key)
	t := value.Time()
	// Programs write their language's zero for a time that they do not have.
	isUnset := !value.Exists() || string(value.Bytes()) == "0" || bytes.HasPrefix(value.Word(), []byte("0001-01-01"))
	if t.IsZero() && !isUnset {
		return t, fmt.Errorf(`%q must be a time such as "2026-01-31T09:30:00Z", or one since 1970 in s or ms`, key)
	}
	return t, nil
}

func decode[E Event](data []byte, event E) (Event, error) {
	if err := decodeFields(data, &event); err != nil {
		return nil, err
	}
	return event, nil
}

func decodeFields[T any](data []byte, fields *T) error {
	err := json.Unmarshal(data, fields)
	if err != nil {
		err = json.Unmarshal(rawjson.WithIntegers(data), fields)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%q cannot be a JSON %s", strings.TrimPrefix(wrong.Field, "Place."), wrong.Value)
	}
	return err
}

// decodeCall goes round [ToolCall.UnmarshalJSON], which would scan the data twice more.
func decodeCall(data []byte, at Place, args rawjson.Value) (Event, error) {
	fields := callFields{Place: at, Args: args.Text()}
	if args.Kind() > rawjson.String {
		fields.Args = rawjson.Unindented(args.Bytes())
	}
	if err := decodeFields(data, &fields); err != nil {
		return nil, err
	}
	return ToolCall(fields), nil
}

// ReadLog reads the header of a neutral log and returns its events, which are
// read as the caller ranges over them; a second range yields only an error. A line that
// has to be skipped yields an [Issue]. The records may also be indented, or in an array.
func ReadLog(r io.Reader) (Header, iter.Seq2[Event, error], error) {
	noEvents := Session{}.All()
	if r == nil {
		return Header{}, noEvents, errors.New("the reader is nil")
	}
	records := jsonl.NewAnyScanner(r)
	first, _ := records.Next()
	if !first.Get("type").Is("session") || !first.Get("waymark").Exists() {
		return Header{}, noEvents, errors.New(`not a neutral log: it must start with {"type":"session","waymark":1}`)
	}
	if version := first.Get("waymark"); !isVersion(version, LogVersion) {
		return Header{}, noEvents, fmt.Errorf("neutral log version %.20s is not supported; this release reads version %d",
			version.Bytes(), LogVersion)
	}
	created, err := timeOf(first.Value, "created")
	header := Header{Created: created}
	if err == nil {
		err = json.Unmarshal(first.Without(func(key, _ rawjson.Value) bool { return key.Is("created") }), &header)
	}
	if err != nil {
		return Header{}, noEvents, fmt.Errorf("session header: %w", err)
	}
	return header, jsonl.Once(eventsIn(records)), nil
}

// eventsIn decodes the records that follow the header.
func eventsIn(records *jsonl.Scanner) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		for record := range records.All() {
			if records.FirstMisencoded(record) && !yield(nil, Issue{Line: record.Line, Message: jsonl.Misencoded}) {
				return
			}
			event, err := Event(nil), record.Err
			if err == nil {
				event, err = eventOf(record.Value, Place{Seq: record.Number, Line: record.Line})
			}
			if err != nil {
				err = Issue{Line: record.Line, Message: "skipped: " + err.Error(), Skipped: true}
			}
			if (event != nil || err != nil) && !yield(event, err) {
				return
			}
		}
	}
}

func isVersion(v rawjson.Value, version int) bool {
	return string(rawjson.WithIntegers(v.Bytes())) == strconv.Itoa(version)
}
