package match

import (
	"cmp"
	"slices"
	"strings"
)

const (
	// maxWhole is the size up to which a document is kept parsed, which takes 20 times its
	// size. It is far above that of a real summary.
	maxWhole = 1 << 20
	// maxPages is how many pages of a longer one are read for one rule.
	maxPages = 4
)

// A Document is a text of any size in which rules are looked for. Of a huge one it
// remembers only which words each page has, and reads again the pages that a rule points
// to. It is safe for concurrent use.
type Document struct {
	whole   *Index // or nil, and then it has pages
	source  string
	pages   []*page
	scripts scripts
}

// NewDocument reads a text.
func NewDocument(text string) *Document {
	if len(text) > maxWhole {
		return newPaged(text)
	}
	whole := NewIndex(text)
	return &Document{whole: whole, scripts: whole.scripts}
}

func newPaged(text string) *Document {
	d := &Document{source: text, pages: paginate(text)}
	var keys []uint64
	for _, p := range d.pages {
		t := tokenize(p.In(text))
		keys = appendKeys(keys[:0], t.tokens)
		p.words.add(keys)
		for s, count := range t.scripts {
			d.scripts[s] += count
		}
	}
	return d
}

// Find is [Index.Find] for a document.
func (d *Document) Find(r *Rule, coverage float64) Match { return d.excerpt(r).Find(r, coverage) }

// Verbatim is [Index.Verbatim] for a document.
func (d *Document) Verbatim(r *Rule) (Match, []int32) { return d.excerpt(r).Verbatim(r) }

// excerpt returns the parts of the document that could bear on a rule, under their headings.
func (d *Document) excerpt(r *Rule) *Index {
	if d.whole != nil {
		return d.whole
	}
	const pageBreak = "\n\n# ___\n\n" // a title with no word, which ends all others
	var text strings.Builder
	next := 0
	for _, n := range d.pagesFor(r) {
		p := d.pages[n]
		if n != next {
			text.WriteString(pageBreak)
			for _, h := range p.headings {
				text.WriteString(h.In(d.source) + "\n")
			}
		}
		text.WriteString(p.In(d.source))
		next = n + 1
	}
	return NewIndex(text.String())
}

// pagesFor returns in order the pages that have most of a rule's words, and those onto
// which the rule could run from them.
func (d *Document) pagesFor(r *Rule) (chosen []int) {
	wanted := appendKeys(nil, r.text.tokens[:min(len(r.text.tokens), maxSentence)])
	shared, order := make([]int, len(d.pages)), make([]int, len(d.pages))
	for n, p := range d.pages {
		shared[n], order[n] = p.words.count(wanted), n
	}
	slices.SortFunc(order, func(m, n int) int { return cmp.Or(shared[n]-shared[m], m-n) })
	reach := 1 + len(r.text.source)/pageSize
	for _, best := range order[:min(len(order), maxPages)] {
		for n := max(best-reach, 0); n <= min(best+reach, len(d.pages)-1); n++ {
			chosen = append(chosen, n)
		}
	}
	slices.Sort(chosen)
	return slices.Compact(chosen)
}
