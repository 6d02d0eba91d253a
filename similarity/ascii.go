package similarity

import (
	"encoding/binary"
	"math"
	"math/bits"
	"unicode/utf8"
)

func isASCII(s string) bool {
	const word, highBits = 8, 0x8080808080808080
	for ; len(s) >= word; s = s[word:] {
		if binary.LittleEndian.Uint64([]byte(s[:word]))&highBits != 0 {
			return false
		}
	}
	for _, c := range []byte(s) {
		if c >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// sharedASCII counts the pairs that two ASCII texts share. Neither is empty.
func sharedASCII(a, b string) int {
	const wordBits = 64
	switch {
	case len(a) <= wordBits:
		return sharedByPlaces(a, b)
	case len(a) <= math.MaxUint8: // narrow counters are quicker to clear
		return sharedByCounters[uint8](a, b)
	}
	return sharedByCounters[uint32](a, b)
}

// sharedByPlaces gives each place in a one bit of a word. For a short text, clearing a
// counter for every pair would be most of the work.
func sharedByPlaces(a, b string) int {
	var places [utf8.RuneSelf]uint64 // where each character is in a
	for i, c := range []byte(a) {
		places[c] |= 1 << i
	}
	var taken, previous uint64
	for _, c := range []byte(b) {
		free := (previous << 1) & places[c] &^ taken // where this pair ends in a, unmatched
		taken |= free & -free                        // the first such place
		previous = places[c]
	}
	return bits.OnesCount64(taken)
}

// sharedByCounters has a counter for every possible pair.
// It is kept out of the frame of Dice, so that short texts do not grow the stack.
//
//go:noinline
func sharedByCounters[Count uint8 | uint32](a, b string) (shared int) {
	const pairs = utf8.RuneSelf * utf8.RuneSelf
	var counts [pairs]Count
	previous := uint(a[0])
	for _, c := range []byte(a[1:]) {
		counts[(previous*utf8.RuneSelf+uint(c))%pairs]++ // the remainder saves a bounds check
		previous = uint(c)
	}
	previous = uint(b[0])
	for _, c := range []byte(b[1:]) {
		count := &counts[(previous*utf8.RuneSelf+uint(c))%pairs]
		found := bit(*count > 0)
		*count -= Count(found)
		shared += int(found)
		previous = uint(c)
	}
	return shared
}
