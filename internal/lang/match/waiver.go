package match

import (
	"slices"

	"github.com/waymark/waymark/internal/lang"
)

// maxRemarks is how many clauses after a rule may still be about it.
const maxRemarks = 4

// waiver judges what a summary goes on to say of a rule that it has given from token
// first to token last:
//
//  1. A clause that withdraws something, and names nothing else, withdraws the rule.
//  2. After "but", so does a clause that withdraws anything, and one that tells of an
//     approval makes an exception to it. So does a later approval that names nothing else.
//  3. A clause that withdraws "this rule" withdraws it, whatever else it tells.
//
// What stands in one quotation with the rule is the user's own, and does not count.
func (x *Index) waiver(r *Rule, first, last int32) Relation {
	from := x.tokens[last].clause + 1
	end := min(x.sentences[x.lastRemark(x.clauseAt(last).sentence)].end, from+maxRemarks)
	objects := false
	for _, c := range x.clauses[from:end] {
		own := x.rolesOf(c.first, min(c.end, c.first+maxSentence))
		objects = objects || own.has(adversative) || x.turnsLater(&c)
		added := (own | c.roles&void) &^ r.roles
		if c.negated {
			continue
		}
		relation := Same
		switch {
		case added.has(revoke|void) && (objects || x.namesOnlyRules(c.first, c.end)):
			relation = Opposite
		case objects && (added.has(grants) || added.has(permit) && own.has(reports|meta)):
			relation = Weaker
		}
		if relation != Same && (!x.isQuoted(first) || !x.isQuoted(c.first)) {
			return relation
		}
	}
	if x.isTakenBack(r, last) {
		return Opposite
	}
	return Same
}

// isTakenBack reports whether the rest of the sentence, or the next, points at the rule that ends
// at token last and withdraws it. On another line, it must also have a word of the rule.
func (x *Index) isTakenBack(r *Rule, last int32) bool {
	own := x.clauseAt(last).sentence
	next := min(own+1, int32(len(x.sentences))-1)
	from := x.tokens[last].clause + 1
	for _, c := range x.clauses[from:min(x.sentences[next].end, from+2*maxRemarks)] {
		if !x.withdraws(&c) || r.roles.has(revoke|undo) {
			continue
		}
		first, end := x.extent(c.sentence)
		isOnItsLine := c.sentence == own || x.tokens[first].gap&lang.Newline == 0
		if isOnItsLine && x.pointsAtLastRule(&c) {
			return true
		}
		isItsTopic := func(topic uint64) bool { return x.find(topic, max(first, last+1), end) >= 0 }
		if c.roles.has(near|far) && slices.ContainsFunc(r.Topics(), isItsTopic) {
			return true
		}
	}
	return false
}

// withdraws reports whether a clause has a word of withdrawing that is not negated. A negation
// further back may be that of the rule which it names.
func (t *Text) withdraws(c *clause) bool {
	const reach = 3 // tokens, as in "has not yet been lifted"
	if !c.roles.has(revoke | undo) {
		return false
	}
	for i := c.first; i < min(c.end, c.first+maxSentence); i++ {
		if t.tokens[i].roles.has(revoke | undo) {
			return !t.rolesOf(max(c.first, i-reach), i).has(not)
		}
	}
	return false
}

// pointsAtLastRule reports whether a clause has "this rule" or "the user lifted it", but not
// "that rule about tests" or "it is no longer maintained".
func (t *Text) pointsAtLastRule(c *clause) bool {
	for i := c.first; i < min(c.end, c.first+maxSentence); i++ {
		k := &t.tokens[i]
		isNamed := k.roles.has(near) && !k.follows && !t.spells(t.wordAfter(i), "about", "on", "for", "against")
		isObject := k.roles.has(pronoun) && i > c.first && t.tokens[i-1].roles.has(revoke) && c.roles.has(reports)
		if isNamed || isObject {
			return true
		}
	}
	return false
}

// turnsLater reports whether a clause says only what became of something, as "and later agreed" does.
func (t *Text) turnsLater(c *clause) bool {
	return c.roles.has(meta) && t.namesOnlyRules(c.first, c.end)
}

// lastRemark returns the sentence after s if that may comment on it, and otherwise s. One
// that introduces what follows, as "Obsolete rules:" does, is no comment.
func (t *Text) lastRemark(s int32) int32 {
	if int(s)+1 == len(t.sentences) {
		return s
	}
	first, _ := t.extent(s + 1)
	next := &t.sentences[s+1]
	if t.tokens[first].gap&lang.Newline != 0 || next.introduces {
		return s
	}
	if next.roles.has(revoke|void) || t.tokens[first].roles.has(adversative) {
		return s + 1
	}
	return s
}
