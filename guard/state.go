package guard

import (
	"errors"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/codec"
)

// stateName must change whenever the layout of the state or a fingerprint does.
const stateName = "waymark guard 2\n"

// MarshalBinary saves all of the guard but its Config, for a host that starts a
// process for each event. The data holds the user's constraints, and the masked
// command lines and paths of calls that are still running. Other arguments are
// there only as hashes, and the output of a tool is not.
func (g *Guard) MarshalBinary() ([]byte, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.sequence == nil {
		return nil, errNotMade
	}
	return codec.Save(stateName, func(c *codec.Codec) {
		codeHeader(c, &g.header)
		g.code(c)
	}), nil
}

// UnmarshalBinary replaces the state of a guard with a saved one. The guard keeps
// its Config; the zero Guard gets the default. Data that is damaged or from another
// release is an error and changes nothing.
func (g *Guard) UnmarshalBinary(data []byte) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.sequence == nil {
		g.cfg = DefaultConfig()
	}
	var loaded state
	if err := codec.Load(stateName, data, func(c *codec.Codec) {
		var header waymark.Header
		codeHeader(c, &header)
		loaded = newState(header, Off, g.cfg)
		loaded.code(c)
	}); err != nil {
		return err
	}
	if err := errors.Join(loaded.mode.Validate(), loaded.delivery.Validate()); err != nil {
		return err
	}
	g.state = loaded
	return nil
}

func codeHeader(c *codec.Codec, header *waymark.Header) {
	c.Strings(&header.ID, &header.Cwd)
	c.Bools(&header.Subagent)
}

func (s *state) code(c *codec.Codec) {
	codec.Text(c, &s.mode)
	codec.Text(c, &s.delivery)
	s.sequence.Code(c)
	codec.Nested(c, s.auditor)
	s.joiner.Code(c)
	for _, detector := range s.detectors {
		detector.Code(c)
	}

	k := &s.streak
	c.Hashes(&k.exact, &k.output)
	c.Ints(&k.failures, &k.response, &k.step, &k.denial, &k.denials, &k.deniedStep)
	codec.Slice(c, &k.deniedIDs, func(c *codec.Codec, id *uint64) { c.Hashes(id) })

	r := &s.record
	c.Bools(&k.allowed, &r.saidOutput)
	c.Ints(&r.numbered, &r.sent, &r.loopTurn, &r.denials, &r.missed, &r.tokens)
	codec.Slice(c, &r.counts, func(c *codec.Codec, count *ruleCount) {
		c.Strings(&count.rule)
		c.Ints(&count.n)
	})
	codec.Slice(c, &r.notices, func(c *codec.Codec, sent *Sent) {
		c.Strings(&sent.ID, &sent.Rule)
		c.Ints(&sent.Seq)
		codec.Text(c, &sent.Verdict)
	})
}
