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
	binds      bool // it has a word of duty or leave
}

// A heading lends its sense to the items under it.
type heading struct {
	sentence int32
	roles    role
	negated  bool
}

// noHeading is the sentence of the heading of a line that has none.
const noHeading = -1

// lent is the roles that a heading passes on.
const lent = weak | permit | revoke | void | history | agenda | rule

// A line is the tokens from first up to the next line.
type line struct {
	first int32
	depth int // how many headings it stands under
}

// divide finds the clauses and sentences.
func (t *Text) divide() {
	var headings []heading
	lines := t.lines()
	for n, l := range lines[:len(lines)-1] {
		headings = headings[:min(l.depth, len(headings))]
		under := heading{sentence: noHeading}
		if len(headings) > 0 {
			under = headings[len(headings)-1]
		}
		if strings.HasSuffix(t.source[:t.token(l.first).start], "[x] ") {
			under.roles |= past
		}
		if end := lines[n+1].first; l.first < end {
			t.divideLine(l.first, end, under)
			under = t.asHeading()
		}
		headings = append(headings, under)
	}
}

// lines returns the lines that package lang finds, with wrapped ones put together, and then
// an empty one. The "1." or "[x]" of an item becomes a line that says nothing.
func (t *Text) lines() []line {
	lines := []line{{}}
	end := line{first: int32(len(t.tokens))}
	if !strings.Contains(t.source, "\n") && lang.WithoutBullet(t.source) == t.source {
		return append(lines, end) // as most rules are
	}
	var i int32
	for s := range lang.Sentences(t.source, t.source) {
		opening := s.Clauses[0]
		for int(t.token(i).start) < opening.Start {
			i++
		}
		if !s.StartsLine || !opening.Item && t.isWrapped(i) {
			continue
		}
		if first := t.token(i); first.gap&lang.Newline == 0 { // a marker is before it
			first.gap &^= lang.Stop | lang.Comma
			t.tokens[i-1].roles, t.tokens[i-1].meaning = filler, 0
			lines = append(lines, line{i - 1, len(s.Headings)})
		}
		lines = append(lines, line{i, len(s.Headings)})
	}
	return append(lines, end)
}

// isWrapped reports whether token i, which opens a line, goes on with the sentence before it.
// Summaries are wrapped at any width.
func (t *Text) isWrapped(i int32) bool {
	k, between := t.token(i), t.before(i)
	margin := between[strings.LastIndexByte(between, '\n')+1:]
	if i == 0 || k.gap&(lang.Stop|lang.Colon) != 0 || strings.ContainsAny(margin, "#*|>") {
		return false
	}
	last := &t.tokens[t.wordBefore(i)]
	if last.roles.has(not | place | conjunction) {
		return true // no sentence ends so
	}
	opensSentence := k.capital && last.isContent() || k.ideograph && t.tokens[i-1].ideograph
	return k.gap&lang.EmptyLine == 0 && !opensSentence
}

// asHeading returns what the line that was just divided lends to any under it.
func (t *Text) asHeading() heading {
	last := t.clauses[len(t.clauses)-1]
	introduces := t.token(last.end).gap&lang.Colon != 0
	// "Do not:" forbids its items, but "## Never push" is a rule by itself.
	isLabel := last.roles.has(after) && last.content <= 2*word // "Forbidden git habits"
	isBare := last.content == 0 || introduces && last.content <= 3*word || isLabel
	return heading{last.sentence, last.roles & lent, last.negated && !last.roles.has(past) && isBare}
}

// divideLine divides a line at each full stop and semicolon.
func (t *Text) divideLine(first, end int32, under heading) {
	lead := under
	for start := first; start < end; {
		stop := start + 1
		for stop < end && t.tokens[stop].gap&lang.Stop == 0 {
			stop++
		}
		lead = t.sentence(start, stop, lead)
		// What a colon introduces goes on past a semicolon, but not a full stop.
		if t.token(stop).gap&lang.Semicolon == 0 {
			lead = under
		}
		start = stop
	}
}

// sentence divides the tokens of one sentence, and returns what it lends to the next.
func (t *Text) sentence(first, end int32, lead heading) heading {
	s := sentence{first: int32(len(t.clauses)), heading: lead.sentence, asks: t.token(end).gap&lang.Question != 0}
	if s.heading == noHeading {
		s.heading = int32(len(t.sentences))
	}
	for i := first; i < end; {
		c := t.clause(i, end)
		i = c.end
		own, closing := c.roles, t.token(i).gap
		c.roles |= lead.roles
		if lead.negated && !own.has(not|strong|permit|only|contrast) && !c.subordinate {
			c.negated, c.inherits = true, true
			lead.negated = c.content <= 2*word
		}
		if closing&lang.Colon != 0 {
			c.topic = !own.has(not)
			lead.roles |= own & lent
			lead.negated = c.negated && c.content <= word && !own.has(past)
		}
		// "On production, never migrate" does not ask for production.
		opensWithPlace := t.tokens[c.first].roles.has(place) || t.spells(c.first, "在")
		c.topic = c.topic || opensWithPlace && !own.has(not|rule)
		t.relate(&c, own, t.clauses[s.first:])
		s.roles |= c.roles
		// "All" alone is no word of duty, as in "and they all passed".
		s.binds = s.binds || c.roles.has(strong|permit) || c.roles&(rule|universal) == rule
		t.clauses = append(t.clauses, c)
	}
	s.end = int32(len(t.clauses))
	t.sentences = append(t.sentences, s)
	return lead
}
