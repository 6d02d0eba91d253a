package match

import (
	"strings"

	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/lang"
)

// pageSize is the size after which a page ends with its line. At twice that it ends anywhere,
// even inside a character: a page is read again together with those beside it.
const pageSize = 4 << 10

// A page is a part of a huge text.
type page struct {
	lang.Span
	headings []lang.Span // that its first line stands under
	words    filter
}

// paginate cuts a text into pages.
func paginate(text string) []*page {
	pages := []*page{{}}
	last := pages[0]
	turn := func(at int, headings []lang.Span) {
		last.End = at
		last = &page{Span: lang.Span{Start: at}}
		for _, h := range headings {
			last.headings = append(last.headings, withMargin(text, h))
		}
		pages = append(pages, last)
	}
	for s := range lang.Sentences(text, text) {
		if start := withMargin(text, s.Span).Start; s.StartsLine && start-last.Start > pageSize {
			turn(start, s.Headings)
		}
		for s.End-last.Start > 2*pageSize {
			turn(last.Start+pageSize, s.Headings)
		}
	}
	last.End = len(text)
	return pages
}

// withMargin returns the start of a sentence, with the indent and the marks before it.
func withMargin(text string, s lang.Span) lang.Span {
	const longest = 256
	from := max(s.Start-longest, 0)
	margin := from + strings.LastIndexByte(text[from:s.Start], '\n') + 1
	return lang.Span{Start: margin, End: min(s.End, s.Start+longest)}
}

// A filter is a Bloom filter of words and pairs of words. For a page, about one answer
// in a hundred is a false yes.
type filter [pageSize / 8]uint64

func (f *filter) locate(key uint64) (cell *uint64, bits uint64) {
	return &f[key%uint64(len(f))], 1<<(key>>58) | 1<<(key>>52&63) | 1<<(key>>46&63)
}

func (f *filter) add(keys []uint64) {
	for _, key := range keys {
		cell, bits := f.locate(key)
		*cell |= bits
	}
}

// count returns how many of the keys it has.
func (f *filter) count(keys []uint64) (n int) {
	for _, key := range keys {
		if cell, bits := f.locate(key); *cell&bits == bits {
			n++
		}
	}
	return n
}

// appendKeys appends a key for each token, and one for each two in a row.
func appendKeys(keys []uint64, tokens []token) []uint64 {
	var previous uint64
	for _, k := range tokens {
		keys = append(keys, k.meaning, digest.Mix(previous, k.meaning))
		previous = k.meaning
	}
	return keys
}
