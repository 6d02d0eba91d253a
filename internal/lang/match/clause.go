package match

// A clause is a run of tokens with one polarity: a clause of package lang, or a part of one
// that has several, as "use pnpm not npm" has.
type clause struct {
	first, end  int32 // its tokens
	sentence    int32
	content     int32 // in half words
	roles       role  // of all its words, and those that it takes from its neighbours
	negated     bool
	inherits    bool // its negation comes from a heading or the start of a list
	recounts    bool // it tells that something did not happen, and forbids nothing
	subordinate bool // a condition or a reason
	aside       bool // a bracket opens it
	introduces  bool // a colon ends it
	topic       bool // it only names what a later clause speaks of
}

func (c *clause) forbids() bool { return c.negated && !c.subordinate }

// word is the content of one word. An ideograph has half of it.
const word = 2

// clause reads the clause that starts at token first, and goes no further than end.
func (t *Text) clause(first, end int32) clause {
	c := clause{first: first, sentence: int32(len(t.sentences)), subordinate: t.tokens[first].roles.has(condition)}
	negation := int32(-1)
	i := first
	for ; i < end && (i == first || !t.turns(i, end, &c)); i++ {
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

// turns reports whether the sense of c ends before token i, though no punctuation says so.
func (t *Text) turns(i, end int32, c *clause) bool {
	k := &t.tokens[i]
	switch {
	case k.roles.has(split | contrast | condition):
		return c.content > 0
	case k.roles.has(conjunction):
		return t.joinsClauses(i, end, c)
	case k.roles.has(not) && c.roles.has(lacking): // 没确认之前不要推送 is no double negative
		return true
	case k.roles&(after|not) != not, c.content == 0:
		return false
	case t.spelling(i) == "not": // "use pnpm not npm"
		return t.tokens[i-1].isContent() && t.token(i+1).isContent()
	}
	return c.subordinate && t.spells(i, "dont", "never", "shouldnt", "mustnt") // which a subordinate clause cannot hold
}

// joinsClauses reports whether the conjunction i starts a clause, as in "and are never
// marked" but not in "and tabs".
func (t *Text) joinsClauses(i, end int32, c *clause) bool {
	const reach = 3 // tokens
	for j := i + 1; j <= i+reach && j < end; j++ {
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
