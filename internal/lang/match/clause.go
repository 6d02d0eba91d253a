package match

import (
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// A clause is a run of tokens with one polarity.
type clause struct {
	first, end  int32 // its tokens
	sentence    int32
	content     int32 // in half words
	roles       role  // of all its words, and those that it takes from its neighbours
	negated     bool
	inherits    bool // its negation comes from a heading or the start of a list
	recounts    bool // it tells that something did not happen, and forbids nothing
	subordinate bool // a condition or a reason
	topic       bool // it only names what a later clause speaks of
}

func (c *clause) forbids() bool { return c.negated && !c.subordinate }

// word is the content of one word. An ideograph has half of it.
const word = 2

// clause reads the clause that starts at token first, in a sentence that runs up to end.
func (t *Text) clause(first, end int32) clause {
	c := clause{first: first, sentence: int32(len(t.sentences)), subordinate: t.tokens[first].roles.has(condition)}
	negation := int32(-1)
	i := first
	for ; i < end && (i == first || !t.startsClause(i, &c)); i++ {
		t.take(&c, i)
		if t.tokens[i].roles.has(not | contrast) {
			c.negated = !c.negated
			negation = i
		}
	}
	c.end = i
	if negation >= 0 {
		c.recounts = t.recounts(&c, negation)
		if !t.tokens[negation].roles.has(past) {
			c.roles &^= past | permit // "Generated files are not allowed"
		}
	}
	if c.roles.has(undo) && !c.negated && t.namesOnlyRules(c.first, c.end) {
		c.roles |= void
	}
	return c
}

func (t *Text) startsClause(i int32, c *clause) bool {
	k := &t.tokens[i]
	switch {
	case k.gap&(lang.Comma|lang.Colon) != 0:
		return !k.roles.has(relative)
	case k.roles.has(split | contrast | condition):
		return c.content > 0
	case k.roles.has(conjunction):
		return t.joinsClauses(i, c)
	case k.roles&(after|not) != not, c.content == 0:
		return false
	case c.negated && t.tokens[t.wordBefore(i)].setsOrder(): // 没确认之前不要推送 is no double negative
		return true
	case t.spelling(i) == "not": // "use pnpm not npm"
		return t.tokens[i-1].isContent() && t.token(i+1).isContent()
	}
	return c.subordinate && t.spells(i, "dont", "never", "shouldnt", "mustnt") // which a subordinate clause cannot hold
}

// joinsClauses reports whether the conjunction i starts a clause, as in "and are never
// marked" but not in "and tabs".
func (t *Text) joinsClauses(i int32, c *clause) bool {
	const reach = 3 // tokens
	for j := i + 1; j <= i+reach && t.token(j).gap&(lang.Comma|lang.Stop) == 0; j++ {
		if t.tokens[j].roles.has(not | strong | weak | preference | permit) {
			return c.roles.has(not|rule) || !t.tokens[j-1].isContent()
		}
	}
	return false
}

// take adds token i to c.
func (t *Text) take(c *clause, i int32) {
	k := &t.tokens[i]
	k.clause = int32(len(t.clauses))
	if t.narrates(c, i) {
		k.roles |= past
	}
	c.roles |= k.roles
	switch {
	case !k.isContent():
	case k.ideograph:
		c.content += word / 2
	default:
		c.content += word
	}
}

// endsInEd reports whether token i looks like a regular verb in the past.
func (t *Text) endsInEd(i int32) bool {
	spelling := t.spelling(i)
	return len(spelling) > len("need") && strings.HasSuffix(spelling, "ed")
}

// narrates reports whether token i is a verb in the past tense, as in "I added" and
// "Added the", but not "Generated files" or "is added".
func (t *Text) narrates(c *clause, i int32) bool {
	if !t.endsInEd(i) {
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

// namesOnlyRules reports whether some tokens have no subject of their own, as "that rule
// was later dropped" has none.
func (t *Text) namesOnlyRules(first, end int32) bool {
	for _, k := range t.tokens[first:end] {
		if !k.roles.has(filler | meta | undo | grants | boundless) {
			return false
		}
	}
	return true
}

// maxTopics is how many clauses may lead up to an order.
const maxTopics = 16

// relate applies what the clause c, with its own roles, shares with those before
// it in the sentence.
func (t *Text) relate(c *clause, own role, before []clause) {
	if len(before) == 0 {
		return
	}
	previous, opening := &before[len(before)-1], t.tokens[c.first].roles
	isHedge := own.has(weak) && (c.content <= word || opening.has(split))
	isItem := !own.has(not | rule | permit | weak | preference | past | condition | split | pronoun | revoke)
	switch {
	case isHedge, opening.has(exception):
		previous.roles |= own & (weak | exception) // ", where practical"
	case own.has(permit) && opening.has(split):
		previous.roles |= exception // ", but small ones are fine"
	case t.tokens[previous.first].roles.has(exception), t.setsApart(previous):
		c.roles |= exception // "Unless it is urgent, ..."
	case previous.content == 0:
		c.roles |= previous.roles & weak // "Ideally, ..."
	case previous.forbids() && isItem && t.continuesList(c):
		c.negated, c.inherits = true, true // "never rebase, amend or squash"
	}
	isBareOrder := own.has(not|rule|permit) && c.content < 2*word && !t.spells(c.first, "not")
	if isBareOrder { // "X belongs to Y, do not edit"
		for i := max(len(before)-maxTopics, 0); i < len(before); i++ {
			if !before[i].roles.has(not | permit | strong) {
				before[i].topic = true
			}
		}
	}
}

// setsApart reports whether a clause is an exception in the form 除……外.
func (t *Text) setsApart(c *clause) bool {
	return t.spells(c.first, "除") && t.spells(c.end-1, "外")
}

// continuesList reports whether a list that ends in "or" goes through c.
func (t *Text) continuesList(c *clause) bool {
	const reach = 12 // tokens
	for i := c.first; i < c.first+reach && t.token(i).gap&lang.Stop == 0; i++ {
		if t.spells(i, "or", "nor", "或") {
			return true
		}
	}
	return false
}
