package attempt

import (
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
)

// A Match says how alike the arguments of two calls are. A larger one is looser.
type Match int

// The matches.
const (
	Exact Match = iota
	Normalized
	Similar
	Different
)

func (m Match) String() string { return [...]string{"exact", "normalized", "similar", "different"}[m] }

// Compare returns how alike two calls of one tool are. Dice is taken over the
// values that differ, because the JSON and the equal values around them would
// make any two short commands look alike.
func Compare(a, b waymark.Fingerprints, threshold float64) Match {
	switch {
	case a.Exact == b.Exact:
		return Exact
	case a.Normalized == b.Normalized:
		return Normalized
	}
	x, y := differing(a.Values, b.Values), differing(b.Values, a.Values)
	// Equal pairs here mean that the difference lies in a part that was cut or masked.
	if score := dice(x, y); score >= threshold && threshold < 1 && len(x)+len(y) > 0 {
		return Similar
	}
	return Different
}

// differing returns the sorted pairs of characters in the values that are not among others.
func differing(values, others []waymark.Value) (pairs []uint16) {
	for _, value := range values {
		if !slices.ContainsFunc(others, func(other waymark.Value) bool { return other.Hash == value.Hash }) {
			pairs = appendPairs(pairs, value.Text)
		}
	}
	slices.Sort(pairs)
	return pairs
}

// dice returns the Sørensen-Dice coefficient of two sorted lists of pairs.
func dice(a, b []uint16) float64 {
	return float64(2*digest.Shared(a, b)) / float64(max(len(a)+len(b), 1))
}
