package extract

import (
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// quote returns the rule that clause i gives. It takes in the whole sentence but for
// questions and orders for one time, which must not be given again.
func (f *finder) quote(s *lang.Sentence, clauses []clause, i int) Rule {
	from, to := i, i
	for from > 0 && !standsApart(clauses, from-1, i) {
		from--
	}
	for to < len(clauses)-1 && !standsApart(clauses, to+1, i) {
		to++
	}
	r := Rule{Quote: s.Span}
	if from > 0 {
		r.Quote.Start = clauses[from].start()
	}
	if to < len(clauses)-1 {
		r.Quote.End = lang.Widen(f.message, f.text, clauses[to].Span).End
	}
	// The scope of the whole sentence was cut off with the order.
	if from > 0 && clauses[0].isScope() {
		r.Quote.Start = s.Start
	}
	if quote := r.Quote.In(f.message); !strings.ContainsAny(quote, "(（") {
		r.Quote.End = r.Quote.Start + len(strings.TrimRight(quote, ")）")) // it stood in brackets
	}
	for j := from; j <= to; j++ {
		c := clauses[j]
		opens := j < i && c.mood == remark && (c.isScope() || c.words.has(forbids))
		continues := j > i && (c.mood == order || c.isScope() || c.words.skip(and).at(0).is(or|instead|only))
		if j > i && c.mood == rule {
			break
		}
		if opens && c.words.has(content|forbids) || j == i || continues {
			end := min(lang.Widen(f.message, f.text, c.Span).End, r.Quote.End) // with a quotation that ends it
			r.Core = append(r.Core, lang.Span{Start: c.start(), End: max(end, c.End)})
		}
	}
	return r
}

// standsApart reports whether clause j is a request of its own, and no part of the rule
// in clause i.
func standsApart(clauses []clause, j, i int) bool {
	c := clauses[j]
	switch {
	case c.mood == question:
		return true
	case c.mood != order, c.mark == ':':
		return false
	case j < i:
		return !c.words.head().is(use | prefer) // "Use pnpm, never npm"
	}
	for _, next := range clauses[j:] {
		if next.words.has(or) && next.mood != rule {
			return false // "Never add, remove or upgrade dependencies"
		}
	}
	// Only what stands in for the forbidden thing stays: "Don't use npm, use pnpm".
	head := c.words.skip(opener | only).at(0)
	return !head.is(use|ask|reply) || c.words.has(destroy|once)
}

// limitsPrevious joins a sentence such as "But only on my branches." to the rules of
// the one before it.
func (f *finder) limitsPrevious(s *lang.Sentence, ws words) bool {
	body := ws.skip(filler | and | pointer)
	limits := body.at(0).is(until) || body.at(0).is(only) && (len(body) < len(ws) || body.at(1).is(scoping)) ||
		body.at(0).is(inflected) && body.at(1).is(only|prep) && ws.at(0).is(pointer) // "This applies to"
	// "On my fork, I mean." and "For this PR." have a scope and no order.
	isFragment := (body.at(0).is(prep|phase|only) || body.at(len(body)-1).is(prep|when)) && len(body) <= shortOrder
	hasOrder := body.has(forbids | lasting | must | should | be | task | change | destroy | use | run | add)
	limits = limits || isFragment && (!hasOrder || body.at(0).is(only) && !body.at(1).is(verb))
	if !limits || f.previous.rules == 0 || s.Clauses[0].Item && s.StartsLine {
		return false
	}
	for i := len(f.rules) - f.previous.rules; i < len(f.rules); i++ {
		f.rules[i].Quote.End = s.End
		if ws.has(phase | hold) {
			f.rules[i].Term = OneTask
		}
	}
	f.previous.rules = 0
	return true
}
