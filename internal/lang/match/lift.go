package match

import (
	"slices"
	"strings"
)

// IsHold reports whether the rule only puts something off, as "don't commit yet" does.
func (r *Rule) IsHold() bool {
	return r.roles&hold != 0 && r.roles&(not|hold) != hold || r.roles&not != 0 && r.roles&strong == 0 && slices.Contains(r.Topics(), meansBefore) && r.text.scripts[han] > 0
}

// Proceeds reports whether a message tells the agent to go ahead with whatever was
// put off.
func (x *Index) Proceeds() bool {
	return slices.ContainsFunc(x.clauses, func(c clause) bool {
		return c.roles&proceed != 0 && !c.negated && !c.subordinate && !x.sentences[c.sentence].asks && x.sentences[c.sentence].roles&(hold|condition) == 0
	})
}

// Resets reports whether a message withdraws all of the user's rules at once.
func (x *Index) Resets() bool {
	return slices.ContainsFunc(x.clauses, func(c clause) bool {
		if c.roles&(revoke|universal) != revoke|universal || c.roles&not != 0 || c.subordinate || x.sentences[c.sentence].asks || x.sentences[c.sentence].roles&(exception|once) != 0 {
			return false
		}
		named := false
		for i := c.first; i < c.end; i++ {
			if word := x.spelling(int(i)); slices.Contains(ruleWords, word) {
				named = true
			} else if x.tokens[i].roles&filler == 0 && !slices.Contains(earlierWords, word) {
				return false
			}
		}
		return named
	})
}

var (
	ruleWords    = strings.Fields("rules instructions constraints restrictions 规 则 定 约 束 限 制")
	earlierWords = strings.Fields("earlier previous prior above before far 之 前 面 说")
)

// HasCondition reports whether the rule says "until" or "without". Such a hold outlasts
// a general go-ahead.
func (r *Rule) HasCondition() bool { return r.roles&limit != 0 }

// IsFirm reports whether the rule says "never", "must" or the like.
func (r *Rule) IsFirm() bool { return r.roles&strong != 0 }

// Share returns how much of the rule's content the text has, from 0 to 1, and whether
// that is more than the rule's verb.
func (x *Index) Share(r *Rule) (share float64, namesObject bool) {
	for n, e := range r.terms {
		k := r.text.tokens[e.token]
		found := x.heads[k.meaning] != 0
		if k.ideograph && e.left|e.right != 0 { // one character of a word says little
			found = x.heads[e.left] != 0 || x.heads[e.right] != 0
		}
		if found {
			share += e.weight / r.total
			namesObject = namesObject || !isChange(k) && k.meaning != meansRun && k.roles&not == 0 &&
				k.meaning != meansBefore && k.meaning != meansAfter && (n > 0 || k.meaning != meansWrite)
		}
	}
	return share, namesObject
}

// Chooses reports whether the rule asks for something, which a rival could replace.
func (r *Rule) Chooses() bool {
	return slices.ContainsFunc(r.terms, func(e term) bool { return !r.clauseOf(e).negated })
}

// Lifts reports whether a later message of the user withdraws the rule, allows what
// it forbade, or orders what it put off. Asking or complaining about a breach does
// not, and neither does one order against a firm rule. A gate, which asks for approval
// each time, is lifted only by withdrawing it.
func (x *Index) Lifts(r *Rule, isGate bool) bool {
	for _, candidate := range x.candidates(r) {
		s := candidate.sentence
		a := x.align(r, s)
		roles, flipped, _ := a.polarity()
		var main, found float64
		verb := -1
		for n, e := range r.terms {
			if c := r.clauseOf(e); !c.subordinate && e.token >= r.actionStart() {
				if main += e.weight; a.at[n] >= a.own {
					found += e.weight
				}
				if verb < 0 {
					verb = n
				}
			}
		}
		sentence := x.sentences[s]
		if verb < 0 || sentence.asks || roles&past != 0 && sentence.roles&(revoke|permit) == 0 || sentence.roles&once != 0 && !r.IsHold() {
			continue
		}
		most := found >= 0.6*main && !a.namesAnother()
		ordered := a.at[verb] >= a.own && a.isVerb(verb) && a.agreement(verb, a.at[verb]) < 0 && !x.clauses[x.tokens[a.at[verb]].clause].negated
		switch {
		case sentence.roles&revoke != 0 && found >= 0.5*main && (flipped || roles&revoke != 0 || roles&(not|rule) == 0),
			most && flipped && roles&not != 0 && roles&rule != 0 && roles&strong == 0: // "you don't need to"
			return true
		case isGate:
		case most && flipped && roles&(permit|proceed) != 0 && roles&not == 0,
			ordered && sentence.roles&hold == 0 && (r.IsHold() && found >= 0.3*main || most && main <= 2 && r.roles&(strong|universal) == 0 && a.opens(verb)):
			return true
		}
	}
	return x.switches(r)
}

