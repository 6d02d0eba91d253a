package match

import "slices"

// A Relation is what a passage does to a rule.
type Relation int

// The relations.
const (
	Unrelated  Relation = iota
	Same                // it gives the rule
	Opposite            // it reverses or withdraws it
	Weaker              // it softens it, or changes where or to what it applies
	OtherValue          // it has another number or name in code
	OtherWord           // it has another word in the same place, which may be a rival or a further rule
)

// A Match is the passage of a text that bears most on a rule.
type Match struct {
	Relation Relation
	Verbatim bool
	Coverage float64 // the share of the rule's content that the passage has
	Passage  string
}

// Shares of a rule's content.
const (
	// half is enough to say how a rule was changed, but not that it was kept.
	half = 0.5
	// withdrawal is the share from which a passage that withdraws a rule outweighs another
	// that gives it.
	withdrawal = 0.8
	// rounding is more than the error of a sum of weights.
	rounding = 1e-9
)

// Find returns the passage that gives the rule, or else the closest. A passage
// gives it if it has the given share of its content, with the same polarity, force,
// scope and values.
func (x *Index) Find(r *Rule, coverage float64) Match {
	best, altered := x.Verbatim(r)
	if best.Relation == Same && !x.roles.has(revoke|void) {
		return best
	}
	for _, candidate := range x.candidates(r) {
		s := candidate.sentence
		mayWithdraw := (x.sentences[s].roles &^ r.roles).has(revoke|void) && r.total >= 2
		if best.Relation == Same && !mayWithdraw {
			continue
		}
		a := x.align(r, s)
		if _, lacksValue := a.missingValue(); lacksValue && !mayWithdraw && a.coverage() <= best.Coverage {
			continue // it can neither give the rule nor be the closest
		}
		m := a.match(coverage)
		if mayWithdraw && m.Coverage >= withdrawal && m.Relation == Opposite {
			return m
		}
		isBetter := m.Relation == Same || m.Coverage > best.Coverage
		if isBetter && !slices.Contains(altered, s) {
			best = m
		}
	}
	return best
}

// coverage returns the share of the rule's content that the passage has.
func (a *alignment) coverage() float64 { return min(a.covered/a.rule.total, 1) }

// match judges the passage, which needs the given coverage to give the rule.
func (a *alignment) match(coverage float64) Match {
	x, s := a.x, a.x.clauseAt(a.own).sentence
	m := Match{Coverage: a.coverage(), Passage: x.passage(x.clauseAt(a.first).sentence, s)}
	if m.Coverage+rounding < min(coverage, half) {
		return m
	}
	m.Relation = a.judge()
	if m.Relation == Weaker || m.Relation == Opposite {
		m.Passage = x.passage(x.clauseAt(a.first).sentence, x.lastRemark(s))
	}
	if m.Relation == Same && m.Coverage+rounding < coverage {
		m.Relation = Unrelated
	}
	return m
}
