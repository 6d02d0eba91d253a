package match

import "github.com/waymark/waymark/internal/lang"

// A heading lends its sense to the items under it.
type heading struct {
	sentence int32
	roles    role
	negated  bool
}

// noHeading is the sentence of the heading of a line that has none.
const noHeading = -1

// lent is the roles that a heading passes on.
const lent = weak | permit | revoke | void | history | agenda | rule

// asHeading returns what the sentence that was just read lends to any line under it.
func (t *Text) asHeading() heading {
	last := &t.clauses[len(t.clauses)-1]
	main := last
	// "Files read (not changed):" forbids nothing, but "Git (forbidden):" does.
	if last.aside && (last.content > 0 || !last.negated) {
		main = &t.clauses[t.sentences[last.sentence].first]
	}
	// "Do not:" forbids its items, but "## Never push" is a rule by itself.
	isLabel := main.roles.has(after) && main.content <= 2*word // "Forbidden git habits"
	isBare := main.content == 0 || last.introduces && main.content <= 3*word || isLabel
	return heading{last.sentence, last.roles & lent, main.negated && !main.roles.has(past) && isBare}
}

// inherit applies to c what leads up to it, and returns what leads up to the next clause.
func (t *Text) inherit(c *clause, lead heading) heading {
	own := c.roles
	c.roles |= lead.roles
	if lead.negated && !own.has(not|strong|permit|only|contrast) && !c.subordinate {
		c.negated, c.inherits = true, true
		lead.negated = c.content <= 2*word
	}
	if c.introduces {
		c.topic = !own.has(not)
		lead.roles |= own & lent
		lead.negated = c.negated && c.content <= word && !own.has(past)
	}
	// "On production, never migrate" does not ask for production.
	opensWithPlace := t.tokens[c.first].roles.has(place) || t.spells(c.first, "在")
	c.topic = c.topic || opensWithPlace && !own.has(not|rule)
	return lead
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
	isItem := !own.has(not | rule | permit | weak | preference | past | condition | split | pronoun | revoke)
	switch {
	case t.hedges(c, own):
		previous.roles |= weak | own&exception
	case opening.has(exception):
		previous.roles |= own & (weak | exception)
	case own.has(permit) && (opening.has(split) || opening.has(adversative) && !previous.negated):
		previous.roles |= exception // ", but small ones are fine"
	case t.tokens[previous.first].roles.has(exception), t.setsApart(previous):
		c.roles |= exception // "Unless it is urgent, ..."
	case previous.content == 0 && !previous.negated, t.isHedgingCondition(previous):
		c.roles |= previous.roles & weak // "Ideally, ..."
	case previous.forbids() && isItem && (t.continuesList(c) || t.spells(c.first, "even")):
		c.negated, c.inherits = true, true // "never rebase, amend or squash", "never push, even to a fork"
	}
	if opening.has(conjunction) && own&^(filler|conjunction|list|article|place|direction|value|definite) == 0 {
		c.roles |= previous.roles & past // "I fixed it, and put a timeout on the call"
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

// hedges reports whether a clause takes force from the one before it: it is a hedge (", where
// practical") or a bare denial of duty (", but it is not required"), and not an order (", but don't ask").
func (t *Text) hedges(c *clause, own role) bool {
	opening := t.tokens[c.first].roles
	isOrder := t.spells(c.first+1, "do", "dont", "never")
	deniesDuty := opening.has(adversative) && c.content == 0 && own.has(not) && own.has(rule) && !own.has(after)
	return own.has(weak) && (c.content <= word || opening.has(split)) || deniesDuty && !isOrder
}

// isHedgingCondition reports whether a clause is like "where convenient" or 有余力的话, and
// not like "mostly done".
func (t *Text) isHedgingCondition(c *clause) bool {
	isCondition := c.subordinate || t.spells(c.end-1, "的话")
	return isCondition && c.content <= word && c.roles.has(weak)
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
