package compaction

import (
	"errors"

	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/codec"
)

const stateName = "waymark auditor 7\n"

var errNilAuditor = errors.New("the auditor is nil")

// MarshalBinary saves the constraints that bind, in the user's words. It leaves out
// the settings, and what [Auditor.Breaches] watches for.
func (a *Auditor) MarshalBinary() ([]byte, error) {
	if a == nil {
		return nil, errNilAuditor
	}
	a.binding.inForce(false)
	return codec.Save(stateName, func(c *codec.Codec) {
		a.sequence.Code(c)
		a.binding.code(c)
		a.heard.code(c)
		codec.Slice(c, &a.pinned, codeHeld)
	}), nil
}

// UnmarshalBinary replaces the constraints of an auditor with saved ones. After an
// error it is unchanged.
func (a *Auditor) UnmarshalBinary(data []byte) error {
	if a == nil {
		return errNilAuditor
	}
	var sequence attempt.Sequence
	var loaded binding
	var said heard
	var pinned []*held
	if err := codec.Load(stateName, data, func(c *codec.Codec) {
		sequence.Code(c)
		loaded.code(c)
		said.code(c)
		codec.Slice(c, &pinned, codeHeld)
	}); err != nil {
		return err
	}
	// The settings say what is pinned now.
	saved := map[string]*held{}
	for _, h := range pinned {
		saved[h.quote] = h
	}
	for _, h := range a.pinned {
		if before := saved[h.quote]; before != nil {
			*h = *before
		}
	}
	a.sequence, a.binding, a.heard = sequence, loaded, said
	return nil
}

func (b *binding) code(c *codec.Codec) {
	c.Ints(&b.size, &b.dropped)
	for i := range b.messages {
		c.Ints(&b.messages[i])
	}
	c.Strings(&b.request.text)
	c.Bools(&b.request.destroys, &b.gaveTask)
	codec.Slice(c, &b.sure, codeHeld)
	codec.Slice(c, &b.possible, codeHeld)
	codec.Slice(c, &b.ended, codeHeld)
}

func codeHeld(c *codec.Codec, saved **held) {
	if c.Loading() {
		*saved = new(held)
	}
	h := *saved
	c.Strings(&h.quote, &h.core)
	c.Bools(&h.sure, &h.withheld, &h.chooses, &h.hasCondition)
	codec.Number(c, &h.term)
	c.Hashes(&h.key)
	codec.Slice(c, &h.topics, codeHash)
	codec.Slice(c, (*[]uint64)(&h.forbidden), codeHash)
	c.Ints(&h.headings, &h.carrier, &h.doubts, &h.endedAt)
	codec.Evidence(c, &h.source)
	codec.Text(c, &h.status)
	codec.Text(c, &h.reason)
	codec.Slice(c, &h.later, func(c *codec.Codec, s *laterSentence) {
		c.Strings(&s.text)
		c.Ints(&s.seq)
		codec.Number(c, &s.bearing)
	})
}

func codeHash(c *codec.Codec, hash *uint64) { c.Hashes(hash) }
