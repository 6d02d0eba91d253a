package match

import "slices"

// reversed reports whether the passage has the rule's words but turns their sense round.
func (a *alignment) reversed() bool {
	for n, e := range a.rule.terms {
		i := a.at[n]
		if i >= 0 && e.exact && a.rule.text.side(e.token)*a.x.side(i) < 0 {
			return true
		}
	}
	for _, pair := range opposites {
		if a.trades(pair[0], pair[1]) || a.trades(pair[1], pair[0]) {
			return true
		}
	}
	order, _ := a.stepOrder()
	if order.reversed() || a.gates == Opposite || a.movedOutside() {
		return true
	}
	return a.swapped() || a.crossed() || a.regrouped() || a.tradesPersons() || a.gates != Same && a.exchanged()
}

// trades reports whether the passage lacks one meaning of the rule and has another, which
// the rule has not.
func (a *alignment) trades(one, other uint64) bool {
	for n, i := range a.at {
		if i < 0 && a.rule.token(n).meaning == one {
			return a.x.find(other, a.own, a.end) >= 0 && !slices.Contains(a.rule.Topics(), other)
		}
	}
	return false
}

// side is -1 if token i is a number that is an upper bound, 1 if it is a lower one,
// and otherwise 0.
func (t *Text) side(i int32) int {
	for j := i - 2; j < i && t.isNumber(i); j++ {
		switch {
		case t.spells(j, "over", "above", "more", "greater", "longer"):
			return 1
		case t.spells(j, "under", "within", "below", "less", "fewer", "shorter"):
			return -1
		}
	}
	return 0
}

// movedOutside reports whether the passage has "outside" the place that the rule puts things in.
func (a *alignment) movedOutside() bool {
	for i := a.own; i < a.end && a.rule.roles.has(place); i++ {
		if a.x.spells(i, "outside") && a.isNew(i) && a.x.clauseAt(i).negated == a.rule.text.clauses[0].negated {
			return true
		}
	}
	return false
}

// swapped reports whether two things have changed parts, as in "from dev to staging": the
// preposition or verb that stands between them in the rule stands between them in the
// passage too, but before the other one.
func (a *alignment) swapped() bool {
	r, t := a.rule, a.rule.text
	for n, e := range r.terms {
		link := t.neighbour(e.token, -1)
		if a.at[n] < a.own || a.termsAt(a.at[n]) > 1 {
			continue
		}
		for m := 0; r.terms[m].token < link; m++ {
			if a.at[m] <= a.at[n] || t.isAdverb(r.terms[m].token) {
				continue
			}
			got := a.x.neighbour(a.at[m], -1)
			isSameLink := a.x.tokens[got].meaning == t.tokens[link].meaning
			if isSameLink && t.links(link, e.token) && a.isOnce(n) && a.x.isOneItem(a.at[n], a.at[m]) {
				return true
			}
		}
	}
	return false
}

// crossed reports whether two words have traded what follows them, as in "tabs in C, spaces
// in YAML" and "spaces in C, tabs in YAML". The items of a list may come in any order.
func (a *alignment) crossed() bool {
	var inRule []int // the terms that can be told from the others
	for n, i := range a.at {
		if i >= a.own && !a.rule.token(n).setsOrder() {
			inRule = append(inRule, n)
		}
	}
	byPlace := func(m, n int) int { return int(a.at[m] - a.at[n]) }
	if slices.IsSortedFunc(inRule, byPlace) {
		return false
	}
	inRule = slices.DeleteFunc(inRule, func(n int) bool { return !a.isOnce(n) })
	inPassage := slices.SortedFunc(slices.Values(inRule), byPlace)
	nextInRule, beforeInRule, nextInPassage := map[int]int{}, map[int]int{}, map[int]int{}
	for k := 1; k < len(inRule); k++ {
		if a.x.isOneItem(a.at[inPassage[k-1]], a.at[inPassage[k]]) {
			nextInPassage[inPassage[k-1]] = inPassage[k]
		}
		if a.rule.text.isOneItem(a.rule.terms[inRule[k-1]].token, a.rule.terms[inRule[k]].token) {
			nextInRule[inRule[k-1]], beforeInRule[inRule[k]] = inRule[k], inRule[k-1]
		}
	}
	for n, lost := range nextInRule {
		gained, hasNext := nextInPassage[n]
		other, hasOther := beforeInRule[gained]
		if hasNext && hasOther && other != n && nextInPassage[other] == lost {
			return true
		}
	}
	return false
}

// regrouped reports whether a word has left its partner for one of a parallel clause, as 主
// has in 读走主库 after 读走从库，写走主库. Unlike crossed, it needs only three of the four
// words, as one may read as grammar or be in another sentence.
func (a *alignment) regrouped() bool {
	r := a.rule
	if len(r.text.clauses) < 2 {
		return false
	}
	var once []int
	for n, i := range a.at {
		if i >= a.own && a.isOnce(n) {
			once = append(once, n)
		}
	}
	slices.SortFunc(once, func(m, n int) int { return int(a.at[m] - a.at[n]) })
	for k := 1; k < len(once); k++ {
		m, n := once[k-1], once[k]
		areApart := r.clauseOf(r.terms[m]) != r.clauseOf(r.terms[n])
		if areApart && a.x.isOneItem(a.at[m], a.at[n]) && a.sharesFrame(m, n) {
			return true
		}
	}
	return false
}

// sharesFrame reports whether a word between terms m and n in the passage follows m in its
// clause of the rule and precedes n in its own, as 走 does. The clauses are then parallel,
// and the passage has the start of one with the end of the other.
func (a *alignment) sharesFrame(m, n int) bool {
	t, head, tail := a.rule.text, a.rule.terms[m].token, a.rule.terms[n].token
	for _, k := range a.x.tokens[a.at[m]+1 : a.at[n]] {
		isLink := k.isContent() || k.roles.has(means|direction|place)
		if isLink && t.find(k.meaning, head+1, t.clauseAt(head).end) >= 0 &&
			t.find(k.meaning, t.clauseAt(tail).first, tail) >= 0 {
			return true
		}
	}
	return false
}

// links reports whether token i can give the token after it a part in an action.
func (t *Text) links(i, next int32) bool {
	k := &t.tokens[i]
	return !t.opensItem(next) && (k.roles.has(direction) || k.isContent() && !k.setsOrder())
}

// isOnce reports whether term n can be told from the others: the rule and the passage have
// its meaning, or its pair of ideographs, once each.
func (a *alignment) isOnce(n int) bool {
	if a.termsAt(a.at[n]) != 1 {
		return false // which spares a long rule from being read again for each of its terms
	}
	want := a.rule.token(n)
	count := func(tokens []token) (n int) {
		for i := range tokens {
			if tokens[i].meaning == want.meaning && tokens[i].pair == want.pair {
				n++
			}
		}
		return n
	}
	return count(a.rule.text.tokens) == 1 && count(a.x.tokens[a.own:a.end]) == 1
}
