// Package tokens estimates how many tokens a text costs a language model.
//
// Use it to size things: to tell that a tool's output is huge, or what share of
// a session was repeated work. It is not a tokenizer, so do not bill by it, and
// leave a margin when a text must fit a limit.
//
// # Choosing a counter
//
// [Estimate] follows DeepSeek V3 and is the default. [EstimateO200k] follows
// OpenAI's o200k_base. Both are usually within a few percent on code, tool
// output and prose in English, Chinese, Japanese, Korean and Russian. They are
// less exact on a few words, on other languages, and on text that repeats one
// short pattern. Neither is fitted to Claude's tokenizer, and neither counts
// special tokens or the framing of messages.
//
// [CharsOver4] is the common rule of thumb, for comparison with tools that use
// it. It gives about half the true count for Chinese and for hashes.
//
// For exact counts, wrap a tokenizer in a [Counter].
//
// # Cost
//
// An estimate is one pass that adds two fitted weights for each byte. There is
// no vocabulary to load, no work at start-up and no allocation. Every counter
// here accepts any bytes and is safe for concurrent use.
package tokens

import (
	_ "embed" // For the weights.
	"unicode/utf8"

	"github.com/waymark/waymark/tokens/internal/feature"
)

//go:generate go run ./internal/fit -data=$TRAIN

var (
	//go:embed deepseek.bin
	deepSeekWeights string
	//go:embed o200k.bin
	o200kWeights string
)

// Counter reports how many tokens text costs.
type Counter func(text string) int

// Estimate estimates the DeepSeek V3 token count of text. It is 0 for the empty
// string, and otherwise from 1 to len(text).
func Estimate(text string) int { return feature.Estimate(deepSeekWeights, text) }

// EstimateO200k is like [Estimate] for the o200k_base tokenizer.
func EstimateO200k(text string) int { return feature.Estimate(o200kWeights, text) }

// CharsOver4 is the number of code points in text divided by four, rounded up.
// Each byte of invalid UTF-8 counts as one code point.
func CharsOver4(text string) int { return (utf8.RuneCountInString(text) + 3) / 4 }

// Named returns the counter that a configuration file calls "deepseek"
// ([Estimate]), "o200k" ([EstimateO200k]) or "chars4" ([CharsOver4]). For any
// other name it returns nil and false.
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
