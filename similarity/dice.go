// Package similarity scores how alike two texts are.
package similarity

// Dice returns the Sørensen-Dice coefficient of the adjacent character pairs of a and b.
func Dice(a, b string) float64 {
	if a == b {
		return 1
	}
	x, y := []rune(a), []rune(b)
	if len(x) < 2 || len(y) < 2 {
		return 0
	}
	counts := map[[2]rune]int{}
	for i := range x[1:] {
		counts[[2]rune(x[i:])]++
	}
	shared := 0
	for i := range y[1:] {
		if p := [2]rune(y[i:]); counts[p] > 0 {
			counts[p]--
			shared++
		}
	}
	return 2 * float64(shared) / float64(len(x)+len(y)-2)
}
