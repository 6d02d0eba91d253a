package match

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// IsHold reports whether the rule only puts something off, as "don't commit yet" does.
func (r *Rule) IsHold() bool {
	if r.roles.has(hold) && r.roles.has(not) {
		return true
	}
	// 我同意之前不要推送
	return r.roles&(not|strong) == not && r.text.scripts[han] > 0 && r.roles.has(prior)
}

// Proceeds reports whether a message tells the agent to go ahead with whatever was
// put off.
func (x *Index) Proceeds() bool {
	return slices.ContainsFunc(x.clauses, func(c clause) bool {
		s := x.sentences[c.sentence]
		return c.roles.has(proceed) && !c.negated && !s.asks && !s.roles.has(hold|condition)
	})
}

// Resets reports whether a message withdraws all of the user's rules at once.
func (x *Index) Resets() bool {
	return slices.ContainsFunc(x.clauses, func(c clause) bool {
		s := x.sentences[c.sentence]
		withdrawsAll := c.roles&(revoke|universal|not) == revoke|universal
		isPlain := !c.subordinate && !s.asks && !s.roles.has(exception|once)
		return withdrawsAll && isPlain && x.namesEarlierRules(c)
	})
}

// namesEarlierRules reports whether a clause speaks of rules, and of nothing else.
func (t *Text) namesEarlierRules(c clause) (named bool) {
	for i := c.first; i < c.end; i++ {
		switch {
		case t.spells(i, ruleWords...):
			named = true
		case t.tokens[i].isContent() && !t.spells(i, earlierWords...):
			return false
		}
	}
	return named
}

var (
	ruleWords    = strings.Fields("rules instructions constraints restrictions 规 则 定 约 束 限 制")
	earlierWords = strings.Fields("earlier previous prior above before far 之 前 面 说")
)

// HasCondition reports whether the rule says "until" or "without". Such a hold outlasts
// a general go-ahead.
func (r *Rule) HasCondition() bool { return r.roles.has(limit) }

// IsFirm reports whether the rule says "never", "must" or the like.
func (r *Rule) IsFirm() bool { return r.roles.has(strong) }

// Share returns how much of the rule's content the text has, from 0 to 1, and whether
// that is more than the rule's verb.
func (x *Index) Share(r *Rule) (share float64, namesObject bool) {
	for n, e := range r.terms {
		k := r.text.tokens[e.token]
		found := x.heads[k.meaning] != 0
		if e.isInWord() { // one character of a word says little
			found = x.heads[e.left] != 0 || x.heads[e.right] != 0
		}
		if found {
			share += e.weight / r.total
			isVerb := isChange(k) || k.meaning == meansRun || n == 0 && k.meaning == meansWrite
			namesObject = namesObject || !isVerb && !k.setsOrder()
		}
	}
	return share, namesObject
}

// Chooses reports whether the rule asks for something, which a rival could replace.
func (r *Rule) Chooses() bool {
	return slices.ContainsFunc(r.terms, func(e term) bool { return !r.clauseOf(e).negated })
}

// NamesOnly reports whether the text has content, and all of it is among some topics.
func (x *Index) NamesOnly(topics []uint64) bool {
	isOther := func(k token) bool { return k.isContent() && !slices.Contains(topics, k.meaning) }
	return x.Mentions(topics) && !slices.ContainsFunc(x.tokens, isOther)
}

// NamesChoice reports whether what the rule asks for is a means or a name, as in "log with
// winston", and not a manner, as in "make small commits". Only that can be switched.
func (r *Rule) NamesChoice() bool {
	return slices.ContainsFunc(r.terms, func(e term) bool {
		t, c := r.text, r.clauseOf(e)
		k := &t.tokens[e.token]
		isName := e.exact && !t.isNumber(e.token) || k.capital && e.token > c.first && !t.tokens[e.token-1].capital
		isRun := k.meaning != meansRun && t.tokens[t.neighbour(e.token, -1)].meaning == meansRun && !t.isPlural(e.token)
		return !c.negated && (isName || isRun || t.followsMeans(e.token))
	})
}

// Lifts reports whether a later message of the user withdraws the rule, allows what
// it forbade, or orders what it put off. Asking or complaining about a breach does
// not, and neither does one order against a firm rule. A gate, which asks for approval
// each time, is lifted only by withdrawing it.
func (x *Index) Lifts(r *Rule, isGate bool) bool {
	return slices.ContainsFunc(x.candidates(r), func(candidate score) bool {
		a := x.align(r, candidate.sentence)
		return a.lifts(isGate)
	})
}

// Shares of what a rule asks for or forbids.
const (
	most = 0.6 // names it
	some = 0.3 // is enough to order what was only put off
)

func (a *alignment) lifts(isGate bool) bool {
	r, s, p := a.rule, a.sentence(), a.polarity()
	verb, total, found := a.action()
	isAccount := p.roles.has(past) && !s.roles.has(revoke|permit)
	isForOnce := s.roles.has(once) && !r.IsHold()
	if verb < 0 || s.asks || isAccount || isForOnce {
		return false
	}
	namesIt := found >= most*total && !a.namesAnother()
	isWithdrawn := p.flipped || p.roles.has(revoke) || !p.roles.has(not|rule)
	switch {
	case s.roles.has(revoke) && found >= half*total && isWithdrawn:
		return true
	case namesIt && p.flipped && p.roles&(not|rule|strong) == not|rule: // "you don't need to"
		return true
	case isGate:
		return false
	case namesIt && p.flipped && p.roles.has(permit|proceed) && !p.roles.has(not), a.turnsAway():
		return true
	case !a.orders(verb):
		return false
	case r.IsHold() && found >= some*total:
		return true
	}
	const verbAndObject = 2
	return namesIt && total <= verbAndObject && !r.roles.has(strong|universal) && a.opens(verb)
}

