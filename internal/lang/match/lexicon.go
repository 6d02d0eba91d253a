package match

import (
	_ "embed"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/digest"
)

// A role is what a word does in an instruction. words.txt has the words of each.
type role uint32

const (
	filler role = 1 << iota // says nothing about the topic
	pronoun
	place
	conjunction
	split
	relative
	rule // shows that something is required
	strong
	universal
	everywhere
	only
	not
	mild
	after // a negation that follows what it forbids
	past
	contrast
	condition
	exception
	limit
	hold
	weak
	preference
	permit
	revoke
	proceed
	foreign
	value // must match exactly
	history
	agenda
	once   // for one time only
	change // turns to another choice
	plain
)

const roleNames = `filler pronoun place conjunction split relative rule strong universal everywhere only not mild after past
	contrast condition exception limit hold weak preference permit revoke proceed foreign value history agenda once change plain`

type entry struct {
	roles   role
	meaning uint64 // shared by synonyms, or 0
	longest int    // the most tokens in a phrase that starts with this one
}

//go:embed words.txt
var wordsFile string

// lexicon is keyed by the hash of a phrase, chained over its tokens.
var lexicon = sync.OnceValue(func() map[uint64]entry {
	byName := map[string]role{}
	for i, name := range strings.Fields(roleNames) {
		byName[name] = 1 << i
	}
	entries := make(map[uint64]entry, 1024)
	for line := range strings.Lines(wordsFile) {
		head, phrases, ok := strings.Cut(line, ":")
		if !ok || line[0] == '#' {
			continue
		}
		var e entry
		for name := range strings.FieldsSeq(head) {
			if e.roles |= byName[name]; name[0] == '=' {
				e.meaning = meaningOf(name[1:])
			}
		}
		for phrase := range strings.FieldsSeq(phrases) {
			separator := "_"
			if r, _ := utf8.DecodeRuneInString(phrase); isIdeograph(r) {
				separator = ""
			}
			var first, key uint64
			n := 0
			for word := range strings.SplitSeq(phrase, separator) {
				if key, n = chain(key, digest.Of(word)), n+1; n == 1 {
					first = key
				}
			}
			known := entries[key]
			entries[key] = entry{known.roles | e.roles, known.meaning | e.meaning, known.longest}
			known = entries[first]
			known.longest = max(known.longest, n)
			entries[first] = known
		}
	}
	return entries
})

func chain(phrase, word uint64) uint64 {
	if phrase == 0 {
		return word
	}
	return digest.Mix(phrase, word)
}

// meaningOf hashes a word without its English inflection. The stem need not be a
// word, only the same for all forms.
func meaningOf(word string) uint64 {
	if len(word) <= 3 || word[0] <= '9' {
		return digest.Of(word)
	}
	cut := func(suffixes ...string) {
		for _, suffix := range suffixes {
			if n := len(word) - len(suffix); n >= 3 && word[n:] == suffix {
				word = word[:n]
				return
			}
		}
	}
	if !strings.HasSuffix(word, "ss") {
		cut("s")
	}
	cut("ly", "ment")
	cut("ication", "ation", "ating", "ated", "ate", "ility", "ion", "ing", "ied", "ed", "ie", "le", "e", "y")
	cut("iz", "is")
	if n := len(word); n > 3 && (word[n-1] == word[n-2] || word[n-1] == 'l') {
		word = word[:n-1]
	}
	return digest.Of(word)
}

// The meanings that the code asks for by name.
var (
	meansBefore, meansAfter          = meaningOf("before"), meaningOf("after")
	meansEdit, meansDelete, meansAdd = meaningOf("edit"), meaningOf("delete"), meaningOf("add")
	meansRun, meansWrite             = meaningOf("run"), meaningOf("write")
)

// opposites maps a meaning to the one that reverses it.
var opposites = sync.OnceValue(func() map[uint64]uint64 {
	table := map[uint64]uint64{}
	for _, pair := range [...][2]string{{"before", "after"}, {"most", "least"}, {"enable", "disable"}} {
		a, b := meaningOf(pair[0]), meaningOf(pair[1])
		table[a], table[b] = b, a
	}
	return table
})
