package extract

import (
	"slices"

	"github.com/waymark/waymark/internal/lang"
)

// maxContext is the most bytes in a statement that is quoted in case it limits a rule.
const maxContext = 160

// A scope follows the sentences round a rule that limit it, so that they are quoted with it.
type scope struct {
	previous struct {
		lang.Span
		rules    int // how many it gave
		isItem   bool
		destroys bool // it speaks of destroying
	}
	run int // how many rules the latest sentences have given with none between them

	// context is a sentence that says what the next ones are about, or empty.
	context lang.Span
	// isTopic is set if it says so outright, as "This is about the docs." does, and then it
	// holds for a paragraph. Any other statement holds for the rules right after it.
	isTopic bool
}

// enter drops a context that does not reach a sentence.
func (sc *scope) enter(s *sentence) {
	if s.mark == ':' && !sc.isTopic {
		sc.context = lang.Span{} // the heading says what its items are about
	}
	if !s.StartsLine {
		return
	}
	isFresh := sc.context == sc.previous.Span
	reaches := !s.opensParagraph() && (isFresh || sc.isTopic) || isFresh && sc.isTopic
	if !reaches || s.Clauses[0].Title || s.Clauses[0].Item && sc.previous.isItem && !sc.isTopic {
		sc.context, sc.isTopic = lang.Span{}, false
	}
}

// leave notes a sentence, and how many rules it gave.
func (sc *scope) leave(s *sentence, rules int) {
	p := &sc.previous
	p.Span, p.rules, p.destroys = s.Span, rules, s.has(destroy)
	p.isItem = s.Clauses[0].Item
	sc.run += rules
	if rules == 0 {
		sc.run = 0
	}
	switch {
	case s.hasMood(rule):
	case s.namesTopic():
		sc.context, sc.isTopic = s.Span, true
	case sc.isTopic:
	case s.states() && !s.has(destroy), s.isCaption():
		sc.context = s.Span
	default:
		sc.context = lang.Span{}
	}
}

// states reports whether a sentence briefly says how things are. Whether that limits a rule
// beside it takes understanding, so it is quoted. What happened or went wrong is not.
func (s *sentence) states() bool {
	if s.hasMood(order, question, rule) || s.End-s.Start > maxContext || s.has(report|proceeds) || !s.has(content) {
		return false
	}
	head := s.words.skip(filler | and).at(0)
	hasSubject := head.is(article|pointer|we|inflected) || head.shows(other)
	return !s.has(must|should) && (hasSubject || s.has(be|only)) || s.words.show(states)
}

// isCaption reports whether a sentence is a few words on some thing, with no verb that is
// known: "A quick note on the parser."
func (s *sentence) isCaption() bool {
	at := s.words.index(prep)
	isShort := len(s.words) <= shortOrder && !s.hasMood(order)
	return isShort && at > 0 && s.words.at(at+1).is(article) && !s.has(verb|report)
}

// namesTopic reports whether a sentence only says where or when the next ones hold.
func (s *sentence) namesTopic() bool {
	ws := s.words.skip(opener)
	switch {
	case !s.has(content), s.has(destroy | past), s.mark == ':', s.Clauses[0].Title:
		return false // a heading is quoted as one
	case s.mark == '?':
		return ws.at(0).is(inflected|scoping) && !s.has(wh) // "Working on a fork?"
	case ws.show(about):
		return !s.hasMood(order) && !s.has(muse|wh) && !ws.last().is(pointer) || ws.at(0).is(reply)
	}
	isUnderWay := ws.at(0).is(we|me|you) && ws.skip(we|me|you|be).at(0).is(inflected|prep) // "We're on a fork."
	isName := len(s.words) == 2 && s.words[1].is(first|once)                               // "Backend first."
	return !s.hasMood(order) && (isUnderWay || isName || s.isFragment())
}

// isFragment reports whether a sentence is a phrase of place or time and no more, as
// "On my fork, I mean." and "For this PR." are.
func (s *sentence) isFragment() bool {
	ws := s.words.skip(filler | and | pointer | instead)
	isPhrase := ws.at(0).is(prep|phase|only|when|until) || ws.last().is(prep|when)
	hasVerb := ws.has(forbids | lasting | must | should | be | task | change | destroy | use | run | add)
	return isPhrase && len(ws) <= shortOrder && (!hasVerb || ws.at(0).is(only))
}

