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

// A Term says how long a rule is meant to hold.
type Term uint8

// The terms.
const (
	Open    Term = iota // until it is withdrawn
	Lasting             // the same, and it is worded to last
	Gate                // the same, and it asks for approval each time
	Hold                // until the go-ahead
	OneTask             // until the task is over
)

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

// A heading is what the headings of a sentence say of it.
type heading struct {
	innermost lang.Span
	spans     []lang.Span
	setting
	forbids, destroys bool
	words             words
}

func (f *finder) readHeadings(spans []lang.Span) heading {
	if len(spans) == 0 {
		return heading{}
	}
	if spans[len(spans)-1] == f.heading.innermost {
		return f.heading
	}
	h := heading{innermost: spans[len(spans)-1]}
	for _, span := range spans {
		ws := wordsIn(f.text, span)
		if f.isMereOrder(span, ws) {
			continue
		}
		h.spans = append(h.spans, span)
		h.lasts = h.lasts || announcesRules(ws)
		h.recurs = h.recurs || ws.has(whenever)
		h.beforeShip = h.beforeShip || precedesShipping(ws, isChinese(f.text, span))
		h.destroys = h.destroys || ws.has(destroy) && !ws.has(forbids|scoping)
		h.forbids, h.words = forbidsItems(f.text, ws), append(h.words, ws...)
	}
	f.heading = h
	return h
}

// isMereOrder reports whether a line above a list is a request of its own: it has no
// colon and no word that limits the list.
func (f *finder) isMereOrder(line lang.Span, ws words) bool {
	text := line.In(f.text)
	c := clause{words: ws, chinese: isChinese(f.text, line), isCasualOrder: isCasual(text)}
	return !strings.ContainsAny(text, ":：") && !ws.has(scoping|forbids|only) && len(ws) > 2 && c.isOrder()
}

// announcesRules reports whether a lead-in says that what follows is to last.
func announcesRules(lead words) bool {
	const longest = 12
	return lead.has(rules|always|henceforth) && len(lead) <= longest && !lead.has(task|past|muse|lifts)
}

// forbidsItems reports whether a heading is a prohibition that its items complete, as
// "Never:" and "Don't touch these:" are and "Don't guess, answer these:" is not.
func forbidsItems(text string, heading words) bool {
	at := heading.index(forbids | alone)
	if at < 0 || heading.has(report&^wh) {
		return false
	}
	rest := heading[at+1:]
	if len(rest) > 0 && strings.ContainsAny(text[heading[at].End:rest[len(rest)-1].End], ",，") {
		return false
	}
	const verbAndParticle = 2
	return len(rest) <= verbAndParticle || heading.has(pointer|below)
}

// ForbidsItems reports whether a line is a heading that forbids what is listed under it.
func ForbidsItems(line string) bool {
	return forbidsItems(line, wordsIn(line, lang.Span{End: len(line)}))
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

// judge gives each clause of a sentence its mood.
func judge(text string, clauses []clause, in setting, mark byte) {
	asking := false
	for i := range clauses {
		c := &clauses[i]
		// A question starts at its question word, or takes in the clause before a tag such as "right?".
		isLast := i == len(clauses)-1 || i == len(clauses)-2 && len(clauses[i+1].words) <= 2
		asking = asking || mark == '?' && (isLast || c.words.has(wh) || c.words.head().is(be|should))
		introducesList := c.mark == ':' && i == len(clauses)-1 && (c.words.has(pointer|below) || len(c.words) <= 3)
		switch {
		case asking:
			c.mood = question
		case c.words.has(says) && !c.words.has(forbids|me|lasting), c.words.has(muse) && c.mark == ':':
			return // the rest is reported speech
		case !introducesList && c.isRule(in):
			c.mood = rule
		case c.isOrder():
			c.mood, in.afterOrder = order, true
		}
		in.afterReport = in.afterReport || c.mood == remark && c.words.has(me|past|muse|be|name) && !c.isScope()
		isLeadIn := c.isScope() || !c.words.has(content) || c.mark == ':'
		if c.mood == remark && isLeadIn {
			in.lasts = in.lasts || (c.mark == ':' || i == 0 && !c.isScope() || !c.words.has(rules)) && announcesRules(c.words)
			isStressed := c.mark == ':' && strings.EqualFold(c.In(text), "important")
			in.lasts = in.lasts || isStressed
			in.isLocal = in.isLocal || c.words.has(here) || isStressed
			in.recurs = in.recurs || c.words.head().is(whenever) && !c.words.has(muse|past)
			in.beforeShip = in.beforeShip || precedesShipping(c.words, c.chinese) || c.words.has(first) && c.isScope()
		}
	}
	joinBrokenProhibition(clauses)
}

// joinBrokenProhibition finds the rule in "千万不要，删除…", where a comma parts the
// negation from its verb.
func joinBrokenProhibition(clauses []clause) {
	for i := range len(clauses) - 1 {
		bare := clauses[i].words.skip(opener)
		if len(bare) == 1 && bare[0].is(never) && clauses[i+1].mood == order {
			clauses[i].mood, clauses[i+1].mood = remark, rule
		}
	}
}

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

func termOf(ws words, h heading) Term {
	lasts := ws.has(lasting) || h.lasts || h.recurs || h.words.has(never)
	switch {
	case ws.has(phase) || h.words.has(phase):
		return OneTask
	case ws.has(hold|holdoff) || h.words.has(hold|holdoff):
		return Hold
	case ws.has(ask):
		return Gate
	case lasts, ws.has(language):
		return Lasting
	case ws.has(forbids) && (ws.has(once) || forbidsAllWork(ws)):
		return Hold
	case ws.has(forbids|no) && ws.has(ship) && !ws.has(name|work|unlisted|inflected|until):
		return OneTask // "don't open a PR"
	}
	return Open
}

// forbidsAllWork reports whether a prohibition leaves nothing to do but read and talk,
// as "don't change any files" does. Nobody means that for a whole session.
func forbidsAllWork(ws words) bool {
	action := ws.index(change | add | use | run)
	if action < 0 {
		return false
	}
	return !ws.has(name|prep|until|unlisted|inflected) && (ws.has(every) || action == len(ws)-1)
}
