// Package neutral lets the commands read Waymark's own log as they read a host's.
package neutral

import (
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/format/dialog"
	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
)

// Format is the neutral log.
type Format struct{}

// Name implements [format.Format].
func (Format) Name() string { return "neutral" }

// Recognize implements [format.Format].
func (Format) Recognize(record rawjson.Value) (waymark.Header, format.Match, error) {
	if isSession(record) {
		record = record.Get("Header")
	}
	if !record.Get("type").Is("session") || !record.Get("waymark").Exists() {
		return waymark.Header{}, format.Foreign, nil
	}
	header, _, err := waymark.ReadLog(strings.NewReader(rawjson.Unindented(record.Bytes())))
	return header, format.Begins, err
}

// NewReader implements [format.Format].
func (Format) NewReader(waymark.Header) format.Reader { return reader{} }

type reader struct{}

func (reader) Read(record jsonl.Record, out *format.Output) {
	if !isSession(record.Value) {
		read(record.Value, record.Number, record.Line, out)
		return
	}
	lines := dialog.NewLines(record)
	for event := range record.Get("Events").Items() {
		read(event, 0, lines.Of(event), out)
	}
}

// isSession reports whether a record is a whole [waymark.Session].
func isSession(record rawjson.Value) bool {
	return !record.Get("type").Exists() && record.Get("Header").Exists()
}

// read emits an event, with the seq and line that it has unless it states its own.
func read(record rawjson.Value, seq, line int, out *format.Output) {
	event, err := waymark.UnmarshalEvent(record.Bytes(), seq)
	if err != nil {
		out.Skip(line, err.Error())
	}
	if event == nil {
		return
	}
	if line != seq && !record.Get("line").Exists() {
		at := event.Where()
		at.Line = line
		event = event.At(at)
	}
	out.Emit(event)
}

func (reader) End(*format.Output) {}
