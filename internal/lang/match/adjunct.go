package match

// addsLimit reports whether a summary that gives a rule from token first to token last adds a scope
// or an adjunct to it.
func (t *Text) addsLimit(r *Rule, first, last int32, isNew func(i int32) bool) bool {
	return t.addsScope(first, last, isNew) || t.addsAdjunct(r, last, isNew)
}

// addsAdjunct reports whether a phrase of new words follows token last, where a rule ends, and
// leaves some cases out of it.
func (t *Text) addsAdjunct(r *Rule, last int32, isNew func(i int32) bool) bool {
	opening := t.wordAfter(last)
	if int(opening) == len(t.tokens) || t.tokens[opening].gap&pause != 0 || !t.opensAdjunct(opening, r) {
		return false
	}
	s := t.nounPhrase(opening, t.wordAfter(opening))
	isStress := t.spells(s.end-1, "exception", "exceptions", "fail", "proceeding", "continuing")
	return t.leavesOut(s) && t.allContent(s, isNew) && !isStress
}

// opensAdjunct reports whether token i opens a phrase that could narrow a rule. "Of" and a time
// narrow any. "With", "from" and "without" narrow a ban, but only say how an order is carried out.
func (t *Text) opensAdjunct(i int32, r *Rule) bool {
	k := &t.tokens[i]
	switch {
	case t.isChinese(i), r.roles.has(hold), r.gate.exists && r.gate.isOutrightBan():
		return false // a hold and a gate may be given their end in any words
	case t.spells(i, "of", "at"):
		return !t.tokens[i-1].roles.has(value) // a name in code is one thing already
	case k.setsOrder():
		return true
	case t.spells(i, "as"):
		return t.clauseAt(i).roles.has(after) // "ruled out as the cause"
	}
	return r.text.clauses[len(r.text.clauses)-1].forbids() && (t.spells(i, "from", "with") || k.roles.has(limit))
}
