package guess

import (
	"iter"
	"strings"

	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/lang/extract"
)

// A candidate is a main clause with the conditions that belong to it.
type candidate struct {
	lang.Clause
	tokens     []lang.Token
	main       int // the index of the first token after a leading condition
	lead       set // the classes in its lead-in or list heading
	question   bool
	introduces bool // a colon ends its line
	first      bool // it opens its sentence
	forbidden  bool // its heading forbids it
	long       bool // the message is of a length that is more often pasted than typed
}

const (
	longMessage = 1500
	// maxSentence bounds the clauses that wait for the end of their sentence.
	maxSentence = 32
)

// candidates yields the candidates of a blanked text. Each is valid until the next.
func (g *grammar) candidates(text string) iter.Seq[*candidate] {
	return func(yield func(*candidate) bool) {
		s := sentence{g: g, text: text}
		for c := range lang.Clauses(text) {
			if c.Title {
				continue
			}
			s.add(c)
			if (c.EndsSentence() || c.EndsLine || len(s.parts) >= maxSentence) && !s.flush(c, yield) {
				return
			}
		}
	}
}

// A sentence gathers clauses into candidates.
type sentence struct {
	g      *grammar
	text   string
	tokens []lang.Token
	parts  []candidate
	lead   set
	open   bool // the last part is a condition without its main clause

	heading        lang.Span
	headingClasses set
	headingForbids bool
}

// add takes the next clause, and cuts it where a new one starts without a comma: "and you", "because".
func (s *sentence) add(c lang.Clause) {
	g, from := s.g, len(s.tokens)
	s.tokens = g.AppendTokens(s.tokens, s.text, c.Span)
	if from == len(s.tokens) {
		return
	}
	for i := from + 1; i < len(s.tokens)-1; i++ {
		if class := s.tokens[i].Class; g.joiner.has(class) && g.subject.has(s.tokens[i+1].Class) || g.reason.has(class) {
			part := c
			part.End, part.Mark = s.tokens[i-1].End, ','
			s.addPart(part, from, i)
			from, c.Start = i, s.tokens[i].Start
		}
	}
	s.addPart(c, from, len(s.tokens))
}

// addPart makes s.tokens[from:to] a lead-in, the rest of the last part, or a part of its own.
func (s *sentence) addPart(c lang.Clause, from, to int) {
	g, tokens := s.g, s.tokens[from:to]
	classes, head := classesOf(tokens), g.head(tokens)[0].Class
	if classes&^g.leadIn == 0 {
		s.lead |= classes
		return
	}
	if n := len(s.parts); n > 0 {
		last := &s.parts[n-1]
		if s.continues(last, c, tokens) {
			start := to - len(tokens) - len(last.tokens)
			if s.open {
				last.main = len(last.tokens)
				s.open = false
			}
			last.End, last.Mark = c.End, c.Mark
			last.tokens = s.tokens[start:to]
			return
		}
	}
	if len(tokens) > 1 && g.joiner.has(tokens[0].Class) {
		c.Start = tokens[1].Start
	}
	s.parts = append(s.parts, candidate{Clause: c, tokens: tokens, lead: s.lead, first: len(s.parts) == 0})
	s.open = c.Mark == ',' && (g.condition.has(head) || g.condition.has(tokens[len(tokens)-1].Class))
	if c.Mark == ':' {
		s.lead |= classes
	}
}

// continues reports whether the clause c, which has these tokens, belongs to the part before it.
func (s *sentence) continues(last *candidate, c lang.Clause, tokens []lang.Token) bool {
	switch {
	case last.Mark == ':':
		return false
	case s.open:
		return true
	case last.Mark == ',':
		return s.g.isBareItem(tokens) || s.sharesNegation(last, c, tokens) || s.g.trails(c, tokens)
	case last.Mark == '-':
		return s.g.trails(c, tokens)
	}
	return false
}

// isBareItem reports whether tokens are a few words without a verb, as in a list of things.
func (g *grammar) isBareItem(tokens []lang.Token) bool {
	const maxItemTokens = 4
	if len(tokens) > maxItemTokens {
		return false
	}
	words := tokens
	if len(words) > 1 && g.joiner.has(words[0].Class) {
		words = words[1:]
	}
	headIsUnlisted := g.head(tokens)[0].Class <= lang.Ly // the classes up to Ly are shapes of words
	return classesOf(words)&g.verbal == 0 && headIsUnlisted
}

// sharesNegation reports whether the negation in last reaches c. "Don't commit, push
// or deploy" forbids all three, and must stay whole.
func (s *sentence) sharesNegation(last *candidate, c lang.Clause, tokens []lang.Token) bool {
	g := s.g
	if classesOf(last.tokens)&g.negation == 0 {
		return false
	}
	standsAlone := classesOf(tokens)&g.negation != 0 || g.subject.has(g.head(tokens)[0].Class)
	return !standsAlone && listsAlternatives(s.text[c.Start:])
}

// trails reports whether c only qualifies the clause before it, as "until I say so" does.
// A condition in the middle of a sentence belongs to the clause after it instead.
func (g *grammar) trails(c lang.Clause, tokens []lang.Token) bool {
	head := g.head(tokens)[0].Class
	return g.trailer.has(head) && (c.EndsSentence() || !g.condition.has(head))
}

// listsAlternatives reports whether text starts with a few short items that end in "or".
func listsAlternatives(text string) bool {
	const (
		maxListBytes   = 120
		maxItemWords   = 3
		maxChineseItem = 8 * len("字") // Chinese has no spaces, so its "or" is inside the first word
	)
	words := 0
	for word := range strings.FieldsSeq(text[:min(len(text), maxListBytes)]) {
		words++
		hasChineseOr := words == 1 && strings.Contains(word[:min(len(word), maxChineseItem)], "或")
		switch {
		case word == "or" || word == "nor" || hasChineseOr:
			return true
		case words > maxItemWords || strings.ContainsAny(word[len(word)-1:], ".!?;:"):
			return false
		case strings.HasSuffix(word, ","):
			words = 0
		}
	}
	return false
}

// startsQuestion reports whether part i would start the question if the sentence were one.
// A question starts at its question word, or takes in the clause before a tag such as "right?".
func (s *sentence) startsQuestion(i int) bool {
	const maxTagTokens = 2
	last := len(s.parts) - 1
	precedesTag := i == last-1 && len(s.parts[last].tokens) <= maxTagTokens
	return i == last || precedesTag || s.g.asks.has(s.g.head(s.parts[i].tokens)[0].Class)
}

// flush yields the parts of the sentence that end closes, and starts another.
func (s *sentence) flush(end lang.Clause, yield func(*candidate) bool) bool {
	g := s.g
	if end.Heading != s.heading {
		s.heading = end.Heading
		s.headingClasses = classesOf(g.AppendTokens(nil, s.text, s.heading))
		s.headingForbids = extract.ForbidsItems(s.heading.In(s.text))
	}
	asking := false
	for i := range s.parts {
		c := &s.parts[i]
		c.lead |= s.headingClasses
		c.forbidden = s.headingForbids && c.first && c.Heading != (lang.Span{})
		asking = asking || s.startsQuestion(i)
		c.question = end.Mark == '?' && asking
		c.introduces = c.Mark == ':' && i == len(s.parts)-1
		c.long = len(s.text) > longMessage
		if !yield(c) {
			return false
		}
	}
	s.tokens, s.parts, s.open = s.tokens[:0], s.parts[:0], false
	if end.Mark != ';' {
		s.lead = 0
	}
	return true
}
