package claudecode

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/rawjson"
)

// usageOf returns what a response has cost so far. The totals leave out a second
// model that was consulted, which only the list of iterations has.
func usageOf(usage rawjson.Value) waymark.Usage {
	var total, iterations waymark.Usage
	addUsage(&total, usage)
	for iteration := range usage.Get("iterations").Items() {
		addUsage(&iterations, iteration)
	}
	return waymark.Usage{
		Input:      max(total.Input, iterations.Input),
		Output:     max(total.Output, iterations.Output),
		CacheRead:  max(total.CacheRead, iterations.CacheRead),
		CacheWrite: max(total.CacheWrite, iterations.CacheWrite),
	}
}

func addUsage(sum *waymark.Usage, usage rawjson.Value) {
	for key, value := range usage.Fields() {
		switch string(key.Word()) {
		case "input_tokens":
			sum.Input += max(value.Int(), 0)
		case "output_tokens":
			sum.Output += max(value.Int(), 0)
		case "cache_read_input_tokens":
			sum.CacheRead += max(value.Int(), 0)
		case "cache_creation_input_tokens":
			sum.CacheWrite += max(value.Int(), 0)
		}
	}
}
