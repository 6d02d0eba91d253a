package retro

import (
	"math"
	"time"
)

const (
	// minTrendSessions is how many sessions a direction needs, half on each side.
	minTrendSessions = 10
	// minWasteful is how many of them must have had the waste at all.
	minWasteful = 4
	// clearChange is how many standard errors the halves must be apart. It is above the
	// usual 2 because the halves may be small, and each kind of waste is asked in turn.
	clearChange = 2.5
	// minChange is the least difference in share that is worth a word.
	minChange = 0.005
)

// A sample is a session together with its subagents, in weighted tokens.
type sample struct {
	date        string
	cost, waste int
	byRule      map[string]int
}

// samplesOf returns the sessions that have a date and a cost, in their order.
func samplesOf(sessions []*projectSession) (samples []*sample) {
	byID := map[string]*sample{}
	for _, s := range sessions {
		if s.Began.IsZero() || s.totals.Cost.WeightedTokens == 0 {
			continue
		}
		whole := byID[s.Session]
		if whole == nil || !s.header.Subagent {
			whole = &sample{date: s.Began.UTC().Format(time.DateOnly), byRule: map[string]int{}}
			byID[s.Session] = whole
			samples = append(samples, whole)
		}
		whole.cost += s.totals.Cost.WeightedTokens
		whole.waste += s.totals.Waste.WeightedTokens
		for _, f := range s.leading {
			whole.byRule[f.rule] += f.cost.WeightedTokens
		}
	}
	return samples
}

// directionOf compares the halves by Welch's test. Each session counts once, however
// large, so that one bad afternoon is no trend.
func directionOf(samples []*sample, waste func(*sample) int) Direction {
	n, wasteful := len(samples), 0
	shares := make([]float64, n)
	for i, s := range samples {
		shares[i] = float64(waste(s)) / float64(s.cost)
		if shares[i] > 0 {
			wasteful++
		}
	}
	if n < minTrendSessions || wasteful < minWasteful || samples[0].date == samples[n-1].date {
		return Direction{Course: TooFew, Sessions: n}
	}
	earlier, earlierVariance := meanOf(shares[:n/2])
	later, laterVariance := meanOf(shares[n/2:])
	d := Direction{
		Course: Unclear, Sessions: n, Since: samples[n/2].date,
		Earlier: math.Round(earlier*1e4) / 1e4, Later: math.Round(later*1e4) / 1e4,
	}
	margin := max(clearChange*math.Sqrt(earlierVariance+laterVariance), minChange)
	switch {
	case later < earlier-margin:
		d.Course = Falling
	case later > earlier+margin:
		d.Course = Rising
	}
	return d
}

// meanOf returns the mean of two or more values, and the variance of that mean.
func meanOf(values []float64) (mean, variance float64) {
	n := float64(len(values))
	for _, v := range values {
		mean += v / n
	}
	for _, v := range values {
		variance += (v - mean) * (v - mean) / (n - 1) / n
	}
	return mean, variance
}
