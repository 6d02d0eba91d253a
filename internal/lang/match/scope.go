package match

import "slices"

// A scope is a phrase that says where or when a rule holds: "on Fridays", "if it is
// large", 在生产环境中.
type scope struct{ first, end int32 }

// maxScope is how many tokens of a scope are read.
const maxScope = 16

// scopeAt returns the scope that token i marks, if it marks one that leaves anything out.
func (t *Text) scopeAt(i int32) (scope, bool) {
	k, c := &t.tokens[i], t.clauseAt(i)
	s := scope{i + 1, i + 1}
	switch {
	case k.roles.has(occasion):
		return scope{i, i + 1}, true
	case k.roles.has(condition):
		if k.roles.has(reason | adversative | limit | exception) {
			return s, false
		}
		s.end = min(c.end, i+maxScope)
	case k.roles.has(place) && k.ideograph: // 战斗模块里
		s = scope{i, i}
		for s.first > max(c.first, i-maxScope) && t.tokens[s.first-1].isContent() {
			s.first--
		}
	case k.roles.has(place), t.spells(i, "在", "对", "against"):
		s = t.nounPhrase(i, i+1)
	default:
		return s, false
	}
	return s, t.leavesOut(s)
}

// leavesOut reports whether a scope names something, and not everything or the conversation.
func (t *Text) leavesOut(s scope) bool {
	isBoundless := t.rolesOf(s.first, s.end).has(everywhere|reports|meta) ||
		t.spells(s.first, "any", "all", "every", "each") || t.isBoundless(s)
	return !isBoundless && slices.ContainsFunc(t.tokens[s.first:s.end], token.isContent)
}

// isBoundless reports whether a scope is "this session" or the like. In "exception handlers" and
// "the session store" such a word only describes another noun.
func (t *Text) isBoundless(s scope) bool {
	at := slices.IndexFunc(t.tokens[s.first:s.end], func(k token) bool { return k.roles.has(boundless) })
	if at < 0 {
		return false
	}
	i := s.first + int32(at)
	next := t.wordAfter(i)
	precedesNoun := next < s.end && t.tokens[next].isContent() && !t.tokens[next].roles.has(boundless) && !t.isAdverb(next)
	return !precedesNoun || t.tokens[i].roles.has(idle)
}

// nounPhrase returns the phrase that starts at token first, after the word that opens it.
func (t *Text) nounPhrase(opening, first int32) scope {
	s, end := scope{first, first}, min(t.clauseAt(opening).end, opening+maxScope)
	for s.end < end && t.continuesScope(s) {
		s.end++
	}
	return s
}

// continuesScope reports whether the token after s is still part of its noun phrase.
func (t *Text) continuesScope(s scope) bool {
	k := &t.tokens[s.end]
	if k.isContent() {
		return !k.setsOrder()
	}
	return !k.roles.has(place|not|rule|direction|means|list|relative|permit) && !t.spells(s.end, "is", "are", "时")
}

// addsScope reports whether a passage that gives a rule from token first to token last
// limits it by a scope in which all the content is new. The scope may be in its clauses,
// in the one that leads up to them or in a condition that follows them. One that comes
// before "the user said" tells when that was.
func (t *Text) addsScope(first, last int32, isNew func(i int32) bool) bool {
	opening, closing := t.tokens[first].clause, t.tokens[last].clause
	s := t.sentences[t.clauses[closing].sentence]
	from, end := t.clauses[opening].first, t.clauses[closing].end
	if opening > t.sentences[t.clauses[opening].sentence].first && t.isLead(&t.clauses[opening-1]) {
		from = t.clauses[opening-1].first
	}
	if closing+1 < s.end && t.isLead(&t.clauses[closing+1]) && (closing+2 == s.end || t.tokens[end].gap&pause == 0) {
		end = t.clauses[closing+1].end
	}
	from, end = max(from, first-maxSentence), min(end, last+maxSentence)
	for i := from; i < first; i++ {
		if t.tokens[i].roles.has(reports) {
			from = i + 1
		}
	}
	for i := from; i < end; i++ {
		if i > last && t.tokens[i].roles.has(list|relative|reports) {
			break // it goes on to something else
		}
		s, ok := t.scopeAt(i)
		// In "wants times in UTC and columns documented", it is that of the item before.
		endsItem := s.end < first && i > t.clauseAt(i).first && t.tokens[s.end].roles.has(list)
		if ok && !endsItem && t.allContent(s, isNew) {
			return true
		}
	}
	return false
}

// isLead reports whether a clause is nothing but a scope for its neighbour.
func (t *Text) isLead(c *clause) bool {
	opening := c.first
	for t.tokens[opening].roles.has(only|adversative) && opening+1 < c.end {
		opening++
	}
	_, isScope := t.scopeAt(opening)
	if last := t.wordBefore(c.end); !isScope && t.isChinese(last) && t.tokens[last].roles.has(place) {
		_, isScope = t.scopeAt(last)
	}
	return isScope && (c.subordinate || !t.rolesOf(opening, min(c.end, opening+maxScope)).has(not|rule|past))
}

// allContent reports whether every word of content in s is of a kind.
func (t *Text) allContent(s scope, is func(i int32) bool) bool {
	for i := s.first; i < s.end; i++ {
		if t.tokens[i].isContent() && !is(i) {
			return false
		}
	}
	return true
}

// rescoped reports whether the passage has a scope that the rule lacks, or lacks one that
// the rule has. If words of the rule are missing and the passage has new ones, they may
// be the same scope in other words, unless each text has a scope of its own.
func (a *alignment) rescoped() bool {
	first, last := a.span()
	adds, drops := a.x.addsLimit(a.rule, first, last, a.isNew), a.dropsScope()
	switch {
	case adds:
		return drops || a.isComplete() || a.rule.roles.has(everywhere)
	case drops:
		return !a.hasNew(a.x.clauseAt(first).first, a.x.clauseAt(last).end)
	}
	return false
}

// dropsScope reports whether the rule has a scope of which neither the passage nor its
// heading has a word.
func (a *alignment) dropsScope() bool {
	t := a.rule.text
	isMissing := func(i int32) bool { return a.x.find(t.tokens[i].meaning, a.first, a.end) < 0 && !a.isInHeading(i) }
	return slices.ContainsFunc(a.rule.scopes, func(s scope) bool { return t.allContent(s, isMissing) })
}

// isInHeading reports whether the passage stands under a heading that has token i of the rule.
func (a *alignment) isInHeading(i int32) bool {
	first, end := a.x.extent(a.sentence().heading)
	return first < a.own && a.x.find(a.rule.text.tokens[i].meaning, first, end) >= 0
}
