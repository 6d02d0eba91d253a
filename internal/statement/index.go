package statement

import (
	"cmp"
	"iter"
	"slices"
	"sort"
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

// scores returns the sentences that share anything with the rule, in order. A word
// that is all over a long text says little: it counts for less, and only in the last
// sentences that hold it.
func (x *Index) scores(r *Rule) []score {
	hits := make([]score, 0, 32)
	for _, e := range r.terms {
		for _, key := range [...]uint64{r.text.tokens[e.token].meaning, e.right} {
			at, weight := x.heads[key], float32(e.weight)
			if x.links[at].length > maxHolders {
				weight /= 64
			}
			for n := 0; at != 0 && n < maxHolders; at, n = x.links[at].next, n+1 {
				hits = append(hits, score{x.links[at].sentence, weight})
			}
		}
	}
	slices.SortFunc(hits, func(a, b score) int { return int(a.sentence - b.sentence) })
	sums := hits[:0]
	for _, hit := range hits {
		if last := len(sums) - 1; last >= 0 && sums[last].sentence == hit.sentence {
			sums[last].weight += hit.weight
		} else {
			sums = append(sums, hit)
		}
	}
	return sums
}

// candidates returns the sentences that share most with the rule, best first.
func (x *Index) candidates(r *Rule) []score {
	best := make([]score, 0, maxCandidates+1)
	var before score
	for _, s := range x.scores(r) {
		if before.sentence == s.sentence-1 && x.sentences[s.sentence].roles&pronoun != 0 {
			s.weight += before.weight / 2
		}
		if before = s; len(best) < maxCandidates || s.weight > best[maxCandidates-1].weight {
			at, _ := slices.BinarySearchFunc(best, s, func(a, b score) int { return cmp.Or(cmp.Compare(b.weight, a.weight), -1) })
			best = slices.Insert(best, at, s)[:min(len(best)+1, maxCandidates)]
		}
	}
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
