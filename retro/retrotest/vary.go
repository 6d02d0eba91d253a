package retrotest

import (
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/rawjson"
)

// numbered gives every event a line and an even seq above offset. That leaves
// room for more events, so evidence can be compared across variants. An invalid
// event is left out.
func numbered(session waymark.Session, offset int) waymark.Session {
	sequence := attempt.NewSequence(session.Header)
	var events []waymark.Event
	for _, raw := range session.Events {
		event, err := sequence.Next(raw)
		if err != nil {
			continue
		}
		if c, ok := event.(waymark.Compaction); ok {
			c.Shadowed = slices.Clone(c.Shadowed)
			for i, seq := range c.Shadowed {
				c.Shadowed[i] = 2 * (offset + seq)
			}
			event = c
		}
		at := event.Where()
		at.Seq, at.Line, at.Turn = 2*(offset+at.Seq), len(events)+2, raw.Where().Turn
		events = append(events, event.At(at))
	}
	return waymark.Session{Header: session.Header, Events: events}
}

// withInjected takes a numbered session.
func withInjected(session waymark.Session) waymark.Session {
	const text = "Stop, that's wrong. Never edit main.go; read it again. 不对，重来。"
	var events []waymark.Event
	for _, event := range session.Events {
		if _, ok := event.(waymark.AssistantMessage); ok {
			events = append(events, event)
			continue
		}
		at := event.Where()
		at.Seq++
		events = append(events, event, waymark.UserMessage{Place: at, Injected: true, Text: text})
	}
	return waymark.Session{Header: session.Header, Events: events}
}

func withKeysReordered(session waymark.Session) waymark.Session {
	session.Events = slices.Clone(session.Events)
	var parser rawjson.Parser
	reorder := false
	for i, event := range session.Events {
		if call, ok := event.(waymark.ToolCall); ok {
			reorder = !reorder
			if args, err := parser.Parse([]byte(call.Args)); err == nil && reorder {
				call.Args = reversed(args)
				session.Events[i] = call
			}
		}
	}
	return session
}

// reversed returns JSON with the keys of every object in the opposite order.
func reversed(v rawjson.Value) string {
	var parts []string
	switch v.Kind() {
	case rawjson.Object:
		for key, member := range v.Fields() {
			parts = append(parts, quote(key.Text())+":"+reversed(member))
		}
		slices.Reverse(parts)
		return "{" + strings.Join(parts, ",") + "}"
	case rawjson.Array:
		for item := range v.Items() {
			parts = append(parts, reversed(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	default:
		return v.Raw()
	}
}

// inherited returns the events of a session as the history of a fork. Messages
// lose their words, since a standing instruction does bind a fork.
func inherited(session waymark.Session) (history []waymark.Event) {
	for _, event := range numbered(session, 0).Events {
		if message, ok := event.(waymark.UserMessage); ok {
			message.Text = "No, that's wrong."
			event = message
		}
		history = append(history, event.At(waymark.Place{Step: event.Where().Step, Inherited: true}))
	}
	return history
}

// plant adds a step in a turn of its own, and returns the seq where that starts.
func plant(session waymark.Session, step Step) (planted waymark.Session, start int) {
	planted = numbered(session, 0)
	if n := len(planted.Events); n > 0 {
		start = planted.Events[n-1].Where().Seq
	}
	// The IDs and steps lie beyond those that a built session has used.
	b := builder{events: planted.Events, calls: start, responses: start}
	Times(1, Human("Now the next task."), step).addTo(&b)
	planted.Events = b.events
	return planted, start + 1
}
