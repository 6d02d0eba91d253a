// Package similarity scores how alike two texts are.
//
// [Dice] compares spelling, not meaning. It suits questions such as "is this
// the same command again, with a small change?", in any script, and needs no
// word boundaries. It hardly notices reordering, and it folds nothing: change
// case or normalise first if such differences should not count.
//
// Scores depend on length. One changed character costs a short text much and a
// long text almost nothing, and long unrelated texts in one language share many
// pairs by chance.
package similarity

// Dice returns the Sørensen-Dice coefficient of a and b, from 0 to 1. The first
// rule that applies gives the score:
//
//   - Equal strings give 1.
//   - A string of fewer than two characters gives 0.
//   - The score is twice the number of adjacent character pairs that the strings
//     share, over the number of pairs in both. A pair counts as often as it occurs.
//
// A character is a Unicode code point, and each byte of invalid UTF-8 reads as
// U+FFFD. Dice takes linear time, does not as a rule allocate when the shorter
// string has at most 10,000 bytes, and is safe for concurrent use.
func Dice(a, b string) float64 {
	if a == b {
		return 1
	}
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(a) < 2 {
		return 0
	}
	var shared, characters int
	if isASCII(a) && isASCII(b) {
		shared, characters = sharedASCII(a, b), len(a)+len(b)
	} else {
		shared, characters = sharedUnicode(a, b)
	}
	if shared == 0 {
		return 0
	}
	// Each text has one pair fewer than it has characters.
	return 2 * float64(shared) / float64(characters-2)
}

// bit is 1 for true and 0 for false. It compiles to no branch, which matters where
// the answer is as good as random.
func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
