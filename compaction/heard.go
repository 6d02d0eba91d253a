package compaction

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/lang"
)

const (
	// heardBits is the size of the set of word pairs, which takes 4 KiB.
	heardBits = 1 << 15
	// maxHeard is how many of them may be set. A fuller set seems to hold any words.
	maxHeard = heardBits / 2
	// stemBytes is how much of a word counts, so that a summary may mend its spelling.
	stemBytes = 3
)

// heard is what was said in the user's turn, by humans and by the host, as one bit for
// each pair of neighbouring words. It may take new words for old ones, but never the
// reverse, so the more a session says, the less is reported.
type heard struct {
	bits  []byte // empty until something is said
	count int    // of the bits that are set

	opened    bool // there has been a message
	human     bool // a human has spoken
	inherited bool // a human spoke in the session from which this one was forked
	partial   bool // some of what was said has been missed
	nonASCII  bool // a human has used letters that English lacks
	assented  bool // a human may have approved something
}

// observe takes any event but a compaction.
func (h *heard) observe(event waymark.Event) {
	switch e := event.(type) {
	case waymark.UserMessage:
		if e.Agent == "" && h.isUseful() {
			h.opened = true
			h.add(e.Text)
			if !e.Injected {
				h.hearHuman(e)
			}
		}
	case waymark.ToolCall:
		h.partial = h.partial || !h.opened && e.Agent == "" // the request came before the log starts
		if attempt.AsksUser(e.Tool) {
			h.add(e.Args) // the user may pick these words, or approve them, with a key
			h.assented = true
		}
	case waymark.Boundary:
		if e.Reason == waymark.Rewind && e.Since == 1 {
			*h = heard{bits: h.bits, count: h.count} // the host may be about to give it all again
		}
	}
}

func (h *heard) hearHuman(message waymark.UserMessage) {
	h.inherited = h.inherited || message.Inherited
	h.nonASCII = h.nonASCII || hasNonASCIILetters(message.Text)
	h.assented = h.assented || mayAssent(message.Text, h.human)
	h.human = true
}

// isUseful reports whether words that it does not hold can be said to be nobody's.
func (h *heard) isUseful() bool { return !h.partial && h.count < maxHeard }

func (h *heard) add(text string) {
	if len(h.bits) != heardBits/8 {
		h.bits = make([]byte, heardBits/8)
	}
	for pair := range wordPairs(text) {
		if !h.isUseful() {
			return
		}
		if !h.has(pair) {
			h.bits[pair/8] |= 1 << (pair % 8)
			h.count++
		}
	}
}

func (h *heard) has(pair uint64) bool {
	return int(pair/8) < len(h.bits) && h.bits[pair/8]&(1<<(pair%8)) != 0
}

// share returns how many of the word pairs of a text it holds, and how many there are.
func (h *heard) share(text string) (known, all int) {
	for pair := range wordPairs(text) {
		all++
		if h.has(pair) {
			known++
		}
	}
	return known, all
}

// wordPairs yields the bit of each two neighbouring words or ideographs.
func wordPairs(text string) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		var previous uint64
		var buffer [64]byte
		scanner := lang.NewScanner(text, lang.Span{End: len(text)})
		for p := scanner.Next(); p.Kind != 0; p = scanner.Next() {
			spelling := lang.AppendFolded(buffer[:0], p.In(text))
			word := digest.Of(string(spelling[:min(len(spelling), stemBytes)]))
			if previous != 0 && !yield(digest.Mix(previous, word)%heardBits) {
				return
			}
			previous = word
		}
	}
}

func hasNonASCIILetters(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf && unicode.IsLetter(r) })
}

func (h *heard) code(c *codec.Codec) {
	bits := string(h.bits)
	c.Strings(&bits)
	c.Ints(&h.count)
	c.Bools(&h.opened, &h.human, &h.inherited, &h.partial, &h.nonASCII, &h.assented)
	if c.Loading() {
		h.bits = []byte(bits)
	}
}
