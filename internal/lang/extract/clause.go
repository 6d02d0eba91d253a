package extract

import "github.com/waymark/waymark/internal/lang"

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
	form    form // of a Chinese one
}

func newClause(text string, span lang.Span, ws words, mark byte) clause {
	c := clause{Span: span, words: ws, mark: mark, chinese: isChinese(text, span)}
	if c.chinese {
		c.form = formOf(text, span, ws)
	}
	return c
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
	if c.chinese {
		if ws.at(0).is(phase) && ws[1:].skip(filler).at(0).is(verb) {
			return false // "这次直接推送" is an order
		}
		if ws.at(0).is(when) && ws.at(1).is(should) { // 如果要… lays no duty
			return !ws[2:].has(forbids | must | should)
		}
		// 下 after a verb is short for 一下.
		ends := ws.last().is(when|before) || ws.last().is(prep) && !ws.at(len(ws)-2).is(verb)
		return ends || ws.at(0).is(scoping) && !ws.has(forbids|must|should)
	}
	return ws.at(0).is(scoping) || ws.at(0).is(only) && ws.at(1).is(scoping)
}

// isOrder reports whether the clause tells the agent to do something.
func (c *clause) isOrder() bool {
	main := c.words
	if at := main.index(wh); at > 0 && !c.chinese { // "tell me why it is red"
		main = main[:at]
	}
	if main.has(be|past) && !c.words.has(destroy) && !c.form.has(doubled) || c.isScope() {
		return false
	}
	ws := c.words.skip(opener | once | only | you | must | should)
	if ws.at(0).is(we) && ws.at(1).is(must|should) && ws.at(2).is(destroy) || ws.destroysPassively() {
		return true
	}
	if c.chinese {
		exempts := ws[max(ws.index(verb), 0):].show(states) // "紧急回滚不在此列"
		isException := exempts || ws.last().shows(limits) && !ws.has(destroy)
		hasVerb := ws.skip(phase|filler).at(0).is(verb) || ws.has(task|destroy)
		return !ws.has(forbids) && !isException && (hasVerb || c.form.has(casual|addressed))
	}
	return ws.at(0).isPlainVerb() || ws.opensWithUnlistedVerb(article|every|pointer)
}

// mayInstruct reports whether the clause has a word of duty or manner, and tells of nothing.
func (c *clause) mayInstruct() bool {
	const duty = forbids | lasting | must | should | prefer | ensure | ask | until
	isOfWork := c.mood == order && c.words.has(every|before|only|when|first|instead) && c.words.has(ship|work|run)
	if len(c.words) <= 2 || !c.words.has(content) || !c.words.has(duty|rules) && !isOfWork {
		return false
	}
	return !c.words.tellsHabit() && !c.words.has(past|wh|lifts) && c.words.head().class != me
}

// isRequest reports whether the clause is an order in the form of a question: "can you…".
func (c *clause) isRequest() bool {
	ws := c.words.skip(opener)
	return ws.at(0).is(be) && ws.at(1).is(you|we)
}

// asksForAnotherWay reports whether a clause is a request such as "can we not commit the notes?"
// or "can you stick to one branch?"
func (c *clause) asksForAnotherWay() bool {
	ws := c.words
	return c.isRequest() && (ws.has(instead|dont) && ws.has(ship|work|run|use) || ws.has(lasting|prefer|ensure|until))
}
