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
		m := x.compare(r, s, coverage)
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

func (x *Index) compare(r *Rule, s int32, coverage float64) Match {
	a := x.align(r, s)
	m := Match{Coverage: min(a.covered/r.total, 1), Passage: x.passage(x.clauseAt(a.first).sentence, s)}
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
