package extract

// shortOrder is the most words in a rule that has no word of duty, such as "no new dependencies".
const shortOrder = 8

// A setting is what the rest of a sentence and its headings say of a clause.
type setting struct {
	lasts       bool // "From now on," or "Rules:"
	isEvent     bool // it recurs with something other than the agent's work
	isLocal     bool // it lasts only by "In this repo,"
	recurs      bool // "Before each commit," which needs an order to follow
	beforeShip  bool // "Before you push," or "If unsure,"
	inDoubt     bool // "If you have questions,"
	afterOrder  bool // a one-off order came first
	afterRule   bool // a rule did, which a one-off order may carry out
	midReport   bool // the clause before is a statement, and no mark ends it
	afterReport bool // so did a statement, which "no X" then goes on with
	midEmbedded bool // the clause before ends in a statement, whose subject this one may share
	isLast      bool // the sentence ends with this clause
}

// isRule reports whether a clause is a sure constraint. In order:
//
//  1. A bare word on how this team works is one.
//  2. A question, a report and the lifting of a rule are none.
//  3. Nor is an order to destroy one thing, or what the product has to do.
//  4. An instruction is one if it is worded to last.
//  5. So is a prohibition about how to work, but for "and change nothing else".
//  6. So is a preference about how to work, unless it is for one time.
func (c *clause) isRule(in setting) bool {
	ws := c.words
	if c.tellsCustom(in) {
		return true
	}
	if !ws.has(content|says) || ws.head().is(because|wh|lifts) || c.chinese && ws[len(ws)-1].is(when|before) {
		return false
	}
	if c.destroysOnce(in) {
		return false
	}
	at := c.directive(in)
	if at < 0 {
		return !ws.has(lifts) && c.isPlainRule(in)
	}
	marker, rest := ws[at], ws[at+1:]
	lasts := in.lasts || in.recurs || marker.is(never|always) || ws[:at].has(lasting) || rest.has(henceforth|whenever)
	switch {
	case c.chinese && ws.has(wh) && !ws.has(every), ws[:at].has(lifts):
		return false
	case c.specifies(at) && !in.lasts && !ws.has(henceforth), !c.recursInWork(in):
		return false
	case lasts:
		return true
	case marker.is(forbids):
		isOfTheRest := ws.show(other) && !rest.at(0).is(use|add)
		return c.forbidsWork(ws[:at], rest) && !isOfTheRest
	}
	return c.prefersWork(in)
}

// destroysOnce reports whether the clause orders something destroyed that will not come
// again, whatever else it says of that thing. "From now on, delete staging" does.
func (c *clause) destroysOnce(in setting) bool {
	ws := c.words
	at := ws.index(destroy)
	if at < 0 || ws.has(ask|whenever) || in.recurs {
		return false
	}
	if ban := ws.index(forbids); ban >= 0 {
		// The ban must govern the verb. In "禁止登录的账号删掉" it is part of a noun.
		isOfNoun := c.chinese && ban < at-1 && ws[at-1].is(every|filler|pointer) && !ws[ban:at].has(task)
		return isOfNoun || at < ban && ws[:ban].has(pointer)
	}
	isHabit := ws.has(always | when | before)
	switch {
	case ws.has(pointer | once):
		return true
	case in.afterRule && !ws.has(when|before|henceforth):
		return true // "from now on use pnpm, delete the old lock files" clears the way
	case c.chinese:
		// 一律 is "every one" as well as "every time", so another word must make it last.
		lasts := in.lasts || ws.has(henceforth|when|before)
		return !lasts || !isHabit && !ws.has(every|must|should)
	case ws.destroysPassively():
		return !isHabit && !ws[:ws[:at].passiveDuty()].skip(opener).describesSort()
	}
	isOrdered := ws.skip(opener|we|you|must|should).at(0).is(destroy) || ws.at(at+1).is(article)
	return isOrdered && !isHabit && !ws[at+1:].describesSort()
}

// specifies reports whether the duty at a word is laid on the product or its users.
func (c *clause) specifies(at int) bool {
	ws := c.words
	if ws.has(ship | ask | reply | language | you) {
		return false
	}
	if c.chinese {
		hasSubject := ws[:at].has(content) && !ws[:at].has(scoping|work)
		namesNoWork := !ws[at:].has(verb | work)
		return ws[at].shows(formal) && (ws.has(product) && !ws.has(change|destroy|use) || hasSubject && namesNoWork)
	}
	subject := ws[:at].skip(opener)
	if subject.at(0).is(scoping) || subject.has(we|work|name) || ws.at(at+1).is(be) {
		return false // in "keys must never be logged" it is the agent who would log them
	}
	return subject.has(product) || subject.at(0).is(article)
}

