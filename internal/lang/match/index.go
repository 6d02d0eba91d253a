package match

import (
	"iter"
	"slices"
	"sort"
	"sync/atomic"
)

// How many places in a text are examined for one rule.
const (
	maxCandidates  = 8
	maxOccurrences = 32
	maxHolders     = 128 // sentences that hold one word
	maxSentence    = 512 // tokens of one sentence
)

// An Index is a text in which rules are looked for. It is safe for concurrent use.
type Index struct {
	*Text
	// The sentences that hold each meaning or pair, as linked lists.
	heads     map[uint64]int32
	links     []link
	spelled   *Haystack // the letters
	withdraws bool      // some sentence withdraws something
	spare     atomic.Pointer[tally]
}

type link struct{ sentence, next, length int32 }

// NewIndex reads a text.
func NewIndex(text string) *Index { return newIndex(Parse(text)) }

func newIndex(t *Text) *Index {
	x := &Index{Text: t, heads: make(map[uint64]int32, min(len(t.tokens)/2, 2048)), links: make([]link, 1, len(t.tokens)+1), spelled: NewHaystack(t.letters)}
	for _, k := range t.tokens {
		sentence := t.clauses[k.clause].sentence
		x.withdraws = x.withdraws || k.roles&revoke != 0
		for _, key := range [...]uint64{k.meaning, k.pair} {
			if key == 0 {
				continue
			}
			if head := x.heads[key]; head == 0 || x.links[head].sentence != sentence {
				x.heads[key] = int32(len(x.links))
				x.links = append(x.links, link{sentence, head, x.links[head].length + 1})
			}
		}
	}
	return x
}

// Topics returns the hashes of all that the text mentions and of their rivals, in no order.
func (x *Index) Topics() []uint64 {
	topics := make([]uint64, 0, len(x.heads))
	for topic := range x.heads {
		topics = append(append(topics, topic), rivals()[topic]...)
	}
	return topics
}

// Mentions reports whether the text has one of the topics of a rule, or a rival of one.
func (x *Index) Mentions(topics []uint64) bool {
	has := func(topic uint64) bool { return x.heads[topic] != 0 }
	return slices.ContainsFunc(topics, func(topic uint64) bool { return has(topic) || slices.ContainsFunc(rivals()[topic], has) })
}

// IsEmpty reports whether the text has no words.
func (x *Index) IsEmpty() bool { return len(x.tokens) == 0 }

// InOtherLanguage reports whether the text could give the rule only in translation.
func (x *Index) InOtherLanguage(r *Rule) bool {
	own, wanted := x.language(), r.text.language()
	if wanted == latin && r.text.scripts[han] > 1 {
		wanted = han // a few characters round a long name
	}
	if own == wanted || x.IsEmpty() {
		return false
	}
	// A text with much of both languages could have given it in either.
	mixed := min(x.scripts[han], x.scripts[latin])*5 > max(x.scripts[han], x.scripts[latin])*2 && len(x.tokens) > 200
	return !mixed || wanted != latin && wanted != han || own == han
}

// A score says how much of a rule a sentence has.
type score struct {
	sentence int32
	weight   float32
}

// A tally is scratch space for the scores of one rule. Its weights are zero between uses.
type tally struct {
	weights []float32 // by sentence
	scored  []int32
}

// add scores the sentences that share anything with the rule. A word that is all over
// a long text says little: it counts for less, and only in the last sentences that hold it.
func (t *tally) add(x *Index, r *Rule) {
	for _, e := range r.terms {
		for _, key := range [...]uint64{r.text.tokens[e.token].meaning, e.right} {
			at, weight := x.heads[key], float32(e.weight)
			if x.links[at].length > maxHolders {
				weight /= 64
			}
			for n := 0; at != 0 && n < maxHolders; at, n = x.links[at].next, n+1 {
				s := x.links[at].sentence
				if t.weights[s] == 0 {
					t.scored = append(t.scored, s)
				}
				t.weights[s] += weight
			}
		}
	}
}

// beats prefers the earlier of two equal sentences.
func (a score) beats(b score) bool {
	return a.weight > b.weight || a.weight == b.weight && a.sentence < b.sentence
}

// candidates returns the sentences that share most with the rule, best first.
func (x *Index) candidates(r *Rule) []score {
	t := x.spare.Swap(nil)
	if t == nil {
		t = &tally{weights: make([]float32, len(x.sentences))}
	}
	t.add(x, r)
	best := make([]score, 0, maxCandidates+1)
	for _, i := range slices.Backward(t.scored) {
		s := score{i, t.weights[i]}
		if i > 0 && x.sentences[i].roles&pronoun != 0 {
			s.weight += t.weights[i-1] / 2
		}
		at := len(best)
		for at > 0 && s.beats(best[at-1]) {
			at--
		}
		if at < maxCandidates {
			best = slices.Insert(best, at, s)[:min(len(best)+1, maxCandidates)]
		}
	}
	for _, i := range t.scored {
		t.weights[i] = 0
	}
	t.scored = t.scored[:0]
	x.spare.Store(t)
	return best
}

// occurrences yields the first and last token of each place that spells out the
// rule, in whole words and names.
func (x *Index) occurrences(r *Rule) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		want := r.text.letters
		for _, from := range x.spelled.Find(want, maxOccurrences) {
			first := sort.Search(len(x.tokens), func(k int) bool { return int(x.tokens[k].at) >= from })
			last := sort.Search(len(x.tokens), func(k int) bool { return int(x.tokens[k].at) >= from+len(want) }) - 1
			if last < first || int(x.tokens[first].at) != from || int(x.after(last).at) != from+len(want) ||
				(x.tokens[first].gap|x.after(last).gap)&joined != 0 || x.stops(first, last) > r.text.stops(0, len(r.text.tokens)-1) {
				continue
			}
			if !yield(first, last) {
				return
			}
		}
	}
}

// stops counts the ends of sentences between two tokens.
func (t *Text) stops(first, last int) (n int) {
	for _, k := range t.tokens[first+1 : last+1] {
		if k.gap&stop != 0 {
			n++
		}
	}
	return n
}
