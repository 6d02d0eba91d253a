// Package dsh reads the session logs of DeepSeek Harness.
package dsh

import (
	"fmt"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/rawjson"
)

// newestFormat is the highest format version that the reader knows.
const newestFormat = 4

// Format is the log of dsh, in formats 0 to 4.
type Format struct {
	Files Files // nil for a stream
}

// Files is what the folders around a log show.
type Files interface {
	// Reread runs the log through another format, and reports whether it can be read twice.
	Reread(as format.Format) bool
	// ParentTrouble says why a fork's parent is in no report, or returns "".
	ParentTrouble(parent string) string
	// MayBeStale reports whether the session may have gone on in the [Database].
	MayBeStale() bool
}

// Database takes the place of the logs in dsh's folder of sessions, once it is turned on.
// A session moves there when it is next opened, and its log stays behind.
const Database = ".segments/sessions.sqlite"

var _ format.AsideFormat = Format{}

// Name implements [format.Format].
func (Format) Name() string { return "dsh" }

// Recognize implements [format.Format]. Other agents also start their logs with a
// versioned "session" record, but none of them has createdAt.
func (f Format) Recognize(record rawjson.Value) (waymark.Header, format.Match, error) {
	version, created := record.Get("version"), record.Get("createdAt")
	isHeader := record.Get("type").Is("session") && version.Kind() == rawjson.Number && created.Exists()
	if !isHeader || record.Get("waymark").Exists() {
		return waymark.Header{}, format.Foreign, nil
	}
	if digits := rawjson.WithIntegers(version.Bytes()); len(digits) != 1 || digits[0] > '0'+newestFormat {
		const refusal = "dsh log format %.20s is not supported; this release reads formats 0 to %d"
		return waymark.Header{}, format.Foreign, fmt.Errorf(refusal, digits, newestFormat)
	}
	header := waymark.Header{
		ID:       record.Get("id").Text(),
		Host:     f.Name(),
		Cwd:      record.Get("cwd").Text(),
		Created:  format.Time(created),
		Subagent: record.Get("origin").Is("subagent") || record.Get("delegationDepth").Int() > 0,
		Parent:   record.Get("parentSession").Text(),
	}
	if header.ID == "" {
		return waymark.Header{}, format.Foreign, nil
	}
	isSeeded := record.Get("seedLength").Int() > 0 || record.Get("isSeeded").True()
	header.Fork = isSeeded || header.Parent != "" && !header.Subagent
	return header, format.Begins, nil
}

// IsAside implements [format.AsideFormat] for the chats that /side opens.
func (Format) IsAside(header rawjson.Value) bool { return header.Get("origin").Is("side") }

// NewReader implements [format.Format]. A caller that feeds it live events gives
// it the header record first. If that has a seedLength, in any format, the
// inherited events need not be fed.
func (f Format) NewReader(header waymark.Header) format.Reader {
	return &reader{files: f.Files, header: header, seed: seed{header: header}}
}
