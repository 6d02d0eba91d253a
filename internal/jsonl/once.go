package jsonl

import (
	"errors"
	"iter"
)

// ErrSpent is what a stream from [Once] yields when it is ranged over again.
var ErrSpent = errors.New("the events of a log can be ranged over only once")

// Once guards a stream that uses up its reader. A second range would see little or
// nothing, and take that for the whole log.
func Once[T any](stream iter.Seq2[T, error]) iter.Seq2[T, error] {
	isSpent := false
	return func(yield func(T, error) bool) {
		if isSpent {
			var none T
			yield(none, ErrSpent)
			return
		}
		isSpent = true
		stream(yield)
	}
}
