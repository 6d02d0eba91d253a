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
	words := wordReader{scanner: NewScanner(text, s)}
	words.word.End = s.Start
	words.scanner.scan(&words.ahead)
	words.advance()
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
	t, key := words.word, words.key
	words.advance()
	e := l.entries[key]
	if e.set != 0 {
		t.Set = e.set
	} else if t.Set == Set(Word) {
		t.Set = Set(shape(t.In(words.scanner.text)))
	}
	if e.continues && l.entries[chain(key, words.key)] != (entry{}) {
		further := *words // a copy, as the phrase may come to nothing
		for e.continues && further.more() {
			key = chain(key, further.key)
			e = l.entries[key]
			if e == (entry{}) {
				break
			}
			end := further.word.End
			further.advance()
			if e.set != 0 {
				t.End, t.Set = end, e.set
				*words = further
			}
		}
	}
	t.Class = l.Sets[t.Set][0]
	return t
}

// A wordReader puts pieces together into whole words and names.
type wordReader struct {
	word    Token  // or ideograph, with the set Word or Han; empty at the end
	key     uint64 // of the word
	ahead   Piece  // the piece after it
	scanner Scanner
}

func (w *wordReader) more() bool { return w.word.Start < w.word.End }

// advance goes on to the next word.
func (w *wordReader) advance() {
	text, t := w.scanner.text, &w.word
	kind, lastEnd := w.ahead.Kind, t.End
	t.Span, t.Gap, t.Set = w.ahead.Span, w.ahead.Gap, Set(Han)
	if kind == 0 {
		return
	}
	w.scanner.scan(&w.ahead)
	if kind != Ideograph {
		w.complete(lastEnd)
		t.Set = Set(Word)
	}
	w.key = keyOf(t.In(text))
}

// complete extends the word over its other pieces, and the underscores around it from lastEnd on.
func (w *wordReader) complete(lastEnd int) {
	text, t, next := w.scanner.text, &w.word, &w.ahead
	for next.Gap&Space == 0 && next.Kind != 0 && next.Kind != Ideograph && joinsWord(text[t.End:next.Start]) {
		t.End = next.End
		w.scanner.scan(next)
	}
	for t.Start > lastEnd && text[t.Start-1] == '_' {
		t.Start--
	}
	for t.End < next.Start && text[t.End] == '_' {
		t.End++
	}
}

// joinsWord reports whether two pieces with this between them are one word.
func joinsWord(between string) bool {
	switch between {
	case "", "-", ".", "/", "'", "’", "_", "__", "/_", "/__", "._", ".__", "_.", "__.":
		return true
	}
	return false
}

// minInflected is the length from which a word's ending counts: "red" and "fly" have none.
const minInflected = 4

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
	case len(word) < minInflected:
	case hasEnding(word, "ing"):
		return Ing
	case hasEnding(word, "ed") && !strings.HasSuffix(word, "eed"):
		return Ed
	case strings.HasSuffix(word, "ly"):
		return Ly
	case strings.HasSuffix(word, "s") && strings.IndexByte("sui", word[len(word)-2]) < 0:
		return Plural
	}
	return Word
}

// hasEnding reports whether an ending follows a stem, which has a vowel. "Shred" and "string" have none.
func hasEnding(word, ending string) bool {
	stem, ok := strings.CutSuffix(word, ending)
	return ok && strings.ContainsAny(stem, "aeiouy")
}
