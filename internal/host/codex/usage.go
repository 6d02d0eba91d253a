package codex

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/rawjson"
)

// A meter reports each response's usage once, although Codex logs it up to three times.
type meter struct {
	recorded bool          // the log has usage records, which token counts only repeat
	total    waymark.Usage // the running total of the latest token count
}

func (r *reader) usageRecord(record rawjson.Value) {
	usage := record.Get("usage")
	if usage.Kind() != rawjson.Object {
		r.skip("a usage record without usage")
		return
	}
	r.recorded = true
	r.out.Emit(waymark.AssistantMessage{Place: r.place(), Usage: new(usageOf(usage))})
}

// tokenCount takes a changed total for a new response. The total itself is of
// no use, since it may restart on resume and include a fork's parent.
func (r *reader) tokenCount(info rawjson.Value) {
	if r.recorded || !info.Exists() {
		return
	}
	total, last := usageOf(info.Get("total_token_usage")), usageOf(info.Get("last_token_usage"))
	if total != r.total && last != (waymark.Usage{}) {
		r.out.Emit(waymark.AssistantMessage{Place: r.place(), Usage: new(last)})
	}
	r.total = total
}

func usageOf(v rawjson.Value) waymark.Usage {
	count := func(key string) int { return max(v.Get(key).Int(), 0) }
	read, written := count("cached_input_tokens"), count("cache_write_input_tokens")
	return waymark.Usage{
		Input:  max(count("input_tokens")-read-written, 0),
		Output: count("output_tokens"), CacheRead: read, CacheWrite: written,
	}
}
