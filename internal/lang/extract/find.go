// Package extract picks out the sentences that surely give a standing rule, and
// reads what a later sentence may do to one. It goes by stated rules of grammar, in
// English and Chinese, and in doubt it finds nothing: what it finds is put before a
// model with the user's authority.
package extract

import (
	"slices"

	"github.com/waymark/waymark/internal/lang"
)

const (
	// A message of this many bytes is more often a document than something typed.
	longMessage = 2500
	// So is one with more rules than this.
	maxRules = 24
	// maxPlainWords is the most words in a sentence whose rule is not worded to last. A
	// longer one is an explanation.
	maxPlainWords = 28
	// maxQuotation is the most bytes in a rule with its headings. More is no sentence.
	maxQuotation = 600
)

// A Rule is the place of a constraint in a message.
type Rule struct {
	// Quote is its sentence, less any order in it that was for one time.
	Quote lang.Span
	// Core is the clause that gives it, with the phrases that limit it.
	Core []lang.Span
	// Headings are what the sentence stands under, outermost first.
	Headings []lang.Span
	// Negated is set if the last heading forbids an item that has no negation of its own.
	Negated bool
	Sure    bool
	Term    Term
	// Of a possible rule, Pasted is set if it may be someone else's words, and Destroys if
	// its sentence orders something deleted or undone. No model should be given either.
	Pasted, Destroys bool
}

// Find returns the rules of a message in order. The clauses in guessed, which are in
// order too, give a possible rule to each sentence that has no sure one.
func Find(message, blanked string, guessed []lang.Span) []Rule {
	f := finder{message: message, text: blanked, foreign: len(message) + 1}
	for s := range lang.Sentences(message, blanked) {
		n := 0
		for n < len(guessed) && guessed[n].Start < s.End {
			n++
		}
		f.sentence(s, guessed[:n])
		guessed = guessed[n:]
	}
	if f.sure > maxRules {
		f.doubtAll()
	}
	return f.rules
}

type finder struct {
	message, text string
	rules         []Rule
	sure          int // how many of them are
	doubted       int // the rules before this one are all possible
	foreign       int // the offset from which the words are someone else's

	clauses  []clause // of the current sentence
	heading  heading
	previous struct {
		lang.Span
		isRemark bool
		// maySetScope is set for one such as "This is about the legacy folder."
		maySetScope bool
		rules       int // how many it gave
	}
}

func (f *finder) sentence(s *lang.Sentence, guessed []lang.Span) {
	if isRambling(s) {
		f.skip(s)
		return
	}
	clauses := split(f.text, s)
	if len(clauses) == 0 {
		return
	}
	all := allWords(clauses)
	if f.limitsPrevious(s, all) {
		return
	}
	if pointsBack(s, all) {
		f.doubtAll()
	}
	if from := handsOver(f.message, f.text, s, clauses); from >= 0 {
		f.foreign = min(f.foreign, from)
	}
	h := f.readHeadings(s.Headings)
	given := len(f.rules)
	negated := h.forbids && s.StartsLine && !clauses[0].words.has(forbids|no) && s.Last().Mark != '?'
	f.clauses = clauses
	judge(f.text, clauses, h.setting, s.Last().Mark)
	if negated && s.Last().Mark != ':' {
		f.add(Rule{Quote: s.Span, Core: []lang.Span{s.Span}, Negated: true}, s, h, all)
	} else {
		for i, c := range clauses {
			if c.mood == rule {
				f.add(f.quote(s, clauses, i), s, h, c.words)
			}
		}
	}
	if len(f.rules) == given {
		f.addPossible(s, clauses, guessed, h)
	}
	f.previous.Span, f.previous.rules = s.Span, len(f.rules)-given
	f.previous.maySetScope = (all.has(be|only) || clauses[0].isScope()) && !all.has(destroy|report)
	f.previous.isRemark = !slices.ContainsFunc(clauses, func(c clause) bool { return c.mood == order || c.mood == question })
}

// isRambling reports whether a sentence is too long to hold a rule or to change one.
// Judging takes time in proportion to the square of its length.
func isRambling(s *lang.Sentence) bool { return s.End-s.Start > 2*maxQuotation }

