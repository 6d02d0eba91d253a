// Package format is what the readers of logs have in common: the interface that each
// implements, and the driver that streams a log through it. Readers open no files.
package format

import (
	"iter"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
)

// A Format is one host's way of writing a log.
type Format interface {
	// Name is the Host of the headers that the format returns.
	Name() string
	// Recognize is shown the first records of a log until it returns Begins.
	// The latest Created counts, as a fork's first events keep their old times.
	// An error refuses a log of this host, as for a version that is too new.
	Recognize(record rawjson.Value) (waymark.Header, Match, error)
	// NewReader returns the reader of one log.
	NewReader(header waymark.Header) Reader
}

// A Match says what a record shows about the log that it is in.
type Match int

// The matches.
const (
	Foreign  Match = iota // not a record of this host
	Preamble              // this host's, but it holds no event and no header
	Begins                // it gives the header, and is the first record that the Reader gets
)

// A Reader turns the records of one log into events.
type Reader interface {
	// Read takes the next well-formed record. It must not keep the record.
	Read(record jsonl.Record, out *Output)
	// End emits what the reader has held back.
	End(out *Output)
}

// An AsideFormat is a Format that has asides: chats that a user opens beside a
// session, and that are never meant by "the last session".
type AsideFormat interface {
	// IsAside is shown the record that gave the header.
	IsAside(header rawjson.Value) bool
}

// An Output collects what a [Reader] makes of a record.
type Output struct {
	items       []item
	toldOfUsage bool
}

type item struct {
	event waymark.Event
	err   error
}

// Emit adds an event. Its Seq and Turn stay zero unless the host logs them.
func (o *Output) Emit(event waymark.Event) { o.items = append(o.items, item{event: event}) }

// Skip reports a record, or a part of one, that could not be read.
func (o *Output) Skip(line int, cause string) {
	o.items = append(o.items, item{err: waymark.Issue{Line: line, Message: "skipped: " + cause, Skipped: true}})
}

// Issue reports what cannot be known. Line may be zero.
func (o *Output) Issue(line int, message string) {
	o.items = append(o.items, item{err: waymark.Issue{Line: line, Message: message}})
}

// Drain yields what has been collected, and empties the output.
func (o *Output) Drain() iter.Seq2[waymark.Event, error] {
	return func(yield func(waymark.Event, error) bool) { o.drain(yield) }
}

func (o *Output) drain(yield func(waymark.Event, error) bool) bool {
	more := true
	for i := 0; more && i < len(o.items); i++ {
		more = yield(o.items[i].event, o.items[i].err)
	}
	clear(o.items)
	o.items = o.items[:0]
	return more
}

// Time is [rawjson.Value.Time] in UTC.
func Time(v rawjson.Value) time.Time { return v.Time().UTC() }
