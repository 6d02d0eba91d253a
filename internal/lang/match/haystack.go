package match

import (
	"index/suffixarray"
	"slices"
	"strings"
	"sync"
)

// maxScanned is the size from which a text is indexed. It is above that of a real summary.
const maxScanned = 64 << 10

// A Haystack is a text in which many strings are looked for, without reading all of
// a long one for each. It is safe for concurrent use.
type Haystack struct {
	text     string
	counts   [256]int // of each byte in the text
	once     sync.Once
	suffixes *suffixarray.Index
}

// NewHaystack returns the haystack of a text.
func NewHaystack(text string) *Haystack {
	h := &Haystack{text: text}
	for i := range min(len(text), maxScanned) {
		h.counts[text[i]]++
	}
	return h
}

// Find returns the offsets at which want starts, in order. If there are more than n,
// it returns any n of them.
func (h *Haystack) Find(want string, n int) (offsets []int) {
	if len(h.text) > maxScanned {
		h.once.Do(func() { h.suffixes = suffixarray.New([]byte(h.text)) })
		offsets = h.suffixes.Lookup([]byte(want), n)
		slices.Sort(offsets)
		return offsets
	}
	// The search stops at each copy of its first byte, so it starts from a rare one.
	rare := h.rarest(want)
	for from := rare; want != "" && from < len(h.text) && len(offsets) < n; from++ {
		i := strings.Index(h.text[from:], want[rare:])
		if i < 0 {
			break
		}
		from += i
		if strings.HasSuffix(h.text[:from], want[:rare]) {
			offsets = append(offsets, from-rare)
		}
	}
	return offsets
}

// rarest returns the offset of the byte, among the first of want, that the text has least often.
func (h *Haystack) rarest(want string) (offset int) {
	const reach = 32 // which bounds what each false start costs
	for i := range min(len(want), reach) {
		if h.counts[want[i]] < h.counts[want[offset]] {
			offset = i
		}
	}
	return offset
}
