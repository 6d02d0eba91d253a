package match

import (
	"iter"
	"sort"
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// Verbatim looks for the rule word for word, and sees what the words round it make
// of it. It also returns the sentences that spell it out and alter it.
func (x *Index) Verbatim(r *Rule) (best Match, altered []int32) {
	for first, last := range x.occurrences(r) {
		from, to := x.clauseAt(first).sentence, x.clauseAt(last).sentence
		m := Match{x.context(r, first, last), true, 1, x.passage(from, to)}
		if m.Relation != Same {
			altered = append(altered, from)
			m.Passage = x.passage(from, x.lastRemark(to))
		}
		if best.Relation != Same {
			best = m
		}
	}
	return best, altered
}

// occurrences yields the first and last token of each place that spells out the
// rule, in whole words and names.
func (x *Index) occurrences(r *Rule) iter.Seq2[int32, int32] {
	return func(yield func(int32, int32) bool) {
		want := r.text.letters
		for _, from := range x.spelled.Find(want, maxOccurrences) {
			first, opens := x.tokenAt(from)
			end, closes := x.tokenAt(from + len(want))
			if !opens || !closes || stops(x.tokens[first+1:end]) > stops(r.text.tokens[1:]) {
				continue
			}
			if !yield(first, end-1) {
				return
			}
		}
	}
}

// tokenAt returns the token at an offset into the letters, and whether a word starts there.
func (t *Text) tokenAt(offset int) (int32, bool) {
	i := int32(sort.Search(len(t.tokens), func(i int) bool { return int(t.tokens[i].at) >= offset }))
	k := t.token(i)
	return i, int(k.at) == offset && k.gap&lang.Joined == 0
}

// stops counts the tokens that follow the end of a sentence.
func stops(tokens []token) (n int) {
	for _, k := range tokens {
		if k.gap&lang.Stop != 0 {
			n++
		}
	}
	return n
}

// context judges a verbatim occurrence by the words round it.
func (x *Index) context(r *Rule, first, last int32) Relation {
	if x.contradicts(r, first, last) {
		return Opposite
	}
	if relation := x.waiver(r, first, last); relation != Same {
		return relation
	}
	if x.isQuoted(first) {
		return Same // a hedge or a scope is then the user's own, and no work of the summary
	}
	added := (x.clauseAt(first).roles | x.clauseAt(last).roles) &^ r.roles
	isAccount := added.has(dated) && !r.roles.has(not|rule) && !x.sentences[x.clauseAt(first).sentence].binds
	if isAccount {
		return Unrelated
	}
	isNew := func(i int32) bool { return i < first || i > last }
	if added.has(weak|exception) || x.addsLimit(r, first, last, isNew) || x.narrows(r, first, last) {
		return Weaker
	}
	return Same
}

// contradicts reports whether the clauses of an occurrence negate or withdraw it.
func (x *Index) contradicts(r *Rule, first, last int32) bool {
	opening, closing := x.clauseAt(first), x.clauseAt(last)
	before := x.rolesOf(max(opening.first, first-maxSentence), first)
	behind := x.rolesOf(last+1, min(closing.end, last+maxSentence))
	switch {
	case before.has(not | contrast), opening.inherits:
		return true
	case ((before | behind | opening.roles) &^ r.roles).has(revoke | void):
		return true
	case behind.has(undo) && !behind.has(not) && x.namesOnlyRules(last+1, closing.end):
		return true // "the X restriction was dropped"
	case x.isQuoted(first) && x.spells(last+1, "was", "is") && x.token(last+2).roles.has(undo) && !x.isQuoted(last+1):
		return true // whatever else it goes on to tell
	}
	// "Use tabs is not allowed"
	more := closing.content - r.text.clauses[len(r.text.clauses)-1].content
	return behind.has(not) && behind.has(after|permit|rule) && more <= word
}

// isQuoted reports whether token i is inside a quotation that opens on its line.
func (t *Text) isQuoted(i int32) bool {
	const reach = 4096 // bytes
	end := int(t.tokens[i].start)
	line := t.source[max(end-reach, 0):end]
	line = line[strings.LastIndexByte(line, '\n')+1:]
	return strings.Count(line, `"`)%2 == 1 || strings.LastIndexAny(line, "“「") > strings.LastIndexAny(line, "”」")
}

// narrows reports whether the words round an occurrence limit its first or last word.
func (x *Index) narrows(r *Rule, first, last int32) bool {
	isExtra := func(i int32) bool { return (i < first || i > last) && x.tokens[i].isContent() }
	opening, closing := site{x.Text, first, isExtra}, site{x.Text, last, isExtra}
	return x.tokens[first].canBeNarrowed() && opening.hasModifier(site{Text: r.text}) || closing.hasRestriction()
}
