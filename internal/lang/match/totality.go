package match

// dropsTotality reports whether the rule is about all things of a kind, and the passage about
// some: it has "only" for "every", or goes on to let the others off.
func (a *alignment) dropsTotality() bool {
	wanted, got := a.rule.roles, a.sentence().roles
	if !wanted.has(universal) || got.has(universal) {
		return false
	}
	first, last := a.span()
	picksSome := (got &^ wanted).has(only) && a.gates != Same && a.hasNew(first, a.x.clauseAt(last).end)
	next := a.x.tokens[first].clause + 1
	return picksSome || next < a.sentence().end && a.x.exemptsOthers(&a.x.clauses[next])
}

// exemptsOthers reports whether a clause is like "other pages need not".
func (t *Text) exemptsOthers(c *clause) bool {
	return t.spells(c.first, "other", "others", "其") && (c.negated || c.roles.has(permit))
}
