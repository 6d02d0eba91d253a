package format

import (
	"bytes"
	"encoding/binary"
)

// MagicSize is how many bytes show how a log is compressed.
const MagicSize = 4

// IsGzip reports whether magic starts a gzip stream.
func IsGzip(magic []byte) bool { return bytes.HasPrefix(magic, []byte{0x1F, 0x8B}) }

// IsZstd reports whether magic starts a zstd frame, or one of the sixteen kinds of
// frame that a decoder skips.
func IsZstd(magic []byte) bool {
	const frame, skippable = 0xFD2FB528, 0x184D2A50
	if len(magic) < MagicSize {
		return false
	}
	number := binary.LittleEndian.Uint32(magic)
	return number == frame || number&^0xF == skippable
}
