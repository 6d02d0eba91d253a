// Package extract picks out the sentences that surely give a standing rule, and
// reads what a later sentence may do to one. It goes by stated rules of grammar, in
// English and Chinese, and in doubt it finds nothing: what it finds is put before a
// model with the user's authority.
package extract

import (
	"slices"
	"strings"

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
	rules, _ := Read(message, blanked, guessed, 0)
	return rules
}

// Read returns what [Find] does, and up to maxRemarks of the user's own sentences.
func Read(message, blanked string, guessed []lang.Span, maxRemarks int) ([]Rule, []Remark) {
	f := finder{message: message, text: blanked, voice: newVoice(message), maxRemarks: maxRemarks}
	s := &sentence{text: blanked, words: make(words, 0, 32), clauses: make([]clause, 0, 4)}
	for next := range lang.Sentences(message, blanked) {
		n := 0
		for n < len(guessed) && guessed[n].Start < next.End {
			n++
		}
		if isRambling(next) {
			f.voice.skip(next)
			f.scope = scope{}
		} else {
			s.read(next)
			f.take(s, guessed[:n])
		}
		guessed = guessed[n:]
	}
	if f.sure > maxRules {
		f.doubtAll()
	}
	return f.rules, f.remarks
}

type finder struct {
	message, text string
	maxRemarks    int

	rules   []Rule
	sure    int // how many of them were when they were found
	doubted int // the rules before this one are all possible
	remarks []Remark

	voice   voice
	heading heading
	scope   scope
}

func (f *finder) take(s *sentence, guessed []lang.Span) {
	if len(s.clauses) == 0 {
		return
	}
	h := f.readHeadings(s.Headings)
	s.judge(h.setting)
	isLimit := f.scope.isLimitedBy(s)
	if f.voice.disowns(s, isLimit) {
		f.doubtAll()
		f.remarks = nil
	}
	f.voice.follow(s)
	f.addRemark(s)
	if isLimit && !f.voice.isForeign(s.End) {
		f.limit(s)
		return
	}
	f.scope.enter(s)
	given := len(f.rules)
	f.addWorded(s, h)
	if len(f.rules) == given {
		f.addPossible(s, guessed, h)
	}
	f.scope.leave(s, len(f.rules)-given)
}

// addWorded takes the clauses that are worded as rules, or an item that its heading forbids.
func (f *finder) addWorded(s *sentence, h heading) {
	isNegated := h.forbids && s.StartsLine && !s.clauses[0].words.has(forbids|no)
	if isNegated && s.mark != '?' && s.mark != ':' {
		f.add(Rule{Quote: s.Span, Core: []lang.Span{s.Span}, Negated: true}, s, h, s.words)
		return
	}
	for i, c := range s.clauses {
		if c.mood == rule {
			f.add(f.quote(s, i), s, h, c.words)
		}
	}
}

// addPossible takes a sentence that has no sure rule, if a clause of it was guessed to
// be an instruction or has a word of duty.
func (f *finder) addPossible(s *sentence, guessed []lang.Span, h heading) {
	if len(guessed) == 0 && !s.has(cues|ensure|until|every|before|when|instead) {
		return // as for most sentences, which saves reading their clauses
	}
	r := Rule{Quote: s.Span, Core: guessed, Headings: h.spans}
	for _, c := range s.clauses {
		r.Destroys = r.Destroys || c.ordersDestruction()
		instructs := c.mood != question && c.mayInstruct() || c.asksForAnotherWay()
		if len(guessed) == 0 && c.mark != ':' && instructs {
			r.Core = append(r.Core, c.Span)
		}
	}
	if len(r.Core) > 0 {
		r.Term = termOf(s.words, h)
		r.Pasted = f.voice.isForeign(r.Core[0].Start)
		f.rules = append(f.rules, r)
	}
}

