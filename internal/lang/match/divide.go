package match

import "strings"

// A clause is a run of tokens with one polarity.
type clause struct {
	first, end  int32 // its tokens
	sentence    int32
	roles       role // of all its words, and those that it takes from its neighbours
	negated     bool
	forbids     bool  // its negation is not in the past tense
	inherits    bool  // its negation comes from a heading or the start of a list
	subordinate bool  // a condition or a reason
	topic       bool  // it only names what a later clause speaks of
	content     int32 // in half words
}

// A sentence is the passage within which an instruction must be found.
type sentence struct {
	first, end int32 // its clauses
	roles      role
	asks       bool
}

// A heading lends its sense to the items under it.
type heading struct {
	indent  int
	roles   role
	negated bool
}

const lent = weak | permit | revoke | history | agenda | rule

// divide finds the clauses and sentences.
func (t *Text) divide() {
	var headings []heading
	for first := 0; first < len(t.tokens); {
		end := first + 1
		for end < len(t.tokens) && !t.startsLine(end) {
			end++
		}
		prefix := t.prefix(first)
		marker := strings.TrimLeft(prefix, " \t")
		indent := 2 * (len(prefix) - len(marker))
		item := strings.ContainsAny(marker, "-•+") || strings.Contains(marker, "* ") || t.isNumbered(first)
		switch {
		case strings.HasPrefix(marker, "#"):
			indent = strings.Count(marker, "#") - 10
		case item:
			indent++
		}
		for len(headings) > 0 && headings[len(headings)-1].indent >= indent {
			headings = headings[:len(headings)-1]
		}
		var lead heading
		if len(headings) > 0 {
			lead = headings[len(headings)-1]
		}
		if t.isNumbered(first) && first+1 < end {
			t.tokens[first].roles, t.tokens[first].meaning = filler, 0
			t.tokens[first+1].gap &^= stop | comma
		}
		if strings.Contains(marker, "[") && t.spelling(first) == "x" {
			t.tokens[first].roles = filler | past
		}
		t.line(first, end, lead)
		// "Do not:" forbids its items, but "## Never push" is a rule by itself.
		last, introduces := t.clauses[len(t.clauses)-1], t.after(end-1).gap&colon != 0
		if introduces || indent < 0 || end-first <= 8 && t.after(end-1).gap&stop == 0 && !strings.Contains(marker, "-") {
			forbids := last.content == 0 || introduces && last.content <= 6 || last.roles&after != 0 && last.content <= 4
			headings = append(headings, heading{indent, last.roles & lent, last.negated && last.roles&past == 0 && forbids})
		}
		first = end
	}
}

// prefix returns what stands before the first token of a line.
func (t *Text) prefix(i int) string {
	from := 0
	if i > 0 {
		from = int(t.tokens[i-1].end)
	}
	between := t.source[from:t.tokens[i].start]
	return between[strings.LastIndexByte(between, '\n')+1:]
}

func (t *Text) isNumbered(i int) bool {
	r, _ := t.next(int(t.tokens[i].end))
	return len(t.spelling(i)) <= 2 && t.isNumber(i) && (r == '.' || r == ')' || r == '、')
}

// startsLine tells a new line from a sentence that was merely wrapped.
func (t *Text) startsLine(i int) bool {
	k := t.tokens[i]
	if k.gap&newline == 0 {
		return false
	}
	if k.gap&(stop|colon) != 0 || strings.ContainsAny(t.prefix(i), "-*•+#|>") || t.isNumbered(i) {
		return true
	}
	previous := i - 1
	for previous > 0 && t.tokens[previous].roles == filler && t.tokens[previous].ideograph {
		previous--
	}
	last := t.tokens[previous]
	return (k.gap&blank != 0 || k.capital && last.roles&filler == 0 || k.ideograph && t.tokens[i-1].ideograph) && last.roles&(not|place|conjunction) == 0
}

// line divides the tokens of one line.
func (t *Text) line(first, end int, under heading) {
	lead := under
	for start := first; start < end; {
		stopAt := start + 1
		for stopAt < end && t.tokens[stopAt].gap&stop == 0 {
			stopAt++
		}
		lead = t.sentence(start, stopAt, lead)
		// What a colon introduces goes on past a semicolon, but not a full stop.
		if r, _ := t.next(int(t.tokens[stopAt-1].end)); r != ';' {
			lead = under
		}
		start = stopAt
	}
}

func (t *Text) sentence(first, end int, lead heading) heading {
	s := sentence{first: int32(len(t.clauses)), asks: t.after(end-1).gap&question != 0}
	for i := first; i < end; {
		c := clause{first: int32(i), sentence: int32(len(t.sentences)), subordinate: t.tokens[i].roles&condition != 0}
		for ; i < end && (i == int(c.first) || !t.startsClause(i, &c)); i++ {
			t.take(&c, i)
		}
		c.end = int32(i)
		if c.forbids {
			c.roles &^= past | permit // "Generated files are not allowed"
		}
		own := c.roles
		if c.roles |= lead.roles; lead.negated && own&(not|strong|permit|only|contrast) == 0 && !c.subordinate {
			c.negated, c.inherits = true, true
			lead.negated = t.after(i-1).gap&comma == 0 || c.content <= 4
		}
		if t.after(i-1).gap&colon != 0 && i < end {
			c.topic = own&not == 0 || c.content > 2
			lead.roles, lead.negated = lead.roles|own&lent, c.negated && c.content <= 2 && own&past == 0
		}
		t.relate(&c, own, t.clauses[s.first:])
		s.roles |= c.roles
		t.clauses = append(t.clauses, c)
	}
	s.end = int32(len(t.clauses))
	t.sentences = append(t.sentences, s)
	return lead
}

