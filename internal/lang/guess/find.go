// Package guess guesses which clauses of a message are instructions. It gives
// each word a grammatical class, and weighs the classes of each clause: its
// mood, subject, modal, negation, and words of scope and time.
package guess

import (
	_ "embed"
	"fmt"
	"sync"

	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/lang/extract"
	"github.com/waymark/waymark/internal/lang/fit/linear"
)

//go:generate go run ../fit/guess ../../../../shared/eval

//go:embed weights.txt
var fitted string

// minScore is below even odds. A guess only briefs a summarizer, which can drop a wrong one,
// and the rules of a person whose words were not fitted score lower than those that were.
// A clause that opens with the verb of a task gets no such benefit of the doubt.
const minScore = -1.2

// A Model weighs the cues of a clause.
type Model struct {
	weights [features]float32
}

// NewModel returns the model with these weights.
func NewModel(w linear.Weights) (*Model, error) {
	m, g := new(Model), loadGrammar()
	for name, weight := range w {
		f, ok := g.feature(name)
		if !ok {
			return nil, fmt.Errorf("no such feature: %s", name)
		}
		m.weights[f] = float32(weight)
	}
	return m, nil
}

var loadModel = sync.OnceValue(func() *Model {
	// The file is embedded and a test reads it, so neither call can fail.
	w, _ := linear.Parse(fitted)
	m, _ := NewModel(w)
	return m
})

// Find returns the likely instructions in a blanked message, in order.
func Find(blanked string) []lang.Span { return loadModel().Find(blanked) }

// Find returns the clauses of a blanked message that m takes for standing instructions.
func (m *Model) Find(text string) []lang.Span {
	g := loadGrammar()
	var rules []lang.Span
	var fs []feature
	afterRule := false
	for c := range g.candidates(text) {
		fs = g.appendFeatures(fs[:0], text, c, afterRule)
		var score float32
		for _, f := range fs {
			score += m.weights[f]
		}
		isLikely := score > 0 || score > minScore && !g.task.has(g.head(c.tokens[c.main:])[0].Class)
		isRule := isLikely && g.admits(text, c)
		if isRule {
			rules = append(rules, c.Span)
		}
		afterRule = isRule && score > 0
	}
	return rules
}

// admits reports whether c may be a rule at all, whatever its score.
func (g *grammar) admits(text string, c *candidate) bool {
	classes := classesOf(c.tokens)
	switch {
	case c.forbidden:
		return true
	case classes&g.content == 0, classes&g.waiver == g.waiver:
		return false
	case c.introduces && (extract.ForbidsItems(c.In(text)) || g.condition.has(g.head(c.tokens[c.main:])[0].Class)):
		return false // its items are the rules
	case c.introduces && classes&g.points != 0 && classes&(g.command|g.explicit) == 0:
		return false
	case c.long:
		// Plans and reviews describe in the words that rules use, so only a plain order counts.
		return g.command.has(g.head(c.tokens[c.main:])[0].Class) || classes&g.explicit != 0 || c.lead&g.announces != 0
	}
	return true
}

// Examples returns the clauses of a message for fitting. Those for which
// isRule holds are positive.
func Examples(message string, isRule func(lang.Span) bool) []linear.Example {
	g, text := loadGrammar(), lang.Blank(message)
	var examples []linear.Example
	afterRule := false
	for c := range g.candidates(text) {
		e := linear.Example{Positive: isRule(c.Span), Weight: 1}
		for _, f := range g.appendFeatures(nil, text, c, afterRule) {
			e.Features = append(e.Features, g.name(f))
		}
		examples, afterRule = append(examples, e), e.Positive
	}
	return examples
}
