package codex

import (
	"bytes"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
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
		w.open = nil // their arguments are only there
		return
	}
	defer file.Close()
	known := w.transcript == digest.Of(path)
	// A revert moves the thread to another file, which starts where the user went back to.
	moved := w.transcript != 0 && !known
	switch {
	case !known || size < w.offset:
		w.transcript, w.open, w.offset = digest.Of(path), nil, size
		w.reviewing = false
		w.readHeader(file)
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
		w.open, w.offset = nil, size-glance
	}
	w.reopenCalls(file)
	events := w.readNew(file, size)
	recalled := moved
	if !moved && slices.ContainsFunc(events, w.takesBack) {
		w.recallAfresh(file, size, known && slices.ContainsFunc(events, isCompaction))
		recalled = true
	}
	for _, event := range events {
		// A compaction from before the first look has no messages to be checked against.
		isSpent := recalled && bindsLaterTurns(event) || !known && isCompaction(event)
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
func (w *watcher) readNew(file *os.File, size int) (events []waymark.Event) {
	text := make([]byte, size-w.offset)
	n, _ := file.ReadAt(text, int64(w.offset))
	for line := range bytes.Lines(text[:n]) {
		if line[len(line)-1] != '\n' {
			break // it is half written
		}
		w.lines = append(w.lines, span{w.offset, len(line)})
		w.offset += len(line)
	}
	if len(w.lines) == 0 {
		return nil
	}
	log, err := host.OpenStream(bytes.NewReader(text[:w.offset-w.lines[0].offset]), w)
	if err != nil {
		return nil
	}
	defer log.Close()
	for event, issue := range log.Events() {
		if issue == nil {
			events = append(events, event)
		}
	}
	return events
}

func (w *watcher) readHeader(file *os.File) {
	if record, ok := jsonl.NewScanner(io.NewSectionReader(file, 0, glance)).Next(); ok {
		w.adopt(record.Get("payload"))
	}
}

// Recognize implements [host.Format] for a piece of a transcript.
func (*watcher) Recognize(rawjson.Value) (waymark.Header, host.Match, error) {
	return waymark.Header{}, host.Begins, nil
}

// NewReader implements [host.Format].
func (w *watcher) NewReader(string, waymark.Header) host.Reader { return w }

// Read implements [host.Reader]. A direct call is answered as soon as it has an
// item, as its output is logged only after its hook has run.
func (w *watcher) Read(record jsonl.Record, out *host.Output) {
	if payload := record.Get("payload"); payload.Get("type").Is("item_completed") {
		w.noteItem(payload.Get("item"))
	}
	w.reader.Read(record, out)
	for _, call := range w.open {
		if call.record == (span{}) && record.Line <= len(w.lines) {
			call.record = w.lines[record.Line-1]
		}
		if call.item != nil {
			result := *call.item
			result.Text, call.item, call.itemText = rawjson.Unescape(call.itemText), nil, nil
			out.Emit(result)
		}
	}
}

// End implements [host.Reader]. What is open stays open for the next run.
func (*watcher) End(*host.Output) {}

// noteItem keeps an outcome for the call's hook, in case the reader cannot place it.
func (w *watcher) noteItem(item rawjson.Value) {
	if kind := item.Get("type"); !kind.Is("CommandExecution") && !kind.Is("FileChange") && !kind.Is("McpToolCall") {
		return
	}
	id, command := item.Get("id"), commandOf(item.Get("command"))
	e := w.ending(id.Text())
	e.outcome = w.itemResult(item, id, "").Outcome
	// A command that outlived its script was observed then, under another ID.
	e.observed = e.observed || command != "" && slices.ContainsFunc(w.jobs, func(j job) bool {
		return j.command == digest.Of(command) && j.process != "" && j.process == handle(item.Get("process_id"))
	})
}

// observe passes on an event of the transcript, unless a payload has told it.
func (w *watcher) observe(event waymark.Event) {
	switch e := event.(type) {
	case waymark.ToolCall:
		switch {
		case w.ending(e.ID).observed:
			return
		case e.Action.Kind == waymark.Script:
			w.escalated = strings.Contains(e.Args, "require_escalated")
		case e.Script == "":
			w.direct = append(w.direct, e)
		}
	case waymark.ToolResult:
		end := w.ending(e.ID)
		if end.observed {
			return
		}
		end.observed = true
		if response := w.run.Payload.Get("tool_response"); response.Exists() && w.run.Payload.Get("tool_use_id").Is(e.ID) {
			if e.Shown = responseText(response); e.Shown == e.Text {
				e.Shown = ""
			}
		}
		event = e
	case waymark.UserMessage:
		if !e.Injected {
			w.observeMessage(e)
		}
		return
	case waymark.Compaction, waymark.Boundary:
	default:
		return
	}
	at := event.Where()
	at.Line = 0 // counted from the start of the piece
	w.run.Session.Observe(event.At(at))
}
