package attempt

import (
	"math/bits"

	"github.com/waymark/waymark/internal/ascii"
	"github.com/waymark/waymark/internal/digest"
)

const (
	// lowerCaseBit is all that sets a small ASCII letter apart from its capital.
	lowerCaseBit = 'a' - 'A'
	// hanBytes is the length of a Chinese character.
	hanBytes = len("字")
)

// nextDigit returns the offset of the first digit from i on, or len(s). It looks at eight
// bytes at once.
func nextDigit(s string, i int) int {
	const (
		ones     = 0x0101010101010101
		topBits  = ones * 0x80
		lowBits  = ones * 0x7F
		overflow = ones * (0x80 - 10) // sets the top bit of a byte that is 10 or more
	)
	for ; i+8 <= len(s); i += 8 {
		values := digest.Word(s[i:]) ^ ones*'0' // 0 to 9 in the bytes that are digits
		others := (values&lowBits + overflow) | values
		if digits := ^others & topBits; digits != 0 {
			return i + bits.TrailingZeros64(digits)/8
		}
	}
	for i < len(s) && !ascii.IsDigit(s[i]) {
		i++
	}
	return i
}

// fits reports whether s has the shape at offset i: 9 is a digit, x a hex digit,
// _ any byte, and anything else itself.
func fits(s string, i int, shape string) bool {
	for k := range len(shape) {
		var ok bool
		switch c := at(s, i+k); shape[k] {
		case '9':
			ok = ascii.IsDigit(c)
		case 'x':
			ok = isHex(c)
		case '_':
			ok = c != 0
		default:
			ok = c == shape[k]
		}
		if !ok {
			return false
		}
	}
	return true
}

// at returns s[i], or 0 outside s.
func at(s string, i int) byte {
	if uint(i) < uint(len(s)) {
		return s[i]
	}
	return 0
}

// span returns the end of the run of bytes from i that are in the class.
func span(s string, i int, in func(byte) bool) int {
	for i < len(s) && in(s[i]) {
		i++
	}
	return i
}

func isHex(c byte) bool      { return ascii.IsDigit(c) || (c|lowerCaseBit)-'a' <= 'f'-'a' }
func isAlnum(c byte) bool    { return ascii.IsDigit(c) || ascii.IsLetter(c) }
func isDecimal(c byte) bool  { return ascii.IsDigit(c) || c == '.' }
func isNameByte(c byte) bool { return isAlnum(c) || c == '-' || c == '_' || c == '.' }

func isClock(c byte) bool {
	switch c {
	case ':', ',', '_', '-', '+', 'Z':
		return true
	}
	return isDecimal(c)
}

func isSeparator(c byte) bool {
	switch c {
	case ' ', ':', '=', '#', '"', '\'', '-', '_', '(':
		return true
	}
	return false
}
