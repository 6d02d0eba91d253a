package lang

import "strings"

// A Token is a whole word or name, a phrase of the lexicon, or a run of ideographs that
// the lexicon does not list.
type Token struct {
	Span
	Class Class // the first of its classes
	Set   Set   // all of them
	Gap   Gap   // what stands before it
}

// AppendTokens appends the tokens of a span of text. The longest phrase wins.
func (l *Lexicon) AppendTokens(tokens []Token, text string, s Span) []Token {
	words := wordReader{scanner: NewScanner(text, s), from: s.Start}
	words.ahead = words.scanner.Next()
	first := len(tokens)
	for words.more() {
		t := l.nextToken(&words)
		last := len(tokens) - 1
		if t.Class == Han && last >= first && tokens[last].Class == Han {
			tokens[last].End = t.End
		} else {
			tokens = append(tokens, t)
		}
	}
	return tokens
}

// nextToken reads a word, or the longest phrase that starts with it.
func (l *Lexicon) nextToken(words *wordReader) Token {
	text := words.scanner.text
	t := words.next()
	key := keyOf(t.In(text))
	e := l.entries[key]
	if e.set != 0 {
		t.Set = e.set
	}
	if e.continues {
		further := *words // a copy, as the phrase may come to nothing
		for e.continues && further.more() {
			word := further.next()
			key = chain(key, keyOf(word.In(text)))
			e = l.entries[key]
			if e.set != 0 {
				t.End, t.Set = word.End, e.set
				*words = further
			}
		}
	}
	t.Class = l.Sets[t.Set][0]
	return t
}

// A wordReader puts pieces together into whole words and names.
type wordReader struct {
	scanner Scanner
	ahead   Piece
	from    int // where the last word ended
}

func (w *wordReader) more() bool { return w.ahead.Kind != 0 }

// next returns the next word or ideograph, with the set that its shape gives it.
func (w *wordReader) next() Token {
	text, first := w.scanner.text, w.ahead
	t := Token{Span: first.Span, Set: Set(Han), Gap: first.Gap}
	w.ahead = w.scanner.Next()
	if first.Kind == Ideograph {
		w.from = t.End
		return t
	}
	for w.more() && w.ahead.Kind != Ideograph && joinsWord(text[t.End:w.ahead.Start]) {
		t.End = w.ahead.End
		w.ahead = w.scanner.Next()
	}
	for t.Start > w.from && text[t.Start-1] == '_' {
		t.Start--
	}
	for t.End < w.ahead.Start && text[t.End] == '_' {
		t.End++
	}
	w.from = t.End
	t.Set = Set(shape(t.In(text)))
	return t
}

// joinsWord reports whether two pieces with this between them are one word.
func joinsWord(between string) bool {
	switch between {
	case "", "-", ".", "/", "'", "’", "_", "__", "/_", "/__", "._", ".__", "_.", "__.":
		return true
	}
	return false
}

// shape returns the class of a word that no lexicon lists.
func shape(word string) Class {
	for i := range len(word) {
		if c := word[i]; c == '_' || c == '.' || c == '/' {
			return Name
		}
	}
	first, _ := RuneAt(word, 0)
	switch {
	case isNumeral(first):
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
