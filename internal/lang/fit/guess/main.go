// Guess writes the weights.txt of package guess from its prior.txt and the labelled
// messages in a folder. Run it with go generate.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"

	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/lang/extract"
	"github.com/waymark/waymark/internal/lang/fit"
	"github.com/waymark/waymark/internal/lang/fit/labelled"
	"github.com/waymark/waymark/internal/lang/fit/linear"
	"github.com/waymark/waymark/internal/lang/guess"
)

var (
	penalty     = flag.Float64("penalty", 15, "how firmly the weights hold to the prior")
	boost       = flag.Float64("boost", 1.6, "how many examples a positive one counts as")
	promptBoost = flag.Float64("prompt-boost", 5, "the same, in the real prompts")
)

func main() { fit.Main(fit.Task{Read: read, Fit: weigh, Judge: judge}) }

func read(dir fs.FS) ([]labelled.Message, error) {
	older, olderErr := labelled.Constraints(dir)
	prompts, err := labelled.Prompts(dir)
	return append(older, prompts...), errors.Join(olderErr, err)
}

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
			if isPrompt := m.Group == labelled.EnglishPrompts || m.Group == labelled.ChinesePrompts; isPrompt {
				e.Weight = promptWeight(e.Positive)
			}
			examples = append(examples, e)
		}
	}
	return linear.Fit(examples, prior, *penalty), nil
}

// promptWeight favours recall. A guess only briefs a summarizer, which can drop a wrong
// one, and the prompts' labels count holds and rules for one task as negative.
func promptWeight(positive bool) float64 {
	if positive {
		return *promptBoost
	}
	return 0.25
}

// judge scores the sure and the possible constraints together, as the brief has them.
func judge(w linear.Weights) (fit.Judge, error) {
	model, err := guess.NewModel(w)
	if err != nil {
		return nil, err
	}
	return func(m labelled.Message) (labelled.Score, any) {
		blanked := lang.Blank(m.Text)
		var spans []lang.Span
		var found []string
		for _, r := range extract.Find(m.Text, blanked, model.Find(blanked)) {
			spans = append(spans, r.Quote)
			found = append(found, r.Quote.In(m.Text))
		}
		return m.ScoreConstraints(spans), fmt.Sprintf("found %q, want %q", found, m.Constraints)
	}, nil
}
