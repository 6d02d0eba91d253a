package feature

import (
	"encoding/binary"
	"testing"

	"pgregory.net/rapid"
)

// The fit sees a text through Context, so the fast loop must agree with it.
func TestEstimateAddsTheWeightsOfEachContext(t *testing.T) {
	weights := make([]int, Count)
	var table []byte
	for i := range weights {
		weights[i] = i*i%701 - 100
		table = binary.LittleEndian.AppendUint16(table, uint16(weights[i]))
	}
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SliceOfN(rapid.Byte(), rapid.IntRange(1, 60).Draw(t, "size"), 128).Draw(t, "text")
		var c Context
		sum := Scale / 2
		for _, b := range text {
			c = c.Next(b)
			shape, hash := c.Indexes()
			sum += weights[shape] + weights[hash]
		}
		if got, want := Estimate(string(table), string(text)), min(max(sum/Scale, 1), len(text)); got != want {
			t.Fatalf("Estimate = %d, want %d", got, want)
		}
	})
}
