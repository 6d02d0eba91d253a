package retro

import (
	"cmp"
	"iter"
	"slices"
)

// A claim is a finding while the bill is shared out.
type claim struct {
	*Finding
	charged amount
	parent  *claim // the episode that it is a part of
	hasLoop bool   // it is a loop, or one is folded under it
	isHint  bool   // its rule marked it as weak
	worth   float64
	// The tokens of the results that it is charged for carrying, and how many of them reached the model.
	returned, sent float64
}

// share charges the findings and folds them under each other, in this order:
//
//  1. A lost cache is taken out of its requests, since it is no fault of what they did.
//  2. Whole requests go to the finding that is worth most. A finding of which half is
//     taken already, or most of whose calls are cited, is folded under the one that has them.
//  3. A finding with no requests of its own is folded under an episode that has its evidence.
//  4. Carried results take their part of the requests that are left.
func (b *bill) share(findings []Finding) []*claim {
	claims := make([]*claim, len(findings))
	for i := range findings {
		claims[i] = &claim{Finding: &findings[i], hasLoop: findings[i].Repeated > 0, isHint: findings[i].Weak}
		b.chargeUncached(claims[i])
	}
	for _, c := range claims {
		var whole amount
		for r := range b.requestsOf(c.Finding) {
			whole.add(b.warmPrice(r), 1)
		}
		c.worth = b.worth(c.Finding, whole)
	}
	slices.SortStableFunc(claims, func(x, y *claim) int {
		return cmp.Or(x.precedence()-y.precedence(), cmp.Compare(y.worth, x.worth))
	})
	told := tellers{}
	for _, c := range claims {
		if c.parent = told.ofMost(c); c.parent == nil {
			b.chargeWhole(c)
			told.add(c)
		}
	}
	foldByEvidence(claims)
	b.chargeCarried(claims)
	return claims
}

// precedence lets an episode, which tells the whole story, take its requests before a
// loop inside it, unless the episode is a guess.
func (c *claim) precedence() int {
	switch {
	case c.Repeated > 0:
		return 1
	case c.Confidence == Low:
		return 2
	}
	return 0
}

// tellers gives the first episode that cites a call, by its seq.
type tellers map[int]*claim

func (t tellers) add(c *claim) {
	if c.parent != nil || c.Charge.Spans == nil {
		return
	}
	for _, e := range c.Evidence {
		t[e.Seq] = cmp.Or(t[e.Seq], c)
	}
}

// ofMost returns the episode that cites most of the calls of another, or nil.
func (t tellers) ofMost(c *claim) *claim {
	if c.Charge.Spans == nil || c.hasLoop {
		return nil
	}
	shared := map[*claim]int{}
	for _, e := range c.Evidence {
		teller := t[e.Seq]
		shared[teller]++
		if teller != nil && 2*shared[teller] > len(c.Evidence) {
			return teller
		}
	}
	return nil
}

func (b *bill) chargeUncached(c *claim) {
	for _, part := range c.Charge.Uncached {
		ref, ok := b.find(part.Seq)
		if !ok {
			continue
		}
		r := ref.request()
		left := b.price(r)
		paid := float64(r.input) + float64(r.cacheWrite)
		tokens := min(float64(part.Tokens), paid, left.input)
		if tokens <= 0 {
			continue
		}
		// Read from the cache, the tokens would still have cost something.
		extra := amount{input: tokens, inputWeight: min(tokens*b.surcharge(r), left.inputWeight)}
		c.charged.add(extra, 1)
		extra.add(b.lost[r], 1)
		b.lost[r] = extra
	}
}

// requestsOf yields the requests that a finding claims whole, in order and each once.
func (b *bill) requestsOf(f *Finding) iter.Seq[requestRef] {
	spans := slices.Clone(f.Charge.Spans)
	if spans == nil {
		for _, e := range f.repeated() {
			spans = append(spans, Span{e.CallSeq, e.CallSeq})
		}
	}
	slices.SortFunc(spans, func(x, y Span) int { return x.First - y.First })
	return func(yield func(requestRef) bool) {
		next := 0
		for _, span := range spans {
			first, ok := b.find(span.First)
			last, _ := b.find(span.Last)
			if !ok || first.account != last.account {
				continue
			}
			for next = max(next, first.index); next <= last.index; next++ {
				if !yield(requestRef{first.account, next}) {
					return
				}
			}
		}
	}
}

func (b *bill) chargeWhole(c *claim) {
	var free []requestRef
	var rival *claim // the one that has most of the others
	taken, total := map[*claim]int{}, 0
	for ref := range b.requestsOf(c.Finding) {
		r := ref.request()
		total++
		if r.owner == nil {
			free = append(free, ref)
			continue
		}
		taken[r.owner]++
		if taken[r.owner] > taken[rival] {
			rival = r.owner
		}
	}
	if rival != nil && 2*len(free) <= total {
		c.parent = rival
		rival.hasLoop = rival.hasLoop || c.hasLoop
		return
	}
	for _, ref := range free {
		c.charged.add(b.warmPrice(ref), 1)
		ref.request().owner = c
	}
}

// foldByEvidence folds a finding that is about one event, such as a correction or a huge
// output, under an episode that cites the event.
func foldByEvidence(claims []*claim) {
	citedBy := map[int]*claim{}
	for _, c := range slices.Backward(claims) {
		if c.isEpisode() {
			for _, e := range c.Evidence {
				citedBy[e.Seq] = cmp.Or(c.parent, c)
			}
		}
	}
	for _, c := range claims {
		if !c.isEpisode() && c.Repeated == 0 && len(c.Evidence) == 1 {
			e := c.Evidence[0]
			c.parent = citedBy[e.Seq]
			if isMessage := e.CallSeq == 0; isMessage {
				// What the user says about a call follows its result, or the interruption after it.
				c.parent = cmp.Or(c.parent, citedBy[e.Seq-1], citedBy[e.Seq-2])
			}
		}
	}
}

func (f *Finding) isEpisode() bool {
	return len(f.Charge.Spans)+len(f.Charge.Carried)+len(f.Charge.Uncached) > 0
}

// carried returns the results that a finding is charged for carrying.
func (c *claim) carried() []Part {
	switch {
	case c.parent != nil:
		return nil
	case c.Tokens > 0 && !c.isEpisode():
		return []Part{{c.Evidence[0].CallSeq, c.Tokens}}
	}
	return c.Charge.Carried
}

func (b *bill) chargeCarried(claims []*claim) {
	loads := b.newLoads()
	for _, c := range claims {
		for _, part := range c.carried() {
			if ref, ok := b.find(part.Seq); ok {
				loads.at(ref).added += float64(max(part.Tokens, 0))
			}
		}
	}
	b.spread(loads, b.unclaimed)
	for _, c := range claims {
		for _, part := range c.carried() {
			if ref, ok := b.find(part.Seq); ok {
				tokens := float64(max(part.Tokens, 0))
				c.charged.add(loads.at(ref).perToken(), tokens)
				c.returned += tokens
				c.sent += tokens * loads.at(ref).kept
			}
		}
	}
}
