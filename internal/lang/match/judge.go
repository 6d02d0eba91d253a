package match

import "slices"

// judge says what a passage that has much of a rule's content makes of the rule. In order:
//
//  1. It may withdraw the rule, or only tell of one time.
//  2. It may turn its sense round.
//  3. It may have another value or word.
//  4. It may soften it, change its scope or drop an item.
//  5. What follows may waive it.
func (a *alignment) judge() Relation {
	p := a.polarity()
	switch {
	case (p.roles &^ a.rule.roles).has(revoke | void):
		return Opposite
	case p.recounts, a.tellsOfOneTime(p.roles), a.sentence().asks && !a.rule.text.sentences[0].asks:
		return Unrelated
	case p.flipped && a.sharesOneWord(p.roles):
		return Unrelated
	case p.flipped, a.reversed():
		return Opposite
	case !p.agrees, a.isScattered():
		return Unrelated
	}
	if relation := a.values(); relation != Same {
		return relation
	}
	if a.softened(p.roles) || a.rescoped() || a.dropsItem() || a.dropsOrder() || a.remodified() || a.dropsTotality() {
		return Weaker
	}
	first, last := a.span()
	return a.x.waiver(a.rule, first, last)
}

// A polarity compares the clauses of a passage with those of a rule.
type polarity struct {
	roles    role // of the clauses that hold the rule's content
	flipped  bool // most of some clause of the rule has the other polarity
	agrees   bool // its first main clause is there with its own
	recounts bool // what it speaks of is only said not to have happened
}

func (a *alignment) polarity() (p polarity) {
	r := a.rule
	for n := 0; n < len(r.terms); {
		c, balance, some := r.clauseOf(r.terms[n]), 0.0, false
		isBan := c.forbids()
		for ; n < len(r.terms) && r.clauseOf(r.terms[n]) == c; n++ {
			i := a.at[n]
			if i < a.own {
				continue
			}
			agreement := a.agreement(n, i)
			balance += float64(agreement) * r.terms[n].weight
			some = some || agreement > 0
			p.roles |= a.x.clauseAt(i).roles
			p.recounts = p.recounts || !c.recounts && a.x.clauseAt(i).recounts
		}
		p.flipped = p.flipped || balance < 0 || balance == 0 && some && !c.negated
		if isBan && !some && !p.agrees {
			return p // keeping "do X" says nothing for the "never Y" beside it
		}
		p.agrees = p.agrees || some
	}
	return p
}

// isScattered reports whether the passage lacks some of the rule's words, and has the rest spread
// over two clauses more than the rule has.
func (a *alignment) isScattered() bool {
	first, last := a.span()
	spread := int(a.x.tokens[last].clause-a.x.tokens[first].clause) + 1
	return !a.isComplete() && a.gates != Same && spread > len(a.rule.text.clauses)+1
}

// sharesOneWord reports whether a longer sentence merely has a word of the rule in it.
func (a *alignment) sharesOneWord(roles role) bool {
	const oneWord = 1.5 // with the parts of a name
	return a.covered < oneWord && int(a.end-a.own) > len(a.rule.text.tokens) && !roles.has(not|permit)
}

// softened reports whether clauses with these roles have less force than the rule.
func (a *alignment) softened(roles role) bool {
	wanted, got := a.rule.roles, a.sentence().roles
	added := roles &^ wanted
	isExcepted := added.has(exception) && !wanted.has(limit)
	if a.gates == Same { // which says "only after" and "unless" in its own way
		isExcepted = (got &^ wanted &^ a.x.tokens[a.gate.pivot].roles).has(exception)
		if !wanted.has(prior) {
			wanted &^= only
		}
	}
	switch {
	case added.has(weak) && !wanted.has(preference),
		isExcepted,
		added.has(preference) && wanted.has(strong|not|universal) && !wanted.has(weak),
		added.has(mild) && wanted.has(strong),
		added.has(permit) && !roles.has(not|only|strong),
		wanted.has(only) && !got.has(only|not):
		return true
	}
	return false
}

// values checks the words of the rule that the passage lacks.
func (a *alignment) values() Relation {
	if e, ok := a.missingValue(); ok {
		return a.otherValue(e)
	}
	switch {
	case a.changesOtherwise():
		return Unrelated
	case a.gates == OtherWord:
		return OtherWord
	}
	return a.names()
}

// missingValue returns the first value that the rule depends on and the passage lacks.
func (a *alignment) missingValue() (term, bool) {
	for n, e := range a.rule.terms {
		if a.at[n] < 0 && e.exact && a.rule.dependsOn(e) {
			return e, true
		}
	}
	return term{}, false
}

// otherValue says whether the passage has anything in the place of a value that it lacks.
func (a *alignment) otherValue(e term) Relation {
	isLatinName := !a.rule.text.tokens[e.token].roles.has(value)
	for i := a.own; i < a.end; i++ {
		if k := a.x.tokens[i]; a.isNew(i) && (k.roles.has(value) || isLatinName && !k.ideograph) {
			return OtherValue
		}
	}
	return Unrelated
}

// changesOtherwise reports whether the rule's verb is one kind of change and the
// passage has only another: deleting is not editing.
func (a *alignment) changesOtherwise() bool {
	if !isChange(a.rule.token(0)) || !slices.ContainsFunc(a.x.tokens[a.own:a.end], isChange) {
		return false
	}
	return !slices.ContainsFunc(a.at, func(i int32) bool { return i >= 0 && isChange(a.x.tokens[i]) })
}

func isChange(k token) bool {
	return k.meaning == meansEdit || k.meaning == meansDelete || k.meaning == meansAdd
}
