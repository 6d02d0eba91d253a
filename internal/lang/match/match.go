package match

import (
	"slices"
	"strings"
)

// A Relation is what a passage does to a rule.
type Relation int

// The relations.
const (
	Unrelated Relation = iota
	Same
	Opposite
	Weaker
	OtherValue
)

// A Match is the passage of a text that bears most on a rule.
type Match struct {
	Relation Relation
	Verbatim bool
	Coverage float64 // the share of the rule's content that the passage has
	Passage  string
}

// withdrawal is the coverage from which a passage that withdraws a rule outweighs
// another that gives it.
const withdrawal = 0.8

// Verbatim looks for the rule word for word, and sees what the words round it make
// of it.
func (x *Index) Verbatim(r *Rule) (best Match, altered []int32) {
	for first, last := range x.occurrences(r) {
		from, to := x.clauses[x.tokens[first].clause].sentence, x.clauses[x.tokens[last].clause].sentence
		m := Match{x.context(r, first, last), true, 1, x.passage(from, to)}
		if m.Relation != Same {
			altered = append(altered, from)
		}
		if best.Relation != Same {
			best = m
		}
	}
	return best, altered
}

// context judges a verbatim occurrence by the rest of its clauses.
func (x *Index) context(r *Rule, first, last int) Relation {
	opening, closing := x.clauses[x.tokens[first].clause], x.clauses[x.tokens[last].clause]
	var before, behind role
	for _, k := range x.tokens[max(int(opening.first), first-maxSentence):first] {
		before |= k.roles
	}
	for _, k := range x.tokens[last+1 : min(int(closing.end), last+maxSentence)] {
		behind |= k.roles
	}
	// A phrase that the occurrence cuts in two has its roles on its first token.
	sentence := x.sentences[closing.sentence].roles
	switch {
	case before&(not|contrast) != 0, opening.inherits && !r.text.clauses[0].negated,
		sentence&revoke&^r.roles != 0 && (before|behind|opening.roles)&revoke != 0,
		behind&not != 0 && behind&(after|permit|rule) != 0 && closing.content-r.text.clauses[len(r.text.clauses)-1].content <= 2:
		return Opposite
	case (opening.roles|closing.roles)&(weak|exception)&^r.roles != 0 && !x.isQuotation(opening.sentence):
		return Weaker
	}
	return Same
}

// isQuotation reports whether a sentence opens with a quotation mark. Its hedges
// are then the user's own, and no work of the summary.
func (x *Index) isQuotation(s int32) bool {
	before := x.source[:x.tokens[x.clauses[x.sentences[s].first].first].start]
	return strings.HasSuffix(before, `"`) || strings.HasSuffix(before, "“")
}

// Find returns the passage that gives the rule, or else the closest. A passage
// gives it if it has the given share of its content, with the same polarity, force
// and values.
func (x *Index) Find(r *Rule, coverage float64) Match {
	best, altered := x.Verbatim(r)
	if best.Relation == Same && !x.withdraws {
		return best
	}
	for _, candidate := range x.candidates(r) {
		s := candidate.sentence
		if slices.Contains(altered, s) {
			continue
		}
		m := x.compare(r, s, coverage)
		if x.sentences[s].roles&revoke&^r.roles != 0 && m.Coverage >= withdrawal && x.compare(r, s, withdrawal).Relation == Opposite && r.total >= 2 {
			m.Relation = Opposite
			return m
		}
		if best.Relation != Same && (m.Relation == Same || m.Coverage > best.Coverage) {
			best = m
		}
	}
	return best
}

// An alignment is the tokens of a passage that answer to the terms of a rule.
type alignment struct {
	x          *Index
	rule       *Rule
	first, end int32   // the passage
	own        int32   // where its own sentence starts, after the one that it refers to
	at         []int32 // for each term, or -1
	covered    float64
}

func (x *Index) align(r *Rule, s int32) alignment {
	a := alignment{x: x, rule: r, at: make([]int32, len(r.terms))}
	a.own, a.end = x.clauses[x.sentences[s].first].first, x.clauses[x.sentences[s].end-1].end
	if a.first = a.own; s > 0 && x.sentences[s].roles&pronoun != 0 && x.tokens[a.own].gap&newline == 0 {
		a.first = max(x.clauses[x.sentences[s-1].first].first, a.own-maxSentence)
	}
	a.end = min(a.end, a.own+maxSentence)
	for n, e := range r.terms {
		want, best := r.text.tokens[e.token], 0.0
		a.at[n] = -1
		for i := a.first; i < a.end; i++ {
			k := &x.tokens[i]
			if k.meaning != want.meaning || k.roles&(not|filler) == not|filler || e.exact && x.after(int(i)).gap&dotted > r.text.after(int(e.token)).gap&dotted {
				continue
			}
			credit := 1.0
			if want.ideograph && e.left|e.right != 0 && (e.right == 0 || k.pair != e.right) && (e.left == 0 || i == 0 || x.tokens[i-1].pair != e.left) {
				credit = 0.4 // the character, but in another word
			}
			if credit > best || credit == best && a.agreement(n, i) > a.agreement(n, a.at[n]) {
				best, a.at[n] = credit, i
			}
		}
		if a.covered += best * e.weight; best < 1 {
			a.at[n] = -1
		}
	}
	return a
}

// agreement is 1 if token i has the polarity of term n, -1 if it has the other,
// and 0 if one of them has none to compare.
func (a *alignment) agreement(n int, i int32) int {
	want, got := a.rule.clauseOf(a.rule.terms[n]), &a.x.clauses[a.x.tokens[i].clause]
	switch {
	case i < a.own:
		return 0
	case want.negated && !want.subordinate && a.x.spelling(int(got.first)) == "without" && i == got.first+1 && a.sentence().roles&past == 0:
		return 1 // "without firing"
	case want.subordinate != got.subordinate:
		return 0
	case want.negated == got.negated, a.gated(want, got):
		return 1
	case got.topic || want.topic:
		return 0
	}
	return -1
}

// sentence returns the passage's own sentence.
func (a *alignment) sentence() sentence {
	return a.x.sentences[a.x.clauses[a.x.tokens[a.own].clause].sentence]
}

// gated reports whether one clause says "not until" and the other "only after".
func (a *alignment) gated(want, got *clause) bool {
	negative, positive, tokens := a.rule.roles, a.sentence().roles, a.x.tokens[a.own:a.end]
	if got.negated {
		negative, positive, tokens = positive, negative, a.rule.text.tokens
	}
	return !want.subordinate && negative&(limit|exception) != 0 && positive&(limit|not) == 0 && (positive&permit == 0 || positive&only != 0) &&
		slices.ContainsFunc(tokens, func(k token) bool { return k.roles&only != 0 || k.meaning == meansBefore })
}

func (x *Index) compare(r *Rule, s int32, coverage float64) Match {
	a := x.align(r, s)
	m := Match{Coverage: a.covered / r.total, Passage: x.passage(x.clauses[x.tokens[a.first].clause].sentence, s)}
	// Half of a rule is enough to say how it was changed, but not that it was kept.
	if m.Coverage+1e-9 >= min(coverage, 0.5) {
		if m.Relation = a.judge(); m.Relation == Same && m.Coverage+1e-9 < coverage {
			m.Relation = Unrelated
		}
	}
	return m
}
