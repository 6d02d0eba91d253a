package rawjson

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// escapes gives what each character stands for after a backslash. Which one comes next
// cannot be predicted, so a table beats a switch.
var escapes = func() (table [256]byte) {
	for c := range table {
		table[c] = byte(c)
	}
	table['b'], table['f'], table['n'], table['r'], table['t'] = '\b', '\f', '\n', '\r', '\t'
	return table
}()

// Unescape decodes the inside of a JSON string. An unknown escape stands for
// the character after the backslash, and half a surrogate pair for U+FFFD.
func Unescape(s []byte) string {
	i := bytes.IndexByte(s, '\\')
	if i < 0 {
		return string(s)
	}
	// No escape is shorter than what it stands for, so the text shrinks within its copy.
	out, n := bytes.Clone(s), i
	for i < len(s) {
		// Escapes come a few words apart, too close for a search call to pay.
		if i+8 <= len(s) {
			word := binary.LittleEndian.Uint64(s[i:])
			binary.LittleEndian.PutUint64(out[n:], word)
			found := matches(word, '\\')
			if found == 0 {
				i, n = i+8, n+8
				continue
			}
			plain := bits.TrailingZeros64(found) / 8
			i, n = i+plain, n+plain
		}
		if s[i] != '\\' || i+1 == len(s) {
			out[n], i, n = s[i], i+1, n+1
			continue
		}
		c := s[i+1]
		if c == 'u' {
			if r, width := codePoint(s[i:]); width > 0 {
				i, n = i+width, n+utf8.EncodeRune(out[n:], r)
				continue
			}
		}
		c = escapes[c]
		out[n], i, n = c, i+2, n+1
	}
	return unsafe.String(&out[0], n) // nothing else holds out
}

const escapeLength = len(`\uXXXX`)

// codePoint reads the \uXXXX, or the pair of them, at the start of s.
func codePoint(s []byte) (r rune, width int) {
	r, ok := codeUnit(s)
	if !ok {
		return 0, 0
	}
	if !utf16.IsSurrogate(r) {
		return r, escapeLength
	}
	low, _ := codeUnit(s[escapeLength:])
	r = utf16.DecodeRune(r, low)
	if r == utf8.RuneError { // the second half is missing
		return r, escapeLength
	}
	return r, 2 * escapeLength
}

func codeUnit(s []byte) (rune, bool) {
	if len(s) < escapeLength || s[0] != '\\' || s[1] != 'u' {
		return 0, false
	}
	n, err := strconv.ParseUint(string(s[2:escapeLength]), 16, 16)
	return rune(n), err == nil
}
