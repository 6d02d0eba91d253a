package match

import (
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// A sentence is the passage within which an instruction must be found.
type sentence struct {
	first, end int32 // its clauses
	heading    int32 // the sentence that it stands under, or itself
	roles      role
	asks       bool
}

// A heading lends its sense to the items under it.
type heading struct {
	indent   int
	sentence int32
	roles    role
	negated  bool
}

// lent is the roles that a heading passes on.
const lent = weak | permit | revoke | void | history | agenda | rule

// divide finds the clauses and sentences.
func (t *Text) divide() {
	var headings []heading
	for first := 0; first < len(t.tokens); {
		end := first + 1
		for end < len(t.tokens) && !t.startsLine(end) {
			end++
		}
		indent := t.indent(first)
		for len(headings) > 0 && headings[len(headings)-1].indent >= indent {
			headings = headings[:len(headings)-1]
		}
		under := heading{sentence: int32(len(t.sentences))}
		if len(headings) > 0 {
			under = headings[len(headings)-1]
		}
		t.muteMarker(first, end)
		t.line(first, end, under)
		if h, ok := t.asHeading(first, end, indent); ok {
			headings = append(headings, h)
		}
		first = end
	}
}

// indent says how deep the line that starts at token i lies. An item is deeper than
// plain text with the same margin, and a Markdown heading is below zero.
func (t *Text) indent(i int) int {
	const headingLevels = 10
	prefix := t.prefix(i)
	marker := strings.TrimLeft(prefix, " \t")
	indent := 2 * (len(prefix) - len(marker))
	switch {
	case strings.HasPrefix(marker, "#"):
		return strings.Count(marker, "#") - headingLevels
	case strings.ContainsAny(marker, "-•+"), strings.Contains(marker, "* "), t.isNumbered(i):
		return indent + 1
	}
	return indent
}

// muteMarker keeps the "1." or "[x]" of an item from being read as content.
func (t *Text) muteMarker(first, end int) {
	k := &t.tokens[first]
	switch {
	case t.isNumbered(first) && first+1 < end:
		k.roles, k.meaning = filler, 0
		t.tokens[first+1].gap &^= lang.Stop | lang.Comma
	case t.spelling(first) == "x" && strings.Contains(t.prefix(first), "["):
		k.roles = filler | past
	}
}

// asHeading returns what the line that was just divided lends to those under it.
func (t *Text) asHeading(first, end, indent int) (heading, bool) {
	const maxTitle = 8 // tokens
	last, closing := t.clauses[len(t.clauses)-1], t.after(end-1).gap
	introduces := closing&lang.Colon != 0
	isTitle := end-first <= maxTitle && closing&lang.Stop == 0 && !strings.Contains(t.prefix(first), "-")
	if !introduces && !isTitle && indent >= 0 {
		return heading{}, false
	}
	// "Do not:" forbids its items, but "## Never push" is a rule by itself.
	isBare := last.content == 0 || introduces && last.content <= 3*word || last.roles.has(after) && last.content <= 2*word
	return heading{indent, last.sentence, last.roles & lent, last.negated && !last.roles.has(past) && isBare}, true
}

// prefix returns what stands before the first token of a line.
func (t *Text) prefix(i int) string {
	between := t.before(i)
	return between[strings.LastIndexByte(between, '\n')+1:]
}

// isNumbered reports whether token i could be the number of an item.
func (t *Text) isNumbered(i int) bool {
	const maxDigits = 2
	if !t.isNumber(i) || len(t.spelling(i)) > maxDigits {
		return false
	}
	r, _ := lang.RuneAt(t.source, int(t.tokens[i].end))
	return r == '.' || r == ')' || r == '、'
}

// startsLine tells a new line from a sentence that was merely wrapped.
func (t *Text) startsLine(i int) bool {
	k := &t.tokens[i]
	if k.gap&lang.Newline == 0 {
		return false
	}
	if k.gap&(lang.Stop|lang.Colon) != 0 || strings.ContainsAny(t.prefix(i), "-*•+#|>") || t.isNumbered(i) {
		return true
	}
	previous := i - 1
	for previous > 0 && t.tokens[previous].roles == filler && t.tokens[previous].ideograph {
		previous--
	}
	last := t.tokens[previous]
	if last.roles.has(not | place | conjunction) {
		return false // no sentence ends so
	}
	return k.gap&lang.EmptyLine != 0 || k.capital && last.isContent() || k.ideograph && t.tokens[i-1].ideograph
}

// line divides the tokens of one line.
func (t *Text) line(first, end int, under heading) {
	lead := under
	for start := first; start < end; {
		stop := start + 1
		for stop < end && t.tokens[stop].gap&lang.Stop == 0 {
			stop++
		}
		lead = t.sentence(start, stop, lead)
		// What a colon introduces goes on past a semicolon, but not a full stop.
		if t.after(stop-1).gap&lang.Semicolon == 0 {
			lead = under
		}
		start = stop
	}
}

// sentence divides the tokens of one sentence, and returns what it lends to the next.
func (t *Text) sentence(first, end int, lead heading) heading {
	s := sentence{first: int32(len(t.clauses)), heading: lead.sentence, asks: t.after(end-1).gap&lang.Question != 0}
	for i := first; i < end; {
		c := t.clause(i, end)
		i = int(c.end)
		own, closing := c.roles, t.after(i-1).gap
		c.roles |= lead.roles
		if lead.negated && !own.has(not|strong|permit|only|contrast) && !c.subordinate {
			c.negated, c.inherits = true, true
			lead.negated = closing&lang.Comma == 0 || c.content <= 2*word
		}
		if closing&lang.Colon != 0 && i < end {
			c.topic = !own.has(not) || c.content > word
			lead.roles |= own & lent
			lead.negated = c.negated && c.content <= word && !own.has(past)
		}
		// "On production, never migrate" does not ask for production.
		opensWithPlace := t.tokens[c.first].roles.has(place) || t.spells(c.first, "在")
		c.topic = c.topic || opensWithPlace && i < end && !own.has(not|rule)
		t.relate(&c, own, t.clauses[s.first:])
		s.roles |= c.roles
		t.clauses = append(t.clauses, c)
	}
	s.end = int32(len(t.clauses))
	t.sentences = append(t.sentences, s)
	return lead
}
