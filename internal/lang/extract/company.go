package extract

import "slices"

// mayQuoteOrder reports whether a clause of the quotation may be a request for one time. It may as
// well be an exception, as "those branches can go" may, so it can be neither quoted nor left out.
func (s *sentence) mayQuoteOrder(r Rule) bool {
	return slices.ContainsFunc(s.clauses, func(c clause) bool {
		isQuoted := c.End > r.Quote.Start && c.Start < r.Quote.End
		return isQuoted && (c.mood == wish || c.mood == remark && !c.onlyQualifies())
	})
}

// onlyQualifies reports whether a remark is a scope, an exception, a reason or a topic. It goes by
// the grammar of a request, since the verb of one can be any word.
func (c *clause) onlyQualifies() bool {
	ws := c.words.skip(filler | also | and)
	switch {
	case !ws.has(content), c.mark == ':', ws.has(forbids | lasting), ws.at(0).is(because | until), c.isScope() && ws.has(before):
		return true
	case c.chinese:
		return c.qualifiesInChinese(ws)
	case ws.at(0).is(use|ask) && !ws.speaksOfDestroying():
		return true // what to do instead
	case ws.holdsImperative(), ws.at(0).is(lifts) && ws.at(1).is(content) && !ws[0].shows(limits|waives):
		return false // the second is "drop that stash"
	case ws.at(0).is(we | me), ws.tellsOfIt():
		return true
	case ws.speaksOfDestroying():
		return !ws.offersSubject() && !ws.has(once) && (ws.has(be|past) || ws.has(when) && !ws.has(article))
	}
	return c.isScope() || c.words.show(contrasts) || !ws.offersSubject() && (!ws.has(once) || ws.has(be|past|muse))
}

// qualifiesInChinese is [clause.onlyQualifies] where most words are unlisted, and a statement has
// no mark of its own.
func (c *clause) qualifiesInChinese(ws words) bool {
	isOutcome := c.words.show(follows) && !c.suffices
	switch {
	case ws.at(0).is(when):
		return true
	case ws.has(destroy) && !ws.has(muse|ask), ws.has(task) && ws.has(first), c.suffices:
		return false
	case c.isScope(), isOutcome, c.words.show(contrasts | states | about), ws.has(be | muse | ask | we):
		return true
	case ws.has(wh | once | turns), ws.has(ship) && !ws.has(me|first|lifts) && !ws.show(limits):
		return false
	case ws.has(lifts):
		return ws.show(limits|waives) && !ws.has(pointer|past) && !c.isUrged
	case ws.has(past):
		return !ws.has(pointer | filler) // a report, unless it only says which thing is meant
	}
	return !c.isUrged && (!ws.has(should) || !ws.has(pointer|name))
}

// tellsOfIt reports whether the subject is a bare pronoun, and so the rule's own thing: "it gets
// wiped", but not "those specs can go".
func (ws words) tellsOfIt() bool {
	isVerb := ws.at(1).is(be|past|must|should) || ws.at(1).is(inflected) && !ws.offersSubject()
	return ws.at(0).is(pointer) && isVerb
}

// holdsImperative reports whether a bare word with no subject takes an object, as "throw"
// does in "that went nowhere so throw away the branch".
func (ws words) holdsImperative() bool {
	for i, w := range ws {
		before := ws.at(i - 1)
		if before.is(filler | only) {
			before = ws.at(i - 2)
		}
		followsAdverb := before.is(once) || i == 1 && before.is(unlisted) && !before.shows(other|modal) || i > 1 && before.shows(back)
		hasSubject := before.class != 0 && !before.is(and) && !followsAdverb
		isBare := w.isPlainVerb() || w.is(unlisted|document) && !w.shows(toward|particle|limits|about)
		next := ws.at(i + 1)
		hasObject := next.is(article) || next.is(pointer) && w.is(verb) || next.shows(particle) && ws.at(i+2).is(article|content)
		if !hasSubject && isBare && hasObject {
			return true
		}
	}
	return false
}

// offersSubject reports whether the words open as a question would, or a modal says what is to become of their subject:
// "the tag can be pulled", "the files have to go". In "the hook can break it", it only warns.
func (ws words) offersSubject() bool {
	at := slices.IndexFunc(ws, func(w word) bool { return w.shows(modal) || w.is(must|should) })
	return ws.at(0).is(be) && ws.at(1).is(be|article) || at > 0 && ws[at+1:].disposesOfSubject()
}