// skip passes over a rambling sentence. If it ends in a colon, it may lead to a paste.
func (f *finder) skip(s *lang.Sentence) {
	f.previous.rules, f.previous.isRemark = 0, false
	if s.Last().Mark == ':' {
		f.foreign = min(f.foreign, s.End)
	}
}

// addPossible takes a sentence that has no sure rule, if a clause of it was guessed to
// be an instruction or has a word of duty.
func (f *finder) addPossible(s *lang.Sentence, clauses []clause, guessed []lang.Span, h heading) {
	r := Rule{Quote: s.Span, Core: guessed, Headings: h.spans, Term: termOf(allWords(clauses), h)}
	for _, c := range clauses {
		r.Destroys = r.Destroys || c.mood == order && c.words.has(destroy)
		if len(guessed) == 0 && c.mood != question && c.mark != ':' && c.mayInstruct() {
			r.Core = append(r.Core, c.Span)
		}
	}
	if len(r.Core) > 0 {
		r.Pasted = r.Core[0].Start >= f.foreign
		f.rules = append(f.rules, r)
	}
}

// add takes a rule, given the words of its own clause. It is sure unless something
// round it says otherwise.
func (f *finder) add(r Rule, s *lang.Sentence, h heading, own words) {
	r.Headings = h.spans
	quoted := wordsIn(f.text, r.Quote)
	core := wordsIn(f.text, lang.Span{Start: r.Core[0].Start, End: r.Core[len(r.Core)-1].End})
	r.Term = termOf(core, h)
	if r.Term == Open && quoted.has(phase) {
		r.Term = OneTask
	}
	isWordedToLast := r.Term == Lasting || r.Term == Gate

	// "Never edit it" means nothing without the sentence before.
	namesThing := quoted.has(name) || len(r.Headings) > 0 ||
		(isWordedToLast || quoted[0].Start < own[0].Start) && quoted.has(work|unlisted|inflected|ask|language)
	dangles := own.has(pointer) && !namesThing && !own.has(until)
	if (own.has(pointer) || f.previous.maySetScope) && r.Quote.Start == s.Start && f.previousExplains(s) {
		r.Quote.Start, dangles = f.previous.Start, false
	}

	size := r.Quote.End - r.Quote.Start
	for _, span := range r.Headings {
		size += span.End - span.Start
	}
	switch {
	case own[0].Start >= f.foreign:
		r.Pasted = true
	case dangles, size > maxQuotation:
	case r.Quote.Start > s.Start && own.has(pointer): // it points into the order that was left out
	case !isWordedToLast && f.sentenceRisks():
	case !isWordedToLast && len(quoted) > maxPlainWords:
	case len(f.message) > longMessage && !h.lasts && !h.forbids && !core.has(henceforth):
	case h.destroys, f.quotesDestruction(r):
		r.Destroys = true
	default:
		r.Sure = true
		f.sure++
	}
	f.rules = append(f.rules, r)
}

// sentenceRisks reports whether a sentence orders something that is hard to undo, or by
// a verb that is not known. A prohibition beside that is about that one act.
func (f *finder) sentenceRisks() bool {
	return slices.ContainsFunc(f.clauses, func(c clause) bool {
		isListed := c.words.has(or) || len(c.words) == 1 // "don't commit, push or deploy"
		isKnown := c.words.has(verb)
		return c.mood == order && !isListed && (c.words.has(destroy|ship) || !isKnown)
	})
}

// previousExplains reports whether the sentence before s is a short statement on its line.
func (f *finder) previousExplains(s *lang.Sentence) bool {
	const short = 160
	p := f.previous
	return !s.StartsLine && p.isRemark && p.rules == 0 && p.End-p.Start <= short
}

// quotesDestruction reports whether an order to destroy something had to stay in the
// quotation, between the rule and its scope.
func (f *finder) quotesDestruction(r Rule) bool {
	return slices.ContainsFunc(f.clauses, func(c clause) bool {
		isBeforeRule := c.Start >= r.Quote.Start && c.End < r.Core[len(r.Core)-1].Start
		return isBeforeRule && c.isOrder() && c.words.has(destroy) && !c.words.has(lasting)
	})
}

// doubtAll makes the rules so far merely possible, as they may be a paste.
func (f *finder) doubtAll() {
	for i := f.doubted; i < len(f.rules); i++ {
		f.rules[i].Sure, f.rules[i].Pasted = false, true
	}
	f.doubted, f.sure = len(f.rules), 0
}
