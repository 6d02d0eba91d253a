package extract

import "slices"

// forbidsWork reports whether a prohibition is about how to work, given the words
// before and after its negation.
func (c *clause) forbidsWork(lead, rest words) bool {
	if rest.skip(filler).at(0).is(ask) {
		return false // "don't ask" widens what the agent may do, which takes a lasting word
	}
	awaitsUser := rest.has(until) && rest.has(me) // "don't start on it until I have looked"
	if c.words.has(ask) || rest.at(0).is(reply) || awaitsUser {
		return true
	}
	if rest.at(0).shows(operates) {
		return rest[1:].has(content) && !rest.has(pointer|product)
	}
	action := rest.index(verb)
	if action < 0 || action > 2 {
		isOfWork := c.words.has(ship) || !lead.has(we) && c.words.has(work) && rest.has(work|name|inflected)
		return isOfWork && !c.words.has(product)
	}
	if action > 1 && rest[action].is(destroy) {
		return false // "don't hesitate to delete it" forbids another verb
	}
	object := rest[action+1:]
	if c.chinese {
		object = append(lead[:len(lead):len(lead)], object...) // "测试文件不要改"
	}
	doing := rest[action]
	switch {
	case doing.is(ship), object.has(work | ship):
		return true
	case object.has(product):
		return false
	case doing.is(change | destroy | run):
		return object.has(content | every)
	case doing.is(use):
		return object.has(content) && !object.at(0).is(article|pointer)
	}
	return doing.is(add) && namesKind(object, c.chinese)
}

// namesKind reports whether an object is all things of a kind, in no particular place.
func namesKind(object words, chinese bool) bool {
	const longest = 3
	switch {
	case object.at(0).is(every | name):
		return true
	case len(object) > longest, object.has(article | pointer | prep):
		return false
	case chinese:
		return object.last().is(document)
	}
	return object.last().is(inflected|rules|document) || len(object) == 1
}

// prefersWork reports whether a clause with no lasting word says how to work: to ask
// first, in which language to reply, what to do before shipping or what to use.
func (c *clause) prefersWork(in setting) bool {
	ws := c.words
	body := ws.skip(opener | you | must | should)
	head := body.at(0)
	isSoftened := c.form.has(casual) && precedesShipping(ws, true) // 一下 is no "once" in "提交前跑一下"
	isHabit := ws.has(before|first) || in.beforeShip || in.inDoubt || c.chinese && c.asksEachTime()
	switch {
	case ws.has(ask) && isHabit && (c.chinese || head.is(ask|task|scoping)):
		return true
	case ws.has(phase | product), ws.has(once) && !isSoftened:
		return false
	case ws.has(language) && ws.has(be):
		// "Commit messages should be in English."
		return ws.at(0).is(work|ship|reply|every) && ws.has(work|ship|reply) && ws.at(ws.index(be)-1).is(must|should)
	case ws.has(language):
		return choosesLanguage(body) && !ws.has(handles|pointer|task)
	case head.shows(stays):
		return ws.has(work) && !ws.has(until|me|and)
	case ws.has(pointer | destroy):
		return false
	case ws.has(be):
		// "All commits must be signed", but "all tables must be emptied" is done once.
		isDuty := head.is(every) && ws.at(ws.index(be)-1).is(must)
		return isDuty && (ws.has(ship) || ws.has(work) && !ws.show(pastForm))
	case in.beforeShip || precedesShipping(ws, c.chinese):
		return (ws.has(run) || ws.has(ensure|must) || head.is(use)) && !ws.has(task)
	case setsCadence(body, c.chinese), !c.chinese && setsManner(body):
		return true
	case head.is(prefer):
		return ws.has(work|ship|instead) && (!c.chinese || body.at(1).is(verb))
	case head.is(only) && body.at(1).is(change|ship|use):
		return ws.has(work | name)
	case c.chinese && ws.at(ws.index(must)+1).is(change|use) && ws.has(must):
		return true // "只能修改…"
	case head.is(use):
		isBare := head.isPlainVerb() && !ws.has(article) && len(body) <= shortOrder
		// "Use gh to close all PRs", "use pnpm to install lodash".
		isOneJob := ws.show(toward) && (ws.has(every) || ws.has(ship) && ws.last().is(unlisted|name))
		return isBare && !isOneJob && (ws.has(instead) || ws.has(every|only) || !c.chinese && ws.has(work|ship))
	}
	isOfAll := head.is(every) || c.chinese && (ws.has(every) || ws.at(ws.index(must)+1).is(add) && !in.afterOrder)
	return ws.has(must) && ws.has(ship|work) && isOfAll && !ws.has(report|me)
}

