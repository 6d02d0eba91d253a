// Package latest keeps a list to its newest items.
package latest

// Append appends an item to a list that keeps only its last n.
func Append[T any](list []T, item T, n int) []T {
	return append(list[max(len(list)-n+1, 0):], item)
}
