package codex

import (
	"bytes"
	"io"
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
)

// A Tail reads a transcript piece by piece as it grows, for a hook that runs afresh
// each time. It is its own format and reader.
type Tail struct {
	Format
	*reader

	endings []Ending

	// These last for one run.
	direct []waymark.ToolCall
	lines  []span // of the new part of the transcript
}

// A span is the place of a line in the transcript.
type span struct{ offset, size int }

// An Ending joins the two reports of a call's end, its item and its hook, which
// come in either order and need not both come.
type Ending struct {
	id       uint64
	Outcome  waymark.Outcome
	Observed bool // the session has the result
}

// NewTail returns a tail that has read nothing.
func NewTail(header waymark.Header) *Tail {
	r := newReader(header, nil)
	r.begun = true
	r.hasEvents = true // every release that has hooks logs an event for a prompt
	return &Tail{reader: r}
}

// Restart forgets what was under way, and reads the header at the start of a transcript.
func (t *Tail) Restart(start io.Reader) {
	t.DropCalls()
	t.reviewing = false
	if record, ok := jsonl.NewScanner(start).Next(); ok {
		t.adopt(record.Get("payload"))
	}
}

// DropCalls forgets the calls that await their output.
func (t *Tail) DropCalls() { t.open = nil }

// Ending returns the entry of a call, which is valid until the next is asked for.
func (t *Tail) Ending(id string) *Ending {
	hash := digest.Of(id)
	i := slices.IndexFunc(t.endings, func(e Ending) bool { return e.id == hash })
	if i < 0 {
		i = len(t.endings)
		t.endings = append(t.endings, Ending{id: hash})
	}
	return &t.endings[i]
}

// ReadPiece returns the events of the whole lines in text, which starts at offset in
// the transcript, and the length of those lines.
func (t *Tail) ReadPiece(text []byte, offset int) (events []waymark.Event, size int) {
	for line := range bytes.Lines(text) {
		if line[len(line)-1] != '\n' {
			break // it is half written
		}
		t.lines = append(t.lines, span{offset + size, len(line)})
		size += len(line)
	}
	if size == 0 {
		return nil, 0
	}
	log, err := format.Open(bytes.NewReader(text[:size]), t)
	if err != nil {
		return nil, size
	}
	for event, issue := range log.Events() {
		if issue == nil {
			events = append(events, event)
		}
	}
	return events, size
}

// NewReader implements [format.Format].
func (t *Tail) NewReader(waymark.Header) format.Reader { return t }

// Recognize implements [format.Format] for a piece of a transcript.
func (*Tail) Recognize(rawjson.Value) (waymark.Header, format.Match, error) {
	return waymark.Header{}, format.Begins, nil
}

// Read implements [format.Reader]. A direct call is answered as soon as it has an
// item, as its output is logged only after its hook has run.
func (t *Tail) Read(record jsonl.Record, out *format.Output) {
	if payload := record.Get("payload"); payload.Get("type").Is("item_completed") {
		t.noteItem(payload.Get("item"))
	}
	t.reader.Read(record, out)
	for _, call := range t.open {
		if call.record == (span{}) && record.Line <= len(t.lines) {
			call.record = t.lines[record.Line-1]
		}
		if call.item != nil {
			result := *call.item
			result.Text, call.item, call.itemText = rawjson.Unescape(call.itemText), nil, nil
			out.Emit(result)
		}
	}
}

// End implements [format.Reader]. What is open stays open for the next run.
func (*Tail) End(*format.Output) {}

// noteItem keeps an outcome for the call's hook, in case the reader cannot place it.
func (t *Tail) noteItem(item rawjson.Value) {
	if kind := item.Get("type"); !kind.Is("CommandExecution") && !kind.Is("FileChange") && !kind.Is("McpToolCall") {
		return
	}
	id, command := item.Get("id"), commandOf(item.Get("command"))
	e := t.Ending(id.Text())
	e.Outcome = t.itemResult(item, id, "").Outcome
	// A command that outlived its script was observed then, under another ID.
	e.Observed = e.Observed || command != "" && slices.ContainsFunc(t.jobs, func(j job) bool {
		return j.command == digest.Of(command) && j.process != "" && j.process == handle(item.Get("process_id"))
	})
}
