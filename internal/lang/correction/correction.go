// Package correction decides whether a human message corrects the agent: whether
// it says that what the agent did is wrong, unwanted or must be undone.
//
// Cues are patterns over classes of words (cues.txt and words.txt), and a
// logistic model weighs them (weights.txt).
package correction

import (
	_ "embed"
	"slices"
	"sync"

	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/lang/fit/linear"
)

//go:generate go run ../fit/correction -threshold=-0.93 ../../../../shared/eval

//go:embed weights.txt
var weights string

var loadWeights = sync.OnceValue(func() linear.Weights {
	w, _ := linear.Parse(weights) // a test parses the same text
	return w
})

// Detect is the built-in detector, for English and Chinese.
func Detect(message string) bool { return Score(loadWeights(), message) > 0 && !Assents(message) }

// Suspect reports whether a message comes close to a correction. It needs other evidence.
func Suspect(message string) bool {
	const margin = 0.5
	return Score(loadWeights(), message) > -margin && !Assents(message)
}

// Score returns the evidence that message is a correction, which is positive if it is one.
func Score(w linear.Weights, message string) (score float64) {
	var buffer [16]string
	for _, name := range AppendFeatures(buffer[:0], message) {
		score += w[name]
	}
	return score
}

// The features that set the odds before any cue.
const (
	Bias    = "bias"    // of every message
	Chinese = "chinese" // of one with a Chinese word
)

const (
	short, long = 40, 300 // bytes of the author's own words
	sentence    = 66      // bytes of Chinese, past which weak cues gather by chance
	// A correction comes early. Later, its wording is part of a task's description.
	opening, maxRead = 240, 1200
)

// Prior returns the weights before fitting.
func Prior() (linear.Weights, error) {
	text := Bias + " -3 long -0.7 late -0.7 z-long -0.7"
	for _, c := range loadGrammar().cues {
		text += " " + c.name + " " + c.prior
	}
	return linear.Parse(text)
}

// AppendFeatures appends the names of the features of a message, each once.
func AppendFeatures(features []string, message string) []string {
	r := reading{grammar: loadGrammar(), text: lang.Blank(message), features: features}
	r.clause.opens = true
	for c := range lang.Clauses(r.text) {
		r.read(c)
		if r.length > maxRead {
			break
		}
	}
	features = r.features
	if r.late {
		features = append(features, "late")
	}
	if r.chinese {
		features = append(features, Chinese)
	}
	if r.chinese && r.length > sentence {
		features = append(features, "z-long")
	}
	switch {
	case r.length < short:
		features = append(features, "short")
	case r.length > long:
		features = append(features, "long")
	}
	return append(features, Bias)
}

// A reading gathers the cues of a message, a clause at a time.
type reading struct {
	*grammar
	text     string
	clause   clause
	features []string
	seen     [maxCues]bool
	length   int  // of the clauses read
	late     bool // a cue came after the opening
	chinese  bool
}

func (r *reading) read(span lang.Clause) {
	c := &r.clause
	span.End = min(span.End, span.Start+maxRead)
	var tokens []lang.Token
	if !c.conditional { // what follows from a condition has not happened
		tokens = r.AppendTokens(make([]lang.Token, 0, maxWords), r.text, span.Span)
	}
	c.read(r.grammar, r.text, tokens)
	c.conditional = c.conditional && span.Mark == ','
	c.asking = span.Mark == '?'
	r.try(r.anywhere)
	for _, class := range c.classes[:c.distinct] {
		r.try(r.patterns[class])
	}
	c.opens = c.opens && c.distinct == 0
	r.chinese = r.chinese || slices.ContainsFunc(tokens, func(t lang.Token) bool { return isChinese(r.text, t) })
	r.length += span.End - span.Start
}

func (r *reading) try(patterns []pattern) {
	for _, p := range patterns {
		if !r.seen[p.cue] && r.clause.matches(p) {
			r.seen[p.cue] = true
			r.late = r.late || r.length > opening
			r.features = append(r.features, r.cues[p.cue].name)
		}
	}
}
