package extract

import (
	"slices"
	"strings"
)

// A request need not be in the imperative, and its verb can be any word. What gives it away
// is grammar, of which there is little: a modal, a wish, a particle or a time.

// findWishes marks the remarks that ask for something.
func findWishes(clauses []clause) {
	for i := range clauses {
		if c := &clauses[i]; c.mood == remark && c.wishes() {
			c.mood = wish
		}
	}
}

// wishes reports whether a clause asks for one act with no imperative: "the table needs
// deleting", "I want it gone", 演示集群拆了吧.
func (c *clause) wishes() bool {
	ws := c.words.skip(filler | also | and)
	switch {
	case !c.standsByItself(), ws.has(only | until):
		return false
	case c.chinese && (ws.has(lifts|be|muse|every|ask) || ws.show(limits|states|about)):
		return false
	case c.chinese:
		return ws.has(first|once) || c.isUrged && !ws.has(past|we)
	}
	isOwnWish := ws.at(0).is(me) && ws[0].shows(wants) && !ws.has(you)
	return isOwnWish || c.isRequest() || ws.skip(once).at(0).is(proceeds) || ws.laysDutyOnOne()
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
	isParticular := ws[0].is(article|name) || ws[0].is(pointer) && at > 1
	if ws[at].shows(wants) {
		return isParticular || ws.at(at+1).is(inflected)
	}
	return isParticular && ws[at+1:].disposesOfSubject()
}

// disposesOfSubject reports whether the words after a modal say what becomes of its subject, as
// "be emptied" and a bare "go" do. "Be clean" and "go upstream" describe it.
func (ws words) disposesOfSubject() bool {
	ws = ws.skip(filler | also | once | every)
	return len(ws) == 1 && !ws[0].is(muse) || ws.at(0).is(be|task) && (ws.show(pastForm) || ws.has(destroy))
}

func isUrged(clause string) bool {
	return slices.ContainsFunc([]string{"了", "吧", "掉", "一遍"}, func(end string) bool {
		return strings.HasSuffix(clause, end)
	})
}

// ordersDestruction reports whether the clause asks for something to be deleted or undone. In
// "the reset dialog should close" the word is a part of the subject.
func (c *clause) ordersDestruction() bool {
	if c.mood == order {
		return c.words.has(destroy)
	}
	return c.mood != rule && c.words[len(c.words)-1:].speaksOfDestroying() && c.wishes()
}

func (ws words) speaksOfDestroying() bool { return ws.has(destroy) || ws.show(destroyed) }