// recursInWork reports whether "each time" is about the agent's work, by what sets it
// off or by what is then to be done. "Whenever a user logs out, clear the cart" is not.
func (c *clause) recursInWork(in setting) bool {
	ws := c.words
	if ws.has(run|ship|ask|reply|document|name|henceforth) || in.lasts {
		return true
	}
	if at := ws.index(whenever); at >= 0 {
		return isAgentsDoing(ws[at+1:], c.chinese)
	}
	return !in.isEvent
}

// isAgentsDoing reports whether the words after "each time" tell of a step in the work.
func isAgentsDoing(trigger words, chinese bool) bool {
	if !chinese {
		return !trigger.at(0).is(article|product|pointer) || trigger.has(ship)
	}
	if end := trigger.index(must | should | every); end >= 0 {
		trigger = trigger[:end]
	}
	return !trigger.has(product) && (!trigger.has(content) || trigger.has(verb|work|you|when))
}

// isPlainRule judges a clause that has no word of duty or prohibition.
func (c *clause) isPlainRule(in setting) bool {
	ws := c.words
	body := ws.skip(opener | you)
	lasts := in.lasts || ws.has(henceforth)
	switch {
	case c.isScope() && !c.holdsOwnOrder():
		return false
	case ws.has(wh|past|muse) && !ws.has(ask) && !body.at(0).is(verb) || body.at(0).is(me) && !ws.has(ask):
		return false
	case body.at(0).is(no):
		isBan := body.has(work|ship) && len(body) <= shortOrder && !body.has(and) || lasts
		namesThing := body.at(1).is(content) && !body[1].shows(toward)
		return isBan && namesThing && !in.afterReport && !ws.has(be|past|pointer|product|article)
	case ws.has(alone):
		return ws.has(work|name) || lasts || !ws.has(pointer|product)
	case lasts:
		return c.ordersFromNowOn(in)
	case in.recurs || ws.has(whenever):
		return c.ordersEachTime() && c.recursInWork(in)
	}
	return c.prefersWork(in)
}

// ordersFromNowOn reports whether a clause under a lasting word says what to do.
func (c *clause) ordersFromNowOn(in setting) bool {
	ws := c.words
	// A rule of the project can be worded like a task, which "in this repo" does not make last.
	isWeak := ws.has(here) || in.isLocal
	if isWeak && ws.has(task|destroy|once) {
		return false
	}
	if c.chinese {
		return ws.has(verb|language|only|every|first) && !ws.has(muse|past|should|phase) && (!isWeak || ws.has(use|only|every))
	}
	body := ws.skip(opener | you | we | only)
	if isWeak {
		return body.at(0).is(use|prefer|ship|run|reply) && !ws.has(article)
	}
	if in.afterRule && body.actsOnOne() {
		return false // "from now on use v2, revoke the old key" clears the way
	}
	opensOrder := body.at(0).isPlainVerb() || body.at(0).is(unlisted|every|prefer|turns|work)
	return opensOrder || ws.has(ship|work)
}

// holdsOwnOrder reports whether a clause that opens with its scope goes on to an
// order with no comma between, as in "from now on use tabs".
func (c *clause) holdsOwnOrder() bool {
	ws := c.words.skip(filler | also | and)
	if c.chinese {
		isTrigger := len(ws) == 2 // "每次部署，"
		return !isTrigger
	}
	if ws.at(0).is(henceforth) {
		return !ws.at(1).is(scoping | article | pointer)
	}
	return ws.at(0).is(whenever|before) && len(ws) > 3 && ws[3:].has(run|ask|ensure|ship|change|add) && !ws.has(me)
}

// ordersEachTime reports whether a clause about every time gives an order. "Every
// time I save it crashes, fix it" gives none that lasts.
func (c *clause) ordersEachTime() bool {
	ws := c.words
	if c.chinese {
		directs := ws.has(ask|reply|first|ensure) || ws.at(ws.index(every)+1).is(verb) || !ws.has(every) && ws.has(run|ship)
		return directs && !ws.has(muse|product|be)
	}
	head := ws.head()
	if head.is(whenever) {
		return true
	}
	repairs := head.is(task|destroy) && ws.has(pointer|product) || head.is(destroy) && ws.has(whenever)
	return c.isOrder() && !repairs
}
