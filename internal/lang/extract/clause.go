package extract

import (
	"strings"

	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/redact"
)

// shortOrder is the most words in a rule that has no word of duty, such as "no new dependencies".
const shortOrder = 8

// A mood is what a clause does.
type mood int

const (
	remark   mood = iota // a scope, a reason or a report
	order                // to do something once
	question             //
	rule                 // a sure constraint
)

// A clause is a part of a sentence with at most one order in it.
type clause struct {
	lang.Span
	words   words
	mark    byte // that follows it
	chinese bool
	mood    mood
	// isCasualOrder is set if a Chinese verb is doubled or has 一下, as in a passing request.
	isCasualOrder bool
}

// split returns the clauses of a sentence. "And" starts one where an order follows it.
func split(text string, s *lang.Sentence) (clauses []clause) {
	for _, c := range s.Clauses {
		ws, chinese := wordsIn(text, c.Span), isChinese(text, c.Span)
		start, from := c.Start, 0
		for i := 1; i < len(ws)-1; i++ {
			if !startsClause(ws[from:i], ws[i:]) {
				continue
			}
			clauses = append(clauses, clause{Span: lang.Span{Start: start, End: ws[i-1].End}, words: ws[from:i], chinese: chinese})
			start, from = ws[i].Start, i
		}
		if len(ws) > 0 {
			clauses = append(clauses, clause{Span: lang.Span{Start: start, End: c.End}, words: ws[from:], mark: c.Mark, chinese: chinese})
		}
	}
	for i := range clauses {
		clauses[i].isCasualOrder = clauses[i].chinese && isCasual(clauses[i].In(text))
	}
	return clauses
}

// isCasual reports whether a clause has a form such as 看一下, or opens with one such as 瞧瞧 or 比一比.
func isCasual(clause string) bool {
	r := []rune(redact.First(clause, 3))
	doubled := len(r) == 3 && r[0] >= 0x3400 && (r[0] == r[1] || r[0] == r[2] && r[1] == '一')
	return doubled || strings.Contains(clause, "一下")
}

func allWords(clauses []clause) (all words) {
	for _, c := range clauses {
		all = append(all, c.words...)
	}
	return all
}

func startsClause(done, rest words) bool {
	if len(done.skip(opener)) == 0 {
		return false
	}
	if rest[0].is(because) {
		return true
	}
	if !rest[0].is(and) {
		return false
	}
	next := rest.skip(filler | also | and).at(0)
	if next.is(forbids | lasting | ensure | no | me | we | you) {
		return true
	}
	// After a verb and its object, "and" with a destructive verb starts an order of its own.
	return next.is(destroy) && len(done) > 2 && !done.has(before|when|until)
}

// start returns the offset of the clause after any "and" or "but".
func (c *clause) start() int {
	if rest := c.words.skip(and); len(rest) > 0 && len(rest) < len(c.words) {
		return rest[0].Start
	}
	return c.Start
}

// isScope reports whether the clause only says where or when the next one holds.
func (c *clause) isScope() bool {
	ws := c.words.skip(filler | also | and)
	if c.chinese && ws.at(0).is(phase) && ws[1:].skip(filler).at(0).is(verb) {
		return false // "这次直接推送" is an order
	}
	if c.chinese {
		ends := ws.at(len(ws) - 1).is(when | before | prep)
		return ends || ws.at(0).is(scoping) && !ws.has(forbids|must|should)
	}
	return ws.at(0).is(scoping) || ws.at(0).is(only) && ws.at(1).is(scoping)
}

// isOrder reports whether the clause tells the agent to do something.
func (c *clause) isOrder() bool {
	if c.words.has(be|past) && !c.words.has(destroy) || c.isScope() {
		return false
	}
	ws := c.words.skip(opener | once | only | you | must | should)
	if c.chinese {
		return !ws.has(forbids) && (ws.skip(phase|filler).at(0).is(verb) || ws.has(task|destroy) || c.isCasualOrder)
	}
	// An unlisted verb shows by its object, as in "nuke the cache".
	return ws.at(0).isPlainVerb() || ws.at(0).is(unlisted) && ws.at(1).is(article|every|pointer)
}

// mayInstruct reports whether the clause has a word of duty or manner, and tells of nothing.
func (c *clause) mayInstruct() bool {
	const duty = forbids | lasting | must | should | prefer | ensure | ask | until
	isOfWork := c.mood == order && c.words.has(every|before|only) && c.words.has(ship|work|run)
	narrates := c.words.has(past|wh|lifts) || c.words.at(c.words.index(never|always)+1).is(inflected) && c.words.has(never|always)
	return len(c.words) > 2 && c.words.has(content) && !narrates && c.words.head().class != me && (c.words.has(duty) || isOfWork)
}

