package lesson

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/lang"
	"github.com/waymark/waymark/internal/lang/extract"
	"github.com/waymark/waymark/internal/lang/match"
	"github.com/waymark/waymark/internal/redact"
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
	text     string // not masked
	topics   []string
	isRule   bool // it surely is a standing rule, and can be read by itself
	question bool
	offset   int // in its message
	at       waymark.Evidence
	time     time.Time
}

// Event takes the agent's next event. What the user has to say in session after session
// belongs in the instructions.
func (c *Collector) Event(event waymark.Event) {
	message, ok := event.(waymark.UserMessage)
	if !ok || message.Injected || len(message.Text) > typedLength || len(c.sayings) >= maxSayings {
		return
	}
	text, blanked := message.Text, lang.Blank(message.Text)
	var rules []extract.Rule
	if len(text) <= ruleLength {
		rules = extract.Find(text, blanked, nil)
	}
	for sentence := range lang.Sentences(text, blanked) {
		clauses := clausesOf(text, blanked, sentence)
		s := saying{
			text: strings.Clone(lang.WithMark(text, sentence.Span).In(text)), topics: topicsOf(clauses),
			question: sentence.Last().Mark == '?', offset: sentence.Start, at: message.Evidence(), time: message.Time,
		}
		for _, terms := range clauses {
			if topic := wording(terms); topic != "" {
				s.topics = append(s.topics, topic)
			}
		}
		for _, r := range rules {
			if r.Quote.Start < sentence.End && r.Quote.End > sentence.Start && isStanding(r) {
				s.text = strings.Clone(lang.WithMark(text, r.Quote).In(text))
				s.isRule = isSafeAlone(s.text)
				s.topics = append(s.topics, "rule "+match.NewRule(r.Quote.In(text)).Key())
			}
		}
		slices.Sort(s.topics)
		s.topics = slices.Compact(s.topics)
		if s.topics != nil {
			c.sayings = append(c.sayings, s)
		}
	}
}

func isStanding(r extract.Rule) bool {
	return r.Sure && r.Headings == nil && (r.Term == extract.Lasting || r.Term == extract.Gate)
}

var (
	pointsElsewhere = containing(
		`(?i)\b(do|doing|like) (this|that|it)\b`, `(?i)\b(this|that|these|those) (file|folder|one|line|branch|test|way)s?\b`,
		`这样|那样|這樣|那樣|[这那這][个個些](文件|檔案|目录|分支)`,
	)
	liftsSafeguard = containing(
		`(?i)no-verify|force|\bsudo\b|\b(skip|bypass|disable|ignore)|without (asking|confirm)|\brm -|--hard`, `跳过|绕过|强推|强制`,
	)
	namesDestruction = containing(`(?i)\b(delete|remove|kill|wipe|drop|purge|truncate|reset|discard)\b`, `删|刪|清空|重置`)
	opensWithBan     = oneOf(`(?is)\W*(please |请)?(never|do not|don['’]t|avoid|以后不要|永远不要|不要|不许|禁止|别)[^,;，；]*`)
)

// isSafeAlone reports whether a rule can stand in a team's file: it needs no earlier
// message to be understood, and does not order something destroyed or a safeguard lifted.
func isSafeAlone(rule string) bool {
	isRisky := liftsSafeguard(rule) || namesDestruction(rule)
	return !pointsElsewhere(rule) && (!isRisky || opensWithBan(rule))
}

// groupSayings adds to the groups each topic that the user raised in enough sessions.
func (h history) groupSayings(groups map[string][]seen) {
	type said struct {
		*saying
		log     int
		project redact.Project
	}
	byTopic, copies := map[string][]said{}, map[uint64]bool{}
	for i, log := range h {
		for _, notes := range log.Notes {
			for k := range notes.sayings {
				s := &notes.sayings[k]
				key := copyKey("", s.time, digest.Of(s.text))
				if key != 0 && copies[key] {
					continue
				}
				copies[key] = true
				for _, topic := range s.topics {
					byTopic[topic] = append(byTopic[topic], said{s, i, notes.project})
				}
			}
		}
	}
	for topic, all := range byTopic {
		if len(all) < minSessions {
			continue
		}
		signature := string(Request) + " " + topic
		for _, s := range all {
			t := &trouble{kind: Request, signature: signature, saying: s.saying, at: s.at, time: s.time}
			t.error = s.project.Excerpt(strings.TrimRight(s.text, `\ `), maxQuote)
			groups[signature] = append(groups[signature], seen{t, s.log})
		}
	}
}

// isAskedFor reports whether enough sessions have the request other than as a question.
// Words come back by chance too, the more so the more sessions there are, so what is
// not worded as a rule needs more.
func (h history) isAskedFor(n *Lesson) bool {
	const oneIn = 20 // of the logs
	least := minSessions
	if strings.Contains(n.signature, " "+workTopic) {
		least++
	}
	orders := slices.DeleteFunc(slices.Clone(n.seen), func(s seen) bool { return s.saying.question })
	return h.sessionsOf(orders) >= minAgreeing && (n.isRule || len(n.Occurrences) >= max(least, len(h)/oneIn))
}

// isReversed reports whether, since last making a request, the user has asked for the
// opposite or for another language.
func (h history) isReversed(n *Lesson) bool {
	reverses := func(later string) bool {
		return slices.ContainsFunc(n.example.saying.topics, func(topic string) bool {
			isOtherLanguage := later != topic && strings.HasPrefix(later, languageTopic) && strings.HasPrefix(topic, languageTopic)
			return isOtherLanguage || later == "not "+topic || topic == "not "+later
		})
	}
	for _, log := range h[n.seen[len(n.seen)-1].log+1:] {
		for _, notes := range log.Notes {
			if slices.ContainsFunc(notes.sayings, func(s saying) bool { return slices.ContainsFunc(s.topics, reverses) }) {
				return true
			}
		}
	}
	return false
}

// repeatsRequest reports whether two requests are one, or would contradict each other.
func (n *Lesson) repeatsRequest(other *Lesson) bool {
	if n.Kind != Request || other.Kind != Request {
		return false
	}
	areLanguages := isLanguageTopic(n.signature) && isLanguageTopic(other.signature)
	topic := strings.TrimPrefix(other.signature, string(Request)+" ")
	return areLanguages || n.Error == other.Error || slices.Contains(n.example.saying.topics, topic)
}

// typicalSaying returns a rule if there is one, and of those the commonest and shortest.
// A rule that was said once stands only for a topic that is the same in any wording: "always
// use X for Y" says more than the others who named X.
func typicalSaying(all []seen) (example *trouble, isLine bool) {
	counts := map[string]int{}
	for _, s := range all {
		counts[s.error]++
	}
	rank := func(s seen) int {
		switch {
		case s.saying.isRule:
			return 0
		case s.saying.question:
			return 2
		}
		return 1
	}
	best := slices.MinFunc(all, func(a, b seen) int {
		return cmp.Or(rank(a)-rank(b), counts[b.error]-counts[a.error], len(a.error)-len(b.error))
	})
	rules := 0
	for _, s := range all {
		if s.saying.isRule {
			rules++
		}
	}
	isOneTopic := isLanguageTopic(best.signature) || strings.HasSuffix(best.signature, askTopic)
	return best.trouble, best.saying.isRule && (rules >= minAgreeing || isOneTopic)
}

// asSentence closes the user's words with the full stop of their own language.
func asSentence(words string) string {
	words = strings.TrimRight(words, ".。!！ ")
	if strings.ContainsFunc(words, lang.IsIdeograph) {
		return words + "。"
	}
	return capital(words) + "."
}
