package match

import (
	"slices"
	"strings"
)

// tellsOfOneTime reports whether clauses with these roles say what was done, or what is
// to be done once, where the rule says what must be.
func (a *alignment) tellsOfOneTime(roles role) bool {
	wanted := a.rule.roles
	isAccount := wanted&(past|rule|not) == past
	isHabit := roles.has(universal) && !roles.has(dated) && !a.tellsAllWereDone()
	if isAccount || isHabit || a.sentence().binds {
		return false
	}
	isStep := roles.has(agenda) && wanted.has(universal|strong) && !roles.has(not|weak)
	return roles.has(past|history) || isStep || !roles.has(not) && a.opensWithDeed()
}

// opensWithDeed reports whether the passage opens with a word of the rule put in the past, as
// "Checked binary size" does for "check the binary size".
func (a *alignment) opensWithDeed() bool {
	n := slices.Index(a.at, a.own)
	if n < 0 || !a.x.endsInEd(a.own) || a.rule.text.endsInEd(a.rule.terms[n].token) {
		return false
	}
	for i := a.own; i < min(a.x.clauseAt(a.own).end, a.end); i++ {
		if a.x.spells(i, "is", "are", "only") {
			return false // "Signed commits are the rule"
		}
	}
	return true
}

// tellsAllWereDone reports whether the passage has 都, a verb and 了, which is no habit.
func (a *alignment) tellsAllWereDone() bool {
	first, last := a.span()
	for i := first; i < last; i++ {
		if a.x.spells(i, "都") && !a.x.token(i+1).follows && (a.x.spells(i+2, "了") || a.x.spells(i+3, "了")) {
			return true
		}
	}
	return false
}

// endsInEd reports whether token i looks like a regular verb in the past.
func (t *Text) endsInEd(i int32) bool {
	spelling := t.spelling(i)
	return len(spelling) > len("need") && strings.HasSuffix(spelling, "ed")
}

// narrates reports whether token i is a verb in the past tense, as in "I added" and
// "Added the", but not "Generated files" or "is added".
func (t *Text) narrates(c *clause, i int32) bool {
	isPast := t.endsInEd(i) || t.spells(i, "got", "made", "built") || t.spells(i, "put", "set", "gave") && t.spells(i-1, "i")
	// "Until you have signed" tells of nothing, and what was "ruled out" still is.
	if !isPast || c.subordinate || t.tokens[i].roles.has(after) {
		return false
	}
	for j := max(i-2, c.first); j < i; j++ {
		if t.spells(j, "i", "we", "ive", "assistant") {
			return true
		}
	}
	next := t.token(i + 1)
	opensObject := !next.isContent() || next.capital || next.roles.has(value)
	return c.content == 0 && opensObject
}

// recounts reports whether the negation at token i says that something did not happen,
// as in "was not merged", "we never merged" and "no branch was merged". "Was not to be
// merged" and "was not allowed" forbid it.
func (t *Text) recounts(c *clause, i int32) bool {
	switch {
	case c.roles.has(rule | permit | after), t.spells(i+1, "to", "supposed", "meant"):
		return false
	case t.tokens[i].roles.has(past):
		return true
	case t.spells(i-1, "was", "were", "did", "had", "has", "have", "left", "remained", "stayed"):
		return true
	case t.spells(i, "never"):
		return i+1 < c.end && t.endsInEd(i+1) && !t.spells(i-1, "is", "are", "be")
	}
	if !t.spells(i, "no", "nothing", "none") {
		return false
	}
	for j := i + 1; j < c.end && !t.tokens[j].roles.has(relative); j++ {
		if t.spells(j, "was", "were", "been") {
			return !t.spells(j+1, "to")
		}
	}
	return false
}
