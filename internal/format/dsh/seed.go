package dsh

import (
	"math"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
)

const (
	// maxHeld bounds the bytes of the records that wait for a later marker.
	maxHeld = 16 << 20

	// uncut is the cut of a fork whose marker has not been seen.
	uncut = math.MaxInt
)

// A seed tells the events that a fork inherited from its own.
//
// From format 2 the cut is the last of the markers in the log, since a fork of a
// fork inherits its parent's marker too. A file is scanned for it beforehand. In
// a stream, all before the first marker is inherited, and what follows a marker
// waits for the next, until an event is as recent as the session. So a live
// event never waits.
type seed struct {
	header waymark.Header
	cut    int  // the events below this seq are inherited
	stream bool // the markers are met only as they come
	unsure bool // the latest marker may not be the last
	held   []waymark.Event
	size   int
}

func isCut(rec record) bool {
	return rec.kind.Is("session/end-seed") && rec.data.Get("inherited").True()
}

func (s *seed) begin(files Files, header rawjson.Value, out *format.Output) {
	if length := header.Get("seedLength"); length.Exists() {
		s.cut = length.Int()
	} else if header.Get("isSeeded").True() {
		var scanned bool
		s.cut, scanned = scanForCut(files)
		s.stream = !scanned
	}
	if s.cut > 0 {
		if trouble := parentTrouble(files, s.header); trouble != "" {
			out.Issue(0, "the events that this fork inherited count for its parent, "+trouble)
		}
	}
}

func (s *seed) inherits(seq int) bool { return seq < s.cut }

// mark takes a marker of a cut.
func (s *seed) mark(line int, out *format.Output) {
	if !s.stream {
		return
	}
	if s.cut != uncut && !s.unsure {
		out.Issue(line, "some events before this line are inherited but were counted as the fork's own; "+
			"read the log from its file")
	}
	s.release(true, out)
	s.cut, s.unsure = 0, true
}

// emit passes on an event whose record has size bytes.
func (s *seed) emit(event waymark.Event, size int, out *format.Output) {
	if !s.unsure {
		out.Emit(s.withSpeaker(event))
		return
	}
	s.held, s.size = append(s.held, event), s.size+size
	created := s.header.Created
	if s.size > maxHeld || !created.IsZero() && !event.Where().Time.Before(created) {
		s.release(false, out)
	}
}

func (s *seed) end(out *format.Output) {
	s.release(false, out)
	if s.cut == uncut {
		out.Issue(0, "the end of this fork's inherited events is not marked, so all count for its parent")
	}
}

func (s *seed) release(inherited bool, out *format.Output) {
	for _, event := range s.held {
		at := event.Where()
		at.Inherited = inherited
		out.Emit(s.withSpeaker(event.At(at)))
	}
	s.held, s.size, s.unsure = nil, 0, false
}

// withSpeaker marks a subagent's own prompts, which dsh logs as the user's.
func (s *seed) withSpeaker(event waymark.Event) waymark.Event {
	if message, ok := event.(waymark.UserMessage); ok && s.header.Subagent && !message.Inherited {
		message.Injected = true
		return message
	}
	return event
}

// parentTrouble says why the events that a fork inherited are in no report, or returns "".
func parentTrouble(files Files, fork waymark.Header) string {
	switch {
	case fork.Parent == "":
		return "which the log does not name"
	case files == nil:
		return ""
	}
	return files.ParentTrouble(fork.Parent)
}

// scanForCut returns the seq of the last marker, if the log can be read twice.
func scanForCut(files Files) (cut int, scanned bool) {
	scan := &cutScan{cut: uncut}
	scanned = files != nil && files.Reread(scan)
	return scan.cut, scanned
}

// A cutScan is the format, with a reader that looks only for markers.
type cutScan struct {
	Format
	counter counter
	cut     int
}

func (c *cutScan) NewReader(waymark.Header) format.Reader { return c }

func (c *cutScan) Read(line jsonl.Record, _ *format.Output) {
	if rec := c.counter.open(line.Value); isCut(rec) {
		c.cut = rec.seq
	}
}

func (*cutScan) End(*format.Output) {}
