package match

import (
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// opensItem reports whether token i follows a comma or a word that joins a list.
func (t *Text) opensItem(i int32) bool {
	if i == 0 || int(i) == len(t.tokens) {
		return false
	}
	if t.tokens[i].gap&lang.Comma != 0 || strings.Contains(t.before(int(i)), "、") {
		return true
	}
	return t.tokens[t.neighbour(i, -1)].roles.has(list) && t.neighbour(i, -1) != i
}

// isItem reports whether a hole is a whole item of a list. The first item may follow its
// verb, and the last may come before what the items share.
func (r *Rule) isItem(h hole) bool {
	t, first, end := r.text, r.terms[h.first].token, r.terms[h.last].token+1
	if t.clauseAt(first).subordinate {
		return false
	}
	if t.tokens[t.neighbour(first, -1)].roles.has(list) || t.tokens[t.neighbour(end-1, 1)].roles.has(list) {
		return true
	}
	if !t.opensItem(first) && !t.opensItem(end) {
		return false
	}
	// A comma alone may end a clause, so the list has to go on to its last item.
	if strings.Contains(t.before(int(first))+t.before(int(end)), "、") {
		return true
	}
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
		sentence := &a.x.sentences[s]
		isBare := sentence.end == sentence.first+1 && a.x.clauses[sentence.first].content <= word
		if sentence != a.sentence() && (isBare || sentence.roles.has(rule|not)) {
			return true
		}
	}
	return false
}
