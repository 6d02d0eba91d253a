package extract

// cues are the classes of which a rule has one, unless a heading or a trait makes it a rule.
const cues = forbids | lasting | must | should | no | alone | prefer | ask | language | use | only | ship |
	rules | first

// judge gives each clause of a sentence its mood.
func (s *sentence) judge(in setting) {
	clauses, mark := s.clauses, s.mark
	// Most sentences have no cue, and judging them in full would only take time.
	mayBeRule := s.has(cues) || s.words.show(plural|stays|practice|length) || in != setting{}
	asking := false
	for i := range clauses {
		c := &clauses[i]
		// A question starts at its question word, or takes in the clause before a tag such as "right?".
		isLast := i == len(clauses)-1 || i == len(clauses)-2 && len(clauses[i+1].words) <= 2
		asking = asking || mark == '?' && (isLast || c.words.has(wh) || c.words.head().is(be|should))
		introducesList := c.mark == ':' && i == len(clauses)-1 && (c.words.has(pointer|below) || len(c.words) <= 3)
		in.isLast = i == len(clauses)-1
		switch {
		case asking:
			c.mood = question
		case c.words.has(says) && !c.words.has(forbids|me|lasting), c.words.has(muse) && c.mark == ':':
			return // the rest is reported speech
		case mayBeRule && !introducesList && c.isRule(in):
			c.mood, in.afterRule = rule, true
		case c.isOrder(), in.afterRule && c.isRequest():
			c.mood, in.afterOrder = order, true
		}
		in.midEmbedded = c.mood != rule && !c.chinese && c.words.embedsStatement()
		in.midReport = c.mood == remark && c.mark == 0 && c.words.has(be)
		if mayBeRule && c.mood == remark && !closesEarlier(clauses, i) {
			in.learn(c, i == 0)
		}
	}
	joinBrokenProhibition(clauses)
}

// closesEarlier reports whether clause i is a bare lasting word that may belong to the clause before
// it, as in "one key a service, always; revoke the old one". It then makes nothing after it last.
func closesEarlier(clauses []clause, i int) bool {
	if i == 0 || i == len(clauses)-1 || clauses[i].chinese { // 以后 stands before its verb
		return false
	}
	earlier, tag, next := clauses[i-1], clauses[i], clauses[i+1].words
	isTag := tag.words[0].is(lasting) && !tag.words.has(content) && earlier.words.has(content)
	if !isTag || tag.mark == ':' || earlier.mark == ';' || earlier.isScope() {
		return false
	}
	return tag.mark == ';' || next[0].is(and) || next.skip(opener).actsOnOne()
}

// learn takes what a remark says of the clauses after it.
func (in *setting) learn(c *clause, isFirst bool) {
	ws, isScope := c.words, c.isScope()
	in.afterReport = in.afterReport || ws.has(me|past|muse|be|name) && !isScope
	if !isScope && ws.has(content) && c.mark != ':' {
		return
	}
	// "From now on we are on Postgres" is news, and what follows from it is done once.
	isNews := ws.has(we | me | be)
	mayAnnounce := c.mark == ':' || !isNews && (isFirst && !isScope || !ws.has(rules))
	in.lasts = in.lasts || mayAnnounce && announcesRules(ws)
	in.isLocal = in.isLocal || ws.has(here)
	in.beforeShip = in.beforeShip || precedesShipping(ws, c.chinese) || ws.has(first) && isScope
	in.inDoubt = in.inDoubt || isScope && ws.show(doubt)
	narrates := ws.has(muse|past) || ws.show(pastForm) && !ws.has(be)
	if ws.head().is(whenever) && !narrates {
		in.recurs = true
		in.isEvent = !isAgentsDoing(ws.skip(opener)[1:], c.chinese)
	}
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
