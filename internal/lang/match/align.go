package match

import (
	"slices"

	"github.com/waymark/waymark/internal/lang"
)

// An alignment is the tokens of a passage that answer to the terms of a rule.
type alignment struct {
	x          *Index
	rule       *Rule
	first, end int32   // the passage
	own        int32   // where its own sentence starts, after the one that it refers to
	at         []int32 // for each term, or -1
	answers    []int32 // for each token of the passage, how many terms it answers to
	covered    float64
	gate       gate     // of the passage, if it is that of the rule
	gates      Relation // of the two gates, or Unrelated if one of the texts has none
}

// align finds the terms of a rule in sentence s, and in the one before if s has a pronoun.
func (x *Index) align(r *Rule, s int32) alignment {
	a := alignment{x: x, rule: r}
	a.own, a.end = x.extent(s)
	a.first, a.end = a.own, min(a.end, a.own+maxSentence)
	if x.sentences[s].roles.has(pronoun) && x.tokens[a.own].gap&lang.Newline == 0 {
		previous, _ := x.extent(s - 1)
		a.first = max(previous, a.own-maxSentence)
	}
	both := make([]int32, len(r.terms)+int(a.end-a.first)) // in one allocation
	a.at, a.answers = both[:len(r.terms)], both[len(r.terms):]
	for n, e := range r.terms {
		meaning, best := r.text.tokens[e.token].meaning, 0.0
		for i := a.first; i < a.end; i++ {
			if x.tokens[i].meaning != meaning {
				continue
			}
			credit := a.credit(e, i)
			if credit > best || credit == 1 && a.agreement(n, i) > a.agreement(n, a.at[n]) {
				best, a.at[n] = credit, i
			}
		}
		a.covered += best * e.weight
		if best < 1 {
			a.at[n] = -1
		} else {
			a.answers[a.at[n]-a.first]++
		}
	}
	a.alignGates()
	a.alignPivot()
	return a
}

// credit says how well token i, which has the meaning of a term, answers to it.
func (a *alignment) credit(e term, i int32) float64 {
	const inAnotherWord = 0.4
	k := &a.x.tokens[i]
	nameGoesOn := a.x.token(i+1).gap&^a.rule.text.token(e.token+1).gap&lang.Dotted != 0
	if e.exact && nameGoesOn {
		return 0
	}
	hasRight := e.right != 0 && k.pair == e.right
	hasLeft := e.left != 0 && i > 0 && a.x.tokens[i-1].pair == e.left
	// A 必须 may have come between a verb of one character and its subject.
	isBareVerb := k.ideograph && k.pair == 0 && i > 0 && a.x.tokens[a.x.wordBefore(i)].roles.has(rule)
	if e.isInWord() && !hasLeft && !hasRight && !isBareVerb {
		return inAnotherWord
	}
	return 1
}

// agreement is 1 if token i has the polarity of term n, -1 if it has the other,
// and 0 if one of them has none to compare.
func (a *alignment) agreement(n int, i int32) int {
	want, got := a.rule.clauseOf(a.rule.terms[n]), a.x.clauseAt(i)
	switch {
	case a.isGated(n, i), want.forbids() && a.isWithout(i):
		return 1
	case want.subordinate != got.subordinate:
		return 0
	case want.negated == got.negated:
		return 1
	case got.topic || want.topic:
		return 0
	}
	return -1
}

// isWithout reports whether token i is ruled out as in "test it without firing".
func (a *alignment) isWithout(i int32) bool {
	return a.x.spells(i-1, "without") && !a.sentence().roles.has(past)
}

// sentence returns the passage's own sentence.
func (a *alignment) sentence() *sentence { return &a.x.sentences[a.x.clauseAt(a.own).sentence] }

// span returns the first and last token of the passage's own sentence that answer to a
// term. One must.
func (a *alignment) span() (first, last int32) {
	first = a.end
	for i := a.own; i < a.end; i++ {
		if a.termsAt(i) > 0 {
			first, last = min(first, i), i
		}
	}
	return first, last
}

// termsAt returns how many terms token i of the text answers to.
func (a *alignment) termsAt(i int32) int32 {
	if i < a.first || i >= a.end {
		return 0
	}
	return a.answers[i-a.first]
}

// isComplete reports whether the passage has every term.
func (a *alignment) isComplete() bool { return !slices.Contains(a.at, -1) }

// isNew reports whether token i of the passage is content that the rule lacks.
func (a *alignment) isNew(i int32) bool {
	return a.x.tokens[i].isContent() && a.termsAt(i) == 0
}

// hasNew reports whether one of the tokens from first up to end is new.
func (a *alignment) hasNew(first, end int32) bool {
	for i := first; i < min(end, a.end); i++ {
		if a.isNew(i) {
			return true
		}
	}
	return false
}

// find returns the first token from first up to end that has a meaning, or -1.
func (t *Text) find(meaning uint64, first, end int32) int32 {
	for i := first; i < min(end, first+2*maxSentence); i++ {
		if t.tokens[i].meaning == meaning {
			return i
		}
	}
	return -1
}
