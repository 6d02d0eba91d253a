package match

import (
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// opensItem reports whether token i, which is not the first, follows a comma or a word that joins a list.
func (t *Text) opensItem(i int32) bool {
	return t.token(i).gap&lang.Comma != 0 || t.followsListComma(i) || t.tokens[t.wordBefore(i)].roles.has(list)
}

// isOneItem reports whether no clause or item of a list ends between two tokens.
func (t *Text) isOneItem(first, last int32) bool {
	if t.tokens[first].clause != t.tokens[last].clause {
		return false
	}
	for i := first + 1; i <= last; i++ {
		if t.opensItem(i) {
			return false
		}
	}
	return true
}

// followsListComma reports whether token i follows the comma that Chinese keeps for lists.
func (t *Text) followsListComma(i int32) bool { return strings.Contains(t.before(i), "、") }

// isItem reports whether a hole is a whole item of a list. The first item may follow its
// verb, and the last may come before what the items share.
func (r *Rule) isItem(h hole) bool {
	t, first, end := r.text, r.terms[h.first].token, r.terms[h.last].token+1
	beside := t.tokens[t.neighbour(first, -1)].roles | t.tokens[t.neighbour(end-1, 1)].roles
	switch {
	case t.clauseAt(first).subordinate:
		return false
	case beside.has(list), t.followsListComma(first), t.followsListComma(end):
		return true
	}
	// A comma alone may end a clause, so the list has to go on to its last item.
	goesOn := t.rolesOf(end, min(end+maxScope, int32(len(t.tokens)))).has(list)
	return goesOn && t.opensItem(end) && !t.clauseAt(end).roles.has(rule|not)
}

// dropsItem reports whether the rule has a list, and the text has neither one of its items
// nor any words that could stand for it.
func (a *alignment) dropsItem() bool {
	first, _ := a.span()
	if a.hasNew(first, a.end) {
		return false
	}
	for _, h := range a.holes() {
		if a.rule.isItem(h) && !a.givenApart(h) {
			return true
		}
	}
	return false
}

// givenApart reports whether another sentence gives an item as a rule, or names nothing
// else, as "So are logs" does.
func (a *alignment) givenApart(h hole) bool {
	e := a.rule.terms[h.last]
	key := a.rule.text.tokens[e.token].meaning
	if e.left != 0 {
		key = e.left
	}
	for s := range a.x.holders(key) {
		other := &a.x.sentences[s]
		if a.x.clauses[other.first].content <= word || other.roles.has(rule|not) {
			return true
		}
	}
	return false
}
