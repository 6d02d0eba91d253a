package extract

import "slices"

// A request can have any verb and any form, so no list tells one. What can be told is the rest:
// a scope, an exception, a reason and a plain statement each have a word of grammar to show for it.
// A clause with none may be a request, and no rule that is quoted with it is sure.

// mayQuoteRequest reports whether a clause of the quotation may be a request for one time. It may as
// well be an exception, as "those branches can go" may, so it can be neither quoted nor left out.
func (s *sentence) mayQuoteRequest(r Rule) bool {
	return slices.ContainsFunc(s.clauses, func(c clause) bool {
		isQuoted := c.End > r.Quote.Start && c.Start < r.Quote.End
		return isQuoted && (c.mayRequest() || c.mood == rule && c.runsOn())
	})
}

// mayRequest reports whether a remark fails to show that it asks for nothing.
func (c *clause) mayRequest() bool {
	ws := c.words.skip(filler | also | and)
	switch {
	case c.mood != remark, !ws.has(content | proceeds), c.mark == ':', ws.has(forbids | lasting):
		return false
	case ws.at(0).is(because | until):
		return !c.chinese && ws.holdsImperative() // "apart from that drop the table"
	case c.isScope() && ws.has(before) && !c.form.has(urged):
		return false
	case c.chinese:
		return !c.qualifiesInChinese(ws)
	}
	return !c.qualifiesInEnglish(ws.skip(filler | once | hold | first))
}

// ordersDestruction reports whether the clause asks for something to be deleted or undone. In
// "the reset dialog should close" the word is a part of the subject.
func (c *clause) ordersDestruction() bool {
	if c.mood == order {
		return c.words.has(destroy)
	}
	return c.words[len(c.words)-1:].speaksOfDestroying() && c.mayRequest()
}

// wishesDestruction reports whether it does so with no imperative: "that table needs deleting".
func (c *clause) wishesDestruction() bool { return c.mood == remark && c.ordersDestruction() }

func (ws words) speaksOfDestroying() bool { return ws.has(destroy) || ws.show(destroyed) }

func (c *clause) qualifiesInEnglish(ws words) bool {
	switch head := ws.at(0); {
	case head.is(use | ask):
		return !ws.speaksOfDestroying() // what to do instead
	case ws.holdsImperative():
		return false
	case c.isScope(), head.is(or | instead | only), head.shows(limits | governs | about),
		ws.last().shows(limits) && !ws.has(verb):
		return !ws.speaksOfDestroying() || !ws.has(article) || ws.has(be|past|you)
	case ws.speaksOfDestroying():
		return ws.tellsWhatHappens()
	case head.shows(waives):
		return !ws.has(article | pointer)
	case ws.callsForSomething():
		return c.words.show(contrasts) && !c.words.has(once)
	}
	return len(ws) == 1 && !ws.has(proceeds) || ws.opensWithSubject()
}

// opensWithSubject reports whether the first word can be no imperative, or the words go on as no
// imperative does: "CI is slow", but not "shred what is left".
func (ws words) opensWithSubject() bool {
	if ws.at(0).is(muse|work|product) && ws.at(1).is(article) {
		return false // "empty the cache", "display the totals"
	}
	if !ws.at(0).is(unlisted|document|verb|lifts|turns|switches|proceeds|be) || ws.at(0).is(inflected) {
		return true
	}
	if ws[0].shows(other) || ws.at(1).is(inflected) && ws.at(2).is(article) {
		return true
	}
	at := slices.IndexFunc(ws, func(w word) bool { return w.is(be|past|muse) || w.shows(wants) })
	return at > 0 && !ws[:at].has(article|pointer|scoping|wh|me|we|you|name)
}

// tellsWhatHappens reports whether the words say what befalls the rule's own thing, or would
// befall another: "it gets wiped", "sessions would be dropped".
func (ws words) tellsWhatHappens() bool {
	isOfIt := ws.at(0).is(pointer) && ws.at(1).is(inflected)
	return !ws.callsForSomething() && (isOfIt || ws.at(1).is(be))
}

// callsForSomething reports whether the words have a duty, a leave, a need or a wish.
func (ws words) callsForSomething() bool {
	for i, w := range ws {
		rest := ws[i+1:].skip(filler | also | once | every)
		switch {
		case w.is(ensure):
			return true
		case w.is(must|should) || w.shows(modal):
			// In "the hook can break it" the subject acts, and nothing is to become of it.
			acts := !rest.at(0).is(be|task) && rest.at(1).is(pointer|article|work|name)
			return !acts || !ws[0].is(article|pointer)
		case w.shows(wants):
			return rest.namesOutcome()
		case w.is(be) && ws.at(i+1).is(filler) && (rest.at(0).is(when) || rest.at(0).shows(toward)):
			return true // "it would be great if"
		}
	}
	return false
}

// namesOutcome reports whether what is wanted is yet to be brought about: "a list", "rebuilding",
// "it gone". "The full history" is a reason, and "to see it first" the user's own step.
func (ws words) namesOutcome() bool {
	if ws.at(0).shows(toward) {
		return !ws.has(first | before)
	}
	return ws.at(0).shows(indefinite|gerund) || ws.has(past) || ws.show(pastForm|particle)
}

// qualifiesInChinese goes by fewer signs, since most words are unlisted and a verb has one form.
func (c *clause) qualifiesInChinese(ws words) bool {
	switch {
	case ws.at(0).is(when) && !ws.has(once) && !c.form.has(pleads):
		return true
	case ws.has(destroy) && !ws.has(muse|ask), ws.has(task) && ws.has(first), ws.at(0).is(task):
		return false
	case c.form.has(casual | pleads), c.form.has(urged) && ws.has(pointer) && !ws.has(muse):
		return false
	case ws.has(once) && !ws.has(muse):
		return false
	case c.isScope(), c.words.show(contrasts | states | about | governs), ws.has(muse | ask):
		return true
	case ws.has(wh), c.form.has(urged):
		return false
	case ws.has(lifts):
		return ws.show(limits|waives) && !ws.has(pointer|past)
	case ws.show(limits), ws.has(be | we), ws.isTopic():
		return true
	}
	isReport := c.form.has(settled) || ws.has(past) // unless it only says which thing is meant
	return isReport && !ws.has(pointer|should) || ws.at(0).is(me) && !ws.has(should)
}

// isTopic reports whether Chinese words open and end with a noun, and so have no room for a verb
// before its object or after it.
func (ws words) isTopic() bool {
	const noun = work | document | product | name
	return ws.at(0).is(noun) && ws.last().is(noun) && !ws.has(verb|pointer)
}