// asksEachTime reports whether a Chinese clause has the user asked in every case, or in doubt.
// After an order, as in "delete them all and tell me", it only calls for a report.
func (c *clause) asksEachTime() bool {
	ws := c.words
	lead := ws[:max(ws.index(ask), 0)]
	if lead.has(destroy) && !lead.has(must|should) {
		return false
	}
	return ws.has(every) || lead.show(doubt) && !lead.has(verb) && !c.form.has(casual)
}

// choosesLanguage reports whether an order that names a language is about replies, or about
// what is written in the work.
func choosesLanguage(body words) bool {
	const bareChoice = 4 // words, as in "use British spelling"
	head := body.at(0)
	isSpoken := body.has(reply) || head.is(ask) && body.at(1).is(language)
	isWritten := body.has(work|ship) && head.is(use|add|work|ship)
	return isSpoken || isWritten || head.is(use) && len(body) <= bareChoice
}

// setsCadence reports whether an order says how often to do a thing: "commit often", or in Chinese
// "in small steps" or "when each phase is done".
func setsCadence(body words, chinese bool) bool {
	at := body.index(ship)
	if at < 0 || body.has(report|me|task) {
		return false
	}
	namesJob := slices.ContainsFunc(body[at+1:], func(w word) bool {
		return w.is(every|name|unlisted) && !w.shows(portions)
	})
	if namesJob && body.show(portions) {
		return false // "upgrade React incrementally"
	}
	if !chinese {
		return body[0].isPlainVerb() && body.show(cadence|portions)
	}
	isAfterEach := at > 0 && body[0].is(every) && body[:at].has(when)
	return !body.has(name) && (isAfterEach || body.at(at-1).shows(cadence|portions))
}

// setsManner reports whether an order says how all commits, pull requests or subagents are
// to be, as "link each commit to its issue", "keep PRs small" and "one commit per fix" do.
func setsManner(body words) bool {
	at := body.index(ship)
	isOfEach := at == 2 && body[1].is(every) || body.at(at+1).is(every)
	if isOfEach && body[0].is(unlisted|add) {
		return true
	}
	if body.has(name) || body.show(numeral|several) {
		return false
	}
	hasComplement := body.at(1).shows(plural) && len(body) > 2 && !body[2].shows(toward) && !body.has(article)
	// "Make dummy commits on main" is one job, so only a size may go on to a place.
	isGeneral := len(body) == 3 || body.at(1).shows(grain) && body.at(3).is(prep)
	hasAdjective := body.at(1).is(unlisted) && body.at(2).shows(plural) && isGeneral
	switch head := body.at(0); {
	case head.is(add | run):
		return hasComplement || hasAdjective
	case head.shows(light): // "do separate commits", but not "list recent commits"
		return hasAdjective && body[2].is(ship)
	case head.is(use): // "use worktrees for your agents"
		return body.last().shows(plural) && body.has(prep) && !body[1].is(ship)
	}
	return false
}

// precedesShipping reports whether the words have "before you commit" or the like.
func precedesShipping(ws words, chinese bool) bool {
	i := ws.index(before)
	if chinese {
		return i > 0 && ws[:i].has(ship)
	}
	return i >= 0 && ws[i:].has(ship)
}
