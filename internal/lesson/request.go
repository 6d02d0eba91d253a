package lesson

import (
	"cmp"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/lang/extract"
	"github.com/waymark/waymark/internal/lang/match"
)

const (
	// typedLength is the length in bytes above which a message is a document, not a request.
	typedLength = 1500
	// ruleLength is the length above which a message may be the brief of one task, whose rules end with it.
	ruleLength = 600
	maxQuote   = 300
	maxSayings = 300
)

// A saying is a sentence of the user's that may be about how work is to be done.
type saying struct {
	topics   []string
	standing standing
	question bool
	wording  uint64 // the same for sentences that differ only in small words and marks
	context  uint64 // what may limit it: its headings, or else its message unless it opens that
	offset   int    // in its message
}

// Event takes the agent's next event. What the user has to say in session after session
// belongs in the instructions.
func (c *Collector) Event(event waymark.Event) {
	message, ok := event.(waymark.UserMessage)
	if !ok || message.Injected {
		return
	}
	c.forgetUnexplained()
	if len(message.Text) > typedLength || len(c.sayings) >= maxSayings {
		return
	}
	text, blanked := message.Text, lang.Blank(message.Text)
	var rules []extract.Rule
	if len(text) <= ruleLength {
		rules = extract.Find(text, blanked, nil)
	}
	whole := uint64(0)
	for sentence := range lang.Sentences(text, blanked) {
		s, quote := sayingOf(text, blanked, sentence, rules)
		if s.topics != nil {
			t := &trouble{kind: Request, saying: &s, at: message.Evidence(), time: message.Time}
			t.error = strings.Clone(c.project.Excerpt(strings.TrimRight(quote, `\ `), maxQuote))
			t.call = copyKey("", message.Time, digest.Of(quote))
			s.context = cmp.Or(s.context, whole)
			if !c.hasWorked && s.standing == ruleIfRepeated && setsTask(quote) {
				s.context = digest.Of(text) // sessions that open alike are one task, set again
			}
			c.sayings = append(c.sayings, t)
		}
		if whole == 0 {
			whole = digest.Of(text)
		}
	}
}

// sayingOf also returns the words to quote, not masked.
func sayingOf(message, blanked string, sentence *lang.Sentence, rules []extract.Rule) (s saying, quote string) {
	clauses := clausesOf(message, blanked, sentence)
	quote = lang.WithMark(message, sentence.Span).In(message)
	s = saying{topics: topicsOf(clauses), question: sentence.Last().Mark == '?', offset: sentence.Start}
	for _, terms := range clauses {
		if topic := opening(terms); topic != "" {
			s.topics = append(s.topics, topic)
		}
		for _, t := range terms {
			s.wording = digest.Add(s.wording, t.meaning)
		}
	}
	i := slices.IndexFunc(rules, func(r extract.Rule) bool {
		return r.Sure && r.Quote.Start < sentence.End && r.Quote.End > sentence.Start
	})
	for _, heading := range sentence.Headings {
		s.context = digest.Add(s.context, heading.In(message))
	}
	isForbidden := slices.ContainsFunc(sentence.Headings, func(heading lang.Span) bool {
		return extract.ForbidsItems(heading.In(message))
	})
	terms := slices.Concat(clauses...)
	switch {
	case isForbidden: // by itself it would say the opposite
	case i >= 0 && rules[i].Headings == nil && (rules[i].Term == extract.Lasting || rules[i].Term == extract.Gate):
		quote = lang.WithMark(message, rules[i].Quote).In(message)
		s.topics = append(s.topics, "rule "+match.NewRule(rules[i].Quote.In(message)).Key())
		s.standing = wordedToLast
	case i >= 0 && rules[i].Term != extract.Open: // it is a hold, or for one task
	case s.namesCheck(quote, terms):
		s.standing = wordedToLast
	case s.topics != nil && s.readsAsRule(quote, clauses, i >= 0):
		s.standing = ruleIfRepeated
	}
	if s.standing != forOneTask && (isFragment(quote, terms) || !isSafeAlone(quote)) {
		s.standing = forOneTask
	}
	slices.Sort(s.topics)
	s.topics = slices.Compact(s.topics)
	return s, quote
}

