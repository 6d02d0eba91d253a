package claudecode

import (
	"bytes"
	"cmp"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
)

const (
	// copyTime is longer than release 1 takes to restamp the history that it
	// copies on resume, and shorter than any model takes to answer.
	copyTime = 20 * time.Millisecond

	// These bound what waits for a response to show whose it is.
	maxHeldEvents = 1024
	maxHeldBytes  = 8 << 20
)

// A history marks the events that a fork or an old-style resume copied to the
// start of a log. Only a response shows that it is a copy, so other events wait
// for the next response, until one is the session's own.
type history struct {
	files Files
	start time.Time

	copied, over bool // a copied response was seen; one of the session's own was
	held         []waymark.Event
	heldBytes    int
}

func (h *history) emit(event waymark.Event, out *format.Output) {
	if h.over || len(h.held) == 0 && event.Where().Inherited {
		out.Emit(event)
		return
	}
	switch e := event.(type) {
	case waymark.ToolResult:
		// It answers the latest response, and belongs where that does.
		h.held = append(h.held, event)
		h.release(h.copied, out)
		return
	case waymark.UserMessage:
		h.heldBytes += len(e.Text)
	case waymark.AssistantMessage:
		h.heldBytes += len(e.Text) + len(e.Reasoning)
	case waymark.ToolCall:
		h.heldBytes += len(e.Args)
	case waymark.Compaction:
		h.heldBytes += len(e.Summary)
	}
	h.held = append(h.held, event)
	if len(h.held) > maxHeldEvents || h.heldBytes > maxHeldBytes {
		h.release(false, out)
	}
}

// respond settles the events before a response, and reports whether it is a copy.
func (h *history) respond(rec *record, at waymark.Place, out *format.Output) bool {
	if h.over {
		return at.Inherited
	}
	if !at.Inherited && !h.isCopy(rec, at) {
		h.end(out)
		return false
	}
	parent := cmp.Or(rec.forkedFrom.Get("sessionId"), rec.requestSession).Text()
	if !h.copied && h.files != nil && parent != "" && !h.files.HasLog(parent) {
		out.Issue(at.Line, "the copied history counts for its parent session, whose log is not beside this one")
	}
	h.copied = true
	h.release(true, out)
	return true
}

func (h *history) isCopy(rec *record, at waymark.Place) bool {
	if rec.requestSession.Exists() && rec.session.Exists() {
		return !bytes.Equal(rec.requestSession.Word(), rec.session.Word())
	}
	if rec.sidechain.True() && at.Agent == "" {
		return false // a subagent's own file
	}
	return h.isRestamped(rec, at) || h.keepsOldID(rec.session.Text())
}

// isRestamped knows the copies of release 1, which all get the time of the resume
// and lose the id of their request.
func (h *history) isRestamped(rec *record, at waymark.Place) bool {
	if !bytes.HasPrefix(rec.Get("version").Word(), []byte("1.")) || rec.Get("requestId").Exists() {
		return false
	}
	atResume := !h.start.IsZero() && at.Time.Sub(h.start).Abs() < copyTime
	return atResume && (h.copied || len(h.held) > 0)
}

// keepsOldID reports whether this log is named for one session while the given
// one has a log beside it. Without that log, the file may merely be renamed.
func (h *history) keepsOldID(session string) bool {
	if h.files == nil {
		return false
	}
	name := h.files.NamedFor()
	return name != session && len(name) == len(session) && h.files.HasLog(session)
}

func (h *history) end(out *format.Output) {
	h.release(false, out)
	h.over = true
}

func (h *history) release(inherited bool, out *format.Output) {
	for _, event := range h.held {
		if at := event.Where(); inherited {
			at.Inherited = true
			event = event.At(at)
		}
		out.Emit(event)
	}
	h.held, h.heldBytes = nil, 0
}
