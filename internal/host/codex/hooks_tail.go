package codex

import (
	"io"
	"os"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/format/codex"
)

const (
	// maxNew bounds one run's reading. It leaves room for a compaction with images.
	maxNew = 16 << 20
	// glance is how far back a run looks when it has no place to go on from.
	glance = 128 << 10
)

// catchUp observes what the transcript has gained. One that cannot be read has
// gained nothing, and the payloads then stand alone.
func (w *watcher) catchUp(path string) {
	first := !w.started
	w.started = true
	file, size := openRegular(path)
	if file == nil {
		w.DropCalls() // their arguments are only there
		return
	}
	defer file.Close()
	known := w.transcript == digest.Of(path)
	// A revert moves the thread to another file, which starts where the user went back to.
	moved := w.transcript != 0 && !known
	switch {
	case !known || size < w.offset:
		w.transcript, w.offset = digest.Of(path), size
		w.Restart(io.NewSectionReader(file, 0, glance))
		inCall := w.run.Event == preToolUse || w.run.Event == postToolUse
		if inCall && !known {
			w.offset = max(size-glance, 0)
		}
		if moved {
			w.recallAfresh(file, size, false)
		} else if first && !inCall {
			w.recallEarlier(file, size)
		}
	case size-w.offset > maxNew:
		w.DropCalls()
		w.offset = size - glance
	}
	w.ReopenCalls(file)
	events := w.readNew(file, size)
	recalled := moved
	if !moved && (w.run.AfterGap || slices.ContainsFunc(events, w.takesBack)) {
		w.recallAfresh(file, size, known && slices.ContainsFunc(events, codex.IsCompaction))
		recalled = true
	}
	for _, event := range events {
		// A compaction from before the first look has no messages to be checked against.
		isSpent := recalled && codex.BindsLaterTurns(event) || !known && codex.IsCompaction(event)
		if !isSpent {
			w.observe(event)
		}
	}
}

func openRegular(path string) (file *os.File, size int) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, 0
	}
	file, err = os.Open(path)
	if err != nil {
		return nil, 0
	}
	return file, int(info.Size())
}

// readNew returns the events of the whole lines from the offset on, and moves past them.
func (w *watcher) readNew(file *os.File, size int) []waymark.Event {
	text := make([]byte, size-w.offset)
	n, _ := file.ReadAt(text, int64(w.offset))
	events, read := w.ReadPiece(text[:n], w.offset)
	w.offset += read
	return events
}

// observe passes on an event of the transcript, unless a payload has told it.
func (w *watcher) observe(event waymark.Event) {
	switch e := event.(type) {
	case waymark.ToolCall:
		switch {
		case w.Ending(e.ID).Observed:
			return
		case e.Action.Kind == waymark.Script:
			w.escalated = strings.Contains(e.Args, "require_escalated")
		case e.Script == "":
			w.NoteDirect(e)
		}
	case waymark.ToolResult:
		end := w.Ending(e.ID)
		if end.Observed {
			return
		}
		end.Observed = true
		response := w.run.Payload.Get("tool_response")
		if response.Exists() && w.run.Payload.Get("tool_use_id").Is(e.ID) {
			e.Shown = codex.ResponseText(response)
			if e.Shown == e.Text {
				e.Shown = ""
			}
		}
		event = e
	case waymark.UserMessage:
		if !e.Injected {
			w.observeMessage(e)
		}
		return
	case waymark.Compaction:
		w.run.Session.Guard().Missed() // injected messages are passed over, and a summary may quote them
	case waymark.Boundary:
	default:
		return
	}
	at := event.Where()
	at.Line = 0 // counted from the start of the piece
	w.run.Session.Observe(event.At(at))
}
