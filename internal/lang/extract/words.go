package extract

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/waymark/waymark/internal/lang"
)

//go:embed words.txt
var wordsFile string

// A class is a set of the classes of words.txt, which explains them.
type class uint64

const (
	unlisted  class = 1 << iota // an English word, a run of Chinese characters, or a "noun" of words.txt
	name                        // code, a path or a quoted name
	inflected                   // an unlisted word in -ing, -ed or -s
	filler
	also
	and
	or
	because
	ensure
	never
	always
	henceforth
	here
	whenever
	dont
	no
	alone
	must
	should
	prefer
	only
	instead
	every
	hold
	holdoff
	phase
	once
	when
	before
	until
	prep
	first
	ship
	change
	destroy
	use
	run
	add
	task
	ask
	reply
	language
	work
	product
	rules
	document
	handles
	says
	below
	above
	wh
	be
	past
	muse
	lifts
	turns
	switches
	closes
	proceeds
	me
	we
	you
	pointer
	article
)

// classNames names the classes from filler on, in order.
const classNames = `filler also and or because ensure never always henceforth here whenever dont no alone must should
	prefer only instead every hold holdoff phase once if before until prep first ship change destroy use run add task ask
	reply language work product rules document handles says below above wh be past muse lifts turns switches
	closes proceeds i we you it the`

// The classes grouped by what they do to a clause.
const (
	opener  = filler | also | and | ensure | henceforth | first // may stand before an order
	lasting = never | always | henceforth | whenever
	forbids = never | dont | holdoff
	scoping = prep | when | before | until | whenever | henceforth | phase // starts a limiting phrase
	verb    = ship | change | destroy | use | run | add | task | ask | reply | handles
	report  = wh | past | muse | says
	content = unlisted | name | inflected | verb | language | work | product | document
)

// A word is a word, or a phrase of words.txt.
type word struct {
	lang.Span
	class class
}

func (w word) is(c class) bool { return w.class&c != 0 }

func (w word) isPlainVerb() bool { return w.is(verb) && !w.is(inflected) }

// words is a run of them.
type words []word

func (ws words) has(c class) bool { return ws.index(c) >= 0 }

func (ws words) index(c class) int {
	return slices.IndexFunc(ws, func(w word) bool { return w.is(c) })
}

// at returns word i, or one of no class if there is none.
func (ws words) at(i int) word {
	if i < 0 || i >= len(ws) {
		return word{}
	}
	return ws[i]
}

// skip returns the words from the first that is not of class c.
func (ws words) skip(c class) words {
	for len(ws) > 0 && ws[0].is(c) {
		ws = ws[1:]
	}
	return ws
}

// head returns the word that carries the mood of a clause.
func (ws words) head() word { return ws.skip(opener).at(0) }

type lexicon struct {
	*lang.Lexicon
	classes []class // by the class that the Lexicon gives
}

var loadLexicon = sync.OnceValue(func() lexicon {
	l := lexicon{Lexicon: lang.ParseLexicon(wordsFile)}
	names := strings.Fields(classNames)
	for _, className := range l.Classes {
		c := unlisted
		if i := slices.Index(names, className); i >= 0 {
			c = filler << i
		}
		l.classes = append(l.classes, c)
	}
	l.classes[lang.Name] = name
	l.classes[lang.Ing], l.classes[lang.Ed], l.classes[lang.Plural] = inflected, inflected, inflected
	return l
})

// wordsIn returns the words of a span of blanked text.
func wordsIn(text string, span lang.Span) words {
	l := loadLexicon()
	tokens := l.AppendTokens(make([]lang.Token, 0, 32), text, span)
	ws := make(words, len(tokens))
	var seen class
	for i, token := range tokens {
		ws[i] = word{token.Span, l.classes[token.Class]}
		spelling, opens := token.In(text), seen&(content|when|be) == 0
		switch {
		case (spelling == "以后" || spelling == "以後") && seen&(verb|when) != 0:
			ws[i].class = when // "after the backup", not "from now on"
		case (spelling == "别" || spelling == "別") && ws.at(i-1).is(unlisted) && !isVerbToken(l, tokens[i+1:]):
			ws[i].class = unlisted // the second half of a noun
		case i == 0 && len(tokens) <= maxLabel+1 && strings.EqualFold(spelling, "from"):
			ws[i].class = says // "from the chat:"
		case ws[i].is(here) && opens:
			ws[i].class = henceforth | here
		case ws[i].is(here):
			ws[i].class = prep
		case ws[i].is(dont) && isModal(spelling):
			ws[i].class |= should // "must not" and "shouldn't" take a subject
		case ws[i].is(verb) && strings.HasSuffix(spelling, "ing"):
			ws[i].class |= inflected
		}
		seen |= ws[i].class
	}
	return ws
}

func isVerbToken(l lexicon, tokens []lang.Token) bool {
	return len(tokens) > 0 && l.classes[tokens[0].Class]&(verb|filler|lifts) != 0
}

func isModal(phrase string) bool {
	phrase = strings.ToLower(phrase)
	return strings.HasPrefix(phrase, "must") || strings.HasPrefix(phrase, "should") || strings.HasPrefix(phrase, "may")
}

// isChinese reports whether a span has a Chinese character.
func isChinese(text string, span lang.Span) bool {
	return strings.ContainsFunc(span.In(text), func(r rune) bool { return r >= 0x3400 && r < 0xa000 })
}
