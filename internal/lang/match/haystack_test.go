package match

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestHaystackFindsEveryPlace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[abc]{0,30}`).Draw(t, "text")
		needle := rapid.StringMatching(`[abc]{1,4}`).Draw(t, "needle")
		var want []int
		for i := range len(text) {
			if strings.HasPrefix(text[i:], needle) {
				want = append(want, i)
			}
		}
		if got := NewHaystack(text).Find(needle, len(text)); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		if got := NewHaystack(text).Find(needle, 1); len(got) != min(len(want), 1) {
			t.Errorf("asked for one of %v, got %v", want, got)
		}
	})
}
