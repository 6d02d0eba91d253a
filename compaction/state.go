package compaction

import "github.com/waymark/waymark/internal/codec"

const stateName = "waymark auditor 1\n"

// MarshalBinary saves the constraints that bind, in the user's words. It leaves out
// the settings, and what [Auditor.Breaches] watches for.
func (a *Auditor) MarshalBinary() ([]byte, error) {
	a.binding.active()
	return codec.Save(stateName, a.binding.code), nil
}

// UnmarshalBinary replaces the constraints of an auditor with saved ones. After an
// error it is unchanged.
func (a *Auditor) UnmarshalBinary(data []byte) error {
	var loaded binding
	if err := codec.Load(stateName, data, loaded.code); err != nil {
		return err
	}
	a.binding = loaded
	return nil
}

func (b *binding) code(c *codec.Codec) {
	c.Ints(&b.size, &b.dropped)
	codec.Slice(c, &b.list, func(c *codec.Codec, h **held) {
		if c.Loading() {
			*h = new(held)
		}
		c.Strings(&(*h).Text, &(*h).Heading)
		c.Bools(&(*h).Negated)
		c.Ints(&(*h).carrier)
		codec.Evidence(c, &(*h).source)
	})
}
