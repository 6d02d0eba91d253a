package extract

// An English imperative is a bare word with no subject that takes an object, whatever its verb.

// holdsImperative reports whether a remark has one, as "that went nowhere so throw away the
// branch" does.
func (ws words) holdsImperative() bool {
	for i := range ws {
		lead := ws.leadOf(i)
		followsAdverb := lead.is(once) || i == 1 && lead.is(unlisted) && !lead.shows(other|modal) || i > 1 && lead.shows(back)
		hasSubject := lead.class != 0 && !lead.is(and) && !followsAdverb
		if !hasSubject && ws.takesObject(i) {
			return true
		}
	}
	return false
}

// runsOn reports whether a rule goes on to an order with no mark between them: "never skip the
// hooks install them here". The order could be a part of the rule, so it cannot be left out.
func (c *clause) runsOn() bool {
	ws := c.words.skip(opener | forbids | lasting | must | should | you | we | only)
	if c.chinese {
		return c.form.has(urged|brisk) && c.words.takesUpThing()
	}
	if at := ws.index(henceforth); at > 0 && ws.takesObject(0) && (ws.at(at+1).mayBeVerb() || ws.at(at+1).is(forbids)) {
		return true // the order comes first: "flush the cache from now on prefix each key"
	}
	if end := ws.index(before | when | until | whenever | or | instead | be | wh); end >= 0 {
		ws = ws[:end]
	}
	if ws.show(causes) || ws.at(1).is(and) || ws.at(1).shows(back) && ws.at(2).is(article) {
		return false // its own verb takes another verb or a clause, or shares an object with one
	}
	for i := 2; i < len(ws); i++ { // after the rule's own verb and object
		lead := ws[i-1]
		// "And" carries a duty over to the next verb, and a ban only at times.
		isJoined := (lead.shows(joins) || ws.leadOf(i).shows(joins)) && !c.words.has(forbids) && !ws[i:].actsOnOne()
		const mayEnd = inflected | work | name | document | product | once | hold | opener&^ensure
		endsPhrase := lead.is(mayEnd) || lead.is(unlisted) && ws[i].is(verb)
		isOfAKind := ws[i].is(unlisted) && ws.at(i+1).shows(indefinite) // "twice a day", "and request a review"
		if endsPhrase && !isJoined && !isOfAKind && !lead.shows(toward|governs|modal) && ws.takesObject(i) {
			return true
		}
	}
	return false
}

// takesUpThing reports whether Chinese words go on from a duty and its object to 然后把 or the like.
func (ws words) takesUpThing() bool {
	for i := ws.index(forbids|always|must) + 1; i > 0 && i < len(ws)-1; i++ {
		if ws[i-1].is(content) && ws[i].is(filler|also|first) && ws[i+1].is(task) {
			return true
		}
	}
	return false
}

// leadOf returns the word before word i, passing over one such as "just".
func (ws words) leadOf(i int) word {
	if ws.at(i - 1).is(filler | only) {
		return ws.at(i - 2)
	}
	return ws.at(i - 1)
}

// takesObject reports whether word i may be a bare verb, and what follows it is its object.
func (ws words) takesObject(i int) bool {
	w, next := ws[i], ws.at(i+1)
	if !w.mayBeVerb() {
		return false
	}
	isVerb := w.is(verb) || ws.at(i-1).is(and|filler)
	switch {
	case next.shows(particle):
		return ws.at(i+2).is(article) || ws.at(i+2).is(content) && (isVerb || i == 0)
	case next.is(every):
		return ws.at(i + 2).is(article)
	case next.is(pointer):
		return isVerb && !ws.at(i+2).is(be|inflected|past|must|should) // or it is "a test that fails"
	}
	return next.is(article) && i+2 < len(ws) || w.is(destroy) && next.is(name)
}
