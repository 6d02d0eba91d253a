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
	heads   map[uint64]int32
	links   []link
	spelled *Haystack // the letters
	roles   role      // of all its clauses
	spare   atomic.Pointer[tally]
}

type link struct{ sentence, next, length int32 }

// NewIndex reads a text.
func NewIndex(text string) *Index { return newIndex(parse(text)) }

func newIndex(t *Text) *Index {
	const mostMeanings = 2048 // in a real summary
	x := &Index{
		Text:    t,
		heads:   make(map[uint64]int32, min(len(t.tokens)/2, mostMeanings)),
		links:   make([]link, 1, len(t.tokens)+1),
		spelled: NewHaystack(t.letters),
	}
	for _, c := range t.clauses {
		x.roles |= c.roles
		for _, k := range t.tokens[c.first:c.end] {
			if k.isContent() {
				x.link(k.meaning, c.sentence)
			}
			if k.pair != 0 {
				x.link(k.pair, c.sentence)
			}
		}
	}
	return x
}

// link notes that a sentence holds a meaning or a pair.
func (x *Index) link(key uint64, sentence int32) {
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

// add scores the sentences that share anything with the rule, by the words that at most
// so many sentences hold.
func (t *tally) add(x *Index, r *Rule, mostHolders int) {
	for n, e := range r.terms {
		for _, key := range [...]uint64{r.token(n).meaning, e.right} {
			if int(x.links[x.heads[key]].length) > mostHolders {
				continue
			}
			for s := range x.holders(key) {
				if t.weights[s] == 0 {
					t.scored = append(t.scored, s)
				}
				t.weights[s] += float32(e.weight)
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
	// A word that is all over a long text says little, and counts only if there is no other.
	t.add(x, r, maxHolders)
	if len(t.scored) == 0 {
		t.add(x, r, len(x.sentences))
	}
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
