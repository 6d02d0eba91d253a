package guard

import (
	"cmp"
	"errors"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/codec"
)

// stateName must change whenever the layout of the state or a fingerprint does.
const stateName = "waymark guard 5\n"

// MarshalBinary saves all of the guard but its Config, for a host that starts a
// process for each event. The data holds the user's constraints, and the masked
// command lines and paths of calls that are still running. Other arguments are
// there only as hashes, and the output of a tool is not.
func (g *Guard) MarshalBinary() ([]byte, error) {
	if !g.lock() {
		return nil, errNotMade
	}
	defer g.mu.Unlock()
	var err error
	data := codec.Save(stateName, func(c *codec.Codec) {
		codeHeader(c, &g.header)
		err = g.code(c)
	})
	if err != nil {
		return nil, err
	}
	return data, nil
}

// UnmarshalBinary replaces the state of a guard with a saved one. The guard keeps
// its Config; the zero Guard gets the default. Data that is damaged or from another
// release is an error and changes nothing.
func (g *Guard) UnmarshalBinary(data []byte) error {
	if g == nil {
		return errNotMade
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.engine == nil {
		g.cfg = DefaultConfig()
	}
	var loaded state
	var err error
	damage := codec.Load(stateName, data, func(c *codec.Codec) {
		var header waymark.Header
		codeHeader(c, &header)
		loaded, err = g.newState(header, Off)
		if err == nil {
			err = loaded.code(c)
		}
	})
	if err := cmp.Or(damage, err, loaded.mode.Validate(), loaded.delivery.Validate()); err != nil {
		return err
	}
	g.state = loaded
	return nil
}

func codeHeader(c *codec.Codec, header *waymark.Header) {
	c.Strings(&header.ID, &header.Host, &header.Cwd, &header.Parent)
	c.Bools(&header.Subagent, &header.Fork)
	codec.Time(c, &header.Created)
}

func (s *state) code(c *codec.Codec) error {
	codec.Text(c, &s.mode)
	codec.Text(c, &s.delivery)
	s.blocker.code(c)
	s.record.code(c)
	return errors.Join(codec.Nested(c, s.auditor), codec.Nested(c, s.engine))
}

func (r *record) code(c *codec.Codec) {
	codec.Slice(c, &r.saidOnce, codec.Text[string])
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
