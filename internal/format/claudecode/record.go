package claudecode

import (
	"strings"

	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/rawjson"
)

// A record is a line of the log with the members that most lines need, which
// are found in one pass.
type record struct {
	rawjson.Value
	uuid, session, requestSession, forkedFrom, timestamp, sidechain rawjson.Value
	message, attachment, subtype, details, parent                   rawjson.Value

	prompt int // as in [node]
}

func index(value rawjson.Value) record {
	rec := record{Value: value}
	for key, member := range value.Fields() {
		switch string(key.Word()) {
		case "uuid":
			rec.uuid = member
		case "parentUuid":
			rec.parent = member
		case "sessionId":
			rec.session = member
		case "requestSessionId":
			rec.requestSession = member
		case "forkedFrom":
			rec.forkedFrom = member
		case "timestamp":
			rec.timestamp = member
		case "isSidechain":
			rec.sidechain = member
		case "message":
			rec.message = member
		case "attachment":
			rec.attachment = member
		case "subtype":
			rec.subtype = member
		case "toolUseResult":
			rec.details = member
		}
	}
	return rec
}

// texts returns the texts of a string, or of a list of strings and text blocks.
func texts(content rawjson.Value) []string {
	if content.Kind() == rawjson.String {
		return []string{content.Text()}
	}
	var all []string
	for block := range content.Items() {
		if block.Kind() == rawjson.String {
			all = append(all, block.Text())
		} else if block.Get("type").Is("text") {
			all = append(all, block.Get("text").Text())
		}
	}
	return all
}

// plain is [texts] as one string.
func plain(content rawjson.Value) string { return strings.Join(texts(content), "\n") }

// isContent reports whether v has the shape of a message's content.
func isContent(v rawjson.Value) bool { return v.Kind() == rawjson.String || v.Kind() == rawjson.Array }

// An idMap holds values for the latest ids, by their hash. The empty id is never in it.
type idMap[V any] struct{ byHash format.Recent[uint64, V] }

// get returns the zero V for an id that is not in the map.
func (m *idMap[V]) get(id []byte) V {
	value, _ := m.byHash.Get(digest.OfBytes(id))
	return value
}

func (m *idMap[V]) put(id []byte, value V) {
	if len(id) > 0 {
		m.byHash.Put(digest.OfBytes(id), value)
	}
}

// take is get for an id that is not needed again.
func (m *idMap[V]) take(id []byte) V {
	value, _ := m.byHash.Take(digest.OfBytes(id))
	return value
}
