package statement

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"sort"
	"strings"
)

// How many places in a text are examined for one rule.
const (
	maxCandidates  = 8
	maxOccurrences = 32
)

// An Index is a text in which rules are looked for. It is safe for concurrent use.
type Index struct {
	*Text
	// The sentences that hold each meaning or pair, as linked lists.
	heads     map[uint64]int32
	links     []link
	withdraws bool // some sentence withdraws something
}

type link struct{ sentence, next int32 }

// NewIndex reads a text.
func NewIndex(text string) *Index { return newIndex(Parse(text)) }

func newIndex(t *Text) *Index {
	x := &Index{Text: t, heads: make(map[uint64]int32, min(len(t.tokens)/2, 2048)), links: make([]link, 1, len(t.tokens)+1)}
	for _, k := range t.tokens {
		sentence := t.clauses[k.clause].sentence
		x.withdraws = x.withdraws || k.roles&revoke != 0
		for _, key := range [...]uint64{k.meaning, k.pair} {
			if key == 0 {
				continue
			}
			if head := x.heads[key]; head == 0 || x.links[head].sentence != sentence {
				x.heads[key] = int32(len(x.links))
				x.links = append(x.links, link{sentence, head})
			}
		}
	}
	return x
}

// Topics yields the hashes of all that the text mentions, in no order.
func (x *Index) Topics() iter.Seq[uint64] { return maps.Keys(x.heads) }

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

// candidates returns the sentences that share most with the rule, best first.
func (x *Index) candidates(r *Rule) []int32 {
	scores := make([]float32, len(x.sentences))
	for _, e := range r.terms {
		for _, key := range [...]uint64{r.text.tokens[e.token].meaning, e.right} {
			for at := x.heads[key]; at != 0; at = x.links[at].next {
				scores[x.links[at].sentence] += float32(e.weight)
			}
		}
	}
	best := make([]int32, 0, maxCandidates+1)
	for i, score := range scores {
		if score > 0 && i > 0 && x.sentences[i].roles&pronoun != 0 {
			score += scores[i-1] / 2
			scores[i] = score
		}
		if score > 0 && (len(best) < maxCandidates || score > scores[best[maxCandidates-1]]) {
			at, _ := slices.BinarySearchFunc(best, score, func(s int32, score float32) int { return cmp.Or(cmp.Compare(score, scores[s]), -1) })
			best = slices.Insert(best, at, int32(i))[:min(len(best)+1, maxCandidates)]
		}
	}
	return best
}

// occurrences yields the first and last token of each place that spells out the
// rule, in whole words and names.
func (x *Index) occurrences(r *Rule) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		want := r.text.letters
		for from, n := 0, 0; want != "" && n < maxOccurrences; n++ {
			i := strings.Index(x.letters[from:], want)
			if i < 0 {
				return
			}
			from += i + 1
			first := sort.Search(len(x.tokens), func(k int) bool { return int(x.tokens[k].at) >= from-1 })
			last := sort.Search(len(x.tokens), func(k int) bool { return int(x.tokens[k].at) >= from-1+len(want) }) - 1
			if last < first || int(x.tokens[first].at) != from-1 || int(x.after(last).at) != from-1+len(want) ||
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
