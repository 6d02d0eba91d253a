package rawjson

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf16"
)

// Unescape decodes the inside of a JSON string. An unknown escape stands for
// the character after the backslash, and half a surrogate pair for U+FFFD.
func Unescape(s []byte) string {
	i := bytes.IndexByte(s, '\\')
	if i < 0 {
		return string(s)
	}
	var out strings.Builder
	out.Grow(len(s))
	for ; i >= 0 && i+1 < len(s); i = bytes.IndexByte(s, '\\') {
		out.Write(s[:i])
		c, width := s[i+1], 2
		switch c {
		case 'n':
			c = '\n'
		case 't':
			c = '\t'
		case 'r':
			c = '\r'
		case 'b':
			c = '\b'
		case 'f':
			c = '\f'
		case 'u':
			if r, ok := codeUnit(s[i:]); ok {
				if width = 6; utf16.IsSurrogate(r) {
					low, _ := codeUnit(s[i+6:])
					if r = utf16.DecodeRune(r, low); r > 0xFFFF {
						width = 12
					}
				}
				out.WriteRune(r)
				s = s[i+width:]
				continue
			}
		}
		out.WriteByte(c)
		s = s[i+width:]
	}
	out.Write(s)
	return out.String()
}

// codeUnit reads the \uXXXX at the start of s.
func codeUnit(s []byte) (rune, bool) {
	if len(s) < 6 || s[0] != '\\' || s[1] != 'u' {
		return 0, false
	}
	n, err := strconv.ParseUint(string(s[2:6]), 16, 16)
	return rune(n), err == nil
}
