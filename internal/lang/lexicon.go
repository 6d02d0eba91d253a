package lang

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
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

// A Token is a word, or a phrase of the lexicon.
type Token struct {
	Span
	Class Class
}

// A Lexicon gives classes to words and phrases, whatever their case and apostrophes.
type Lexicon struct {
	// Classes holds the name of each class.
	Classes []string
	entries map[uint64]entry // by hash, so that a look-up copies no text
}

type entry struct {
	class     Class // Word if the entry only starts a phrase
	continues bool
}

// NewLexicon builds a lexicon from the class name of each phrase, in which
// "+" joins words. There may be up to 248 classes.
func NewLexicon(phrases map[string]string) *Lexicon {
	l := &Lexicon{
		Classes: []string{"word", "han", "name", "number", "-ing", "-ed", "-s", "-ly"},
		entries: make(map[uint64]entry, 2*len(phrases)),
	}
	l.Classes = append(l.Classes, slices.Compact(slices.Sorted(maps.Values(phrases)))...)
	for phrase, class := range phrases {
		var key uint64
		for t, hash := nextWord(phrase, 0); t.Start < t.End; t, hash = nextWord(phrase, t.End) {
			key = key*prime + hash
			e := l.entries[key]
			if t.End < len(phrase) {
				e.continues = true
			} else {
				e.class = Class(slices.Index(l.Classes, class))
			}
			l.entries[key] = e
		}
	}
	return l
}

// AppendTokens appends the tokens of a span of text. The longest phrase wins.
func (l *Lexicon) AppendTokens(tokens []Token, text string, s Span) []Token {
	text = text[:s.End]
	first := len(tokens)
	t, key := nextWord(text, s.Start)
	for t.Start < t.End {
		following, followingKey := nextWord(text, t.End)
		e := l.entries[key]
		if e.class != Word {
			t.Class = e.class
		}
		for next, hash := following, followingKey; e.continues && next.Start < next.End; {
			key = key*prime + hash
			if e = l.entries[key]; e == (entry{}) {
				break
			}
			end := next.End
			next, hash = nextWord(text, end)
			if e.class != Word {
				t.End, t.Class = end, e.class
				following, followingKey = next, hash
			}
		}
		if n := len(tokens); t.Class == Han && n > first && tokens[n-1].Class == Han {
			tokens[n-1].End = t.End
		} else {
			tokens = append(tokens, t)
		}
		t, key = following, followingKey
	}
	return tokens
}

const (
	basis = 14695981039346656037
	prime = 1099511628211
)

// nextWord returns the first word at or after i, empty if none, and its hash.
func nextWord(text string, i int) (Token, uint64) {
	for i < len(text) && !isWordByte(text[i]) {
		if text[i] < utf8.RuneSelf {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if r >= 0x3040 && r < 0xa000 {
			return Token{Span{i, i + size}, Han}, (basis ^ uint64(r)*0x9e3779b97f4a7c15) * prime
		}
		if r < 0x2000 && unicode.IsLetter(r) {
			break
		}
		i += size
	}
	start, hash, name := i, uint64(basis), false
scan:
	for ; i < len(text); i++ {
		c := text[i]
		switch {
		case (c|0x20)-'a' < 26, c-'0' < 10:
		case c == ' ':
			break scan
		case c == '\'':
			continue
		case c == '_', (c == '.' || c == '/' || c == '-') && i+1 < len(text) && isWordByte(text[i+1]):
			name = name || c != '-'
		case c < utf8.RuneSelf:
			break scan
		default:
			r, size := utf8.DecodeRuneInString(text[i:])
			if r != '’' && (r >= 0x2000 || !unicode.IsLetter(r)) {
				break scan
			}
			if i += size - 1; r != '’' {
				hash = (hash ^ uint64(unicode.ToLower(r))) * prime
			}
			continue
		}
		hash = (hash ^ uint64(c|0x20)) * prime
	}
	t := Token{Span{start, i}, Name}
	if !name {
		t.Class = shape(text[start:i])
	}
	return t, hash ^ hash>>29
}

func shape(word string) Class {
	switch {
	case isDigit(word):
		return Number
	case len(word) < 4:
	case strings.HasSuffix(word, "ing"):
		return Ing
	case strings.HasSuffix(word, "ed") && !strings.HasSuffix(word, "eed"):
		return Ed
	case strings.HasSuffix(word, "ly"):
		return Ly
	case strings.HasSuffix(word, "s") && strings.IndexByte("sui", word[len(word)-2]) < 0:
		return Plural
	}
	return Word
}
