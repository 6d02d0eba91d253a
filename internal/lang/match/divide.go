package match

import (
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// A sentence is the passage within which an instruction must be found: a sentence of
// package lang, or its part up to a semicolon.
type sentence struct {
	first, end int32 // its clauses
	heading    int32 // the sentence that it stands under, or itself
	roles      role
	asks       bool
	introduces bool // it has a colon
	binds      bool // it has a word of duty or leave
}

// divide gives each token to a clause and a sentence, as package lang finds them.
func (t *Text) divide() {
	const tokensPerClause = 6
	t.clauses = make([]clause, 0, len(t.tokens)/tokensPerClause+1)
	// The last of these is the current line, and the one before it what that stands under.
	headings := []heading{{sentence: noHeading}}
	for s := range lang.Sentences(t.source, t.unwrapped()) {
		if s.StartsLine {
			headings = headings[:min(len(s.Headings)+1, len(headings))]
			headings = append(headings, headings[len(headings)-1])
		}
		lead := headings[len(headings)-2]
		if strings.HasSuffix(t.source[:s.Clauses[0].Start], "[x] ") {
			lead.roles |= past
		}
		t.addMarker(s.Clauses[0].Start)
		sentences, from := len(t.sentences), 0
		for n, c := range s.Clauses {
			// What a colon introduces goes on past a semicolon, but not a full stop.
			if c.Mark == ';' || n+1 == len(s.Clauses) {
				lead = t.addSentence(s.Clauses[from:n+1], lead)
				from = n + 1
			}
		}
		if len(t.sentences) > sentences {
			headings[len(headings)-1] = t.asHeading()
		}
	}
	t.addMarker(len(t.source))
}

// unwrapped returns the source as prose, with each wrapped line joined to the one before it.
func (t *Text) unwrapped() string {
	prose := lang.Prose(t.source)
	for i := 1; i < len(t.tokens); i++ {
		if t.tokens[i].gap&lang.Newline == 0 || !t.isWrapped(int32(i)) {
			continue
		}
		for at := t.tokens[i-1].end; at < t.tokens[i].start; at++ {
			if prose[at] == '\n' {
				prose[at] = ' '
			}
		}
	}
	return string(prose)
}

// isWrapped reports whether token i, which opens a line, goes on with the sentence before it.
// Summaries are wrapped at any width.
func (t *Text) isWrapped(i int32) bool {
	k, between := t.token(i), t.before(i)
	margin := strings.TrimLeft(between[strings.LastIndexByte(between, '\n')+1:], " \t")
	line := t.source[int(k.start)-len(margin):]
	isMarked := strings.ContainsAny(margin, "#*|>") || len(lang.WithoutBullet(line)) < len(line)
	if isMarked || k.gap&(lang.Stop|lang.Colon) != 0 {
		return false
	}
	last := &t.tokens[t.wordBefore(i)]
	if last.roles.has(not | place | conjunction) {
		return true // no sentence ends so
	}
	opensSentence := k.capital && last.isContent() || k.ideograph && t.tokens[i-1].ideograph
	return k.gap&lang.EmptyLine == 0 && !opensSentence
}

// undivided returns the first token that is in no clause yet.
func (t *Text) undivided() int32 {
	if len(t.clauses) == 0 {
		return 0
	}
	return t.clauses[len(t.clauses)-1].end
}

// undividedUpTo returns the end of those tokens in no clause that start before an offset.
func (t *Text) undividedUpTo(offset int) int32 {
	i := t.undivided()
	for int(t.token(i).start) < offset {
		i++
	}
	return i
}

// addMarker makes a sentence that says nothing of the "1." or "[x]" before an offset.
func (t *Text) addMarker(offset int) {
	first, end := t.undivided(), t.undividedUpTo(offset)
	if first == end {
		return
	}
	for i := first; i < end; i++ {
		t.tokens[i].roles, t.tokens[i].meaning = filler, 0
	}
	t.token(end).gap &^= lang.Stop | lang.Comma
	t.addSentence([]lang.Clause{{Span: lang.Span{End: offset}}}, heading{sentence: noHeading})
}

// addSentence reads the clauses of one sentence, and returns what it lends to the next.
func (t *Text) addSentence(clauses []lang.Clause, lead heading) heading {
	s := sentence{first: int32(len(t.clauses)), heading: lead.sentence, asks: clauses[len(clauses)-1].Mark == '?'}
	if s.heading == noHeading {
		s.heading = int32(len(t.sentences))
	}
	for n, found := range clauses {
		end := t.undividedUpTo(found.End)
		next := t.token(end)
		// The end of an aside is no pause, nor is the comma between two adjectives of a description.
		goesOn := (found.Mark == ')' || found.Mark == ',') && next.gap&pause == 0 || next.roles.has(relative)
		if goesOn && n+1 < len(clauses) {
			continue
		}
		for t.undivided() < end {
			c := t.clause(t.undivided(), end)
			c.introduces = c.end == end && next.gap&lang.Colon != 0
			c.aside = n > 0 && clauses[n-1].Mark == '('
			own := c.roles
			lead = t.inherit(&c, lead)
			t.relate(&c, own, t.clauses[s.first:])
			t.clauses = append(t.clauses, c)
			s.roles |= c.roles
			s.introduces = s.introduces || c.introduces
			// "All" alone is no word of duty, as in "and they all passed".
			s.binds = s.binds || c.roles.has(strong|permit) || c.roles&(rule|universal) == rule
		}
	}
	s.end = int32(len(t.clauses))
	if s.first < s.end {
		t.sentences = append(t.sentences, s)
	}
	return lead
}
