package attempt

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/waymark/waymark"
)

// A Sequence checks the events of a session and gives each its place.
type Sequence struct {
	subagent  bool
	seq, turn int
	spoken    bool // a human has spoken, so the next one starts a new turn
}

// NewSequence returns the sequence of a session with no events yet.
func NewSequence(header waymark.Header) *Sequence { return &Sequence{subagent: header.Subagent} }

// Next returns event with its Seq and Turn filled in, and marked as injected if
// it is a subagent's prompt. An invalid event leaves the sequence as it was.
func (s *Sequence) Next(event waymark.Event) (waymark.Event, error) {
	event, err := Validate(event)
	if err != nil {
		return nil, err
	}
	at := event.Where()
	if at.Seq == 0 {
		at.Seq = s.seq + 1
	}
	if at.Seq <= s.seq {
		return nil, fmt.Errorf("seq %d does not follow seq %d", at.Seq, s.seq)
	}
	if message, ok := event.(waymark.UserMessage); ok && !message.Injected {
		if at.Agent != "" || s.subagent && !at.Inherited {
			message.Injected = true
			event = message
		} else {
			if s.spoken {
				s.turn++
			}
			s.spoken = true
		}
	}
	if at.Turn == 0 {
		at.Turn = max(s.turn, 1)
	}
	s.seq, s.turn = at.Seq, at.Turn
	if at == event.Where() {
		return event, nil
	}
	return event.At(at), nil
}

// Validate checks an event by itself. It returns a pointer to an event as the
// value that it points to.
func Validate(event waymark.Event) (waymark.Event, error) {
	tokens := 0
	switch e := event.(type) {
	case waymark.UserMessage:
		tokens = e.Tokens
	case waymark.AssistantMessage:
		tokens = e.Tokens
		if e.Usage != nil {
			tokens = min(tokens, e.Usage.Input, e.Usage.Output, e.Usage.CacheRead, e.Usage.CacheWrite)
		}
	case waymark.ToolCall:
		tokens = e.Tokens
		if e.ID == "" || e.Tool == "" {
			return nil, errors.New("a call needs an id and a tool")
		}
		switch e.Action.Kind {
		case "", waymark.Shell, waymark.Read, waymark.Write, waymark.Inspect, waymark.Wait, waymark.Script, waymark.Other:
		default:
			return nil, fmt.Errorf("unknown kind of action %.40q", e.Action.Kind)
		}
	case waymark.ToolResult:
		tokens = e.Tokens
		if e.ID == "" {
			return nil, errors.New("a result needs the id of its call")
		}
		switch e.Outcome {
		case "", waymark.Success, waymark.Failure, waymark.Interrupted, waymark.Denied, waymark.Unknown:
		default:
			return nil, fmt.Errorf("outcome %.40q is not success, failure, interrupted, denied or unknown", e.Outcome)
		}
	case waymark.Compaction, waymark.Boundary:
	default:
		if v := reflect.ValueOf(event); v.Kind() == reflect.Pointer && !v.IsNil() {
			if value, ok := v.Elem().Interface().(waymark.Event); ok {
				return Validate(value)
			}
		}
		return nil, fmt.Errorf("not an event: %T", event)
	}
	if at := event.Where(); min(tokens, at.Seq, at.Turn, at.Step) < 0 {
		return nil, errors.New("seq, turn, step and token counts cannot be negative")
	}
	return event, nil
}

// Line returns the line of an event that may be invalid, or 0.
func Line(event waymark.Event) int {
	if v := reflect.ValueOf(event); v.Kind() != reflect.Struct {
		return 0
	}
	return event.Where().Line
}

// IsNil reports whether an event is nil, or a nil pointer.
func IsNil(event waymark.Event) bool {
	v := reflect.ValueOf(event)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}
