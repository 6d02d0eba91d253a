package extract

import (
	"slices"
	"strings"
)

// A request need not be in the imperative, and its verb can be any word. What gives it away
// is grammar, of which there is little: a modal, a wish, a particle or a time.

// findWishes judges the remarks of a sentence that has a rule.
func findWishes(clauses []clause) {
	var earlier words // of the latest rule
	for i := range clauses {
		switch c := &clauses[i]; {
		case c.mood == rule:
			earlier = c.words
		case c.mood != remark || !c.standsByItself():
		case c.isRequest(), c.words.skip(opener | once).at(0).is(proceeds):
			c.mood = order
		case c.wishes(earlier):
			c.mood = wish
		}
	}
}

// wishes reports whether a clause asks for one act with no imperative: "the table needs
// deleting", "I want it gone", 演示集群拆了吧. It is given the words of the rule before it, if any.
func (c *clause) wishes(earlier words) bool {
	ws := c.words.skip(filler | also | and)
	switch {
	case !c.standsByItself(), ws.has(only | until), c.words.show(contrasts) && !ws.speaksOfDestroying():
		return false
	case c.chinese && (ws.has(lifts|be|muse|every|ask) || ws.show(limits|states|about) || c.words.show(follows)):
		return false
	case c.chinese:
		// After a ban, 先 says what to do instead.
		return ws.has(once) || ws.has(first) && !earlier.has(forbids) || c.isUrged && !ws.has(past|we)
	case ws.at(0).is(me):
		// After a rule, "I want the full history" is its reason.
		return ws[0].shows(wants) && (earlier == nil || ws.last().shows(pastForm|departs))
	}
	return ws.laysDutyOnOne()
}

// standsByItself reports whether a clause names something, and is no scope, reason, heading or rule.
func (c *clause) standsByItself() bool {
	ws := c.words
	return ws.has(content) && !ws.has(forbids|lasting) && !c.isScope() && !ws.head().is(because) && c.mark != ':'
}

// laysDutyOnOne reports whether the words open with a particular thing and go on to what it must
// undergo. "Commits must be signed" speaks of a kind, and "it must pass" of the rule's own thing.
func (ws words) laysDutyOnOne() bool {
	at := slices.IndexFunc(ws, func(w word) bool { return w.is(must|should) || w.shows(wants) })
	if at < 1 || ws[:at].has(report|be|when|me|we|you) {
		return false
	}
	if ws[at].shows(wants) {
		return ws.at(at + 1).shows(gerund)
	}
	isParticular := ws[0].is(article|name) || ws[0].is(pointer) && at > 1
	return isParticular && ws[at+1:].disposesOfSubject()
}

// actsOnOne reports whether the words are a task or an unlisted verb with one particular thing for its
// object. "Prefix the commits" and "bump the number before a release" can be done again.
func (ws words) actsOnOne() bool {
	isGeneral := ws.last().is(inflected|work) || ws.show(plural) || ws.has(lasting|when|before|every)
	isTask := ws.at(0).is(task) && ws.has(pointer|name)
	return (isTask || ws.opensWithUnlistedVerb(article|pointer)) && !isGeneral
}

// disposesOfSubject reports whether the words after a modal say what becomes of its subject, as
// "be emptied" and "go in the bin" do. "Be clean" and "go upstream" describe it.
func (ws words) disposesOfSubject() bool {
	ws = ws.skip(filler | also | once | every)
	return ws.at(0).shows(departs) && (len(ws) == 1 || ws.has(article)) || ws.at(0).is(be|task) && (ws.show(pastForm) || ws.has(destroy))
}

// isUrged reports whether a Chinese clause ends as a request for one act does. 了 does so only
// after a thing to act on, unlike that of 又来了.
func isUrged(clause string, ws words) bool {
	if strings.HasSuffix(clause, "了") {
		return ws.has(name | pointer | work | first | lifts | should)
	}
	return slices.ContainsFunc([]string{"吧", "掉", "一遍"}, func(end string) bool {
		return strings.HasSuffix(clause, end)
	})
}

// ordersDestruction reports whether the clause asks for something to be deleted or undone. In
// "the reset dialog should close" the word is a part of the subject.
func (c *clause) ordersDestruction() bool {
	if c.mood == order {
		return c.words.has(destroy)
	}
	return c.mood != rule && c.words[len(c.words)-1:].speaksOfDestroying() && c.wishes(nil)
}

func (c *clause) wishesDestruction() bool { return c.mood == wish && c.ordersDestruction() }

func (ws words) speaksOfDestroying() bool { return ws.has(destroy) || ws.show(destroyed) }
