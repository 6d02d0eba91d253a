package match

// A gate is a sentence that makes one step wait for another. "Never push without a review",
// "push only after a review" and "always review before pushing" are the same gate, though
// the first is a ban. Its sequence is the order that it demands.
type gate struct {
	sequence
	main *clause // that forbids or demands
	// implied is set for "pushes need a review" and "never review after pushing", which
	// say less. They are compared only with an outright ban.
	implied bool
}

func (g gate) isOutrightBan() bool { return g.main.negated && !g.implied }

// gate reads the tokens from first up to end. If they have no gate, its sequence does not exist.
func (t *Text) gate(first, end int32) (fallback gate) {
	const ban, demand = true, false
	for i := first; i < end; i++ {
		k, c := &t.tokens[i], t.clauseAt(i)
		if !k.roles.has(limit|exception|condition|thereupon|rule) && !k.setsOrder() {
			continue
		}
		opened := sequence{pivot: i, first: i, end: c.end, exists: true}
		switch {
		case k.roles.has(limit | exception | lacking):
			return t.newGate(opened, ban)
		case k.setsOrder():
			s := t.sequence(i, end)
			if g := t.gateOfOrder(s); g.exists || !s.exists {
				return g
			}
		case k.roles.has(condition) && i > first && t.tokens[i-1].roles.has(only):
			return t.newGate(opened, demand)
		case k.roles.has(thereupon) && !c.negated: // and so no "not again"
			opened.isLater = true
			return t.newGate(opened, demand)
		case k.roles&(rule|universal|only) == rule && i > c.first && !fallback.exists:
			fallback = t.newGate(opened, demand)
			fallback.implied = true
		}
	}
	return fallback
}

// gateOfOrder returns the gate that a "before" or an "after" makes, if any.
func (t *Text) gateOfOrder(s sequence) gate {
	if !s.exists {
		return gate{}
	}
	main := t.mainClause(s)
	switch {
	case main.negated:
		s.isLater = !s.isLater // "not before" is "after"
		return gate{sequence: s, main: main, implied: s.isLater}
	case s.isLater, t.sentences[main.sentence].roles.has(rule):
		return t.newGate(s, false)
	}
	return gate{} // "it went out after approval" demands nothing
}

// newGate returns the gate of a sequence, if its main clause has the polarity that this takes.
func (t *Text) newGate(s sequence, isBan bool) gate {
	main := t.mainClause(s)
	merelyPermits := !isBan && t.sentences[main.sentence].roles&(permit|only) == permit
	if main.negated != isBan || merelyPermits {
		return gate{}
	}
	return gate{sequence: s, main: main}
}

// mainClause returns the clause of a sequence or, if that is nothing but one step, the
// clause that it leans on.
func (t *Text) mainClause(s sequence) *clause {
	n := t.tokens[s.pivot].clause
	c := &t.clauses[n]
	around := t.sentences[c.sentence]
	isOneStep := c.subordinate || s.first == c.first && max(s.end, s.pivot+1) >= t.wordBefore(c.end)+1
	leansBack := n > around.first && !t.isChinese(s.pivot) && t.tokens[c.first].gap&pause == 0
	switch {
	case !isOneStep:
	case n+1 < around.end && !leansBack:
		n++
	case n > around.first:
		n--
	}
	return &t.clauses[n]
}

// isGated reports whether term n and token i are in the steps of a gate that both texts have.
func (a *alignment) isGated(n int, i int32) bool {
	return a.gates == Same && a.rule.gate.holds(a.rule.terms[n].token) && a.gate.holds(i)
}

// holds reports whether token i is in one of the two steps, and not in some further clause.
func (g gate) holds(i int32) bool {
	return g.first <= i && i < g.end || g.main.first <= i && i < g.main.end
}

// awaitsConsent reports whether the earlier step of a gate is to get the user's word.
func (t *Text) awaitsConsent(g gate) bool {
	first, end := min(g.first, g.main.first), max(g.end, g.main.end)
	for i := first; i < min(end, first+maxSentence); i++ {
		if g.comesLater(i) {
			continue
		}
		isUser := !g.isLater && (t.tokens[i].roles.has(reports) || t.spells(i, "i", "我")) // "until I say so"
		if isUser || t.tokens[i].roles.has(consent) {
			return true
		}
	}
	return false
}

// alignGates compares the gate of the passage with that of the rule.
func (a *alignment) alignGates() {
	want := a.rule.gate
	if !want.exists {
		return
	}
	got := a.x.gate(a.own, a.end)
	if !got.exists {
		return
	}
	hasBan := want.isOutrightBan() || got.isOutrightBan()
	bansMore := want.implied && !want.main.negated && a.hasNew(max(got.main.first, a.own), got.main.end)
	if !hasBan && (want.implied || got.implied) || bansMore {
		return
	}
	moves := a.moves(want.sequence, got.sequence)
	asks := a.rule.text.awaitsConsent(want) // for which there are many words
	bothAsk := asks && a.x.awaitsConsent(got)
	switch {
	case moves.reversed():
		a.gates = Opposite
	case moves.staysLater && (moves.staysEarlier || bothAsk):
		a.gates, a.gate = Same, got
		a.alignGateWords(bothAsk)
	case moves.staysLater && hasBan && !asks && !moves.getsLater:
		a.gates = OtherWord // it waits for something else
	}
}

// alignGateWords lets the pivot of the passage answer to the words that only make the rule's gate.
func (a *alignment) alignGateWords(bothAsk bool) {
	a.answers[a.gate.pivot-a.first]++
	for n, e := range a.rule.terms {
		k := a.rule.token(n)
		if a.at[n] < 0 && (k.setsOrder() || bothAsk && k.roles.has(consent)) {
			a.at[n] = a.gate.pivot
			a.covered += e.weight
		}
	}
}
