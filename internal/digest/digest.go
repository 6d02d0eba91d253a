// Package digest hashes text to 64 bits. Unlike hash/maphash it gives the same
// result in every process, so a hash can be saved; unlike hash/fnv it takes
// sixteen bytes a step. It is not for security.
package digest

import (
	"math/bits"
	"unsafe"
)

// Odd constants from the fractions of the golden ratio and of pi.
const (
	k0 = 0x9E3779B97F4A7C15
	k1 = 0x243F6A8885A308D3
)

// wordSize is the number of bytes that [Word] reads.
const wordSize = 8

// Mix returns the hash of a followed by b.
func Mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^k0, b^k1)
	return hi ^ lo
}

// Of returns the hash of s.
func Of(s string) uint64 { return Add(0, s) }

// OfBytes is [Of] without a copy.
func OfBytes(b []byte) uint64 { return Of(unsafe.String(unsafe.SliceData(b), len(b))) }

// Add returns the hash of what h stands for, followed by s.
func Add(h uint64, s string) uint64 {
	h = Mix(h, uint64(len(s)))
	for ; len(s) >= 2*wordSize; s = s[2*wordSize:] {
		h = Mix(h^Word(s), Word(s[wordSize:]))
	}
	if len(s) >= wordSize { // the two words may overlap
		return Mix(Mix(h^Word(s), Word(s[len(s)-wordSize:])), 0)
	}
	var tail uint64
	for i := range len(s) {
		tail = tail<<8 | uint64(s[i])
	}
	return Mix(h, tail)
}

// Word returns the first eight bytes of s, the first one lowest.
func Word(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}
