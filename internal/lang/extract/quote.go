package extract

import (
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// quote returns the rule that clause i gives. It takes in the whole sentence but for
// questions and orders for one time, which must not be given again.
func (f *finder) quote(s *sentence, i int) Rule {
	clauses := s.clauses
	from, to := i, i
	for from > 0 && !standsApart(clauses, from-1, i) {
		from--
	}
	for to < len(clauses)-1 && !standsApart(clauses, to+1, i) {
		to++
	}
	r := Rule{Quote: s.Span}
	// A scope that opens the sentence must not be cut off with an order.
	if from > 0 && !clauses[0].isScope() {
		r.Quote.Start = clauses[from].start()
	}
	if to < len(clauses)-1 {
		r.Quote.End = lang.Widen(f.message, f.text, clauses[to].Span).End
	}
	if quote := r.Quote.In(f.message); !strings.ContainsAny(quote, "(（") {
		r.Quote.End = r.Quote.Start + len(strings.TrimRight(quote, ")）")) // it stood in brackets
	}
	for _, c := range coreOf(clauses[from:to+1], i-from) {
		end := min(lang.Widen(f.message, f.text, c.Span).End, r.Quote.End) // with a quotation that ends it
		r.Core = append(r.Core, lang.Span{Start: c.start(), End: max(end, c.End)})
	}
	return r
}

// coreOf returns clause i, with the clauses that limit it or go on with it.
func coreOf(clauses []clause, i int) (core []clause) {
	for _, c := range clauses[:i] {
		if c.mood == remark && (c.isScope() && c.words.has(content) || c.words.has(forbids)) {
			core = append(core, c)
		}
	}
	core = append(core, clauses[i])
	for _, c := range clauses[i+1:] {
		if c.mood == rule {
			break
		}
		if c.mood == order || c.isScope() || c.words.skip(and).at(0).is(or|instead|only) {
			core = append(core, c)
		}
	}
	return core
}

// standsApart reports whether clause j is a request of its own, and no part of the rule
// in clause i.
func standsApart(clauses []clause, j, i int) bool {
	c := clauses[j]
	switch {
	case c.mood == question, c.wishesDestruction():
		return true
	case c.mood != order, c.mark == ':':
		return false
	case j < i:
		isJob := c.words.has(once) || c.form.has(urged) && c.words.has(task) || c.words.has(change) && c.words.has(ship)
		return !c.words.head().is(use|prefer) || isJob // "Use pnpm, never npm"
	}
	for _, next := range clauses[j:] {
		if next.words.has(or) && next.mood != rule {
			return false // "Never add, remove or upgrade dependencies"
		}
	}
	// Only what stands in for the forbidden thing stays: "Don't use npm, use pnpm".
	head := c.words.skip(opener | only).at(0)
	isQuestion := c.words.has(wh) && (!clauses[i].words.has(forbids) || c.words[0].shows(joins))
	return !head.is(use|ask|reply) || c.words.has(destroy|once) || isQuestion
}
