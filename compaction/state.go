package compaction

import (
	"slices"

	"github.com/waymark/waymark/internal/codec"
)

const stateName = "waymark auditor 2\n"

// MarshalBinary saves the constraints that bind, in the user's words. It leaves out
// the settings, and what [Auditor.Breaches] watches for.
func (a *Auditor) MarshalBinary() ([]byte, error) {
	a.binding.active()
	return codec.Save(stateName, func(c *codec.Codec) {
		a.binding.code(c)
		codec.Slice(c, &a.pinned, codeHeld)
	}), nil
}

// UnmarshalBinary replaces the constraints of an auditor with saved ones. After an
// error it is unchanged.
func (a *Auditor) UnmarshalBinary(data []byte) error {
	var loaded binding
	var pinned []*held
	if err := codec.Load(stateName, data, func(c *codec.Codec) {
		loaded.code(c)
		codec.Slice(c, &pinned, codeHeld)
	}); err != nil {
		return err
	}
	// The settings say what is pinned now.
	for _, h := range a.pinned {
		if i := slices.IndexFunc(pinned, func(saved *held) bool { return saved.Text == h.Text }); i >= 0 {
			*h = *pinned[i]
		}
	}
	a.binding = loaded
	return nil
}

func (b *binding) code(c *codec.Codec) {
	c.Ints(&b.size, &b.dropped)
	codec.Slice(c, &b.list, codeHeld)
	codec.Slice(c, &b.ended, codeHeld)
}

func codeHeld(c *codec.Codec, h **held) {
	if c.Loading() {
		*h = new(held)
	}
	c.Strings(&(*h).Text, &(*h).Heading)
	c.Bools(&(*h).Negated, &(*h).isHold, &(*h).gone)
	c.Hashes(&(*h).key)
	codec.Slice(c, &(*h).topics, func(c *codec.Codec, topic *uint64) { c.Hashes(topic) })
	c.Ints(&(*h).carrier, &(*h).endedAt)
	codec.Evidence(c, &(*h).source)
	codec.Text(c, &(*h).status)
	codec.Text(c, &(*h).reason)
}
