package match

import "slices"

// dropsTotality reports whether the rule is about all things of a kind, and the passage about
// some: it has "only" for "every", or goes on to let others off.
func (a *alignment) dropsTotality() bool {
	wanted, got := a.rule.roles, a.sentence().roles
	if !wanted.has(universal) || got.has(universal) {
		return false
	}
	return (got&^wanted).has(only) && a.gates != Same || a.exemptsOthers()
}

// exemptsOthers reports whether the clause after the rule speaks of its subject again, with
// leave or with the other polarity.
func (a *alignment) exemptsOthers() bool {
	first, _ := a.span()
	next := a.x.tokens[first].clause + 1
	if next >= a.sentence().end {
		return false
	}
	c := &a.x.clauses[next]
	if c.subordinate || !c.roles.has(permit) && (!c.negated || a.rule.roles.has(not|contrast)) {
		return false
	}
	topics := a.rule.Topics()
	return slices.ContainsFunc(a.x.tokens[c.first:min(c.end, c.first+maxScope)], func(k token) bool {
		return k.isContent() && slices.Contains(topics, k.meaning)
	})
}
