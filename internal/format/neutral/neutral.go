// Package neutral lets the commands read Waymark's own log as they read a host's.
package neutral

import (
	"bytes"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
)

// Format is the neutral log.
type Format struct{}

// Name implements [format.Format].
func (Format) Name() string { return "neutral" }

// Recognize implements [format.Format].
func (Format) Recognize(record rawjson.Value) (waymark.Header, format.Match, error) {
	if !record.Get("type").Is("session") || !record.Get("waymark").Exists() {
		return waymark.Header{}, format.Foreign, nil
	}
	header, _, err := waymark.ReadLog(bytes.NewReader(record.Bytes()))
	return header, format.Begins, err
}

// NewReader implements [format.Format].
func (Format) NewReader(waymark.Header) format.Reader { return reader{} }

type reader struct{}

func (reader) Read(record jsonl.Record, out *format.Output) {
	if event, err := waymark.UnmarshalEvent(record.Bytes(), record.Line); err != nil {
		out.Issue(record.Line, "skipped: "+err.Error())
	} else if event != nil {
		out.Emit(event)
	}
}

func (reader) End(*format.Output) {}
