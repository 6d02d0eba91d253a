package sidecar

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/dsh"
	"github.com/waymark/waymark/internal/host/live"
	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
)

// maxOpen bounds the calls of an agent that have no result yet.
const maxOpen = 1024

// An agent is a session or a subagent, read as its saved log would be.
type agent struct {
	*live.Session
	root string // the ID of the top-level session that it works for
	used int    // the number of the latest request that concerned it

	reader      format.Reader
	out         format.Output
	lines, past int // how many records it has read, and how many of them were history
	seq         int // of the latest record, or 0 if it has none
	open        map[string]waymark.ToolCall
	handBack    bool
}

func newAgent(header waymark.Header, record rawjson.Value, cfg config.Config, start config.Start) (*agent, error) {
	session, err := live.New(header, start.Mode, cfg)
	if err != nil {
		return nil, err
	}
	a := &agent{Session: session, root: header.ID, reader: dsh.Format{}.NewReader(header)}
	a.open = map[string]waymark.ToolCall{}
	a.read(record, true)
	return a, session.Guard().SetDelivery(start.Delivery)
}

func (a *agent) read(record rawjson.Value, past bool) {
	// The plugin leaves out stream chunks, which take up lines of the log.
	seq := record.Get("seq").Int()
	if a.seq > 0 && seq > a.seq+1 {
		a.Places.OwnLines = true
	}
	a.seq = seq
	a.lines++
	if past {
		a.past = a.lines
	}
	a.reader.Read(jsonl.Record{Value: record, Line: a.lines}, &a.out)
	for event, err := range a.out.Drain() {
		switch {
		case err != nil: // a retrospective reports what was skipped
		case event.Where().Line <= a.past: // the reader may have held it back until now
			a.Recall(func(yield func(waymark.Event, error) bool) { yield(event, nil) })
		default:
			a.track(event)
			a.Observe(event)
		}
	}
}

// track keeps the open calls, since dsh logs a call before it asks about it.
func (a *agent) track(event waymark.Event) {
	switch e := event.(type) {
	case waymark.ToolCall:
		if len(a.open) == maxOpen {
			clear(a.open)
		}
		a.open[e.ID] = e
	case waymark.ToolResult:
		delete(a.open, e.ID)
	}
}

// check returns why a call must not run, or "".
func (a *agent) check(id string) string {
	call, logged := a.open[id]
	if !logged {
		return ""
	}
	decision := a.Check(call)
	a.handBack = decision.HandBack
	return decision.Reason
}

func (a *agent) step(sources rawjson.Value) reply {
	stop := a.handBack
	a.handBack = false
	// Ending the turn discards the step's messages, and only dsh's own word on the
	// same loop can be spared.
	for source := range sources.Items() {
		stop = stop && (source.Get("plugin").Is("repeat-tool-reminder") || source.Get("kind").Is("repeat-tool-reminder"))
	}
	if stop {
		return reply{Stop: true}
	}
	return reply{Notice: a.TakeForModel()}
}

// follow takes on the mode and the delivery of another agent.
func (a *agent) follow(root *agent) {
	status := root.Guard().Status()
	a.Fail(a.Guard().SetMode(status.Mode))
	a.Fail(a.Guard().SetDelivery(status.Delivery))
}
