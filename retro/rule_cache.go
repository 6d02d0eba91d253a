package retro

import (
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/i18n"
)

const (
	// minPause is the life of the shortest caches.
	minPause = 5 * time.Minute
	// A smaller loss is not worth a word, in one request or in a whole session.
	minLostOnce  = 20_000
	minLostInAll = 75_000
	// largeLoss is the loss that is worth a change of habit.
	largeLoss = 300_000
)

// CacheLost is R14: after pauses of five minutes or more, requests paid in full for a
// context that had been cached, 75,000 tokens in all. It needs usage and times in the log.
func CacheLost() Rule {
	return Rule{ID: "R14", Title: "Cache lost", SavedOnly: true, New: func(p *Pass) Observer {
		return &lostCache{pass: p}
	}}
}

type lostCache struct {
	pass    *Pass
	context int // the input of the latest request, or 0 after a compaction
	at      time.Time
	caches  bool // the provider has been seen to cache

	finding Finding
	lost    int
	longest time.Duration
}

func (*lostCache) Attempt(*waymark.Attempt) {}

func (c *lostCache) Event(event waymark.Event) {
	switch e := event.(type) {
	case waymark.Compaction:
		c.context = 0
	case waymark.AssistantMessage:
		if e.Usage != nil && *e.Usage != (waymark.Usage{}) {
			c.request(e.Place, bounded(*e.Usage))
		}
	}
}

func (c *lostCache) request(at waymark.Place, u waymark.Usage) {
	context := u.Input + u.CacheRead + u.CacheWrite
	known := min(context, c.context)
	lost, pause := known-u.CacheRead, at.Time.Sub(c.at)
	isMiss := c.caches && lost >= minLostOnce && 2*lost > known
	if isMiss && !c.at.IsZero() && pause >= minPause {
		c.finding.Evidence = append(c.finding.Evidence, at.Evidence())
		c.finding.Charge.Uncached = append(c.finding.Charge.Uncached, Part{at.Seq, lost})
		c.lost += lost
		c.longest = max(c.longest, pause)
	}
	c.context, c.at = context, at.Time
	c.caches = c.caches || u.CacheRead+u.CacheWrite > 0
}

func (c *lostCache) Findings() []Finding {
	if c.lost < minLostInAll {
		return nil
	}
	l, f := c.pass.Config.Language, c.finding
	f.Confidence, f.Count = Medium, len(f.Evidence)
	if c.lost < largeLoss {
		// A pause is seldom avoidable.
		f.Confidence = Low
	}
	longest, lost := duration(l, int(c.longest.Seconds())), i18n.Number(c.lost)
	f.Summary = l.Sprintf("After a pause of %s, %s tokens that had been cached were paid for in full.", longest, lost)
	if f.Count > 1 {
		f.Summary = l.Sprintf("After %d pauses of up to %s, %s tokens that had been cached were paid for in full.", f.Count, longest, lost)
	}
	f.Suggestion = l.Text("Before a break, compact; after one, start a new session for a new task.")
	f.Limitations = []string{l.Text("The log shows the pause and the miss, not why the cache was gone.")}
	return []Finding{f}
}

func bounded(u waymark.Usage) waymark.Usage {
	return waymark.Usage{
		Input: min(u.Input, maxTokens), Output: min(u.Output, maxTokens),
		CacheRead: min(u.CacheRead, maxTokens), CacheWrite: min(u.CacheWrite, maxTokens),
	}
}
