package match

import "slices"

// reversed reports whether the passage has the rule's words but turns their sense round.
func (a *alignment) reversed() bool {
	for n, e := range a.rule.terms {
		i := a.at[n]
		if i < 0 {
			if other, ok := opposites()[a.rule.text.tokens[e.token].meaning]; ok && !slices.Contains(a.rule.Topics(), other) &&
				slices.ContainsFunc(a.x.tokens[a.own:a.end], func(k token) bool { return k.meaning == other }) {
				return true // "after" for "before"
			}
		} else if a.rule.text.side(e.token)*a.x.side(i) < 0 {
			return true
		}
	}
	return a.movedOutside() || a.reordered()
}

// side is -1 if token i is a number that is an upper bound, 1 if it is a lower one,
// and otherwise 0.
func (t *Text) side(i int32) int {
	for j := max(i-2, 0); j < i && t.isNumber(int(i)); j++ {
		switch t.spelling(int(j)) {
		case "over", "above", "more", "greater", "longer":
			return 1
		case "under", "within", "below", "less", "fewer", "shorter":
			return -1
		}
	}
	return 0
}

// movedOutside reports whether the passage has "outside" the place that the rule puts things in.
func (a *alignment) movedOutside() bool {
	for i := a.own; i < a.end && a.rule.roles&place != 0; i++ {
		if a.x.spelling(int(i)) == "outside" && a.isNew(i) && a.x.clauses[a.x.tokens[i].clause].negated == a.rule.text.clauses[0].negated {
			return true
		}
	}
	return false
}

// pivot returns the first of the tokens that sets two steps in order, or -1.
func (t *Text) pivot(first, end int32) int32 {
	for i := first + 1; i < end; i++ {
		if k := t.tokens[i]; !k.ideograph && (k.meaning == meansBefore || k.meaning == meansAfter) || t.spelling(int(i)) == "then" || t.spelling(int(i)) == "再" {
			return i
		}
	}
	return -1
}

// reordered reports whether two steps have changed places round the same "before" or "then".
func (a *alignment) reordered() bool {
	r := a.rule
	want := r.text.pivot(0, int32(len(r.text.tokens)))
	if want < 0 {
		return false
	}
	got := a.x.pivot(a.own, a.end)
	if got < 0 || r.text.tokens[want].meaning != a.x.tokens[got].meaning {
		return false
	}
	var later, earlier bool
	for n, e := range r.terms {
		// A word that is in both steps says nothing of their order.
		meaning := r.text.tokens[e.token].meaning
		same := func(k token) bool { return k.meaning == meaning }
		left, right := slices.ContainsFunc(a.x.tokens[a.own:got], same), slices.ContainsFunc(a.x.tokens[got+1:a.end], same)
		if a.at[n] >= a.own && left != right {
			later, earlier = later || e.token < want && right, earlier || e.token > want && left
		}
	}
	return later && earlier
}