func (t *Text) startsClause(i int, c *clause) bool {
	k := t.tokens[i]
	switch {
	case k.gap&(comma|colon) != 0:
		return k.roles&relative == 0
	case k.roles&(split|contrast|condition) != 0:
		return c.content > 0
	case k.roles&conjunction != 0: // "and are never marked" does, "and tabs" does not
		for j := i + 1; j < min(i+4, len(t.tokens)) && t.tokens[j].gap&(comma|stop) == 0; j++ {
			if t.tokens[j].roles&(not|strong|weak|preference|permit) != 0 {
				return c.roles&(not|rule) != 0 || j < i+3 && t.tokens[j-1].roles&filler != 0
			}
		}
	case t.spelling(i) == "not": // "use pnpm not npm"
		return c.content > 0 && t.tokens[i-1].roles&filler == 0 && t.after(i).roles&filler == 0
	case k.roles&(after|not) == not: // a negation that a subordinate clause cannot hold
		return c.subordinate && c.content > 0 && (t.spelling(i) == "dont" || t.spelling(i) == "never")
	}
	return false
}

// take adds token i to c.
func (t *Text) take(c *clause, i int) {
	k := &t.tokens[i]
	k.clause = int32(len(t.clauses))
	if t.narrates(c, i) {
		k.roles |= past
	}
	if c.roles |= k.roles; k.roles&(not|contrast) != 0 {
		c.negated, c.forbids = !c.negated, k.roles&(past|contrast) == 0
	}
	switch {
	case k.roles&filler != 0:
	case k.ideograph || k.gap&joined != 0:
		c.content++
	default:
		c.content += 2
	}
}

// narrates reports whether token i is a verb in the past tense, as in "I added" and
// "Added the", but not "Generated files" or "is added".
func (t *Text) narrates(c *clause, i int) bool {
	if word := t.spelling(i); t.tokens[i].roles&(filler|value) != 0 || len(word) < 5 || !strings.HasSuffix(word, "ed") || c.roles&(not|rule) != 0 {
		return false
	}
	for j := max(i-2, int(c.first)); j < i; j++ {
		if subject := t.spelling(j); subject == "i" || subject == "we" || subject == "ive" || subject == "assistant" {
			return true
		}
	}
	next := t.after(i)
	return c.content == 0 && (next.roles&filler != 0 && next.roles&(rule|not) == 0 || next.capital || next.roles&value != 0)
}

// relate applies what the clause c, with its own roles, shares with those before
// it in the sentence.
func (t *Text) relate(c *clause, own role, before []clause) {
	if len(before) == 0 {
		return
	}
	previous := &before[len(before)-1]
	switch opening := t.tokens[c.first].roles; {
	case own&weak != 0 && (c.content <= 2 || opening&split != 0) || opening&exception != 0:
		previous.roles |= own & (weak | exception) // ", where practical"
	case own&permit != 0 && opening&split != 0:
		previous.roles |= exception // ", but small ones are fine"
	case previous.content == 0:
		c.roles |= previous.roles & weak // "Ideally, ..."
	case previous.negated && !previous.subordinate && own&^(filler|value|place) == 0 && t.continuesList(c):
		c.negated, c.inherits = true, true // "never rebase, amend or squash"
	}
	if own&(not|rule|permit) != 0 && c.content <= 3 && t.spelling(int(c.first)) != "not" { // "X belongs to Y, do not edit"
		for i := range before {
			before[i].topic = before[i].topic || before[i].roles&(not|permit|strong) == 0
		}
	}
}

// continuesList reports whether a list that ends in "or" goes through c.
func (t *Text) continuesList(c *clause) bool {
	for i := int(c.first); i < min(int(c.first)+12, len(t.tokens)) && t.tokens[i].gap&(stop|newline) == 0; i++ {
		if word := t.spelling(i); word == "or" || word == "nor" || word == "或" {
			return true
		}
	}
	return false
}

// passage returns the text of the sentences from first to last.
func (t *Text) passage(first, last int32) string {
	from, to := int(t.tokens[t.clauses[t.sentences[first].first].first].start), int(t.tokens[t.clauses[t.sentences[last].end-1].end-1].end)
	for from > 0 && strings.IndexByte("`\"*_(./#[", t.source[from-1]) >= 0 {
		from--
	}
	for to < len(t.source) && strings.IndexByte("`\"*_).!?/]%", t.source[to]) >= 0 {
		to++
	}
	return t.source[from:to]
}
