package similarity

import "math"

// tally counts the pairs that two texts share, and the pairs in both together.
type tally struct{ shared, total int }

func (t tally) score() float64 {
	if t.shared == 0 {
		return 0
	}
	return 2 * float64(t.shared) / float64(t.total)
}

// maxShort is the length up to which clearing a table is much of the work.
const maxShort = 32

// countShort picks a method for a short a, which is not longer than b.
func countShort(a, b string) tally {
	if t, ok := countShortASCII(a, b); ok {
		return t
	}
	var batch [maxShort]slot
	if len(b) <= maxShort/2 {
		ra, rb := pairReader{rest: a}, pairReader{rest: b}
		return countFew(ra.next(batch[:maxShort/2]), rb.next(batch[maxShort/2:]))
	}
	var slots [128]slot
	return count(slots[:], batch[:], a, b)
}

// countFew compares every pair of a with every pair of b, which it overwrites.
func countFew(a, b []slot) tally {
	t := tally{total: len(a) + len(b)}
	for _, pair := range a {
		for i := range b {
			if b[i] == pair {
				b[i] = 0
				t.shared++
				break
			}
		}
	}
	return t
}

// countLong picks a table for a, which is not longer than b. Tables stay on
// the stack and only the one in use is cleared. They are kept out of the frame of
// Dice, so that short strings do not grow the stack.
//
//go:noinline
func countLong(a, b string) tally {
	const maxStackSlots = 16384 // The compiler moves a larger array to the heap.
	high, wide := nonASCII(a)
	if high == 0 && len(a) > maxShort && len(a) <= math.MaxInt32 {
		if high, _ := nonASCII(b); high == 0 {
			if len(a) <= math.MaxUint8 {
				return countASCII[uint8](a, b)
			}
			return countASCII[uint32](a, b)
		}
	}
	// A guess at the number of different pairs; only speed depends on it. A wide
	// character starts a pair, and so does the ASCII character before it.
	const asciiPairs = 8192
	pairs := wide + min(len(a)-high, asciiPairs+wide/2)
	if pairs <= 128 {
		var (
			slots [512]slot
			batch [64]slot
		)
		return count(slots[:], batch[:], a, b)
	}
	var batch [256]slot
	switch {
	case pairs <= 1024:
		var slots [4096]slot
		return count(slots[:], batch[:], a, b)
	case pairs <= maxStackSlots*3/4:
		var slots [maxStackSlots]slot
		return count(slots[:], batch[:], a, b)
	default:
		return count(make([]slot, min(pairs+pairs/2, maxSlots)), batch[:], a, b)
	}
}

// count tallies any two texts. Slots must be zero; batch is scratch space.
func count(slots, batch []slot, a, b string) (t tally) {
	set := multiset{slots: slots}
	for r := (pairReader{rest: a}); r.rest != ""; {
		pairs := r.next(batch)
		t.total += len(pairs)
		set.add(pairs)
	}
	for r := (pairReader{rest: b}); r.rest != ""; {
		pairs := r.next(batch)
		t.total += len(pairs)
		t.shared += set.remove(pairs)
	}
	return t
}