// A setting is what the rest of a sentence and its headings say of a clause.
type setting struct {
	lasts       bool // "From now on," or "Rules:"
	isLocal     bool // it lasts only by "In this repo,"
	recurs      bool // "Before each commit," which needs an order to follow
	beforeShip  bool // "Before you push," or "If unsure,"
	afterOrder  bool // a one-off order came first
	afterReport bool // so did a statement, which "no X" then goes on with
}

// isRule reports whether a clause is a sure constraint. In order:
//
//  1. A question, a report and the lifting of a rule are none.
//  2. An instruction is one if it is worded to last.
//  3. So is a prohibition about how to work.
//  4. So is a preference about how to work, unless it is for one time.
func (c *clause) isRule(in setting) bool {
	ws := c.words
	if !ws.has(content|says) || ws.head().is(because|wh|lifts) || c.chinese && ws[len(ws)-1].is(when|before) {
		return false
	}
	// To destroy some particular thing is an order, whatever else the clause says of it.
	if ws.has(destroy) && ws.has(pointer|once) && !ws.has(forbids|ask|whenever) && !in.recurs {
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
	case lasts:
		return true
	case marker.is(forbids):
		return c.forbidsWork(ws[:at], rest)
	}
	return c.prefersWork(in)
}

// directive returns the index of the word that makes the clause an instruction, such
// as "never" or "must", or -1.
func (c *clause) directive(in setting) int {
	for i, w := range c.words {
		if !w.is(forbids | always | must | should) {
			continue
		}
		if c.chinese && directsInChinese(c.words, i) || !c.chinese && directsInEnglish(c.words, i, in) {
			return i
		}
	}
	return -1
}

func directsInEnglish(ws words, i int, in setting) bool {
	marker, rest := ws[i], ws[i+1:].skip(filler)
	if marker.is(must|should) && rest.at(0).is(never|always) {
		return false // the next word is the marker
	}
	obliges := marker.is(must|should) || ws.at(i-1).is(must|should)
	// An order needs a verb in its plain form. Only "avoid" and "stop" take another.
	isVerb := rest.at(0).is(verb|unlisted|product|document|prefer|be|says|lifts|turns|switches|work|first) || len(rest) == 0
	isVerb = isVerb && !rest.at(0).is(inflected)
	switch {
	case marker.is(never|always) && (!isVerb || rest.at(0).is(be) && !obliges && rest.at(1).is(article|inflected)):
		return false
	case marker.is(dont) && rest.at(0).is(muse|past|you|we|me):
		return false
	}
	lead := ws[:i]
	for len(lead) > 0 && lead[len(lead)-1].is(opener|must|should) {
		lead = lead[:len(lead)-1]
	}
	subject := lead.at(len(lead) - 1)
	switch {
	case len(lead) == 0:
		goesOnReporting := in.afterReport && ws[0].is(and) && !rest.at(0).is(verb) // "it seems to hang and never load"
		return !goesOnReporting || marker.is(dont)
	case lead.has(report), subject.is(me | pointer | be):
		return false
	case subject.is(you):
		return obliges || marker.is(dont) || in.lasts || lead.has(henceforth) // "you never test" is a complaint
	case subject.is(we):
		return (obliges || !in.afterOrder && rest.at(0).is(verb&^task)) && !rest.has(pointer)
	}
	// "The dialog should never close" is about the product.
	if (marker.is(should) || ws.at(i-1).is(should)) && !ws.has(ship|work|reply) {
		return false
	}
	isTask := lead.skip(opener).at(0).is(task | destroy)
	return obliges && !isTask || lead.skip(filler|also|and).at(0).is(scoping) && !lead.has(be|me)
}

func directsInChinese(ws words, i int) bool {
	lead, rest := ws[:i], ws[i+1:]
	switch {
	case lead.has(says | past), lead.at(i - 1).is(me | muse | be):
		return false
	case ws[i].is(forbids):
		// "禁止用户…" and "不允许重复点击" describe the product.
		return len(rest) > 0 && !rest.at(0).is(muse) && (ws[i].is(dont) || !ws.has(product) || rest.has(change|destroy))
	case ws[i].is(always):
		return !ws.has(muse|past|be) && !lead.has(pointer) && ws.has(verb|must|should|forbids|language|first)
	}
	// "这个接口以后要废弃" tells what will happen.
	foretells := ws[i].is(should) && (lead.has(pointer) || !rest.has(verb|language|first))
	return !foretells && !lead.has(muse) && !ws.has(past) && !rest.at(0).is(muse)
}

