// Package feature defines what the token estimators see in a text. The
// estimators and the command that fits their weights share it.
//
// Each byte selects two weights from a table: one by its shape, the classes of
// the last five bytes, and one by a hash of the last three bytes. The shape
// tells where words, numbers and white space start and how long they run; the
// hash tells common letter sequences and characters from rare ones.
package feature

const (
	shapeBits = 15
	hashBits  = 16

	// Shapes is the number of weights chosen by shape. They come first.
	Shapes = 1 << shapeBits
	// Count is the number of weights in a table, each a little-endian int16.
	Count = Shapes + 1<<hashBits
	// Scale is the weight of one token.
	Scale = 1 << 10
)

// classes maps a byte to its class: 0 line end, 1 blank, 2 digit, 3 capital,
// 4 small letter, 5 other ASCII, 6 UTF-8 continuation, 7 UTF-8 lead.
const classes = "" +
	"\x05\x05\x05\x05\x05\x05\x05\x05\x05\x01\x00\x05\x05\x00\x05\x05" +
	"\x05\x05\x05\x05\x05\x05\x05\x05\x05\x05\x05\x05\x05\x05\x05\x05" +
	"\x01\x05\x05\x05\x05\x05\x05\x05\x05\x05\x05\x05\x05\x05\x05\x05" +
	"\x02\x02\x02\x02\x02\x02\x02\x02\x02\x02\x05\x05\x05\x05\x05\x05" +
	"\x05\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03" +
	"\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x03\x05\x05\x05\x05\x05" +
	"\x05\x04\x04\x04\x04\x04\x04\x04\x04\x04\x04\x04\x04\x04\x04\x04" +
	"\x04\x04\x04\x04\x04\x04\x04\x04\x04\x04\x04\x05\x05\x05\x05\x05" +
	"\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06" +
	"\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06" +
	"\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06" +
	"\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06\x06" +
	"\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07" +
	"\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07" +
	"\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07" +
	"\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07\x07"

// Context is what the estimators remember of the text so far. It is zero at the
// start.
type Context struct {
	shape  uint   // Three bits for each byte, the last one lowest.
	triple uint32 // The last three bytes in little-endian order.
}

// Next moves c past one byte.
func (c Context) Next(b byte) Context {
	return Context{nextShape(c.shape, b), c.triple>>8 | uint32(b)<<16}
}

// Indexes returns the places in a table of the two weights of the last byte.
func (c Context) Indexes() (shape, hash uint32) {
	return uint32(c.shape % Shapes), Shapes + uint32(hashOf(c.triple))
}

func nextShape(shape uint, b byte) uint { return shape<<3 + uint(classes[b]) }

// hashOf ignores the top byte of word, which the multiplication shifts out.
func hashOf(word uint32) uint16 { return uint16(word * (0x9e3779 << 8) >> 16) }
