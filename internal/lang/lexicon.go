package lang

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/wordlist"
)

// A Class is a set of words that play one part in a sentence.
type Class uint8

// The classes of words that a lexicon does not list. Its own follow them.
const (
	Word   Class = iota // any other word
	Han                 // a run of characters of a script without spaces
	Name                // code, a path or a quoted name
	Number              // a word that starts with a digit
	Ing                 // an English word in -ing
	Ed                  // in -ed
	Plural              // in -s
	Ly                  // in -ly
)

// A Set stands for all the classes of a word, and is an index into Lexicon.Sets. The
// set of a word that is not listed has the number of its one class.
type Set uint16

// A Lexicon gives classes to words and phrases, whatever their case, width and
// apostrophes, and whether their characters are simplified or traditional.
type Lexicon struct {
	// Classes holds the name of each class.
	Classes []string
	// Sets holds the classes of each set. Those of a word's last heading come first.
	Sets [][]Class

	entries map[uint64]entry // by the key of a word, chained over a phrase
}

type entry struct {
	set       Set // 0 if the entry only starts a phrase
	continues bool
}

// ParseLexicon reads a list in the format of package wordlist. It may have up to 248 classes.
func ParseLexicon(list string) *Lexicon {
	const bytesPerEntry = 6 // a little under what the lists have, so that the map never grows
	l := &Lexicon{
		Classes: []string{"word", "han", "name", "number", "-ing", "-ed", "-s", "-ly"},
		entries: make(map[uint64]entry, len(list)/bytesPerEntry),
	}
	for class := range Ly + 1 {
		l.Sets = append(l.Sets, []Class{class})
	}
	var names []string
	for heading := range wordlist.Sections(list) {
		names = slices.AppendSeq(names, strings.FieldsSeq(heading))
	}
	slices.Sort(names)
	names = slices.Compact(names)
	l.Classes = append(l.Classes, names...)

	for heading, body := range wordlist.Sections(list) {
		var classes []Class
		for name := range strings.FieldsSeq(heading) {
			i, _ := slices.BinarySearch(names, name)
			classes = append(classes, Ly+1+Class(i))
		}
		set := l.setOf(classes)
		for phrase := range wordlist.Words(body) {
			l.add(phrase, set)
		}
	}
	return l
}

// setOf returns the set of these classes, which it adds if it is new.
func (l *Lexicon) setOf(classes []Class) Set {
	i := slices.IndexFunc(l.Sets, func(known []Class) bool { return slices.Equal(known, classes) })
	if i < 0 {
		i = len(l.Sets)
		l.Sets = append(l.Sets, classes)
	}
	return Set(i)
}

// add gives the classes of a set to a phrase, beside those that it has.
func (l *Lexicon) add(phrase string, set Set) {
	word, rest := cutWord(phrase)
	key := keyOf(word)
	for rest != "" {
		l.entries[key] = entry{set: l.entries[key].set, continues: true}
		word, rest = cutWord(rest)
		key = chain(key, keyOf(word))
	}
	e := l.entries[key]
	if e.set != 0 && e.set != set {
		classes := slices.Clone(l.Sets[set])
		for _, class := range l.Sets[e.set] {
			if !slices.Contains(classes, class) {
				classes = append(classes, class)
			}
		}
		set = l.setOf(classes)
	}
	e.set = set
	l.entries[key] = e
}

// cutWord cuts a phrase of a list after its first word or ideograph.
func cutWord(phrase string) (word, rest string) {
	for i, r := range phrase {
		switch {
		case r == '+':
			return phrase[:i], phrase[i+1:]
		case IsIdeograph(r) && i > 0:
			return phrase[:i], phrase[i:]
		case IsIdeograph(r):
			size := utf8.RuneLen(r)
			return phrase[:size], strings.TrimPrefix(phrase[size:], "+")
		}
	}
	return phrase, ""
}

// chain returns the key of a phrase that goes on with a word.
func chain(phrase, word uint64) uint64 { return (phrase^phrase>>29)*prime + word }

// Phrase returns the classes of the longest listed phrase that starts pieces, and the
// number of its pieces, which is 0 if there is none. Each piece counts as a word, so
// "off+limits" is found in "off-limits". No phrase runs over a comma, a colon or a stop.
func (l *Lexicon) Phrase(text string, pieces []Piece) (set Set, length int) {
	var key uint64
	for i, p := range pieces {
		if i > 0 && p.Gap&(Comma|Colon|Stop) != 0 {
			break
		}
		key = chain(key, keyOf(p.In(text)))
		e := l.entries[key]
		if e.set != 0 {
			set, length = e.set, i+1
		}
		if !e.continues {
			break
		}
	}
	return set, length
}

// Masks returns a bit mask for each set of l, in which bit i stands for the class names[i].
func Masks[Mask ~uint32 | ~uint64](l *Lexicon, names []string) []Mask {
	masks := make([]Mask, len(l.Sets))
	for set, classes := range l.Sets {
		for _, class := range classes {
			if i := slices.Index(names, l.Classes[class]); i >= 0 {
				masks[set] |= 1 << i
			}
		}
	}
	return masks
}
