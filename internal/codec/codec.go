// Package codec saves and restores state in a compact binary form. One function
// describes a type for both directions, so the two cannot drift apart, and
// nothing is set up by reflection, which a process that lives for one event
// could not afford.
package codec

import (
	"encoding"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
)

// ErrCorrupt is the error for data that [Save] did not write.
var ErrCorrupt = errors.New("the saved state is damaged or from another version")

// hashSize is the number of bytes in a saved hash.
const hashSize = 8

// usualSize is room for most states. In a short process, memory costs only where it is
// written, and a buffer that grows is written several times over.
const usualSize = 64 << 10

// A Codec writes the values that it is shown, or overwrites them with what it
// reads.
type Codec struct {
	data    []byte
	loading bool
	failed  bool
}

// Save returns the values that code shows it, under a name that says what they
// are and in which version.
func Save(name string, code func(*Codec)) []byte {
	c := &Codec{data: append(make([]byte, 0, usualSize), name...)}
	code(c)
	return binary.LittleEndian.AppendUint64(c.data, digest.OfBytes(c.data))
}

// Load reverses [Save]. After an error the values may be partly overwritten.
func Load(name string, data []byte, code func(*Codec)) error {
	n := len(data) - hashSize
	if n < len(name) || string(data[:len(name)]) != name {
		return ErrCorrupt
	}
	if checksum := binary.LittleEndian.Uint64(data[n:]); checksum != digest.OfBytes(data[:n]) {
		return ErrCorrupt
	}
	c := &Codec{data: data[len(name):n], loading: true}
	code(c)
	if c.failed || len(c.data) > 0 {
		return ErrCorrupt
	}
	return nil
}

// Loading reports whether values are being overwritten.
func (c *Codec) Loading() bool { return c.loading }

func (c *Codec) fail() { c.data, c.failed = nil, true }

// take returns the next n bytes, or nil if there are fewer.
func (c *Codec) take(n int) []byte {
	if n < 0 || n > len(c.data) {
		c.fail()
		return nil
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

// Ints codes whole numbers.
func (c *Codec) Ints(values ...*int) {
	for _, v := range values {
		Number(c, v)
	}
}

// Number codes a whole number of any type.
func Number[T ~int | ~uint8](c *Codec, v *T) {
	if !c.loading {
		c.data = binary.AppendVarint(c.data, int64(*v))
		return
	}
	n, size := binary.Varint(c.data)
	*v = T(n)
	if size <= 0 { // the number is cut short or too large
		c.fail()
		return
	}
	c.take(size)
}

// Hashes codes 64-bit values.
func (c *Codec) Hashes(values ...*uint64) {
	for _, v := range values {
		if !c.loading {
			c.data = binary.LittleEndian.AppendUint64(c.data, *v)
		} else if b := c.take(hashSize); b != nil {
			*v = binary.LittleEndian.Uint64(b)
		}
	}
}

// Bools codes up to thirty flags.
func (c *Codec) Bools(values ...*bool) {
	bits := 0
	for i, v := range values {
		if *v {
			bits |= 1 << i
		}
	}
	Number(c, &bits)
	for i, v := range values {
		*v = bits&(1<<i) != 0
	}
}

// Strings codes texts.
func (c *Codec) Strings(values ...*string) {
	for _, v := range values {
		Text(c, v)
	}
}

// Text codes a text of any type.
func Text[T ~string](c *Codec, v *T) {
	n := len(*v)
	Number(c, &n)
	if c.loading {
		*v = T(c.take(n))
	} else {
		c.data = append(c.data, *v...)
	}
}

// Bytes codes bytes, which when loaded are a part of the data.
func (c *Codec) Bytes(v *[]byte) {
	n := len(*v)
	Number(c, &n)
	if c.loading {
		*v = slices.Clip(c.take(n))
	} else {
		c.data = append(c.data, *v...)
	}
}

// Slice codes a list whose items take at least a byte each.
func Slice[T any](c *Codec, list *[]T, code func(*Codec, *T)) {
	n := len(*list)
	Number(c, &n)
	if c.loading {
		*list = nil
		if n < 0 || n > len(c.data) {
			c.fail()
		} else if n > 0 {
			*list = make([]T, n)
		}
	}
	for i := range *list {
		code(c, &(*list)[i])
	}
}

// Table codes a map, in the order of its keys.
func Table[V any](c *Codec, table *map[uint64]*V, code func(*Codec, *V)) {
	keys := slices.Sorted(maps.Keys(*table))
	Slice(c, &keys, func(c *Codec, key *uint64) { c.Hashes(key) })
	if c.loading {
		*table = make(map[uint64]*V, len(keys))
	}
	for _, key := range keys {
		if c.loading {
			(*table)[key] = new(V)
		}
		code(c, (*table)[key])
	}
}

// A Saver saves and restores itself.
type Saver interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// Nested codes a value of another package. After an error in saving, loading fails.
func Nested(c *Codec, v Saver) error {
	if c.loading {
		var data []byte
		c.Bytes(&data)
		err := v.UnmarshalBinary(data)
		c.failed = c.failed || err != nil
		return err
	}
	data, err := v.MarshalBinary()
	c.Bytes(&data)
	return err
}

// Evidence codes a piece of evidence.
func Evidence(c *Codec, e *waymark.Evidence) {
	c.Ints(&e.Seq, &e.Turn, &e.Line, &e.CallSeq, &e.CallLine)
}

// Time codes a time to the millisecond, without its zone.
func Time(c *Codec, t *time.Time) {
	millis := 0
	if !t.IsZero() {
		millis = int(t.UnixMilli())
	}
	c.Ints(&millis)
	if !c.loading {
		return
	}
	*t = time.Time{}
	if millis != 0 {
		*t = time.UnixMilli(int64(millis)).UTC()
	}
}