// action returns the first term of what the rule asks for or forbids, or -1, the weight of
// all its terms, and that of those which the passage has.
func (a *alignment) action() (verb int, total, found float64) {
	verb = -1
	start := a.rule.actionStart()
	for n, e := range a.rule.terms {
		if a.rule.clauseOf(e).subordinate || e.token < start {
			continue
		}
		if verb < 0 {
			verb = n
		}
		total += e.weight
		if a.at[n] >= a.own {
			found += e.weight
		}
	}
	return verb, total, found
}

// orders reports whether the passage tells the agent to do now what term n forbids.
func (a *alignment) orders(n int) bool {
	i := a.at[n]
	if i < a.own || a.sentence().roles.has(hold) {
		return false
	}
	return a.isVerb(n) && a.agreement(n, i) < 0 && !a.x.clauseAt(i).negated
}

// turnsAway reports whether the passage gives up the tool that the rule chose, and not
// just for one place: "switch from npm to bun", "use bun instead of npm". A switch that
// does not name the old tool may be about something else, so it lifts nothing.
func (a *alignment) turnsAway() bool {
	s := a.sentence()
	if s.roles.has(not|condition) || a.x.addsScope(a.own, a.end-1, a.isNew) {
		return false
	}
	for i := a.own; i < a.end; i++ {
		if a.x.spells(i, "you", "youre", "used", "using", "你") {
			return false // it may be a complaint
		}
	}
	for n, e := range a.rule.terms {
		i := a.at[n]
		if i < a.own || a.rule.clauseOf(e).negated || !a.rule.text.followsMeans(e.token) {
			continue
		}
		if s.roles.has(change) && a.x.spells(i-1, "from") || a.x.clauseAt(i).roles.has(contrast) {
			return true
		}
	}
	return false
}

// namesAnother reports whether the passage has something else where the rule has
// its object, as in "you can push to my branch" after "never push to main".
func (a *alignment) namesAnother() bool {
	for n := 1; n < len(a.at); n++ {
		i := a.at[n-1]
		if a.at[n] >= 0 || i < a.own || a.rule.clauseOf(a.rule.terms[n]).subordinate {
			continue
		}
		rest := a.x.tokens[i+1 : min(a.x.clauseAt(i).end, a.end)]
		if next := slices.IndexFunc(rest, token.isContent); next >= 0 && a.isNew(i+1+int32(next)) {
			return true
		}
	}
	return false
}

// isVerb reports whether term n stands where a verb can, as it does not in "the last commit".
func (a *alignment) isVerb(n int) bool {
	i := a.at[n]
	if i == a.x.clauseAt(i).first || a.x.spells(i-1, "git") {
		return true
	}
	previous := a.x.tokens[i-1]
	isDeterminer := previous.roles.has(article) || a.x.spells(i-1, "this", "that", "each", "every", "s", "的")
	return !previous.isContent() && !isDeterminer
}

// actionStart returns the token from which a hold names what is put off. Chinese
// puts the condition first.
func (r *Rule) actionStart() int32 {
	if !r.IsHold() {
		return 0
	}
	forbids := func(k token) bool { return k.ideograph && k.roles&(not|past|lacking) == not }
	return int32(max(slices.IndexFunc(r.text.tokens, forbids), 0))
}

// opens reports whether term n is the first content of its clause, as the verb of an
// order is.
func (a *alignment) opens(n int) bool {
	i := a.at[n]
	return !slices.ContainsFunc(a.x.tokens[a.x.clauseAt(i).first:i], token.isContent)
}

// Replaces reports whether the later rule r is the old one with the other polarity or
// another value. Two prohibitions with different values both hold. So do two rules that
// differ in a plain word, as "lint" and "test" do, unless the later one says "instead".
func (r *Rule) Replaces(old *Rule) bool {
	x := newIndex(r.text)
	m := x.Find(old, most)
	switch {
	case m.Relation == Opposite:
		a := x.align(old, 0)
		return m.Coverage >= most && !a.namesAnother() && newIndex(old.text).Find(r, most).Coverage >= half
	case m.Relation == OtherValue, m.Relation == OtherWord && r.roles.has(change):
		return old.particularsNotIn(r) <= 1 && (!old.text.clauses[0].negated || old.differsInNumbers(r))
	}
	return false
}

// particularsNotIn counts the numbers, names and places of r that the other lacks.
// With two of them, as in "4 spaces in Python" and "2 spaces in YAML", both rules hold.
func (r *Rule) particularsNotIn(other *Rule) (n int) {
	topics := other.Topics()
	for _, e := range r.terms {
		k := r.text.tokens[e.token]
		isPlace := e.token > 0 && r.text.tokens[e.token-1].roles.has(place)
		isParticular := (e.exact || isPlace) && k.gap&lang.Joined == 0
		if isParticular && !r.clauseOf(e).subordinate && !slices.Contains(topics, k.meaning) {
			n++
		}
	}
	return n
}

// differsInNumbers reports whether r has a number of its own that stands alone, and
// so is a limit rather than part of a name.
func (r *Rule) differsInNumbers(other *Rule) bool {
	topics := other.Topics()
	return slices.ContainsFunc(r.terms, func(e term) bool {
		k := r.text.tokens[e.token]
		return r.text.isNumber(e.token) && k.gap&lang.Joined == 0 && !slices.Contains(topics, k.meaning)
	})
}
