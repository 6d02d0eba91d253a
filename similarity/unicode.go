package similarity

import (
	"math/bits"
	"unicode"
	"unicode/utf8"
)

// A slot holds two characters above the count of their pair. Each is stored plus one,
// so a free slot is zero.
type slot uint64

const (
	runeBits  = 21
	countBits = 64 - 2*runeBits
	maxCount  = 1<<countBits - 1

	maxSlots  = 1 << 22 // bounds a table to 32 MiB
	maxProbes = 32      // bounds the search for one pair, whatever the text
)

// then returns the pair of the second character of s and r, with a count of zero.
func (s slot) then(r rune) slot { return s<<runeBits | slot(r+1)<<countBits }

// sharedUnicode counts the pairs that any two texts share, and their characters. It
// picks a table in which most searches end at once, and which is quick to clear.
func sharedUnicode(a, b string) (shared, characters int) {
	const tiny, small, medium, large = 128, 512, 4096, 16384
	switch size := len(a); {
	case size <= tiny/4:
		var slots [tiny]slot
		return sharedIn(slots[:], a, b)
	case size <= small/2:
		var slots [small]slot
		return sharedIn(slots[:], a, b)
	case size <= medium/2:
		var slots [medium]slot
		return sharedIn(slots[:], a, b)
	case size <= large: // the largest array that stays on the stack
		var slots [large]slot
		return sharedIn(slots[:], a, b)
	default:
		return sharedIn(make([]slot, min(size/2, maxSlots)), a, b)
	}
}

// sharedIn is sharedUnicode with a given empty table.
func sharedIn(slots []slot, a, b string) (shared, characters int) {
	// What finds no room goes in a map, whose random seed keeps the time linear even
	// for a text that was made to collide.
	var spill map[slot]int
	var pair slot
	for a != "" {
		r, width := decodeCJK(a)
		if width == 0 {
			r, width = utf8.DecodeRuneInString(a)
		}
		a = a[width:]
		pair = pair.then(r)
		characters++
		if s := find(slots, pair); s != nil && *s&maxCount < maxCount {
			*s = (*s | pair) + 1
		} else if spill == nil {
			spill = map[slot]int{pair: 1}
		} else {
			spill[pair]++
		}
	}
	// A first character ends no pair, so it must not match that of a.
	pair = pair.then(unicode.MaxRune + 1)
	for b != "" {
		r, width := decodeCJK(b)
		if width == 0 {
			r, width = utf8.DecodeRuneInString(b)
		}
		b = b[width:]
		pair = pair.then(r)
		characters++
		if len(spill) > 0 && spill[pair] > 0 {
			spill[pair]--
			shared++
		} else if s := find(slots, pair); s != nil {
			found := bit(*s&maxCount > 0)
			*s -= slot(found)
			shared += int(found)
		}
	}
	return shared, characters
}

// find returns the slot of a pair, the free slot where it belongs, or nil.
func find(slots []slot, pair slot) *slot {
	const goldenRatio = 0x9e3779b97f4a7c15
	at, _ := bits.Mul64(uint64(pair)*goldenRatio, uint64(len(slots)-maxProbes))
	for end := at + maxProbes; at < end; at++ {
		// One test for "free or the same pair" is predictable, where two would not be.
		if s := &slots[at]; min(*s, *s^pair) <= maxCount {
			return s
		}
	}
	return nil
}

// decodeCJK decodes a first character from U+1000 to U+CFFF, which is most of Chinese,
// Japanese and Korean, or returns no width. Unlike the general decoder it is inlined.
func decodeCJK(s string) (r rune, width int) {
	const size, firstLead, lastLead = 3, 0xe1, 0xec
	if len(s) < size || s[0] < firstLead || s[0] > lastLead {
		return 0, 0
	}
	if s[1]&0xc0 != 0x80 || s[2]&0xc0 != 0x80 { // both must be continuation bytes, 10xxxxxx
		return 0, 0
	}
	return rune(s[0]&0x0f)<<12 | rune(s[1]&0x3f)<<6 | rune(s[2]&0x3f), size
}
