package match

import (
	"iter"
	"maps"
	"slices"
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
	const mostMeanings = 2048 // in a real summary
	x := &Index{
		Text:    t,
		heads:   make(map[uint64]int32, min(len(t.tokens)/2, mostMeanings)),
		links:   make([]link, 1, len(t.tokens)+1),
		spelled: NewHaystack(t.letters),
	}
	for _, c := range t.clauses {
		x.withdraws = x.withdraws || c.roles.has(revoke|void)
		for _, k := range t.tokens[c.first:c.end] {
			x.link(k.meaning, c.sentence)
			x.link(k.pair, c.sentence)
		}
	}
	return x
}

// link notes that a sentence holds a meaning or a pair.
func (x *Index) link(key uint64, sentence int32) {
	if key == 0 {
		return
	}
	head := x.heads[key]
	if head == 0 || x.links[head].sentence != sentence {
		x.heads[key] = int32(len(x.links))
		x.links = append(x.links, link{sentence, head, x.links[head].length + 1})
	}
}

// holders yields the last sentences that hold a meaning or a pair.
func (x *Index) holders(key uint64) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		at := x.heads[key]
		for n := 0; at != 0 && n < maxHolders && yield(x.links[at].sentence); n++ {
			at = x.links[at].next
		}
	}
}

// Topics returns the hashes of all that the text mentions, in no order.
func (x *Index) Topics() []uint64 { return slices.Collect(maps.Keys(x.heads)) }

// Mentions reports whether the text has one of the topics of a rule.
func (x *Index) Mentions(topics []uint64) bool {
	return slices.ContainsFunc(topics, func(topic uint64) bool { return x.heads[topic] != 0 })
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
	const minTokens, minRatio = 200, 0.4
	less, more := min(x.scripts[han], x.scripts[latin]), max(x.scripts[han], x.scripts[latin])
	mixed := len(x.tokens) > minTokens && float64(less) > minRatio*float64(more)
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
	const commonDiscount = 64
	for _, e := range r.terms {
		for _, key := range [...]uint64{r.text.tokens[e.token].meaning, e.right} {
			weight := float32(e.weight)
			if x.links[x.heads[key]].length > maxHolders {
				weight /= commonDiscount
			}
			for s := range x.holders(key) {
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
		if i > 0 && x.sentences[i].roles.has(pronoun) {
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
