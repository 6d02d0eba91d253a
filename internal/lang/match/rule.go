package match

import "slices"

// A Rule is an instruction, ready to be looked for in other texts.
type Rule struct {
	text  *Text
	terms []term
	roles role
	total float64 // the weight of all terms
}

// A term is one unit of the content of a rule.
type term struct {
	token       int32
	weight      float64
	left, right uint64 // the pairs that an ideograph is part of
	exact       bool   // a value, which must be there
}

// NewRule reads an instruction.
func NewRule(instruction string) *Rule {
	t := Parse(instruction)
	r := &Rule{text: t}
	for i, k := range t.tokens {
		if r.roles |= k.roles; k.roles&filler != 0 {
			continue
		}
		// In Chinese, a Latin word is a name.
		e := term{token: int32(i), weight: 1, right: k.pair, exact: k.roles&value != 0 || t.scripts[han] > 1 && t.spelling(i)[0] < 0x80}
		if k.ideograph {
			if e.weight = 0.5; i > 0 {
				e.left = t.tokens[i-1].pair
			}
		} else if k.gap&dotted != 0 {
			e.weight = 0.25
		}
		if t.clauses[k.clause].subordinate {
			e.weight /= 2
		}
		r.terms, r.total = append(r.terms, e), r.total+e.weight
	}
	return r
}

func (r *Rule) clauseOf(e term) *clause { return &r.text.clauses[r.text.tokens[e.token].clause] }

// HasTopic reports whether the rule names anything, as "let's do 2" does not.
func (r *Rule) HasTopic() bool {
	return slices.ContainsFunc(r.terms, func(e term) bool { return !r.text.isNumber(int(e.token)) })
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

// language returns the script that a text is mainly in. Names and code are Latin
// in every language, so a little of another script outweighs them.
func (t *Text) language() script {
	switch s := t.scripts; {
	case s[kana]*4 > s[han] && s[han]*2 > s[latin]:
		return kana
	case s[han]*3 > s[latin]*2:
		return han
	case s[otherScript]*2 > s[latin]:
		return otherScript
	case s[otherLatin]*16 > s[latin]:
		return otherLatin
	}
	return latin
}
