package loop

// The size of a [lineMemory]: 4,096 fingerprints in 16 KiB, which is some dozens of answers.
const (
	lineBuckets    = 512
	linesPerBucket = 8
)

// An entry of a [lineMemory] is 30 bits of a fingerprint, and in the two bits below them how
// often it was seen. An empty one is 0.
const (
	countBits = 2
	countMask = 1<<countBits - 1
)

// A lineMemory counts fingerprints, and forgets those that were not seen for the longest.
// Each has its place in one small bucket, the latest first, so that a lookup allocates nothing.
type lineMemory struct {
	buckets *[lineBuckets][linesPerBucket]uint32 // nil while it is empty
}

// see records a fingerprint, and returns how often it was seen before, up to 3.
func (m *lineMemory) see(hash uint64) (before int) {
	key := uint32(hash) &^ countMask
	bucket := m.bucket(key)
	// Each entry moves down into the place of the next, until that is the key's own.
	var moved uint32
	for i, entry := range bucket {
		bucket[i], moved = moved, entry
		if entry&^countMask == key {
			before = int(entry & countMask)
			break
		}
	}
	bucket[0] = key | uint32(min(before+1, countMask))
	return before
}

func (m *lineMemory) bucket(entry uint32) *[linesPerBucket]uint32 {
	if m.buckets == nil {
		m.buckets = new([lineBuckets][linesPerBucket]uint32)
	}
	return &m.buckets[entry>>countBits%lineBuckets]
}

func (m *lineMemory) reset() {
	if m.buckets != nil {
		clear(m.buckets[:])
	}
}
