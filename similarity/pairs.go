package similarity

import "unicode/utf8"

// codeBits is the width of a code: a number that stands for one character and is
// never zero. Codes are cheaper to get from UTF-8 than code points.
const codeBits = 23

// pairReader reads the pairs of a text in batches, which keeps decoding out of
// the loops that count them.
type pairReader struct {
	rest string
	last slot // The previous pair, or zero at the start.
}

// next reads the pairs that fit in batch, each as a slot with a count of zero.
func (p *pairReader) next(batch []slot) []slot {
	first := bit(p.last == 0) // The first character ends no pair.
	n := 0
	for {
		if n += p.readCommon(batch[n:]); n == len(batch) || p.rest == "" {
			return batch[first:n]
		}
		r, width := utf8.DecodeRuneInString(p.rest)
		p.rest, p.last = p.rest[width:], p.last.then(uint32(r)|1<<(codeBits-1))
		batch[n] = p.last
		n++
	}
}

// readCommon reads characters up to the first of a rare form, and returns their
// number. It makes no call, since one for each character costs as much as
// counting it. The lead bytes of the common forms rule out overlong encodings
// and surrogates, and keep their codes apart.
func (p *pairReader) readCommon(batch []slot) (n int) {
	text, last := p.rest, p.last
	i := uint(0)
scan:
	for ; n < len(batch) && i < uint(len(text)); n++ {
		lead := uint32(text[i])
		if lead < utf8.RuneSelf {
			last = last.then(lead + 0x100)
			batch[n] = last
			i++
			continue
		}
		var word uint32
		if end := i + 4; end <= uint(len(text)) {
			word = load(text[i:end])
		} else {
			word = loadShort(text[i:])
		}
		switch {
		case word&0xc0c000 == 0x808000 && lead-0xe1 <= 0xec-0xe1: // Most of Chinese, Japanese and Korean.
			last = last.then(word & 0x3f3fff)
			i += 3
		case word&0xc0c0ffff == 0x80809ff0: // Emoji.
			last = last.then(word >> 8 & 0x3f3fff)
			i += 4
		case word&0xc000 == 0x8000 && lead-0xc2 <= 0xdf-0xc2: // Latin, Greek, Cyrillic, Arabic.
			last = last.then(word & 0x3fff)
			i += 2
		default:
			break scan
		}
		batch[n] = last
	}
	p.rest, p.last = text[i:], last
	return n
}

// then returns the pair of the second character of s and the next one.
func (s slot) then(code uint32) slot { return s<<codeBits | slot(code)<<countBits }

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
