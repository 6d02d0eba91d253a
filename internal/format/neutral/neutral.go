// Package neutral lets the commands read Waymark's own log as they read a host's.
package neutral

import (
	"fmt"
	"slices"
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
func (Format) NewReader(waymark.Header) format.Reader { return &reader{} }

// eventTypes are those that [waymark.UnmarshalEvent] knows.
var eventTypes = [...]string{"user", "assistant", "call", "result", "compaction", "boundary"}

// maxIgnored is how many unknown types an issue names.
const maxIgnored = 5

type reader struct {
	hasCall bool
	ignored []string // the first unknown types
}

func (r *reader) Read(record jsonl.Record, out *format.Output) {
	if !isSession(record.Value) {
		r.read(record.Value, record.Number, record.Line, out)
		return
	}
	lines := dialog.NewLines(record)
	for event := range record.Get("Events").Items() {
		r.read(event, 0, lines.Of(event), out)
	}
}

// isSession reports whether a record is a whole [waymark.Session].
func isSession(record rawjson.Value) bool {
	return !record.Get("type").Exists() && record.Get("Header").Exists()
}

// read emits an event, with the seq and line that it has unless it states its own.
func (r *reader) read(record rawjson.Value, seq, line int, out *format.Output) {
	event, err := waymark.UnmarshalEvent(record.Bytes(), seq)
	if err != nil {
		out.Skip(line, err.Error())
		return
	}
	if event == nil {
		r.ignore(record.Get("type").Text(), line, out)
		return
	}
	if _, isCall := event.(waymark.ToolCall); isCall {
		r.hasCall = true
	}
	if line != seq && !record.Get("line").Exists() {
		at := event.Where()
		at.Line = line
		event = event.At(at)
	}
	out.Emit(event)
}

// ignore passes over a type of the harness's own. One that differs from ours only in case
// or spaces is a slip, which loses an event.
func (r *reader) ignore(kind string, line int, out *format.Output) {
	meant := strings.ToLower(strings.TrimSpace(kind))
	if slices.Contains(eventTypes[:], meant) {
		out.Skip(line, fmt.Sprintf("the type %.40q must be written %q", kind, meant))
		return
	}
	quoted := fmt.Sprintf("%.40q", kind)
	if kind != "session" && len(r.ignored) < maxIgnored && !slices.Contains(r.ignored, quoted) {
		r.ignored = append(r.ignored, quoted)
	}
}

// End keeps a log whose calls go by another name from giving a clean report.
func (r *reader) End(out *format.Output) {
	if !r.hasCall && r.ignored != nil {
		out.Issue(0, `no record has the type "call", and these types are unknown: `+strings.Join(r.ignored, ", "))
	}
}
