// Package neutral lets the commands read Waymark's own log as they read a host's.
package neutral

import (
	"bytes"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
)

// Format is the neutral log.
type Format struct{}

// Name implements [host.Format].
func (Format) Name() string { return "neutral" }

// Recognize implements [host.Format].
func (Format) Recognize(record rawjson.Value) (waymark.Header, host.Match, error) {
	if !record.Get("type").Is("session") || !record.Get("waymark").Exists() {
		return waymark.Header{}, host.Foreign, nil
	}
	header, _, err := waymark.ReadLog(bytes.NewReader(record.Bytes()))
	return header, host.Begins, err
}

// Admit implements [host.Format]. A neutral log has no archive.
func (Format) Admit(string, waymark.Header) error { return nil }

// NewReader implements [host.Format].
func (Format) NewReader(string, waymark.Header) host.Reader { return reader{} }

type reader struct{}

func (reader) Read(record jsonl.Record, out *host.Output) {
	if event, err := waymark.UnmarshalEvent(record.Bytes(), record.Line); err != nil {
		out.Issue(record.Line, "skipped: "+err.Error())
	} else if event != nil {
		out.Emit(event)
	}
}

func (reader) End(*host.Output) {}
