package similarity

import "unicode/utf8"

// codeBits is the width of a code: a number that stands for one character and is
// never zero. Codes are cheaper to get from UTF-8 than code points.
const codeBits = 23

// pairReader reads the pairs of a text in batches, which keeps decoding out of
// the loops that count them.
type pairReader struct {
	rest string
	last slot // The code of the previous character, or zero at the start.
}

// next reads the pairs that fit in batch, each as a slot with a count of zero.
func (p *pairReader) next(batch []slot) []slot {
	text, last := p.rest, p.last
	i, n := 0, 0
	for ; n < len(batch) && uint(i) < uint(len(text)); n++ {
		code := slot(text[i])
		if code < utf8.RuneSelf {
			code += 0x100
			i++
		} else {
			var word uint32
			if i+4 <= len(text) {
				word = load(text[i : i+4])
			} else {
				word = loadShort(text[i:])
			}
			// The common forms are read in place, because a call for each
			// character costs as much as counting it. Their lead bytes rule out
			// overlong forms and surrogates, and keep their codes apart.
			switch {
			case word&0xc0c000 == 0x808000 && code-0xe1 <= 0xec-0xe1: // Most of Chinese, Japanese and Korean.
				code = slot(word & 0x3f3fff)
				i += 3
			case word&0xc0c0ffff == 0x80809ff0: // Emoji.
				code = slot(word >> 8 & 0x3f3fff)
				i += 4
			case word&0xc000 == 0x8000 && code-0xc2 <= 0xdf-0xc2: // Latin, Greek, Cyrillic, Arabic.
				code = slot(word & 0x3fff)
				i += 2
			default:
				r, width := utf8.DecodeRuneInString(text[i:])
				code = slot(r) | 1<<(codeBits-1)
				i += width
			}
		}
		batch[n] = last<<(countBits+codeBits) | code<<countBits
		last = code
	}
	first := bit(p.last == 0) // The first character ends no pair.
	p.rest, p.last = text[i:], last
	return batch[first:n]
}

// load reads four bytes in little-endian order.
func load(s string) uint32 {
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

// loadShort is load for fewer than four bytes.
func loadShort(s string) (word uint32) {
	for i := len(s) - 1; i >= 0; i-- {
		word = word<<8 | uint32(s[i])
	}
	return word
}
