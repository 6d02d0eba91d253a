package digest

import (
	"strings"
	"testing"
)

func TestEveryByteAndLengthCounts(t *testing.T) {
	seen := map[uint64]string{}
	for n := range 70 {
		zeros := strings.Repeat("\x00", n)
		texts := []string{zeros}
		for i := range n {
			for bit := range 8 {
				texts = append(texts, zeros[:i]+string([]byte{1 << bit})+zeros[i+1:])
			}
		}
		for _, text := range texts {
			if other, ok := seen[Of(text)]; ok {
				t.Fatalf("%q and %q collide", text, other)
			}
			seen[Of(text)] = text
		}
	}
}
