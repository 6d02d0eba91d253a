package match

import "slices"

// judge says what a passage that has much of a rule's content makes of the rule.
func (a *alignment) judge() Relation {
	r := a.rule
	roles, flipped, agrees := a.polarity()
	sentence := a.sentence()
	switch {
	case roles&revoke&^r.roles != 0:
		return Opposite
	case (r.roles&past == 0 || r.roles&(rule|not) != 0) && sentence.roles&(rule|permit) == 0 && roles&strong == 0 && (roles&(past|history) != 0 || roles&agenda != 0 && r.roles&(universal|strong) != 0 && roles&(not|weak) == 0),
		sentence.asks && !r.text.sentences[0].asks:
		return Unrelated // it tells of one time
	case flipped && a.covered < 1.5 && int(a.end-a.own) > len(r.text.tokens) && roles&(not|permit) == 0:
		return Unrelated // one word in common
	case flipped || a.reversed():
		return Opposite
	case !agrees:
		return Unrelated
	}
	if relation := a.values(); relation != Same {
		return relation
	}
	added, dropped := roles&^r.roles, r.roles&^sentence.roles
	switch {
	case added&weak != 0 && r.roles&preference == 0,
		added&exception != 0 && r.roles&limit == 0,
		added&preference != 0 && r.roles&(strong|not|universal) != 0 && r.roles&weak == 0,
		added&mild != 0 && r.roles&strong != 0,
		added&permit != 0 && roles&(not|only|strong) == 0,
		dropped&only != 0 && sentence.roles&not == 0,
		dropped&everywhere != 0 && a.narrowed(),
		a.dropsItem():
		return Weaker
	}
	return Same
}

// polarity returns the roles of the clauses that hold the rule's content, whether
// most of some clause of the rule has the other polarity, and whether its first
// main clause is there with its own.
func (a *alignment) polarity() (roles role, flipped, agrees bool) {
	r := a.rule
	for n := 0; n < len(r.terms); {
		c, balance, some := r.clauseOf(r.terms[n]), 0.0, false
		for ; n < len(r.terms) && r.clauseOf(r.terms[n]) == c; n++ {
			if i := a.at[n]; i >= a.own {
				agreement := a.agreement(n, i)
				balance, some = balance+float64(agreement)*r.terms[n].weight, some || agreement > 0
				roles |= a.x.clauses[a.x.tokens[i].clause].roles
			}
		}
		flipped = flipped || balance < 0 || balance == 0 && some && !c.negated
		// Keeping "do X" says nothing for the "never Y" beside it.
		if c.negated && !c.subordinate && !some && !agrees {
			return roles, flipped, false
		}
		agrees = agrees || some
	}
	return roles, flipped, agrees
}

// isNew reports whether token i of the passage is content that the rule lacks.
func (a *alignment) isNew(i int32) bool {
	return i < a.end && a.x.tokens[i].roles&filler == 0 && !slices.Contains(a.at, i)
}

// values checks the numbers and names of the rule, and the words that may be
// names, as where "to main" becomes "to develop".
func (a *alignment) values() Relation {
	r := a.rule
	for n, e := range r.terms {
		if a.at[n] >= 0 {
			continue
		}
		if a.hasRival(n) {
			return OtherValue
		}
		// In "use pnpm, not npm", the first half says it all.
		if c := r.clauseOf(e); e.exact && (c == r.clauseOf(r.terms[0]) || !c.negated && !c.subordinate || r.text.isNumber(int(e.token))) {
			for i := a.own; i < a.end; i++ {
				if a.isNew(i) && (a.x.tokens[i].roles&value != 0 || r.text.tokens[e.token].roles&value == 0 && !a.x.tokens[i].ideograph) {
					return OtherValue
				}
			}
			return Unrelated
		}
		if isChange(r.text.tokens[e.token]) && n == 0 && slices.ContainsFunc(a.x.tokens[a.own:a.end], isChange) && !slices.ContainsFunc(a.at, func(i int32) bool { return i >= 0 && isChange(a.x.tokens[i]) }) {
			return Unrelated // deleting is not editing
		}
		if n > 0 && a.at[n-1] >= 0 && !r.text.tokens[e.token].ideograph && a.replaced(n) {
			return OtherValue
		}
	}
	return Same
}

func isChange(k token) bool {
	return k.meaning == meansEdit || k.meaning == meansDelete || k.meaning == meansAdd
}

// replaced reports whether another word stands in the very place of term n, at
// the end of a clause or before the same noun.
func (a *alignment) replaced(n int) bool {
	r := a.rule
	i := a.at[n-1] + r.terms[n].token - r.terms[n-1].token
	if !a.isNew(i) || a.x.tokens[i].ideograph || a.x.tokens[i].clause != a.x.tokens[a.at[n-1]].clause || r.clauseOf(r.terms[n]) != r.clauseOf(r.terms[n-1]) {
		return false
	}
	last := n+1 == len(r.terms) || r.clauseOf(r.terms[n+1]) != r.clauseOf(r.terms[n])
	return (last || a.at[n+1] == i+1) && a.x.tokens[i-1].meaning == r.text.tokens[r.terms[n].token-1].meaning
}

// dropsItem reports whether the rule ends with "or X" or "and X", and the text has
// neither X nor any words in its place.
func (a *alignment) dropsItem() bool {
	r := a.rule
	n := len(r.terms)
	for n > 0 && a.at[n-1] < 0 && a.x.heads[r.text.tokens[r.terms[n-1].token].meaning] == 0 {
		n--
	}
	if n == 0 || n == len(r.terms) || a.at[n-1] < 0 || r.clauseOf(r.terms[n]).subordinate {
		return false
	}
	for i := a.at[n-1]; i < a.end; i++ {
		if a.isNew(i) {
			return false
		}
	}
	for i := r.terms[n-1].token + 1; i < r.terms[n].token; i++ {
		if slices.Contains([]string{"or", "and", "nor", "和", "或", "与", "及"}, r.text.spelling(int(i))) {
			return true
		}
	}
	return false
}

// narrowed reports whether the passage names a place that the rule does not.
func (a *alignment) narrowed() bool {
	for i := a.own; i < a.end; i++ {
		if k := a.x.tokens[i]; k.roles&place != 0 && (k.ideograph && i > a.own && a.isNew(i-1) || !k.ideograph && (a.isNew(i+1) || a.isNew(i+2))) {
			return true
		}
	}
	return false
}