// forbidsWork reports whether a prohibition is about how to work, given the words
// before and after its negation.
func (c *clause) forbidsWork(lead, rest words) bool {
	if rest.skip(filler).at(0).is(ask) {
		return false // "don't ask" widens what the agent may do, which takes a lasting word
	}
	if c.words.has(ask) || rest.at(0).is(reply) {
		return true
	}
	action := rest.index(verb)
	if action < 0 || action > 2 {
		isOfWork := c.words.has(ship) || !lead.has(we) && c.words.has(work) && rest.has(work|name|inflected)
		return isOfWork && !c.words.has(product) && !lead.has(pointer)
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
	// In Chinese, a word in Latin letters is a name.
	isBare := object.at(0).is(every|name) || len(object) == 1 && object[0].is(unlisted)
	return doing.is(add) && isBare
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
		isBan := body.has(work|ship) && len(body) <= shortOrder || lasts
		return isBan && !in.afterReport && body.at(1).is(content) && !ws.has(be|past|pointer|product|article)
	case ws.has(alone):
		return (ws.has(work|name) || lasts || !ws.has(pointer|product)) && !ws.has(past|me)
	case lasts:
		return c.ordersFromNowOn(in)
	case in.recurs || ws.has(whenever):
		return c.ordersEachTime()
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
		return ws.has(verb|language|only|every|first) && !ws.has(muse|past) && (!isWeak || ws.has(use|only|every))
	}
	body := ws.skip(opener | you | we | only)
	if isWeak {
		return body.at(0).is(use|prefer|ship|run|reply) && !ws.has(article)
	}
	return body.at(0).isPlainVerb() || body.at(0).is(unlisted|every|prefer|turns|work) || ws.has(ship|work) && !ws.has(pointer)
}

// holdsOwnOrder reports whether a clause that opens with its scope goes on to an
// order with no comma between, as in "from now on use tabs".
func (c *clause) holdsOwnOrder() bool {
	ws := c.words.skip(filler | also | and)
	if c.chinese {
		return !ws.at(len(ws)-1).is(when|before|prep) && ws[1:].has(verb|language)
	}
	if ws.at(0).is(henceforth) {
		return len(ws) > 2 && !ws.at(1).is(scoping|article|pointer) || ws[1:].has(use|reply|ask|run)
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
	repairs := head.is(task) && ws.has(pointer|product) || head.is(destroy) && ws.has(pointer|product|whenever)
	isOfProduct := ws.has(whenever) && ws.has(product|muse)
	return c.isOrder() && !repairs && !isOfProduct
}

// prefersWork reports whether a clause with no lasting word says how to work: to ask
// first, in which language to reply, what to do before shipping or what to use.
func (c *clause) prefersWork(in setting) bool {
	ws := c.words
	body := ws.skip(opener | you | must | should)
	head := body.at(0)
	switch {
	case ws.has(ask) && (ws.has(before|first) || c.chinese && ws.has(every) || in.beforeShip) && (c.chinese || head.is(ask|task|scoping)):
		return true
	case ws.has(once | phase | product):
		return false
	case ws.has(language):
		spoken := ws.has(reply) || ws.has(work|ship) && head.is(use|add|work|ship) || head.is(use) && len(body) <= 4
		return spoken && !ws.has(handles|pointer|task|be)
	case head.is(unlisted|add) && body.at(1).is(every) && body.at(2).is(ship):
		return !body.at(2).is(inflected) // "link each commit to its issue"
	case ws.has(pointer | destroy | be):
		return false
	case in.beforeShip || precedesShipping(ws, c.chinese):
		return ws.has(run) && !ws.has(task)
	case head.is(prefer):
		return ws.has(work | ship | instead)
	case head.is(only) && body.at(1).is(change|ship|use):
		return ws.has(work | name)
	case c.chinese && ws.at(ws.index(must)+1).is(change|use) && ws.has(must):
		return true // "只能修改…"
	case head.is(use):
		isBare := head.isPlainVerb() && body.at(1).is(content) && !ws.has(article) && len(body) <= shortOrder
		return isBare && (ws.has(instead) || ws.has(every|only) || !c.chinese && ws.has(work|ship))
	}
	// "All commits must be signed".
	return ws.has(must) && ws.has(ship|work) && (c.chinese && ws.has(every) || head.is(every)) && !ws.has(report|me)
}

// precedesShipping reports whether the words have "before you commit" or the like.
func precedesShipping(ws words, chinese bool) bool {
	i := ws.index(before)
	if chinese {
		return i > 0 && ws[:i].has(ship)
	}
	return i >= 0 && ws[i:].has(ship)
}
