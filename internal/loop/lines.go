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
	i := 0
	for i < linesPerBucket-1 && bucket[i]&^countMask != key {
		i++
	}
	if bucket[i]&^countMask == key {
		before = int(bucket[i] & countMask)
	}
	copy(bucket[1:i+1], bucket[:i])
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
