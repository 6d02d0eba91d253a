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

// A lexicon has the class and the traits of each lang.Set.
type lexicon struct {
	*lang.Lexicon
	classes []class
	traits  []trait
}

var loadLexicon = sync.OnceValue(func() *lexicon {
	l := &lexicon{Lexicon: lang.ParseLexicon(wordsFile)}
	l.traits = lang.Masks[trait](l.Lexicon, strings.Fields(traitNames))
	names := strings.Fields(classNames)
	for n, set := range l.Sets {
		c := unlisted
		if l.traits[n]&destroyed != 0 {
			c, l.traits[n] = inflected, l.traits[n]|pastForm
		}
		if l.traits[n]&wants != 0 {
			c = inflected
		}
		for _, listed := range slices.Backward(set) {
			if i := slices.Index(names, l.Classes[listed]); i >= 0 {
				c = filler << i
			}
		}
		l.classes = append(l.classes, c)
	}
	l.classes[lang.Name] = name
	l.classes[lang.Ing], l.classes[lang.Ed], l.classes[lang.Plural] = inflected, inflected, inflected
	l.traits[lang.Ed], l.traits[lang.Ing], l.traits[lang.Number] = pastForm, gerund, numeral
	return l
})

// wordsIn returns the words of a span of blanked text.
func wordsIn(text string, span lang.Span) words { return appendWords(nil, text, span) }

func appendWords(ws words, text string, span lang.Span) words {
	l := loadLexicon()
	var buffer [48]lang.Token
	tokens := l.AppendTokens(buffer[:0], text, span)
	ws = slices.Grow(ws, len(tokens))
	var seen class
	for i, token := range tokens {
		w := word{token.Span, l.classes[token.Set], l.traits[token.Set]}
		spelling := token.In(text)
		switch w.class {
		case past, filler:
			// The lexicon cannot tell "we're" and "we'll" from "were" and "well".
			if strings.IndexAny(spelling, "'’") == len("we") {
				w.class = we
			} else if spelling == "那" && seen&content != 0 {
				w.class = pointer // it means "then" only at the start
			}
		case henceforth:
			if (spelling == "以后" || spelling == "以後") && seen&(verb|when) != 0 && !ws.last().is(and) {
				w.class = when // "after the backup", not "from now on"
			}
		case dont:
			followsUnlisted := i > 0 && ws.last().is(unlisted)
			if (spelling == "别" || spelling == "別") && followsUnlisted && !l.startsWithVerb(tokens[i+1:]) {
				w.class = unlisted // the second half of a noun
			} else if isModal(spelling) {
				w.class |= should // "must not" and "shouldn't" take a subject
			}
		case prep:
			if i == 0 && len(tokens) <= maxLabel+1 && strings.EqualFold(spelling, "from") {
				w.class = says // "from the chat:"
			}
		case here:
			w.class = prep
			if seen&(content|when|be) == 0 || ws.last().is(and) {
				w.class = henceforth | here
			}
		default:
			if w.is(verb) && strings.HasSuffix(spelling, "ing") {
				w.class, w.traits = w.class|inflected, w.traits|gerund
			}
		}
		if w.shows(destroyed) && ws.passiveDuty() >= 0 {
			w.class = destroy
		}
		seen |= w.class
		ws = append(ws, w)
	}
	return ws
}

func (l *lexicon) startsWithVerb(tokens []lang.Token) bool {
	return len(tokens) > 0 && l.classes[tokens[0].Set]&(verb|filler|lifts) != 0
}

func isModal(phrase string) bool {
	phrase = strings.ToLower(phrase)
	return strings.HasPrefix(phrase, "must") || strings.HasPrefix(phrase, "should") || strings.HasPrefix(phrase, "may")
}

// isChinese reports whether a span has a Chinese character.
func isChinese(text string, span lang.Span) bool {
	for i := span.Start; i < span.End; i++ {
		if text[i] >= 0xe4 && text[i] <= 0xe9 { // the first byte of U+4000 to U+9FFF
			return true
		}
	}
	return false
}
