package extract

import "strings"

// judge gives each clause of a sentence its mood.
func judge(text string, clauses []clause, in setting, mark byte) {
	asking := false
	for i := range clauses {
		c := &clauses[i]
		// A question starts at its question word, or takes in the clause before a tag such as "right?".
		isLast := i == len(clauses)-1 || i == len(clauses)-2 && len(clauses[i+1].words) <= 2
		asking = asking || mark == '?' && (isLast || c.words.has(wh) || c.words.head().is(be|should))
		introducesList := c.mark == ':' && i == len(clauses)-1 && (c.words.has(pointer|below) || len(c.words) <= 3)
		switch {
		case asking:
			c.mood = question
		case c.words.has(says) && !c.words.has(forbids|me|lasting), c.words.has(muse) && c.mark == ':':
			return // the rest is reported speech
		case !introducesList && c.isRule(in):
			c.mood = rule
		case c.isOrder():
			c.mood, in.afterOrder = order, true
		}
		in.afterReport = in.afterReport || c.mood == remark && c.words.has(me|past|muse|be|name) && !c.isScope()
		isLeadIn := c.isScope() || !c.words.has(content) || c.mark == ':'
		if c.mood == remark && isLeadIn {
			in.lasts = in.lasts || (c.mark == ':' || i == 0 && !c.isScope() || !c.words.has(rules)) && announcesRules(c.words)
			isStressed := c.mark == ':' && strings.EqualFold(c.In(text), "important")
			in.lasts = in.lasts || isStressed
			in.isLocal = in.isLocal || c.words.has(here) || isStressed
			in.recurs = in.recurs || c.words.head().is(whenever) && !c.words.has(muse|past)
			in.beforeShip = in.beforeShip || precedesShipping(c.words, c.chinese) || c.words.has(first) && c.isScope()
		}
	}
	joinBrokenProhibition(clauses)
}

// joinBrokenProhibition finds the rule in "千万不要，删除…", where a comma parts the
// negation from its verb.
func joinBrokenProhibition(clauses []clause) {
	for i := range len(clauses) - 1 {
		bare := clauses[i].words.skip(opener)
		if len(bare) == 1 && bare[0].is(never) && clauses[i+1].mood == order {
			clauses[i].mood, clauses[i+1].mood = remark, rule
		}
	}
}
