package match

import (
	"iter"
	"slices"

	"github.com/waymark/waymark/internal/lang"
)

// A site is a token of a text, with a way to tell the words that another text lacks.
type site struct {
	*Text
	at      int32
	isExtra func(i int32) bool
}

// remodified reports whether only one of the two texts narrows a thing that both name, as
// "production tables" does "tables" and 大改动提交前 does 提交前.
func (a *alignment) remodified() bool {
	r := a.rule
	isMissing := func(i int32) bool {
		n, isTerm := slices.BinarySearchFunc(r.terms, i, func(e term, i int32) int { return int(e.token - i) })
		return isTerm && a.at[n] < 0 && !a.isInHeading(i)
	}
	// A word that the passage has twice, as a label may make it, is not extra.
	isExtra := func(i int32) bool {
		k := &a.x.tokens[i]
		return a.isNew(i) && (k.ideograph || r.text.find(k.meaning, 0, int32(len(r.text.tokens))) < 0)
	}
	first, last := a.span()
	// Where words are both missing and new, one may stand for the other.
	mayAdd := a.isComplete()
	mayDrop := !a.hasNew(a.x.clauseAt(first).first, a.x.clauseAt(last).end)
	for i, j := range a.shared() {
		wanted, got := site{r.text, i, isMissing}, site{a.x.Text, j, isExtra}
		if mayAdd && got.isNarrowerThan(wanted) || mayDrop && wanted.isNarrowerThan(got) {
			return true
		}
		if got.tradesHead(wanted) || wanted.tradesHead(got) {
			return true
		}
	}
	return false
}

// shared yields each word that could be narrowed, as a token of the rule and one of the passage.
func (a *alignment) shared() iter.Seq2[int32, int32] {
	return func(yield func(int32, int32) bool) {
		n := 0
		for i, k := range a.rule.text.tokens {
			j := int32(-1)
			switch {
			case n < len(a.at) && a.rule.terms[n].token == int32(i):
				j = a.at[n]
				n++
			case k.roles.has(thing):
				j = a.x.find(k.meaning, a.own, a.end)
			}
			if j >= a.own && k.canBeNarrowed() && !yield(int32(i), j) {
				return
			}
		}
	}
}

// canBeNarrowed is false for grammar, and for a name in code, which further words only describe.
func (k token) canBeNarrowed() bool { return !k.roles.has(filler|value) || k.roles.has(thing) }

// isNarrowerThan reports whether extra words limit the word at s, which the other text has too.
func (s site) isNarrowerThan(other site) bool {
	return s.hasModifier(other) || s.hasRestriction()
}

// tradesHead reports whether s has a modifier where the other text has the last word of a
// compound, as in "the default config" and "config files". Neither stands for the other.
func (s site) tradesHead(other site) bool {
	return other.opensCompound() && !s.opensCompound() && !other.hasModifier(s) && s.hasModifier(other)
}

// opensCompound reports whether an extra word follows s in its noun phrase. After a plural it
// is no noun: "keep messages short".
func (s site) opensCompound() bool {
	next, end := s.wordAfter(s.at), min(s.clauseAt(s.at).end, s.at+maxScope)
	for next < end && s.tokens[next-1].pair != 0 && !s.isExtra(next) { // the rest of a Chinese word
		next++
	}
	return next < end && !s.isPlural(s.at) && s.mayModify(next) && !s.spells(next, "的")
}

// hasModifier reports whether extra words stand right before s in its noun phrase. With no
// parts of speech to go by, they are taken for a part of it if
//
//  1. they have a 的, or follow an article or a preposition,
//  2. they follow the very verb that the word follows in the other text, or
//  3. they open the subject of a rule.
func (s site) hasModifier(other site) bool {
	c, end := s.clauseAt(s.at), s.at
	first, isAttribute := end, false
	from := max(c.first, end-maxScope)
	for first > from && s.tokens[first].gap&pause == 0 && s.mayModify(s.wordBefore(first)) {
		first = s.wordBefore(first)
		isAttribute = isAttribute || s.spells(first, "的")
	}
	if first == c.first {
		return s.limits(first, end) && (isAttribute || s.isSubject() && !s.isGerund(first))
	}
	previous := s.wordBefore(first)
	if s.spells(first-1, "user", "户") && !s.spells(previous-1, "由") && s.followsVerbOf(other, previous) {
		return true // here no speaker, but whose the thing is
	}
	before := &s.tokens[previous]
	switch {
	case !s.limits(first, end):
		return false
	case isAttribute, s.followsVerbOf(other, first):
		return true
	case s.isChinese(previous):
		return before.roles.has(rule) && s.isSubject()
	}
	mayPrecedeVerb := before.setsOrder() || s.spells(previous, "no")
	return before.roles.has(article|place|universal) || mayPrecedeVerb && !s.isGerund(first)
}

// mayModify reports whether token i is an extra word that could describe a thing.
func (s site) mayModify(i int32) bool {
	k := &s.tokens[i]
	describes := !k.setsOrder() && !k.roles.has(meta|not) && !s.isAdverb(i)
	return s.isExtra(i) && describes || s.spells(i, "的")
}

// limits reports whether some words leave anything out. One ideograph is more often the
// other half of a word, as 编 is of 写.
func (t *Text) limits(first, end int32) bool {
	var content int32
	for _, k := range t.tokens[first:end] {
		switch {
		case k.roles.has(idle | filler):
		case k.ideograph && !k.roles.has(grade):
			content += word / 2
		default:
			content += word
		}
	}
	return content >= word
}

// wordBefore returns the first token of the word or listed phrase that ends before token i.
func (t *Text) wordBefore(i int32) int32 {
	for t.tokens[i-1].follows {
		i--
	}
	return i - 1
}

// followsVerbOf reports whether token i comes after the word that the other text has before its site.
func (s site) followsVerbOf(other site, i int32) bool {
	got, want := s.neighbour(i, -1), other.neighbour(other.at, -1)
	k := s.tokens[got]
	takesObject := k.isContent() && !k.setsOrder() || k.roles.has(means)
	return got != i && takesObject && k.meaning == other.tokens[want].meaning
}

// isSubject reports whether a "must" or a "never" follows s in its clause.
func (s site) isSubject() bool { return s.predicate() < s.clauseAt(s.at).end }

// predicate returns the first "must" or "never" soon after s, or else the end of its clause.
func (s site) predicate() int32 {
	end := s.clauseAt(s.at).end
	for i := s.at + 1; i < min(end, s.at+maxScope); i++ {
		roles := s.tokens[i].roles
		isEvery := roles.has(universal) && !s.isChinese(i) // which stands before a noun, unlike 都
		if roles.has(rule|not) && !isEvery {
			return i
		}
	}
	return end
}

// hasRestriction reports whether extra words follow s and pick some of its kind: "files that
// are large", "files older than a month".
func (s site) hasRestriction() bool {
	next := s.token(s.at + 1)
	opens := next.roles.has(relative) || s.spells(s.at+2, "than")
	if !opens || next.gap&lang.Comma != 0 {
		return false
	}
	rest := scope{s.at + 1, min(s.predicate(), s.at+maxScope)}
	return s.limits(rest.first, rest.end) && s.allContent(rest, s.isExtra)
}
