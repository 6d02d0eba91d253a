package similarity

import (
	"math/bits"
	"unicode/utf8"
)

// countShortASCII tallies two texts that are not empty, a of at most maxShort
// bytes, with one bit for each place in a. It fails unless both are ASCII.
func countShortASCII(a, b string) (t tally, ok bool) {
	seen := a[0] | b[0]
	if seen >= utf8.RuneSelf {
		return tally{}, false
	}
	var places [utf8.RuneSelf]uint32
	place := uint32(1)
	for _, c := range []byte(a) {
		seen |= c
		places[c%utf8.RuneSelf] |= place
		place <<= 1
	}
	if seen >= utf8.RuneSelf {
		return tally{}, false
	}
	var taken, last uint32
	for _, c := range []byte(b) {
		if c >= utf8.RuneSelf {
			return tally{}, false
		}
		ends := last << 1 & places[c] &^ taken
		taken |= ends & -ends
		last = places[c]
	}
	return tally{shared: bits.OnesCount32(taken), total: len(a) + len(b) - 2}, true
}

// countASCII tallies two ASCII texts that are not empty, with a counter for
// every possible pair. Count must be able to hold len(a).
func countASCII[Count uint8 | uint32](a, b string) tally {
	const size = 1 << 14
	var counts [size]Count
	last := uint(a[0])
	for _, c := range []byte(a[1:]) {
		counts[(last<<7|uint(c))%size]++
		last = uint(c)
	}
	shared := 0
	last = uint(b[0])
	for _, c := range []byte(b[1:]) {
		n := &counts[(last<<7|uint(c))%size]
		held := bit(*n > 0)
		*n -= Count(held)
		shared += int(held)
		last = uint(c)
	}
	return tally{shared: shared, total: len(a) + len(b) - 2}
}

// nonASCII counts the bytes of s outside ASCII, and those of them that start a
// character.
func nonASCII(s string) (high, leads int) {
	for ; len(s) >= 8; s = s[8:] {
		word := uint64(load(s)) | uint64(load(s[4:]))<<32
		if tops := word & 0x8080808080808080; tops != 0 {
			high += bits.OnesCount64(tops)
			leads += bits.OnesCount64(tops & (word << 1))
		}
	}
	for _, c := range []byte(s) {
		high += int(bit(c >= 0x80))
		leads += int(bit(c >= 0xc0))
	}
	return high, leads
}
