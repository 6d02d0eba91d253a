// Package latest keeps a list to its newest items.
package latest

// Append appends an item to a list that keeps only its last n.
func Append[T any](list []T, item T, n int) []T {
	return append(Of(list, n-1), item)
}

// Of returns the last n items of a list, or all if it has fewer.
func Of[T any](list []T, n int) []T { return list[max(len(list)-n, 0):] }
