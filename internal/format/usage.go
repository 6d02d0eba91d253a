package format

import (
	"github.com/waymark/waymark/internal/rawjson"
)

// Tokens returns a count of tokens on a line. One that is missing is zero. So is one
// that is no count, and the first of those in a log is reported.
func (o *Output) Tokens(line int, count rawjson.Value) int {
	n := count.Int()
	if n <= 0 && count.Exists() && !isZero(count) {
		o.badUsage(line)
		return 0
	}
	return n
}

// isZero tells a number that is under one from what only reads as zero.
func isZero(v rawjson.Value) bool { return v.Bytes()[0] == '0' }

// HasUsage reports whether usage is an object, which can hold counts. Any other value
// that exists is reported as in [Output.Tokens].
func (o *Output) HasUsage(line int, usage rawjson.Value) bool {
	isObject := usage.Kind() == rawjson.Object
	if !isObject && usage.Exists() {
		o.badUsage(line)
	}
	return isObject
}

func (o *Output) badUsage(line int) {
	if !o.toldOfUsage {
		o.toldOfUsage = true
		o.Issue(line, "usage is not a number of tokens, so the totals are too low")
	}
}
