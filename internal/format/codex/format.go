// Package codex reads the session logs of Codex CLI.
package codex

import (
	"cmp"
	"fmt"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/rawjson"
)

// Format is the log of Codex, in any release.
type Format struct {
	File File // nil for a stream
}

// A File is a log on disk, and the way to the logs that it continues.
type File interface {
	// Path is the same for every name of one file.
	Path() string
	// Open reads the file in a format, unless it is archived. The caller calls done.
	Open(as format.Format) (log *format.Log, done func(), err error)
	// OfThread returns the files of a thread or of one revert, newest first.
	OfThread(id string) ([]File, error)
	// HasOriginal reports whether the other host's log, of which thread is a copy, is still there.
	HasOriginal(thread string) bool
}

// Name implements [format.Format].
func (Format) Name() string { return "codex" }

// Recognize implements [format.Format].
func (f Format) Recognize(record rawjson.Value) (waymark.Header, format.Match, error) {
	kind, payload := record.Get("type"), record.Get("payload")
	header := waymark.Header{Host: f.Name(), Created: format.Time(record.Get("timestamp"))}
	switch {
	case kind.Is("session_meta") && payload.Get("id").Kind() == rawjson.String:
		if mode := payload.Get("history_mode"); mode.Exists() && !mode.Is("paginated") && !mode.Is("legacy") {
			err := fmt.Errorf("history mode %.40s is from a newer Codex than this release reads", mode.Bytes())
			return header, format.Foreign, err
		}
		describeSession(&header, payload)
	case isBareHeader(record):
		header.ID = record.Get("id").Text()
	case (kind.Is("response_item") || kind.Is("event_msg")) && payload.Get("type").Exists() && !header.Created.IsZero():
		// The header is damaged or cut away, and the rest can still be read.
	default:
		return waymark.Header{}, format.Foreign, nil
	}
	return header, format.Begins, nil
}

// isBareHeader reports whether record starts a log whose lines have no envelope.
func isBareHeader(record rawjson.Value) bool {
	return !record.Get("type").Exists() && record.Get("id").Kind() == rawjson.String &&
		record.Get("timestamp").Kind() == rawjson.String && record.Get("instructions").Kind() != rawjson.Missing
}

func describeSession(header *waymark.Header, meta rawjson.Value) {
	header.ID, header.Cwd = meta.Get("id").Text(), meta.Get("cwd").Text()
	if created := format.Time(meta.Get("timestamp")); !created.IsZero() {
		header.Created = created
	}
	subagent, origin := meta.Get("source").Get("subagent"), meta.Get("forked_from_id").Text()
	header.Subagent = subagent.Exists() || meta.Get("source").Get("internal").Exists() ||
		meta.Get("thread_source").Is("subagent") || meta.Get("thread_source").Is("guardian_review")
	header.Fork = origin != "" && !header.Subagent
	spawner := subagent.Get("thread_spawn").Get("parent_thread_id").Text()
	header.Parent = cmp.Or(meta.Get("parent_thread_id").Text(), spawner, origin)
}

// NewReader implements [format.Format].
func (f Format) NewReader(header waymark.Header) format.Reader {
	if f.File == nil {
		return newReader(header, nil)
	}
	return newReader(header, []File{f.File})
}