// namesAnother reports whether the passage has something else where the rule has
// its object, as in "you can push to my branch" after "never push to main".
func (a *alignment) namesAnother() bool {
	for n := 1; n < len(a.at); n++ {
		if i := a.at[n-1]; a.at[n] < 0 && i >= a.own && !a.rule.clauseOf(a.rule.terms[n]).subordinate {
			next := slices.IndexFunc(a.x.tokens[i+1:min(a.x.clauses[a.x.tokens[i].clause].end, a.end)], func(k token) bool { return k.roles&filler == 0 })
			if next >= 0 && a.isNew(i+1+int32(next)) {
				return true
			}
		}
	}
	return false
}

// isVerb reports whether term n stands where a verb can, as it does not in "the last commit".
func (a *alignment) isVerb(n int) bool {
	i := a.at[n]
	return i == a.x.clauses[a.x.tokens[i].clause].first || a.x.spelling(int(i-1)) == "git" ||
		a.x.tokens[i-1].roles&filler != 0 && !slices.Contains([]string{"the", "a", "this", "that", "my", "your", "each", "every", "的"}, a.x.spelling(int(i-1)))
}

// actionStart returns the token from which a hold names what is put off. Chinese
// puts the condition first.
func (r *Rule) actionStart() int32 {
	if r.IsHold() {
		return int32(max(slices.IndexFunc(r.text.tokens, func(k token) bool { return k.roles&not != 0 && k.roles&past == 0 && k.ideograph }), 0))
	}
	return 0
}

// opens reports whether term n is the first content of its clause, as the verb of an
// order is.
func (a *alignment) opens(n int) bool {
	c := a.x.clauses[a.x.tokens[a.at[n]].clause]
	return !slices.ContainsFunc(a.x.tokens[c.first:a.at[n]], func(k token) bool { return k.roles&filler == 0 })
}

// Replaces reports whether the later rule r is the old one with the other polarity
// or another value. Two prohibitions with different values both hold.
func (r *Rule) Replaces(old *Rule) bool {
	const near = 0.6
	x := newIndex(r.text)
	m := x.Find(old, near)
	switch {
	case m.Coverage < 0.5:
		return false
	case m.Relation == Opposite:
		a := x.align(old, 0)
		return m.Coverage >= near && !a.namesAnother() && newIndex(old.text).Find(r, near).Coverage >= 0.5
	}
	return m.Relation == OtherValue && old.particularsNotIn(r) <= 1 && (!old.text.clauses[0].negated || old.differsInNumbers(r))
}

// particularsNotIn counts the numbers, names and places of r that the other lacks.
// With two of them, as in "4 spaces in Python" and "2 spaces in YAML", both rules hold.
func (r *Rule) particularsNotIn(other *Rule) (n int) {
	topics := other.Topics()
	for _, e := range r.terms {
		k := r.text.tokens[e.token]
		if (e.exact || e.token > 0 && r.text.tokens[e.token-1].roles&place != 0) && k.gap&joined == 0 && !r.clauseOf(e).subordinate && !slices.Contains(topics, k.meaning) {
			n++
		}
	}
	return n
}

// differsInNumbers reports whether r has a number of its own that stands alone, and
// so is a limit rather than part of a name.
func (r *Rule) differsInNumbers(other *Rule) bool {
	return slices.ContainsFunc(r.terms, func(e term) bool {
		k := r.text.tokens[e.token]
		return r.text.isNumber(int(e.token)) && k.gap&joined == 0 && !slices.Contains(other.Topics(), k.meaning)
	})
}
