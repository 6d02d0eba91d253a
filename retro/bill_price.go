package retro

import "math"

// close adds up the requests, once all are known.
func (b *bill) close() {
	for _, a := range b.accounts {
		for i := range a.requests {
			b.total.add(b.price(&a.requests[i]), 1)
		}
	}
}

// price returns the cost of a request without what was charged for a lost cache. If the
// log has any usage, a request with none has no tokens, so that no cost exceeds the log's.
func (b *bill) price(r *request) amount {
	price := amount{requests: 1, seconds: float64(r.seconds)}
	if b.hasUsage && !r.logged {
		return price
	}
	price.input, price.output = r.context(), float64(r.output)
	price.inputWeight = b.inputWeight(r)
	price.add(b.lost[r], -1)
	return price
}

// warmPrice returns the cost of a request had the cache kept what the one before it sent,
// whether or not a finding tells of the miss.
func (b *bill) warmPrice(ref requestRef) amount {
	r := ref.request()
	price := b.price(r)
	if ref.index == 0 || !r.logged || !ref.caches {
		return price
	}
	before := &ref.requests[ref.index-1]
	if !before.logged || before.era != r.era {
		return price
	}
	missed := min(before.context(), r.context()) - float64(r.cacheRead)
	if missed > 0 {
		warm := b.inputWeight(r) - missed*b.surcharge(r)
		price.inputWeight = min(price.inputWeight, warm)
	}
	return price
}

func (b *bill) inputWeight(r *request) float64 {
	return float64(r.input) + float64(r.cacheRead)*b.weights.cacheRead + float64(r.cacheWrite)*b.weights.cacheWrite
}

// surcharge returns how much more than a cached token each of a request's other input tokens
// cost. The request must have some.
func (b *bill) surcharge(r *request) float64 {
	input, written := float64(r.input), float64(r.cacheWrite)
	price := (input + written*b.weights.cacheWrite) / (input + written)
	return max(price-b.weights.cacheRead, 0)
}

// unclaimed returns what no finding has been charged of a request.
func (b *bill) unclaimed(ref requestRef) amount {
	if ref.request().owner != nil {
		return amount{}
	}
	return b.warmPrice(ref)
}

// cost rounds an amount down, so that parts never add up to more than their whole.
func (b *bill) cost(a amount) Cost {
	const (
		slack      = 1e-6 // makes up for rounding in sums
		fourPlaces = 1e4  // shares and money have four decimal places
		perMillion = 1e6  // the tokens that a price is for
	)
	down := func(x float64) int { return int(x + slack) }
	c := Cost{
		Requests: down(a.requests), InputTokens: down(a.input), OutputTokens: down(a.output),
		WeightedTokens: down(b.weights.of(a)), Seconds: down(a.seconds),
	}
	c.Estimated = !b.hasUsage && c.WeightedTokens > 0
	if whole := b.weights.of(b.total); whole > 0 {
		c.Share = float64(down(b.weights.of(a)/whole*fourPlaces)) / fourPlaces
	}
	millionths := min(b.weights.of(a)*b.prices.Input, math.MaxInt64)
	c.Money = math.Floor(millionths/(perMillion/fourPlaces)) / fourPlaces
	return c
}
