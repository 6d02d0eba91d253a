// Package dsh finds and reads the session logs of DeepSeek Harness.
package dsh

import (
	"fmt"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/rawjson"
)

// newestFormat is the highest format version that the reader knows.
const newestFormat = 4

// Format is the log of dsh, in formats 0 to 4.
type Format struct{}

var (
	_ host.Store        = Format{}
	_ host.PartialStore = Format{}
	_ host.AsideFormat  = Format{}
)

// Name implements [host.Format].
func (Format) Name() string { return "dsh" }

// Recognize implements [host.Format]. Other agents also start their logs with a
// versioned "session" record, but none of them has createdAt.
func (f Format) Recognize(record rawjson.Value) (waymark.Header, host.Match, error) {
	version, created := record.Get("version"), record.Get("createdAt")
	if !record.Get("type").Is("session") || version.Kind() != rawjson.Number || !created.Exists() || record.Get("waymark").Exists() {
		return waymark.Header{}, host.Foreign, nil
	}
	if digits := version.Bytes(); len(digits) != 1 || digits[0] > '0'+newestFormat {
		return waymark.Header{}, host.Foreign, fmt.Errorf("dsh log format %.20s is not supported; this release reads formats 0 to %d", digits, newestFormat)
	}
	header := waymark.Header{
		ID:       record.Get("id").Text(),
		Host:     f.Name(),
		Cwd:      record.Get("cwd").Text(),
		Created:  host.Time(created),
		Subagent: record.Get("origin").Is("subagent") || record.Get("delegationDepth").Int() > 0,
		Parent:   record.Get("parentSession").Text(),
	}
	if header.ID == "" {
		return waymark.Header{}, host.Foreign, nil
	}
	header.Fork = record.Get("seedLength").Int() > 0 || record.Get("isSeeded").True() || header.Parent != "" && !header.Subagent
	return header, host.Begins, nil
}

// IsAside implements [host.AsideFormat] for the chats that /side opens.
func (Format) IsAside(header rawjson.Value) bool { return header.Get("origin").Is("side") }

// NewReader implements [host.Format]. A caller that feeds it live events gives
// it the header record first. If that has a seedLength, in any format, the
// inherited events need not be fed.
func (Format) NewReader(path string, header waymark.Header) host.Reader {
	return &reader{path: path, header: header, seed: seed{header: header}}
}
