package similarity

import "unicode/utf8"

// trim cuts most of the start and the end that a and b have in common, and
// returns how many pairs each has lost. Comparing is far cheaper than counting,
// and texts worth scoring often differ in one place. a is not longer than b.
//
// Cuts fall before bytes that cannot continue a character, so that invalid
// UTF-8 reads the same afterwards. Each leaves a whole common character, which
// belongs to a pair on either side.
func trim(a, b string) (restA, restB string, pairs int) {
	const step = 16

	n := 0
	for n+step <= len(a) && a[n:n+step] == b[n:n+step] {
		n += step
	}
	n = max(0, n-utf8.UTFMax)
	for n > 0 && !utf8.RuneStart(a[n]) {
		n--
	}
	pairs = utf8.RuneCountInString(a[:n])
	a, b = a[n:], b[n:]

	n = 0
	for n+step <= len(a) && a[len(a)-n-step:len(a)-n] == b[len(b)-n-step:len(b)-n] {
		n += step
	}
	n = max(0, n-utf8.UTFMax)
	for n > 0 && !utf8.RuneStart(a[len(a)-n]) {
		n--
	}
	pairs += utf8.RuneCountInString(a[len(a)-n:])
	return a[:len(a)-n], b[:len(b)-n], pairs
}
