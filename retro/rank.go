package retro

import (
	"cmp"
	"fmt"
	"slices"
)

const (
	// minWorth is the worth below which a finding is weak.
	minWorth = 0.012
	// Fewer requests are a slip, however short the session.
	minRequests = 3
	// minShare is the share of the cost below which a slip is a trifle.
	minShare = 0.01
	// A finding that is less than sure counts for this part of its cost. Most of those with low
	// confidence are right too, but more of what they are charged was work that had to be done.
	mediumWeight = 0.8
	lowWeight    = 0.3
	// Time counts for less than tokens, and only once there is enough of it to be felt.
	timeWeight = 0.5
	minSeconds = 300
	// A long call may only have waited for approval, so time raises a share at most this many times.
	maxTimeFactor = 3
	// That limit is lifted for what took most of a session, and this many seconds.
	minStall = 3600
)

// worth is the share of the session's tokens or time that a finding took, discounted by
// the chance that it was no waste.
func (b *bill) worth(f *Finding, a amount) float64 {
	part := 0.0
	if whole := b.weights.of(b.total); whole > 0 {
		part = b.weights.of(a) / whole
	}
	switch {
	case isStall(a.seconds, b.total.seconds):
		part = max(part, timeWeight*a.seconds/b.total.seconds)
	case a.seconds >= minSeconds:
		part = min(max(part, timeWeight*a.seconds/b.total.seconds), maxTimeFactor*part)
	}
	switch f.Confidence {
	case High:
		return part
	case Medium:
		return part * mediumWeight
	default:
		return part * lowWeight
	}
}

// isStall reports whether some seconds are many, and most of a session's.
func isStall(seconds, whole float64) bool { return seconds >= minStall && 2*seconds > whole }

// rank numbers the findings of each rule in the order of the session, charges them, and
// orders them as [Finding.Weak] says. It also returns the cost of those that lead.
func (b *bill) rank(l Language, findings []Finding) ([]Finding, Cost) {
	number(findings)
	claims := b.share(findings)
	var waste amount
	for _, c := range claims {
		c.Cost, c.worth = b.cost(c.charged), b.worth(c.Finding, c.charged)
		c.Under, c.Weak = "", c.isWeak(b.total)
		if c.parent != nil {
			c.Under = c.parent.ID
		}
		if c.isEpisode() && c.returned > maxOverestimate*c.sent {
			sent := rounded(int(c.sent))
			cut := l.Sprintf("By the logged usage, only about %s of those tokens reached the model.", sent)
			c.Summary = l.Sprintf("%s %s", c.Summary, cut)
		}
		if c.leads() {
			waste.add(c.charged, 1)
		}
	}
	slices.SortStableFunc(claims, func(x, y *claim) int {
		bySeq := x.Evidence[0].Seq - y.Evidence[0].Seq
		return cmp.Or(cmp.Compare(x.tier(), y.tier()), cmp.Compare(y.worth, x.worth), y.Tokens-x.Tokens, bySeq)
	})
	arrange(findings, claims)
	return findings, b.cost(waste)
}

// arrange puts the findings in the order of their claims, without a second copy of them,
// and drops their charges.
func arrange(findings []Finding, claims []*claim) {
	place := make(map[*Finding]int, len(claims)) // where the finding that is there belongs
	for i, c := range claims {
		c.Charge = Charge{}
		place[c.Finding] = i
	}
	for i := range findings {
		for here := &findings[i]; place[here] != i; {
			there := &findings[place[here]]
			*here, *there = *there, *here
			place[here], place[there] = place[there], place[here]
		}
	}
}

func number(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int { return a.Evidence[0].Seq - b.Evidence[0].Seq })
	count := map[string]int{}
	for i := range findings {
		f := &findings[i]
		count[f.Rule]++
		f.ID = fmt.Sprintf("%s-%d", f.Rule, count[f.Rule])
	}
}

// isWeak judges an episode by its worth. A finding that claims no cost, such as a lost
// constraint, has only its confidence to go by. Size alone never makes an output waste.
func (c *claim) isWeak(whole amount) bool {
	isSlip := c.charged.requests < minRequests && c.Count < minRequests
	switch {
	case c.parent != nil || c.hasLoop || c.Breach != "":
		return false
	case c.isHint:
		return true
	case isStall(c.charged.seconds, whole.seconds):
		return false
	case c.Charge.Spans != nil && c.Confidence != High && isSlip:
		return true
	case c.isEpisode():
		return c.worth < minWorth
	}
	return c.Confidence == Low || c.Tokens > 0
}

func (f *Finding) leads() bool { return !f.Weak && f.Under == "" }

// isTrifle reports whether a finding cost something, but too little for a line of the text report.
func (f *Finding) isTrifle() bool {
	isBrief := f.Cost.Requests < minRequests && f.Cost.Seconds < minSeconds
	return f.Weak && isBrief && f.Cost.WeightedTokens > 0 && f.Cost.Share < minShare
}

// A tier is a part of the order of findings.
type tier int

const (
	leadingTier tier = iota
	// A pause is the user's and seldom avoidable, so what the agent did comes first.
	pauseTier
	weakTier
	hintTier
	trifleTier
	foldedTier
	// A message or a huge output by itself tells no story.
	messageTier
	outputTier
)

func (c *claim) tier() tier {
	switch {
	case c.leads() && c.Charge.Uncached != nil && c.Confidence == Low:
		return pauseTier
	case c.leads():
		return leadingTier
	case c.parent != nil:
		return foldedTier
	case !c.isEpisode() && c.Tokens > 0:
		return outputTier
	case !c.isEpisode():
		return messageTier
	case c.isTrifle():
		return trifleTier
	case c.isHint:
		return hintTier
	}
	return weakTier
}
