package dsh

import (
	"cmp"
	"math"

	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/rawjson"
)

// A surface maps the seqs by which dsh names the messages in the model's view to
// the seqs of the events that stand for them.
type surface struct {
	next    int                     // the lowest seq that the next event may have
	shifted int                     // the events below this seq are numbered one higher
	summary int                     // the latest compaction
	aliases format.Recent[int, int] // for checkpoints and copies, which are not events
	riders  format.Recent[int, int] // the event that leaves the view together with another
}

func (s *surface) follows(seq int) bool { return s.next <= seq && seq < math.MaxInt }

// number returns the Seq of an event. To the library zero means no seq at all,
// so an event at zero, and those straight after it, move up by one.
func (s *surface) number(seq int) int {
	if seq == s.shifted {
		return seq + 1
	}
	return seq
}

// add notes that the record at seq is an event.
func (s *surface) add(seq int) {
	s.next = seq + 1
	if seq == s.shifted {
		s.shifted++
	}
}

// checkpoint notes the message that carries the latest summary.
func (s *surface) checkpoint(seq int) {
	if s.summary > 0 {
		s.aliases.Put(seq, s.summary)
	}
}

// copy notes a record that is a shortened form of the one that it replaces.
func (s *surface) copy(rec record) {
	s.aliases.Put(rec.seq, s.remove(cmp.Or(rec.surfaceOp.Get("startSeq"), rec.surfaceOp.Get("start")).Int()))
}

// shadow takes messages out of view, and returns their events.
func (s *surface) shadow(seqs rawjson.Value) []int {
	events := []int{}
	for seq := range seqs.Items() {
		if seq.Kind() != rawjson.Number {
			continue
		}
		event := s.remove(seq.Int())
		events = append(events, event)
		if rider, ok := s.riders.Take(event); ok {
			events = append(events, rider)
		}
	}
	return events
}

func (s *surface) remove(seq int) int {
	if event, ok := s.aliases.Take(seq); ok {
		return event
	} else if seq < s.shifted {
		return seq + 1
	}
	return seq
}