// complete gives a rule the context that it stands in, given the words of its own clause.
// It reports whether the rule then makes sense by itself.
func (sc *scope) complete(r *Rule, s *sentence, own words) (isWhole bool) {
	p, context := sc.previous, sc.context
	isCut := r.Quote.Start > s.Start
	isApart := s.StartsLine && (sc.isTopic || s.Clauses[0].Item)
	isHeading := slices.ContainsFunc(r.Headings, func(h lang.Span) bool { return h.Start == context.Start })
	switch {
	case isCut && (own.has(pointer) || own.lacksObject()): // it points into the order that was left out
		return false
	case context == lang.Span{}, isHeading:
		return !sc.dangles(r, s, own)
	case context == p.Span && p.rules == 0 && !isCut && !isApart:
		r.Quote.Start = context.Start
	default:
		r.Headings = slices.Concat([]lang.Span{context}, r.Headings)
	}
	return true
}

// dangles reports whether a rule points at something that its quotation does not name.
func (sc *scope) dangles(r *Rule, s *sentence, own words) bool {
	if !own.has(pointer) && !own.show(back) || own.has(until) || len(r.Headings) > 0 {
		return false
	}
	quoted := s.wordsIn(r.Quote)
	hasLead := quoted[0].Start < own[0].Start
	if sc.previous.End > 0 && !hasLead && pointsAtPlace(own) {
		return true
	}
	namesThing := r.Term.isWordedToLast() && quoted.has(work|unlisted|inflected|ask|language) ||
		s.wordsIn(lang.Span{Start: r.Quote.Start, End: own[0].Start}).has(content)
	return !namesThing && !quoted.has(name)
}

// pointsAtPlace reports whether a clause has "in that folder", or ends in "there".
func pointsAtPlace(ws words) bool {
	for i := 1; i < len(ws); i++ {
		if ws[i].shows(back) && (ws[i-1].is(prep) || i == len(ws)-1 && !ws[i-1].is(verb)) {
			return true
		}
	}
	return ws.head().shows(back)
}

// isLimitedBy reports whether a sentence narrows the rules of the one before it, or makes
// an exception to them. In order:
//
//  1. A question, a heading and a sentence with a rule of its own do not.
//  2. One that opens with "except", "unless" or "but only" does.
//  3. Leave to destroy something does so only for a rule about destroying.
//  4. One that opens with "but" does, unless it sets a task.
//  5. So does a statement with a word that limits or on the same line, and a phrase of
//     place or time.
func (sc *scope) isLimitedBy(s *sentence) bool {
	if sc.previous.rules == 0 || s.mark == '?' || s.mark == ':' || s.Clauses[0].Title {
		return false
	}
	ws := s.words.skip(filler)
	body := ws.skip(filler | and | pointer)
	isOnly := body.at(0).is(only) && (len(body) < len(ws) || body.at(1).is(scoping))
	switch {
	case s.hasMood(rule) && !s.has(pointer|proceeds):
		return false
	case body.at(0).is(until), isOnly:
		return true
	case s.has(destroy) && !sc.previous.destroys && !s.has(ask), !s.has(content | phase | hold):
		return false
	case ws.at(0).shows(contrasts):
		return !s.has(task|once|first|wh) || s.has(forbids)
	case s.hasMood(order, rule):
		return s.has(ask) && s.has(when|before) // when to ask after all
	}
	isNextItem := s.Clauses[0].Item && s.StartsLine && !sc.heads(s)
	isNearby := s.isFragment() && !s.opensParagraph() || s.states() && !s.StartsLine
	return !isNextItem && (ws.show(limits) || isNearby)
}

// heads reports whether a sentence is an item under the one before it.
func (sc *scope) heads(s *sentence) bool {
	return len(s.Headings) > 0 && s.Headings[len(s.Headings)-1].Start == sc.previous.Start
}

// limit joins a sentence to the rules that it limits. It limits a whole run of them if it
// says "both" or "these", or stands under them on a line of its own.
func (f *finder) limit(s *sentence) {
	sc := &f.scope
	count := sc.previous.rules
	isOfItem := sc.previous.isItem && !s.StartsLine && s.states() && !s.words.show(limits) // it explains its own item
	if s.words.show(several) && !isOfItem || s.opensParagraph() {
		count = min(sc.run, maxRules)
	}
	// An order for one time must not be given again with it.
	hasOrder := slices.ContainsFunc(s.clauses[1:], func(c clause) bool {
		return c.mood == order && c.words.has(task|destroy|ship)
	})
	for i := len(f.rules) - count; i < len(f.rules); i++ {
		r := &f.rules[i]
		// A quotation cannot run on over an order that was left out of it.
		isAdjacent := r.Quote.End == sc.previous.End
		switch {
		case r.size() > maxQuotation: // it is no longer sure, and need not grow
		case isAdjacent:
			r.Quote.End = s.End
		default:
			r.Headings = slices.Concat([]lang.Span{s.Span}, r.Headings)
		}
		r.Sure = r.Sure && !hasOrder && r.size() <= maxQuotation
		r.Destroys = r.Destroys || hasOrder && s.has(destroy)
		if s.has(phase|hold) && !s.words.head().is(article) {
			r.Term = OneTask
		}
	}
	sc.previous.End = s.End
}
