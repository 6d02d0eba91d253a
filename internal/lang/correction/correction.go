// Package correction decides whether a human message corrects the agent: whether
// it says that what the agent did is wrong, unwanted or must be undone.
//
// Cues are patterns over classes of words (cues.txt and words.txt), and a
// logistic model weighs them (weights.txt).
package correction

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/lang/fit/linear"
)

//go:generate go run ../fit/correction ../../../../shared/eval

//go:embed weights.txt
var weights string

var loadWeights = sync.OnceValue(func() linear.Weights {
	w, _ := linear.Parse(weights) // a test parses the same text
	return w
})

// Detect is the built-in detector, for English and Chinese.
func Detect(message string) bool { return Score(loadWeights(), message) > 0 }

// Score returns the evidence that message is a correction, which is positive if it is one.
func Score(w linear.Weights, message string) (score float64) {
	var buffer [16]string
	for _, name := range AppendFeatures(buffer[:0], message) {
		score += w[name]
	}
	return score
}

// Bias is the feature that every message has.
const Bias = "bias"

const (
	short, long = 40, 300 // bytes of the author's own words
	sentence    = 66      // bytes of Chinese, past which weak cues gather by chance
	// A correction comes early. Later, its wording is part of a task's description.
	opening, maxRead = 240, 1200
)

// Prior returns the weights before fitting.
func Prior() (linear.Weights, error) {
	return linear.Parse(strings.Join(loadGrammar().priors, " ") + " " + Bias + " -3 long -0.7 late -0.7 z-long -1.5")
}

// AppendFeatures appends the names of the features of a message, each once.
func AppendFeatures(features []string, message string) []string {
	g, text := loadGrammar(), lang.Blank(message)
	var (
		buffer        [maxWords]lang.Token
		seen          [maxCues]bool
		c             clause
		read          int
		late, chinese bool
	)
	try := func(patterns []pattern) {
		for _, p := range patterns {
			if !seen[p.cue] && c.matches(p) {
				seen[p.cue], late = true, late || read > opening
				features = append(features, g.cues[p.cue])
			}
		}
	}
	c.opens = true
	for span := range lang.Clauses(text) {
		span.End = min(span.End, span.Start+maxRead)
		tokens := g.AppendTokens(buffer[:0], text, span.Span)
		if c.conditional { // what follows from a condition has not happened
			tokens = nil
		}
		c.read(g, text, tokens)
		c.conditional = c.conditional && span.Mark == ','
		chinese = chinese || c.at[lang.Han] != 0
		c.asking = span.Mark == '?'
		try(g.anywhere)
		for _, class := range c.classes[:c.distinct] {
			try(g.patterns[class])
		}
		c.opens = c.opens && c.distinct == 0
		if read += span.End - span.Start; read > maxRead {
			break
		}
	}
	if late {
		features = append(features, "late")
	}
	if chinese && read > sentence {
		features = append(features, "z-long")
	}
	if read < short {
		features = append(features, "short")
	} else if read > long {
		features = append(features, "long")
	}
	return append(features, Bias)
}
