package match

import "slices"

// A hole is a run of terms that a passage lacks.
type hole struct{ first, last int }

func (a *alignment) holes() (holes []hole) {
	r := a.rule
	for n := range r.terms {
		switch {
		case a.at[n] >= 0:
		case n > 0 && a.at[n-1] < 0:
			holes[len(holes)-1].last = n
		default:
			holes = append(holes, hole{n, n})
		}
	}
	return holes
}

// names looks for another word in the place of one of the rule's, so that no list of
// rival tools is needed. A passage that lacks the tool or the proper name that a rule
// gives does not keep it, whatever else it has.
func (a *alignment) names() Relation {
	holes := slices.DeleteFunc(a.holes(), func(h hole) bool {
		e := a.rule.terms[h.first]
		return a.rule.isShortVerb(h) || !a.rule.dependsOn(e) || a.isInHeading(e.token)
	})
	for _, h := range holes {
		left, right := a.filled(h, -1), a.filled(h, 1)
		isName := a.rule.isName(h)
		switch {
		case left && right, (left || right) && (len(holes) == 1 || isName):
			return OtherWord
		case isName:
			return Unrelated
		}
	}
	return Same
}

// isShortVerb reports whether a hole is a word of one character that no preposition
// introduces. That is seldom a name, and has many synonyms.
func (r *Rule) isShortVerb(h hole) bool {
	e := r.terms[h.first]
	isOneCharacter := r.token(h.first).ideograph && !e.isInWord()
	return isOneCharacter && !r.text.tokens[r.text.neighbour(e.token, -1)].roles.has(direction|means)
}

// isName reports whether a hole is all of what the rule says to use, or a proper name.
func (r *Rule) isName(h hole) bool {
	t, first, last := r.text, r.terms[h.first].token, r.terms[h.last].token
	if first == t.clauseAt(first).first {
		return false
	}
	// Capitals say nothing in a title, nor when the user shouts.
	if t.tokens[first].capital && (!t.tokens[first-1].capital || first-1 == t.clauseAt(first).first) {
		return true
	}
	isWhole := last+1 == t.clauseAt(last).end || !t.tokens[last+1].isContent()
	return isWhole && t.followsMeans(first)
}

// followsMeans reports whether token i is what "use" or the like introduces.
func (t *Text) followsMeans(i int32) bool { return t.tokens[t.neighbour(i, -1)].roles.has(means) }

// neighbour returns the token beside number i on one side, -1 or 1, passing over articles
// and the rest of a listed phrase. At the edge of the clause it returns i.
func (t *Text) neighbour(i, side int32) int32 {
	c := t.clauseAt(i)
	first, end := max(c.first, i-maxScope), min(c.end, i+maxScope)
	for j := i + side; j >= first && j < end; j += side {
		k := &t.tokens[j]
		if !k.roles.has(article) && (k.roles != filler || !k.ideograph) {
			return j
		}
	}
	return i
}

// filled reports whether the passage has a new word beside the token that the hole has on
// one side, -1 or 1.
func (a *alignment) filled(h hole, side int32) bool {
	t := a.rule.text
	edge := a.rule.terms[h.first].token
	if side > 0 {
		edge = a.rule.terms[h.last].token
	}
	want := t.neighbour(edge, side)
	if want == edge {
		return false
	}
	first, last := a.span()
	for i := max(a.x.clauseAt(first).first, a.own); i < min(a.x.clauseAt(last).end, a.end); i++ {
		if !a.isNew(i) || a.x.tokens[i].roles.has(meta) {
			continue
		}
		got := a.x.neighbour(i, side)
		isMeans := (a.x.tokens[got].roles & t.tokens[want].roles).has(means)
		if isMeans || a.x.tokens[got].meaning == t.tokens[want].meaning {
			return true
		}
	}
	return false
}
