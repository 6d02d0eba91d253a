// Package tokens estimates how many tokens a text costs.
package tokens

import "unicode/utf8"

// Counter reports how many tokens text costs.
type Counter func(text string) int

// Estimate estimates the DeepSeek V3 token count of text.
func Estimate(text string) int { return CharsOver4(text) }

// EstimateO200k estimates the o200k_base token count of text.
func EstimateO200k(text string) int { return CharsOver4(text) }

// CharsOver4 is the number of code points in text divided by four, rounded up.
func CharsOver4(text string) int { return (utf8.RuneCountInString(text) + 3) / 4 }

// Named returns the counter called "deepseek", "o200k" or "chars4".
func Named(name string) (Counter, bool) {
	switch name {
	case "deepseek":
		return Estimate, true
	case "o200k":
		return EstimateO200k, true
	case "chars4":
		return CharsOver4, true
	}
	return nil, false
}
