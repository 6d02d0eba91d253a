package extract

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// A sentence is one with its words read. It is valid until it reads the next.
type sentence struct {
	*lang.Sentence
	text    string // the blanked message
	words   words
	clauses []clause // with at most one order in each
	classes class    // of all its words
	mark    byte     // that closes it
}

// read takes the next sentence. "And" starts a clause where an order follows it.
func (s *sentence) read(next *lang.Sentence) {
	s.Sentence, s.mark = next, next.Last().Mark
	s.words, s.clauses, s.classes = s.words[:0], s.clauses[:0], 0
	for _, whole := range next.Clauses {
		known := len(s.words)
		s.words = appendWords(s.words, s.text, whole.Span)
		ws, start := s.words[known:], whole.Start
		for i := 1; i < len(ws)-1; i++ {
			if startsClause(ws[:i], ws[i:]) || s.pausesAt(ws[:i], ws[i:]) {
				s.addClause(lang.Span{Start: start, End: ws[i-1].End}, ws[:i], 0)
				ws, start, i = ws[i:], ws[i].Start, 0
			}
		}
		if len(ws) > 0 {
			s.addClause(lang.Span{Start: start, End: whole.End}, ws, whole.Mark)
		}
	}
	for _, w := range s.words {
		s.classes |= w.class
	}
}

func (s *sentence) addClause(span lang.Span, ws words, mark byte) {
	s.clauses = append(s.clauses, newClause(s.text, span, ws, mark))
}

// pausesAt reports whether a space stands for a comma, as it does between two Chinese words if
// the first clause is a rule or a request, and the second opens as one does. 写测试 may be a scope.
func (s *sentence) pausesAt(done, rest words) bool {
	last, next := done.last(), rest[0]
	if last.End == next.Start || !next.is(lasting|forbids|also|first|when) || !isChinese(s.text, next.Span) {
		return false
	}
	isComplete := done.has(verb) && done.has(forbids|always|must|task|once)
	return isComplete && last.is(content|once) && isChinese(s.text, last.Span)
}

func startsClause(done, rest words) bool {
	if !rest[0].is(and | because) {
		// "Overwrite the config then always keep it sorted" has no mark and no "and".
		return rest[0].is(filler) && rest[1].is(always|never) && done.head().isPlainVerb() && done.has(article) && !done.has(when)
	}
	body := rest.skip(filler | also | and)
	next := body.at(0)
	if rest[0].is(because) || next.is(forbids|lasting|ensure|no|ask|me|we|you) || opensRequest(done, body) {
		return true
	}
	// After a verb and its object, "and" with a destructive verb starts an order of its own.
	hasObject := len(done) > 2 || done.at(0).is(use) && done.at(1).is(content&^verb)
	destroys := next.is(destroy) || done.has(verb) && rest.destroysPassively()
	return destroys && hasObject && !done.has(before|when|until)
}

// opensRequest reports whether an "and" stands between a rule and a request: one side acts on one
// thing and the other ends in a lasting word, or the second has a date or a subject of its own.
func opensRequest(done, rest words) bool {
	if done.last().is(henceforth) && len(done) > 1 {
		return rest.actsOnOne()
	}
	isGoAhead := done.head().is(task|proceeds) && len(done.skip(opener|task|proceeds|inflected)) == 0 && len(done) > 1
	if rest.last().is(henceforth) && done.skip(opener).actsOnOne() || isGoAhead && rest.has(lasting) {
		return true
	}
	isOrder := done.head().isPlainVerb() || done.head().is(forbids|always)
	isDated := rest.opensWithUnlistedVerb(article|pointer) && rest.has(past|once)
	return isOrder && !done.has(before|when|until|ensure) && (isDated || rest.at(0).is(article|name|pointer) && rest.callsForSomething())
}

func (s *sentence) has(c class) bool { return s.classes&c != 0 }

// hasMood reports whether a clause has one of the moods. The sentence must have been judged.
func (s *sentence) hasMood(moods ...mood) bool {
	return slices.ContainsFunc(s.clauses, func(c clause) bool { return slices.Contains(moods, c.mood) })
}

// wordsIn returns those of its words that lie in a span.
func (s *sentence) wordsIn(span lang.Span) words {
	byStart := func(w word, offset int) int { return w.Start - offset }
	from, _ := slices.BinarySearchFunc(s.words, span.Start, byStart)
	count, _ := slices.BinarySearchFunc(s.words[from:], span.End, byStart)
	return s.words[from : from+count]
}

// asks reports whether it is a question, with or without the mark.
func (s *sentence) asks() bool {
	return s.mark == '?' || s.words.head().is(wh) || s.words.last().is(wh)
}

// opensParagraph reports whether an empty line stands before it.
func (s *sentence) opensParagraph() bool {
	if !s.StartsLine {
		return false
	}
	lineStart := strings.LastIndexByte(s.text[:s.Start], '\n') + 1
	return strings.HasSuffix(strings.TrimRight(s.text[:max(lineStart-1, 0)], " \t\r"), "\n")
}

// isRambling reports whether a sentence is too long to hold a rule or to change one.
// Judging takes time in proportion to the square of its length.
func isRambling(s *lang.Sentence) bool { return s.End-s.Start > 2*maxQuotation }
