package rawjson

import (
	"math"
	"strconv"
)

// maxExact is where a float64 stops holding every whole number.
const maxExact = 1 << 53

// WithIntegers returns a JSON text with each whole number spelled as an integer: 1.0
// becomes 1. Some languages have no other kind of number, and encoding/json refuses theirs.
func WithIntegers(text []byte) []byte {
	var p Parser
	if _, err := p.Parse(text); err != nil {
		return text
	}
	var out []byte
	copied := int32(0)
	for i, n := range p.nodes {
		v := Value{&p, int32(i)}
		if v.Kind() != Number {
			continue
		}
		f, err := strconv.ParseFloat(string(v.Bytes()), 64)
		if err == nil && f == math.Trunc(f) && math.Abs(f) < maxExact {
			out = strconv.AppendInt(append(out, text[copied:n.start]...), int64(f), 10)
			copied = n.end
		}
	}
	return append(out, text[copied:]...)
}