// add takes a rule, given the words of its own clause. It is sure unless something
// round it says otherwise.
func (f *finder) add(r Rule, s *sentence, h heading, own words) {
	r.Headings = h.spans
	quoted := s.wordsIn(r.Quote)
	core := s.wordsIn(lang.Span{Start: r.Core[0].Start, End: r.Core[len(r.Core)-1].End})
	r.Term = termOf(core, h)
	if r.Term == Open && quoted.has(phase) {
		r.Term = OneTask
	}
	isWhole := f.scope.complete(&r, s, own)
	// "From now on," is no part of the core. It may also open news, so it makes no rule whole.
	if s.wordsIn(lang.Span{Start: r.Quote.Start, End: r.Core[0].Start}).has(henceforth) {
		h.lasts = true
		r.Term = termOf(core, h)
	}
	isAnnounced := h.lasts || h.forbids || core.has(henceforth)
	switch {
	case f.voice.isForeign(own[0].Start):
		r.Pasted = true
	case !isWhole, r.size() > maxQuotation, s.explainsOrder(own):
	case !r.Term.isWordedToLast() && (len(quoted) > maxPlainWords || s.tiesToRequest(r)):
	case len(f.message) > longMessage && !isAnnounced:
	case h.destroys, s.quotesDestruction(r):
		r.Destroys = true
	case s.mayQuoteRequest(r):
		r.Destroys = quoted.speaksOfDestroying()
	default:
		r.Sure = true
		f.sure++
	}
	f.rules = append(f.rules, r)
}

// size returns the bytes of the quotation with its headings.
func (r *Rule) size() int {
	size := r.Quote.End - r.Quote.Start
	for _, span := range r.Headings {
		size += span.End - span.Start
	}
	return size
}

// tiesToRequest reports whether a rule that is not worded to last is about one request of
// its sentence. It is so beside an order that is hard to undo or whose verb is not known.
// A passing rule is so beside a question and after any order too.
func (s *sentence) tiesToRequest(r Rule) bool {
	isPassing := r.Term == Hold || r.Term == OneTask
	return slices.ContainsFunc(s.clauses, func(c clause) bool {
		if isPassing && (c.mood == question || c.words.has(wh) || c.mood == order && c.End < r.Core[0].Start) {
			return true
		}
		isListed := c.words.has(or) || len(c.words) == 1 // "don't commit, push or deploy"
		isRisky := c.words.has(destroy|ship) || !c.words.has(verb) && !c.form.has(doubled)
		return c.mood == order && isRisky && !isListed || c.wishesDestruction()
	})
}

// explainsOrder reports whether a clause is the ground for an order in its sentence: a duty
// of something else, which the agent is to build, or news such as "we never use it" and what ends in 了.
func (s *sentence) explainsOrder(own words) bool {
	hasSubject := own.head().is(article|content&^verb) && own.has(must|should) && !own.has(ship|work|ask)
	isNews := own.head().is(we) && own.has(never) || !own.has(forbids) && strings.HasSuffix(own.last().In(s.text), "了")
	return slices.ContainsFunc(s.clauses, func(c clause) bool {
		return c.mood == order && (hasSubject && c.words.has(pointer) || isNews && c.words.has(destroy))
	})
}

// quotesDestruction reports whether an order to destroy something had to stay in the
// quotation, between the rule and its scope.
func (s *sentence) quotesDestruction(r Rule) bool {
	return slices.ContainsFunc(s.clauses, func(c clause) bool {
		isBeforeRule := c.Start >= r.Quote.Start && c.End < r.Core[len(r.Core)-1].Start
		return isBeforeRule && c.ordersDestruction()
	})
}

// doubtAll makes the rules so far merely possible, as they may be a paste.
func (f *finder) doubtAll() {
	for i := f.doubted; i < len(f.rules); i++ {
		f.rules[i].Sure, f.rules[i].Pasted = false, true
	}
	f.doubted, f.sure = len(f.rules), 0
}
