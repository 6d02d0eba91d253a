package loop

import (
	"math/bits"

	"github.com/waymark/waymark/internal/ascii"
	"github.com/waymark/waymark/internal/digest"
)

// A term is a run of ASCII letters and digits, or one other character that is no symbol.
type term struct {
	hash     uint64
	numbered bool // it has a digit, like a count, an id or v2
}

// Classes of bytes.
const (
	letter = 1 << iota
	digit
)

var byteClasses = func() (classes [256]byte) {
	for c := range byte(26) {
		classes['a'+c], classes['A'+c] = letter, letter
	}
	for c := range byte(10) {
		classes['0'+c] = digit
	}
	return classes
}()

const (
	// firstLead and above start a character of several bytes in UTF-8.
	firstLead = 0xC0
	// symbolLead starts the arrows, boxes and blocks that draw progress bars.
	symbolLead = 0xE2
	// termFactor is odd, and spreads a byte over the whole hash.
	termFactor = 0x9E3779B97F4A7C15
)

// nextTerm returns the first term of text from offset i on, and where it ends. At the end
// of the text that is -1.
func nextTerm(text string, i int) (t term, end int) {
	for ; i < len(text) && byteClasses[text[i]] == 0; i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text) && (text[i+1] == 'n' || text[i+1] == 't'): // as JSON spells white space
			i++
		case c >= firstLead && c != symbolLead:
			end = i + 1
			for end < len(text) && text[end]&firstLead == 0x80 {
				end++
			}
			return term{hash: digest.Of(text[i:end])}, end
		}
	}
	var classes byte
	var hash uint64
	for ; uint(i) < uint(len(text)) && byteClasses[text[i]] != 0; i++ { // unsigned, to spare a bounds check
		classes |= byteClasses[text[i]]
		hash = bits.RotateLeft64(hash, 7) + uint64(text[i])
	}
	if classes == 0 {
		return t, -1
	}
	return term{hash * termFactor, classes&digit != 0}, i
}

// A termSet is a Bloom filter of terms. With a hundred in it, it errs about one time in thirty.
type termSet [16]uint64

func (s *termSet) add(t term) {
	s[t.hash>>60] |= t.bits()
}

func (s *termSet) has(t term) bool { return s[t.hash>>60]&t.bits() == t.bits() }

func (t term) bits() uint64 { return 1<<(t.hash>>54&63) | 1<<(t.hash>>48&63) }

// hashWording fingerprints what a text says. It leaves out punctuation, the terms that have
// a digit, and a term that has just been used, so that a line which only grows stays the same.
// The gist also leaves out the terms of except, and is 0 if nothing is left.
func hashWording(text string, except *termSet) (wording, gist uint64) {
	var used [8]uint64
	for t, i := nextTerm(text, 0); i >= 0; t, i = nextTerm(text, i) {
		slot := &used[t.hash>>61]
		if t.numbered || *slot == t.hash {
			continue
		}
		*slot = t.hash
		wording = digest.Mix(wording, t.hash)
		if except != nil && !except.has(t) {
			gist = digest.Mix(gist, t.hash)
		}
	}
	return wording, gist
}

func wordingOf(text string) uint64 {
	wording, _ := hashWording(text, nil)
	return wording
}

func isMostlyFigures(text string) bool {
	lead := 0 // of the terms with a digit over the others
	for t, i := nextTerm(text, 0); i >= 0; t, i = nextTerm(text, i) {
		if t.numbered {
			lead++
		} else {
			lead--
		}
	}
	return lead >= 0
}

func hasDigit(text string) bool {
	for i := range len(text) {
		if ascii.IsDigit(text[i]) {
			return true
		}
	}
	return false
}