// groupSayings adds to the groups each topic that the user raised.
func (h history) groupSayings(groups map[string][]seen) {
	byTopic, copies := map[string][]seen{}, map[uint64]bool{}
	for i, log := range h {
		for _, notes := range log.Notes {
			for _, t := range notes.sayings {
				if t.call != 0 && copies[t.call] {
					continue
				}
				copies[t.call] = true
				for _, topic := range t.saying.topics {
					byTopic[topic] = append(byTopic[topic], seen{t, i})
				}
			}
		}
	}
	for topic, all := range byTopic {
		groups[string(Request)+" "+topic] = all
	}
}

// isAskedFor reports whether enough sessions have the request other than as a question.
// Words come back by chance too, the more so the more sessions there are, so what is
// not worded as a rule needs more.
func (h history) isAskedFor(n *Lesson) bool {
	const oneIn = 20 // of the logs
	least := minSessions
	if strings.HasPrefix(n.signature, string(Request)+" "+workTopic) {
		least++
	}
	orders := slices.DeleteFunc(slices.Clone(n.seen), func(s seen) bool { return s.saying.question })
	return h.sessionsOf(orders) >= minAgreeing && (n.isRule || len(n.Occurrences) >= max(least, len(h)/oneIn))
}

// lastSaid returns for each topic the last log that has it, and under languageTopic the
// last that asks for any language.
func (h history) lastSaid() map[string]int {
	last := map[string]int{}
	for i, log := range h {
		for _, notes := range log.Notes {
			for _, s := range notes.sayings {
				for _, topic := range s.saying.topics {
					last[topic] = i
					if strings.HasPrefix(topic, languageTopic) {
						last[languageTopic] = i
					}
				}
			}
		}
	}
	return last
}

// isReversed reports whether, since last making a request, the user has asked for the
// opposite or for another language.
func (n *Lesson) isReversed(lastSaid map[string]int) bool {
	return n.Kind == Request && slices.ContainsFunc(n.example.saying.topics, func(topic string) bool {
		opposite, isBan := strings.CutPrefix(topic, "not ")
		if !isBan {
			opposite = "not " + topic
		}
		isOtherLanguage := strings.HasPrefix(topic, languageTopic) && lastSaid[languageTopic] > lastSaid[topic]
		return isOtherLanguage || lastSaid[opposite] > n.seen[len(n.seen)-1].log
	})
}

func (n *Lesson) asksForLanguage() bool {
	return n.Kind == Request && slices.ContainsFunc(n.example.saying.topics, isLanguageTopic)
}

// typicalSaying returns a sentence that may be a line if there is one, and of those the
// commonest and shortest.
func (h history) typicalSaying(signature string, all []seen) (example *trouble, isLine bool) {
	counts := map[string]int{}
	for _, s := range all {
		counts[s.error]++
	}
	mayBeLine := h.lineTest(signature, all)
	rank := func(s seen) int {
		switch {
		case mayBeLine(s.saying):
			return 0
		case s.saying.question:
			return 2
		}
		return 1
	}
	best := slices.MinFunc(all, func(a, b seen) int {
		return cmp.Or(rank(a)-rank(b), counts[b.error]-counts[a.error], len(a.error)-len(b.error))
	})
	return best.trouble, mayBeLine(best.saying)
}

// asSentence closes the user's words with the full stop of their own language.
func asSentence(words string) string {
	words = strings.TrimRight(words, ".。!！ ")
	if strings.ContainsFunc(words, lang.IsIdeograph) {
		return words + "。"
	}
	return capital(words) + "."
}
