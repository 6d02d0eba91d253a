package claudecode

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/rawjson"
)

// usageOf returns what a response has cost so far. The totals leave out a second
// model that was consulted, which only the list of iterations has.
func (r *reader) usageOf(usage rawjson.Value, line int) waymark.Usage {
	var total, iterations waymark.Usage
	for iteration := range r.addUsage(&total, usage, line).Items() {
		r.addUsage(&iterations, iteration, line)
	}
	return waymark.Usage{
		Input:      max(total.Input, iterations.Input),
		Output:     max(total.Output, iterations.Output),
		CacheRead:  max(total.CacheRead, iterations.CacheRead),
		CacheWrite: max(total.CacheWrite, iterations.CacheWrite),
	}
}

// addUsage adds the counts of usage to a sum, and returns its list of iterations.
func (r *reader) addUsage(sum *waymark.Usage, usage rawjson.Value, line int) (iterations rawjson.Value) {
	for key, value := range usage.Fields() {
		switch string(key.Word()) {
		case "input_tokens":
			sum.Input += r.out.Tokens(line, value)
		case "output_tokens":
			sum.Output += r.out.Tokens(line, value)
		case "cache_read_input_tokens":
			sum.CacheRead += r.out.Tokens(line, value)
		case "cache_creation_input_tokens":
			sum.CacheWrite += r.out.Tokens(line, value)
		case "iterations":
			iterations = value
		}
	}
	return iterations
}
