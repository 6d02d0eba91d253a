// Package linear fits small logistic models over named features.
package linear

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Weights gives each feature its share of the log-odds.
type Weights map[string]float64

// Parse reads pairs of a name and a weight. A line that starts with # is a comment.
func Parse(text string) (Weights, error) {
	w := make(Weights, strings.Count(text, "\n"))
	for line := range strings.Lines(text) {
		if line[0] == '#' {
			continue
		}
		for pair := range slices.Chunk(strings.Fields(line), 2) {
			v, err := strconv.ParseFloat(pair[len(pair)-1], 64)
			if err != nil {
				return nil, fmt.Errorf("weight of %s: %w", pair[0], err)
			}
			w[pair[0]] = v
		}
	}
	return w, nil
}

// String returns the weights as Parse reads them, sorted by name.
func (w Weights) String() string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(w)) {
		fmt.Fprintf(&b, "%s %.2f\n", name, w[name])
	}
	return b.String()
}

// An Example is a labelled set of features.
type Example struct {
	Features []string
	Positive bool
	Weight   float64 // how many examples it counts as
}

// Fit returns the weights that best explain the examples, where each pays
// penalty/2 for the square of its distance from prior. A prior carries what is
// known of a language over to wording that few examples show. The result is
// deterministic, and leaves out weights too small to matter.
func Fit(examples []Example, prior Weights, penalty float64) Weights {
	const rounds, negligible = 60, 0.04
	rows := map[string][]int{}
	scores := make([]float64, len(examples))
	for i, e := range examples {
		for _, f := range e.Features {
			rows[f] = append(rows[f], i)
			scores[i] += prior[f]
		}
	}
	w := Weights{}
	maps.Copy(w, prior)
	names := slices.Sorted(maps.Keys(rows))
	for range rounds {
		for _, f := range names { // a bounded Newton step on one weight at a time
			slope, curve := penalty*(w[f]-prior[f]), penalty
			for _, i := range rows[f] {
				p, e := 1/(1+math.Exp(-scores[i])), examples[i]
				curve += e.Weight * p * (1 - p)
				if e.Positive {
					p--
				}
				slope += e.Weight * p
			}
			step := max(-1, min(1, slope/curve))
			w[f] -= step
			for _, i := range rows[f] {
				scores[i] -= step
			}
		}
	}
	maps.DeleteFunc(w, func(_ string, v float64) bool { return math.Abs(v) < negligible })
	return w
}
