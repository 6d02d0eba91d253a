package dsh

import (
	"strings"

	"github.com/waymark/waymark/internal/rawjson"
)

// A record is the envelope of an event.
type record struct {
	kind, data, time, surfaceOp rawjson.Value
	seq                         int
}

// replaces reports whether the record takes the place of earlier messages.
func (r *record) replaces() bool { return r.surfaceOp.Kind() == rawjson.Object }

// message returns the message of the record, which may or may not be wrapped.
func (r *record) message() rawjson.Value {
	if message := r.data.Get("message"); message.Kind() == rawjson.Object {
		return message
	}
	return r.data
}

// A counter opens the records that follow a header. It numbers those that have
// no seq, as in dsh's own snapshots.
type counter struct{ next int }

func (c *counter) open(value rawjson.Value) record {
	var rec record
	for key, field := range value.Fields() {
		switch string(key.Word()) {
		case "type":
			rec.kind = field
		case "data":
			rec.data = field
		case "time":
			rec.time = field
		case "surfaceOp":
			rec.surfaceOp = field
		case "seq", "seq0":
			if field.Kind() == rawjson.Number {
				c.next = field.Int()
			}
		}
	}
	rec.seq = c.next
	switch string(rec.kind.Word()) {
	case "session", "":
	case "text-chunks", "reasoning-chunks":
		c.skip(rec.data.Get("texts"))
	case "tool-call-chunks":
		c.skip(rec.data.Get("args"))
	default:
		c.next++
	}
	return rec
}

// skip counts the stream deltas that one row packs.
func (c *counter) skip(deltas rawjson.Value) {
	for range deltas.Items() {
		c.next++
	}
}

// isContent reports whether v has the shape of a message's content.
func isContent(v rawjson.Value) bool { return v.Kind() == rawjson.Array || v.Kind() == rawjson.String }

// blocks joins the text of the content blocks of one type.
func blocks(content rawjson.Value, kind string) string {
	if content.Kind() == rawjson.String && kind == "text" {
		return content.Text()
	}
	texts := make([]string, 0, 4)
	for block := range content.Items() {
		if block.Get("type").Is(kind) {
			texts = append(texts, block.Get("text").Text())
		}
	}
	return strings.Join(texts, "\n")
}
