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
	once     sync.Once
	suffixes *suffixarray.Index
}

// NewHaystack returns the haystack of a text.
func NewHaystack(text string) *Haystack { return &Haystack{text: text} }

// Find returns the offsets at which want starts, in order. If there are more than n,
// it returns any n of them.
func (h *Haystack) Find(want string, n int) (offsets []int) {
	if len(h.text) > maxScanned {
		h.once.Do(func() { h.suffixes = suffixarray.New([]byte(h.text)) })
		offsets = h.suffixes.Lookup([]byte(want), n)
		slices.Sort(offsets)
		return offsets
	}
	for from := 0; want != "" && len(offsets) < n; from++ {
		i := strings.Index(h.text[from:], want)
		if i < 0 {
			break
		}
		from += i
		offsets = append(offsets, from)
	}
	return offsets
}
