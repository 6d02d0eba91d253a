package retro

import (
	"cmp"
	"errors"

	"github.com/waymark/waymark/internal/settings"
)

// A Cost is what a session, or a part of one, was billed. Every request to the model
// pays for the whole context again, so this is far more than the size of the text.
type Cost struct {
	// Requests counts the requests that are charged whole. An output that was carried
	// through later requests, or a cache that was lost, takes only a part of each.
	Requests int `json:"requests"`
	// InputTokens is the input as billed, with cache reads and writes.
	InputTokens  int `json:"inputTokens"`
	OutputTokens int `json:"outputTokens"`
	// WeightedTokens is the input and output in tokens of uncached input, by the ratios
	// of [Prices]. Costs are compared by it.
	WeightedTokens int `json:"weightedTokens"`
	// Seconds is the time that the model and the tools took, without the user's.
	Seconds int `json:"seconds"`
	// Share is the part of the session's WeightedTokens, from 0 to 1.
	Share float64 `json:"share"`
	// Estimated is set if the log has no usage, so that the tokens come from its text.
	Estimated bool `json:"estimated,omitempty"`
	// Money is in the currency of [Config.Prices], and zero without them.
	Money float64 `json:"money,omitempty"`
}

// A CommandCost is the calls of one command or tool, with the requests that made them and
// what their results cost in later requests. The polls of a running command are its calls.
type CommandCost struct {
	Command string `json:"command"` // a program with its subcommand, such as "go test", or a tool
	Calls   int    `json:"calls"`
	Failed  int    `json:"failed"`
	Cost    Cost   `json:"cost"`
}

// Prices are what a million tokens cost, in any one currency. One that is left zero
// follows from Input by the usual ratios: a cache read costs 0.1 of an input token, a
// cache write 1.25 and an output token 5. With no prices a report weighs tokens by those
// ratios, and gives no money.
type Prices struct {
	Input      float64 `json:"input"`
	Output     float64 `json:"output"`
	CacheRead  float64 `json:"cacheRead"`
	CacheWrite float64 `json:"cacheWrite"`
	// Currency is printed after an amount, as in "1.20 USD".
	Currency string `json:"currency"`
}

func (p Prices) validate() error {
	return errors.Join(
		settings.Size("prices.input", p.Input),
		settings.Size("prices.output", p.Output),
		settings.Size("prices.cacheRead", p.CacheRead),
		settings.Size("prices.cacheWrite", p.CacheWrite),
		settings.Require(p.Input != 0 || p == Prices{}, "prices.input", "above 0 if any price is given", p.Input),
	)
}

// The usual prices, in tokens of uncached input.
const (
	cacheReadRatio  = 0.1
	cacheWriteRatio = 1.25
	outputRatio     = 5
)

// weights are the prices of the kinds of token, in tokens of uncached input.
type weights struct{ cacheRead, cacheWrite, output float64 }

func (p Prices) weights() weights {
	w := weights{cacheReadRatio, cacheWriteRatio, outputRatio}
	if p.Input > 0 {
		w.cacheRead = cmp.Or(min(p.CacheRead/p.Input, maxRatio), w.cacheRead)
		w.cacheWrite = cmp.Or(min(p.CacheWrite/p.Input, maxRatio), w.cacheWrite)
		w.output = cmp.Or(min(p.Output/p.Input, maxRatio), w.output)
	}
	return w
}

// maxRatio keeps a mistyped price from overflowing a sum.
const maxRatio = 1000

// A Charge says which part of a session's bill a finding stands for. A rule may leave it
// empty: a finding is then charged the requests of its Repeated calls, if it has any.
type Charge struct {
	// Spans are requests that were needless as a whole.
	Spans []Span
	// Carried are results, by the seq of their call, that were sent again with each later
	// request up to the next compaction.
	Carried []Part
	// Uncached are responses, by the seq of the message that has their usage, for which
	// some input was paid in full although it had been cached.
	Uncached []Part
}

// A Span is the requests from the one that made the call with seq First to the one that
// made the call with seq Last. The seq of a message that has usage serves too.
type Span struct{ First, Last int }

// A Part is some tokens of the event with a seq.
type Part struct{ Seq, Tokens int }

// An amount is a [Cost] that is still being added up.
type amount struct {
	requests, input, output float64
	inputWeight             float64 // of the input alone
	seconds                 float64
}

func (a *amount) add(other amount, times float64) {
	a.requests += other.requests * times
	a.input += other.input * times
	a.output += other.output * times
	a.inputWeight += other.inputWeight * times
	a.seconds += other.seconds * times
}

func (w weights) of(a amount) float64 { return a.inputWeight + a.output*w.output }
