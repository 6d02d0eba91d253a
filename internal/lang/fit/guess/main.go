// Guess writes the weights.txt of package guess from its prior.txt and the labelled
// messages in a folder. Run it with go generate.
package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/lang/fit"
	"github.com/waymark/waymark/internal/lang/fit/labelled"
	"github.com/waymark/waymark/internal/lang/fit/linear"
	"github.com/waymark/waymark/internal/lang/guess"
)

var (
	penalty = flag.Float64("penalty", 15, "how firmly the weights hold to the prior")
	boost   = flag.Float64("boost", 1.6, "how many examples a positive one counts as")
)

func main() { fit.Main(fit.Task{Read: labelled.Constraints, Fit: weigh, Judge: judge}) }

func weigh(messages []labelled.Message) (linear.Weights, error) {
	text, err := os.ReadFile("prior.txt")
	if err != nil {
		return nil, err
	}
	prior, err := linear.Parse(string(text))
	if err != nil {
		return nil, err
	}
	var examples []linear.Example
	for _, m := range messages {
		for _, e := range guess.Examples(m.Text, m.IsRule) {
			if e.Positive {
				e.Weight = *boost
			}
			examples = append(examples, e)
		}
	}
	return linear.Fit(examples, prior, *penalty), nil
}

func judge(w linear.Weights) (fit.Judge, error) {
	model, err := guess.NewModel(w)
	if err != nil {
		return nil, err
	}
	return func(m labelled.Message) (labelled.Score, any) {
		spans := model.Find(lang.Blank(m.Text))
		var found []string
		for _, s := range spans {
			found = append(found, s.In(m.Text))
		}
		return m.ScoreConstraints(spans), fmt.Sprintf("found %q, want %q", found, m.Constraints)
	}, nil
}
