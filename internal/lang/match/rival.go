package match

import (
	"slices"
	"strings"
	"sync"
)

// rivalGroups has a line for each set of choices of which a rule takes one.
const rivalGroups = `tabs spaces
npm pnpm yarn bun
pip uv poetry conda pipenv
jest vitest mocha
pytest unittest
maven gradle
camelcase pascalcase
chinese english
production staging development testbed`

// rivals maps a meaning to its group, itself included.
var rivals = sync.OnceValue(func() map[uint64][]uint64 {
	table := map[uint64][]uint64{}
	for line := range strings.Lines(rivalGroups) {
		var group []uint64
		for word := range strings.FieldsSeq(line) {
			group = append(group, meaningOf(word))
		}
		for _, meaning := range group {
			table[meaning] = group
		}
	}
	return table
})

// hasRival reports whether the passage has another choice for term n, and one that
// the rule does not name.
func (a *alignment) hasRival(n int) bool {
	group := rivals()[a.rule.text.tokens[a.rule.terms[n].token].meaning]
	for i := a.own; i < a.end && group != nil && !a.rule.clauseOf(a.rule.terms[n]).subordinate; i++ {
		if slices.Contains(group, a.x.tokens[i].meaning) && a.isNew(i) && a.agreement(n, i) > 0 {
			return true
		}
	}
	return false
}

// switches reports whether a message changes over to a rival of what the rule
// chose, as "use spaces instead" does, and not just for one place.
func (x *Index) switches(r *Rule) bool {
	for _, e := range r.terms {
		chosen := r.text.tokens[e.token].meaning
		for _, rival := range rivals()[chosen] {
			if rival == chosen || r.clauseOf(e).negated || x.heads[rival] == 0 {
				continue
			}
			a := x.align(r, x.links[x.heads[rival]].sentence)
			s := a.sentence()
			if s.roles&(change|contrast) != 0 && s.roles&(once|condition) == 0 && !s.asks && !a.narrowed() && a.chooses(rival) {
				return true
			}
		}
	}
	return false
}

// chooses reports whether a clause of the passage asks for a thing and speaks of
// nothing else that the rule does not. Turning from it or telling of it is no choice.
func (a *alignment) chooses(meaning uint64) bool {
	for _, k := range a.x.tokens[a.own:a.end] {
		c := a.x.clauses[k.clause]
		chosen := k.meaning == meaning && !c.negated && c.roles&past == 0
		for i := c.first; i < c.end && chosen; i++ {
			if a.x.tokens[i].meaning == meaning {
				chosen = i == 0 || !slices.Contains([]string{"from", "used", "using"}, a.x.spelling(int(i-1)))
			} else {
				chosen = !a.isNew(i)
			}
		}
		if chosen {
			return true
		}
	}
	return false
}
