package similarity

import "math/bits"

const (
	countBits = 64 - 2*codeBits
	maxCount  = 1<<countBits - 1
	// maxSlots bounds the table to 32 MB.
	maxSlots = 1 << 22
	// maxRounds bounds the work for one pair, whatever the text.
	maxRounds = 24
	// multiplier is odd. Its powers are the hash functions of the rounds.
	multiplier = 0x9e3779b97f4a7c15
)

// slot holds the codes of two characters above a count. A free slot is zero.
type slot uint64

// multiset counts pairs in an open-addressed table. Every add must come before
// the first remove.
//
// Both work in rounds: each pair of a batch tries one slot, and those that fail
// move to the front for the next round. So a collision costs no mispredicted
// branch, and cache misses overlap.
type multiset struct {
	slots []slot
	// spill counts the pairs that fail every round. A map has a random seed, so
	// text made to collide in the table still takes linear time.
	spill map[slot]int
}

// add puts pairs in the set, and overwrites them.
func (m *multiset) add(pairs []slot) {
	hash := slot(multiplier)
	for range maxRounds {
		if pairs = addRound(m.slots, pairs, hash); len(pairs) == 0 {
			return
		}
		hash *= multiplier
	}
	if m.spill == nil {
		m.spill = map[slot]int{}
	}
	for _, pair := range pairs {
		m.spill[pair]++
	}
}

// remove takes pairs out of the set, overwrites them, and returns how many of
// them were in it.
func (m *multiset) remove(pairs []slot) (found int) {
	hash := slot(multiplier)
	for range maxRounds {
		var hits int
		pairs, hits = removeRound(m.slots, pairs, hash)
		if found += hits; len(pairs) == 0 {
			return found
		}
		hash *= multiplier
	}
	for _, pair := range pairs {
		if m.spill[pair] > 0 {
			m.spill[pair]--
			found++
		}
	}
	return found
}

// addRound counts each pair whose slot is free, or is its own and has room.
func addRound(slots, pairs []slot, hash slot) (failed []slot) {
	var n slot
	for _, pair := range pairs {
		s := locate(slots, pair*hash)
		fails := bit(min(*s, *s^pair) >= maxCount)
		*s += (pair&^*s + 1) & (fails - 1)
		pairs[n] = pair
		n += fails
	}
	return pairs[:n]
}

// removeRound settles each pair whose slot is free, or is its own and not yet
// empty. An empty one settles nothing, since a frequent pair fills several.
func removeRound(slots, pairs []slot, hash slot) (failed []slot, hits int) {
	var n slot
	for _, pair := range pairs {
		s := locate(slots, pair*hash)
		old := *s
		hit := bit((old^pair)-1 < maxCount)
		*s = old - hit
		hits += int(hit)
		pairs[n] = pair
		n += bit(old != 0) - hit
	}
	return pairs[:n], hits
}

func locate(slots []slot, hashed slot) *slot {
	at, _ := bits.Mul64(uint64(hashed), uint64(len(slots)))
	return &slots[at]
}

// bit is 1 for true and 0 for false. It compiles to no branch.
func bit(b bool) slot {
	if b {
		return 1
	}
	return 0
}
