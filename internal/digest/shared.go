package digest

// Shared counts the hashes that two sorted lists have in common.
func Shared[Hash uint16 | uint64](x, y []Hash) (n int) {
	for len(x) > 0 && len(y) > 0 {
		switch {
		case x[0] < y[0]:
			x = x[1:]
		case x[0] > y[0]:
			y = y[1:]
		default:
			n++
			x, y = x[1:], y[1:]
		}
	}
	return n
}
