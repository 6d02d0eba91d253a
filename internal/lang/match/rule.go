package match

import (
	"slices"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/lang"
)

// A Rule is an instruction, ready to be looked for in other texts.
type Rule struct {
	text   *Text
	terms  []term
	scopes []scope
	steps  sequence
	gate   gate
	roles  role
	total  float64 // the weight of all terms
}

// A term is one unit of the content of a rule.
type term struct {
	token       int32
	weight      float64
	left, right uint64 // the pairs that an ideograph is part of
	exact       bool   // a value, which must be there
}

// isInWord reports whether the term is one ideograph of a longer word.
func (e term) isInWord() bool { return e.left|e.right != 0 }

// NewRule reads an instruction. The reasons that it gives are no part of the rule.
func NewRule(instruction string) *Rule {
	t := parse(instruction)
	r := &Rule{text: t, terms: make([]term, 0, len(t.tokens))}
	r.steps = t.sequence(0, int32(len(t.tokens)))
	r.gate = t.gate(0, int32(len(t.tokens)))
	for _, c := range t.clauses {
		r.roles |= c.roles & (exception | void) // no single word has these in 除……外 and "it is deprecated"
		if len(r.terms) > 0 && t.explains(c, r.roles) || t.isBoundlessLead(c) {
			continue
		}
		for i := c.first; i < c.end; i++ {
			r.roles |= t.tokens[i].roles
			if s, ok := t.scopeAt(i); ok {
				r.scopes = append(r.scopes, s)
			}
			if t.tokens[i].isContent() {
				e := t.term(i)
				r.terms = append(r.terms, e)
				r.total += e.weight
			}
		}
	}
	return r
}

// explains reports whether a clause gives the reason for the words before it, which have
// the given roles: "because it is slow", or after an order just "it is slow".
func (t *Text) explains(c clause, before role) bool {
	if t.tokens[c.first].roles.has(reason) {
		return true
	}
	if c.negated && c.content == 0 && c.roles.has(weak) {
		return true // "it's not optional"
	}
	isStatement := t.spells(c.first, "it", "its", "they", "theyre", "that", "this", "we", "our", "i", "它", "我")
	return isStatement && before.has(rule|not) && !c.roles.has(rule|not|permit|condition)
}

// isBoundlessLead reports whether a clause only says that the rule lasts, as "for the
// rest of this work" does.
func (t *Text) isBoundlessLead(c clause) bool {
	return t.tokens[c.first].roles.has(place) && t.namesOnlyRules(c.first, c.end)
}

func (t *Text) term(i int32) term {
	const ideograph, partOfName, inCondition = 0.5, 0.25, 0.5 // of the weight of a word
	k := &t.tokens[i]
	isLatinInChinese := t.scripts[han] > 1 && t.letters[k.at] < utf8.RuneSelf // and so a name
	e := term{token: i, weight: 1, right: k.pair, exact: k.roles.has(value) || isLatinInChinese}
	if i > 0 {
		e.left = t.tokens[i-1].pair
	}
	switch {
	case k.ideograph:
		e.weight = ideograph
	case k.gap&lang.Dotted != 0:
		e.weight = partOfName
	}
	if t.clauseAt(i).subordinate {
		e.weight *= inCondition
	}
	return e
}

func (r *Rule) token(n int) token       { return r.text.tokens[r.terms[n].token] }
func (r *Rule) clauseOf(e term) *clause { return r.text.clauseAt(e.token) }

// dependsOn reports whether the rule says something else without a term. In "use pnpm,
// not npm", the first half says it all.
func (r *Rule) dependsOn(e term) bool {
	c := r.clauseOf(e)
	isAfterthought := c.negated && !c.inherits || c.subordinate
	k := &r.text.tokens[e.token]
	isAwaitedName := r.gate.exists && r.gate.holds(e.token) && (k.roles.has(value) || k.capital)
	return c == r.clauseOf(r.terms[0]) || !isAfterthought || r.text.isNumber(e.token) || isAwaitedName
}

// HasTopic reports whether the rule names anything, as "let's do 2" and "let's implement this" do not.
func (r *Rule) HasTopic() bool {
	return slices.ContainsFunc(r.terms, func(e term) bool {
		isBareOrder := isEdit(r.text.tokens[e.token]) && !r.roles.has(not|rule|condition)
		return !r.text.isNumber(e.token) && !isBareOrder
	})
}

// Key is equal for rules that differ only in case, spacing and punctuation.
func (r *Rule) Key() string { return r.text.letters }

// Topics returns hashes of what the rule is about. [Index.Topics] of a text that
// speaks of the rule has some of them.
func (r *Rule) Topics() []uint64 {
	topics := make([]uint64, len(r.terms))
	for i, e := range r.terms {
		topics[i] = r.text.tokens[e.token].meaning
	}
	return topics
}
