package claudecode

import (
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/format"
)

// copies knows the events that a log holds twice. Some front ends write the history
// again on resume, with new uuids but the old times, message ids and call ids.
type copies struct {
	seen      format.Recent[uint64, struct{}]
	calls     idMap[bool] // the calls that came again, by id
	latest    time.Time
	replaying bool // the latest message was a copy
}

// maxCompared is how much of two messages of one length and one time shows them to be the same.
const maxCompared = 256

// add reports whether the key was new.
func (c *copies) add(key uint64) bool {
	_, known := c.seen.Get(key)
	if !known {
		c.seen.Put(key, struct{}{})
	}
	return !known
}

// isCall reports whether a response has made this call before. The call's id is
// not enough, as some providers number the calls of each response afresh.
func (c *copies) isCall(message, id []byte) bool {
	key := digest.Mix(digest.OfBytes(message), digest.OfBytes(id))
	isCopy := len(message) > 0 && !c.add(key)
	if isCopy || c.calls.get(id) {
		c.calls.put(id, isCopy)
	}
	return isCopy
}

// isMessage reports whether an event without an id goes back in time to repeat one.
func (c *copies) isMessage(event waymark.Event) bool {
	var text string
	switch e := event.(type) {
	case waymark.UserMessage:
		text = e.Text
	case waymark.AssistantMessage:
		text = e.Text + e.Reasoning
	case waymark.Compaction:
		text = e.Summary
	case waymark.Boundary:
		text = e.Reason
	default:
		return false
	}
	when := event.Where().Time
	isPast := when.Before(c.latest) || c.replaying && when.Equal(c.latest)
	if when.After(c.latest) {
		c.latest = when
	}
	isNew := c.add(digest.Add(uint64(when.UnixNano())+uint64(len(text)), text[:min(len(text), maxCompared)]))
	c.replaying = isPast && !isNew && !when.IsZero()
	return c.replaying
}
