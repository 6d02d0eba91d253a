package codex

import (
	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/rawjson"
)

// A meter reports each response's usage once, although Codex logs it up to three times.
type meter struct {
	recorded  bool                          // the log has usage records, which token counts only repeat
	total     waymark.Usage                 // the running total of the latest token count
	last      waymark.Usage                 // of the latest token count
	requested bool                          // the log has gained a response item since the latest usage
	counted   format.Recent[uint64, uint64] // each total, with the usage that led to it, as hashes
}

func (r *reader) usageRecord(record rawjson.Value) {
	usage := record.Get("usage")
	if usage.Kind() != rawjson.Object {
		r.skip("a usage record without usage")
		return
	}
	r.recorded = true
	r.emit(waymark.AssistantMessage{Place: r.place(), Usage: new(r.usageOf(usage))})
}

// tokenCount reports the usage of a response that has not been counted yet. The total
// cannot simply be taken, since it may restart on resume and include a fork's parent.
func (r *reader) tokenCount(info rawjson.Value) {
	if r.recorded || !info.Exists() {
		return
	}
	var none waymark.Usage
	total, last := r.usageOf(info.Get("total_token_usage")), r.usageOf(info.Get("last_token_usage"))
	if !info.Get("last_token_usage").Exists() {
		last = growth(r.total, total)
	}
	var isNew bool
	if total == none {
		isNew = r.requested || last != r.last
	} else {
		// After a restart a total can come again, but then for another request.
		earlier, isRepeated := r.counted.Get(hashOf(total))
		isReplayed := isRepeated && (earlier == hashOf(last) || !r.requested)
		isNew = total != r.total && !isReplayed
		if isNew {
			r.counted.Put(hashOf(total), hashOf(last))
		}
		r.total = total
	}
	r.requested = r.requested && !isNew
	r.last = last
	if isNew && last != none {
		r.emit(waymark.AssistantMessage{Place: r.place(), Usage: new(last)})
	}
}

func hashOf(u waymark.Usage) uint64 {
	cache := digest.Mix(uint64(u.CacheRead), uint64(u.CacheWrite))
	return digest.Mix(digest.Mix(uint64(u.Input), uint64(u.Output)), cache)
}

// growth returns what a running total has gained. One that fell has restarted.
func growth(before, after waymark.Usage) waymark.Usage {
	gain := waymark.Usage{
		Input: after.Input - before.Input, Output: after.Output - before.Output,
		CacheRead: after.CacheRead - before.CacheRead, CacheWrite: after.CacheWrite - before.CacheWrite,
	}
	if min(gain.Input, gain.Output, gain.CacheRead, gain.CacheWrite) < 0 {
		return after
	}
	return gain
}

func (r *reader) usageOf(v rawjson.Value) waymark.Usage {
	if !r.out.HasUsage(r.line, v) {
		return waymark.Usage{}
	}
	count := func(key string) int { return r.out.Tokens(r.line, v.Get(key)) }
	read, written := count("cached_input_tokens"), count("cache_write_input_tokens")
	return waymark.Usage{
		Input:  max(count("input_tokens")-read-written, 0),
		Output: count("output_tokens"), CacheRead: read, CacheWrite: written,
	}
}
