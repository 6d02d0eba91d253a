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

func (s *sentence) addPart(c lang.Clause, from, to int) {
	g, tokens := s.g, s.tokens[from:to]
	classes, head := classesOf(tokens), g.head(tokens)[0].Class
	if classes&^g.leadIn == 0 {
		s.lead |= classes
		return
	}
	if n := len(s.parts); n > 0 {
		last := &s.parts[n-1]
		listed := last.Mark == ',' && len(tokens) <= 4 && classesOf(tokens[min(1, len(tokens)-1):])&g.verbal == 0 &&
			(!g.verbal.has(tokens[0].Class) || g.joiner.has(tokens[0].Class)) && head <= lang.Ly
		// "Don't commit, push or deploy" forbids all three, and must stay whole.
		listed = listed || last.Mark == ',' && classesOf(last.tokens)&g.negation != 0 && classes&g.negation == 0 && !g.subject.has(head) && listsAlternatives(s.text[c.Start:])
		trails := (last.Mark == ',' || last.Mark == '-') && g.trailer.has(head) && (c.EndsSentence() || !g.condition.has(head))
		if (s.open || listed || trails) && last.Mark != ':' {
			start := to - len(tokens) - len(last.tokens)
			if s.open {
				last.main, s.open = len(last.tokens), false
			}
			last.End, last.Mark, last.tokens = c.End, c.Mark, s.tokens[start:to]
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

// listsAlternatives reports whether text starts with a few short items that end in "or".
func listsAlternatives(text string) bool {
	words := 0
	for word := range strings.FieldsSeq(text[:min(len(text), 120)]) {
		switch words++; {
		case word == "or" || word == "nor" || words == 1 && strings.Contains(word[:min(len(word), 24)], "或"):
			return true
		case words > 3 || strings.ContainsAny(word[len(word)-1:], ".!?;:"):
			return false
		case strings.HasSuffix(word, ","):
			words = 0
		}
	}
	return false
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
		// A question starts at its question word, or takes in the clause before a tag such as "right?".
		asking = asking || g.asks.has(g.head(c.tokens)[0].Class) || i == len(s.parts)-1 ||
			i == len(s.parts)-2 && len(s.parts[i+1].tokens) <= 2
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
