package format

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestRecentIsBounded(t *testing.T) {
	var m Recent[int, int]
	for i := range 2*generation + 1 {
		m.Put(i, i)
	}
	_, first := m.Get(0)
	_, middle := m.Take(generation)
	_, again := m.Get(generation)
	if diff := cmp.Diff([]bool{false, true, false}, []bool{first, middle, again}); diff != "" {
		t.Error(diff)
	}
}
