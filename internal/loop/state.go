package loop

import (
	"encoding/binary"

	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/codec"
)

func (s *stretch) code(c *codec.Codec) {
	c.Ints(&s.id, &s.count, &s.response)
	codec.Slice(c, &s.unsaid, codec.Evidence)
}

func (r *recent[V]) code(c *codec.Codec, code func(*codec.Codec, *V)) {
	codec.Table(c, &r.young, code)
	codec.Table(c, &r.old, code)
}

// Code implements [Detector].
func (d *Failures) Code(c *codec.Codec) {
	run := &d.run
	run.code(c)
	c.Ints(&d.changedIn, &d.afresh, &d.asked, &run.low, &run.high)
	c.Hashes(&run.tool)
	c.Bools(&run.fromText)
	codec.Number(c, &run.match)
	attempt.CodeFingerprints(c, &run.opening)
}

// Code implements [Detector].
func (d *Rereads) Code(c *codec.Codec) {
	d.byName.code(c, func(c *codec.Codec, readings *[]reading) {
		codec.Slice(c, readings, func(c *codec.Codec, r *reading) {
			r.code(c)
			c.Hashes(&r.path, &r.content)
			c.Ints(&r.first, &r.last)
		})
	})
}

// Code implements [Detector].
func (d *Progress) Code(c *codec.Codec) {
	d.lines.code(c)
	d.calls.code(c, func(c *codec.Codec, s *sighting) {
		s.code(c)
		c.Hashes(&s.output, &s.framed)
		c.Ints(&s.lines, &s.response, &s.runs, &s.repeats, &s.forgotten)
		c.Bools(&s.worked)
		for i := range s.evidence() {
			codec.Evidence(c, &s.places[i])
		}
	})
	d.stall.code(c)
	d.replies.code(c)
	d.now.code(c)
	c.Ints(&d.request.Runs, &d.previous.firstLine, &d.previous.editNumber)
	c.Hashes(&d.previous.intent, &d.previous.target)
	c.Bools(&d.previous.isEdit, &d.previous.isReceipt, &d.previous.isRedo, &d.previous.wasRefused)
	c.Bools(&d.request.flaky, &d.request.hopesForNothing, &d.isAwaiting)
	d.shellFrame.code(c)
	d.frame.code(c)
	codec.Slice(c, (*[]question)(&d.open), func(c *codec.Codec, q *question) {
		c.Hashes(&q.id, &q.wording)
		c.Ints(&q.number, &q.size)
		for i := range q.terms {
			c.Hashes(&q.terms[i])
		}
	})
}

func (f *frame) code(c *codec.Codec) {
	c.Ints(&f.unframed)
	for i := range frameLines {
		c.Hashes(&f.head[i].wording, &f.head[i].gist, &f.tail[i].wording, &f.tail[i].gist)
		c.Ints(&f.head[i].votes, &f.tail[i].votes)
	}
}

func (e *epoch) code(c *codec.Codec) {
	c.Ints(&e.alterations, &e.edits, &e.compactions, &e.waits, &e.newCalls)
}

func (t *stall) code(c *codec.Codec) {
	c.Ints(&t.score, &t.id, &t.count, &t.response, &t.spent)
	codec.Slice(c, &t.trail, func(c *codec.Codec, call *staleCall) {
		codec.Evidence(c, &call.Evidence)
		codec.Evidence(c, &call.first)
		c.Hashes(&call.intent)
		codec.Number(c, &call.pattern)
	})
}

func (r *replies) code(c *codec.Codec) {
	r.stretch.code(c)
	codec.Evidence(c, &r.latest)
	c.Ints(&r.millis)
	c.Hashes(&r.text, &r.previous)
	c.Bools(&r.isOpen)
}

// code saves only the entries that are in use, the oldest of each bucket first. An entry
// says which bucket it belongs in.
func (m *lineMemory) code(c *codec.Codec) {
	const entrySize = 4
	var data []byte
	for i := 0; m.buckets != nil && i < lineBuckets; i++ {
		for k := linesPerBucket - 1; k >= 0; k-- {
			if entry := m.buckets[i][k]; entry != 0 {
				data = binary.LittleEndian.AppendUint32(data, entry)
			}
		}
	}
	text := string(data)
	c.Strings(&text)
	if !c.Loading() {
		return
	}
	m.reset()
	for data = []byte(text); len(data) >= entrySize; data = data[entrySize:] {
		entry := binary.LittleEndian.Uint32(data)
		bucket := m.bucket(entry)
		copy(bucket[1:], bucket[:])
		bucket[0] = entry
	}
}
