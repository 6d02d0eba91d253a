// Correction writes the weights.txt of package correction from its cues and the labelled
// messages in a folder. Run it with go generate.
package main

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/waymark/waymark/internal/lang/correction"
	"github.com/waymark/waymark/internal/lang/fit"
	"github.com/waymark/waymark/internal/lang/fit/labelled"
	"github.com/waymark/waymark/internal/lang/fit/linear"
)

var (
	penalty   = flag.Float64("penalty", 5, "how firmly the weights hold to the prior")
	threshold = flag.Float64("threshold", -1, "the log-odds above which a message is a correction")
	lookalike = flag.Float64("lookalike", 0.5, "the weight of a negative that was selected for holding a cue")
	written   = flag.Float64("written", 3, "the weight of a written negative")
)

// unlikeTheField are the groups that were chosen or written to be rich in corrections. A
// feature for each keeps that out of the bias.
var unlikeTheField = []string{labelled.Selected, labelled.EnglishPrompts, labelled.WrittenChinese, ownMessages}

const ownMessages = "fitted.txt"

func main() { fit.Main(fit.Task{Read: read, Fit: weigh, Judge: judge}) }

func read(dir fs.FS) ([]labelled.Message, error) {
	corrections, err := labelled.Corrections(dir)
	if err != nil {
		return nil, err
	}
	prompts, err := labelled.Prompts(dir)
	if err != nil {
		return nil, err
	}
	own, err := labelled.List(os.DirFS("testdata"), ownMessages)
	if err != nil {
		return nil, err
	}
	return slices.Concat(corrections, own, prompts), nil
}

func weigh(messages []labelled.Message) (linear.Weights, error) {
	prior, err := correction.Prior()
	if err != nil {
		return nil, err
	}
	var examples []linear.Example
	for _, m := range messages {
		examples = append(examples, example(m))
	}
	w := linear.Fit(examples, prior, *penalty)
	for _, group := range unlikeTheField {
		delete(w, group)
	}
	w[correction.Bias] -= *threshold
	return w, nil
}

func example(m labelled.Message) linear.Example {
	e := linear.Example{Features: correction.AppendFeatures(nil, m.Text), Positive: m.Corrects, Weight: 1}
	if slices.Contains(unlikeTheField, m.Group) {
		e.Features = append(e.Features, m.Group)
	}
	switch {
	case m.Corrects:
	case m.Group == labelled.Selected:
		e.Weight = *lookalike
	case !m.Real(): // written rows are half corrections, so a false alarm among them stands for many
		e.Weight = *written
	}
	return e
}

func judge(w linear.Weights) (fit.Judge, error) {
	return func(m labelled.Message) (labelled.Score, any) {
		score := correction.Score(w, m.Text)
		return m.ScoreCorrection(score > 0), fmt.Sprintf("%+.1f %v", score, correction.AppendFeatures(nil, m.Text))
	}, nil
}
