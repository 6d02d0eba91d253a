package loop

import (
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
	c.Ints(&d.afresh, &d.asked, &run.low, &run.high)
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
	d.facts.code(c, func(c *codec.Codec, f *fact) {
		f.code(c)
		c.Ints(&f.clock, &f.changes, &f.compactions, &f.barren, &f.acrossCompactions)
		c.Ints(&f.lines.start, &f.lines.end, &f.lines.latestStart, &f.lines.latestEnd)
		c.Bools(&f.among)
	})
	d.answers.code(c, func(c *codec.Codec, output *uint64) { c.Hashes(output) })
	d.worked.code(c, codec.Number[int])
	c.Ints(&d.clock, &d.changes, &d.learned, &d.compactions, &d.asked, &d.current)
	codec.Slice(c, &d.trail, codec.Evidence)
}
