package loop

import (
	"maps"
	"slices"
)

// A recent is a map that forgets what has not been touched for the longest. It
// holds the last limit keys at least, and twice as many at most.
type recent[V any] struct {
	limit      int
	young, old map[uint64]*V
	spare      []*V // the values of forgotten keys, to be used again
}

// find returns the value of key, or nil.
func (r *recent[V]) find(key uint64) *V {
	if v := r.young[key]; v != nil {
		return v
	}
	return r.old[key]
}

// touch returns the value of key, which is new and zero if need be.
func (r *recent[V]) touch(key uint64) *V {
	v := r.young[key]
	if v != nil {
		return v
	}
	if v = r.old[key]; v == nil {
		v = r.newValue()
	} else {
		delete(r.old, key)
	}
	if len(r.young) >= r.limit {
		r.spare = slices.AppendSeq(r.spare, maps.Values(r.old))
		clear(r.old)
		r.young, r.old = r.old, r.young
	}
	if r.young == nil {
		r.young = map[uint64]*V{}
	}
	r.young[key] = v
	return v
}

func (r *recent[V]) newValue() *V {
	if len(r.spare) == 0 {
		return new(V)
	}
	var zero V
	v := r.spare[len(r.spare)-1]
	r.spare = r.spare[:len(r.spare)-1]
	*v = zero
	return v
}

func (r *recent[V]) forget(key uint64) {
	delete(r.young, key)
	delete(r.old, key)
}

func (r *recent[V]) reset() { r.young, r.old = nil, nil }
