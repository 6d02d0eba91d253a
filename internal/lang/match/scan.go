// Package match reads English and Chinese just closely enough to tell whether
// one text still gives the instruction that another gave: which words it is about,
// which of them are forbidden, how firmly, and with what values.
package match

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/waymark/waymark/internal/digest"
)

// A Text is a parsed text.
type Text struct {
	source string
	// letters is the folded tokens end to end, so a substring of it ignores white
	// space, case, width and punctuation.
	letters   string
	tokens    []token
	clauses   []clause
	sentences []sentence
	scripts   [scriptCount]int // how much is written in each
}

// A token is a word, a number or an ideograph.
type token struct {
	start, end int32 // in source
	at         int32 // in letters
	clause     int32
	meaning    uint64
	pair       uint64 // of an ideograph and the next, or 0
	roles      role
	gap        gap // what comes before it
	ideograph  bool
	capital    bool
}

// A gap is what lies between two tokens.
type gap uint16

const (
	joined   gap = 1 << iota // part of one name with the token before, as in force-push
	dotted                   // the same, in a path or an identifier
	comma                    // or a dash or a bracket
	colon                    //
	stop                     // the end of a sentence
	question                 // the same, by a question mark
	newline                  //
	blank                    // an empty line
	quoted                   // the token is in backticks
)

type script int

const (
	latin script = iota
	otherLatin
	han
	kana
	otherScript
	scriptCount
)

// Parse reads text.
func Parse(text string) *Text {
	t := &Text{source: norm.NFC.String(text)}
	t.scan()
	t.classify()
	t.divide()
	return t
}

// next returns the character at i, folded to its plain width.
func (t *Text) next(i int) (rune, int) {
	if i >= len(t.source) {
		return 0, 1
	}
	if c := t.source[i]; c < utf8.RuneSelf {
		return rune(c), 1
	}
	r, size := utf8.DecodeRuneInString(t.source[i:])
	if r == '\u3000' || r >= 0xFF00 {
		if folded := width.LookupRune(r).Folded(); folded != 0 {
			r = folded
		}
	}
	return r, size
}

func isIdeograph(r rune) bool {
	return r >= 0x3040 && r <= 0x9FFF && r != '・' || r >= 0x20000 && r < 0x32000
}
func isDigit(r rune) bool { return r >= '0' && r <= '9' }
func isLetter(r rune) bool {
	return r|0x20 >= 'a' && r|0x20 <= 'z' || r >= 0xC0 && !isIdeograph(r) && (unicode.IsLetter(r) || unicode.IsMark(r))
}

func (t *Text) scan() {
	letters := make([]byte, 0, len(t.source))
	t.tokens = make([]token, 0, len(t.source)/5+1)
	g, code, end := newline|blank, gap(0), -1
	for i := 0; i < len(t.source); {
		r, size := t.next(i)
		if !isLetter(r) && !isDigit(r) && !isIdeograph(r) {
			following, _ := t.next(i + size)
			switch g |= t.punctuation(r, following, i == end, g); r {
			case '`':
				code ^= quoted
			case '\n':
				code = 0
			}
			i += size
			continue
		}
		k := token{start: int32(i), at: int32(len(letters)), gap: g | code, capital: unicode.IsUpper(r), ideograph: isIdeograph(r)}
		if k.ideograph {
			letters, i = utf8.AppendRune(letters, r), i+size
			k.gap &^= joined | dotted
			if r < 0x3100 {
				t.scripts[kana] += 2
			}
			t.scripts[han]++
		} else {
			if i == end && !t.tokens[len(t.tokens)-1].ideograph { // 2MB, utf8
				k.gap |= joined
			}
			letters, i = t.word(letters, i)
			switch {
			case isDigit(r):
				k.roles = value
			case r > 0x24F:
				t.scripts[otherScript] += 2
			default:
				t.scripts[latin] += 2
			}
		}
		k.end, end, g = int32(i), i, 0
		t.tokens = append(t.tokens, k)
	}
	t.letters = string(letters)
	t.tokens = append(t.tokens, token{start: int32(len(t.source)), at: int32(len(letters)), gap: g | stop | newline | blank})[:len(t.tokens)]
}

// word appends the folded word or number at i, and returns its end.
func (t *Text) word(letters []byte, i int) ([]byte, int) {
	first, _ := t.next(i)
	for number := isDigit(first); ; {
		r, size := t.next(i)
		if number && isDigit(r) || !number && isLetter(r) {
			letters, i = utf8.AppendRune(letters, unicode.ToLower(r)), i+size
			continue
		}
		following, n := t.next(i + size)
		switch {
		case number && r == '.' && isDigit(following):
			letters = append(letters, '.')
		case number && r == ',' && isDigit(following) && t.isThousands(i+size+n):
		case !number && (r == '\'' || r == '’') && isLetter(following):
			if last, _ := t.next(i + size + n); following|0x20 == 's' && !isLetter(last) && !strings.HasSuffix(string(letters[max(len(letters)-2, 0):]), "it") {
				return letters, i // a possessive
			}
		default:
			return letters, i
		}
		i += size
	}
}

func (t *Text) isThousands(i int) bool {
	second, m := t.next(i)
	third, n := t.next(i + m)
	fourth, _ := t.next(i + m + n)
	return isDigit(second) && isDigit(third) && !isDigit(fourth)
}

// punctuation says what the character r adds to the gap g. It touches a token if
// one ends right before it.
func (t *Text) punctuation(r, following rune, touches bool, g gap) gap {
	inside := touches && !t.tokens[len(t.tokens)-1].ideograph && (isLetter(following) || isDigit(following))
	switch r {
	case '\n':
		if g&newline != 0 {
			return blank
		}
		return newline
	case '.', '/', '_', '\\', '@':
		switch {
		case inside:
			return joined | dotted
		case r == '.' && !isLetter(following) && following != '/':
			return stop
		case r == '/' && touches:
			t.tokens[len(t.tokens)-1].roles |= value // a folder
		}
	case '-':
		if inside {
			return joined
		} else if following == ' ' || following == '\n' {
			return comma
		}
	case ':':
		if inside && isDigit(following) {
			return joined
		}
		return colon
	case ',', '—', '–', '|':
		return comma
	case '(', ')':
		if !touches && r == '(' && following != ')' || r == ')' && g&comma != 0 || r == '(' && isIdeograph(following) {
			return comma
		}
	case '!', ';', '。':
		return stop
	case '?':
		return stop | question
	}
	return 0
}

// after returns the token that follows number i, which is an empty one at the end.
func (t *Text) after(i int) *token { return &t.tokens[:len(t.tokens)+1][i+1] }

func (t *Text) spelling(i int) string { return t.letters[t.tokens[i].at:t.after(i).at] }

// classify gives each token its roles and meaning. The longest phrase wins.
func (t *Text) classify() {
	words := lexicon()
	for i := 0; i < len(t.tokens); i++ {
		k, word := &t.tokens[i], t.spelling(i)
		key := digest.Of(word)
		found, length := words[key], 1
		for n, longest := 1, found.longest; n < longest && i+n < len(t.tokens) && t.tokens[i+n].gap&(comma|colon|stop) == 0; n++ {
			key = chain(key, digest.Of(t.spelling(i+n)))
			if e := words[key]; e.roles != 0 || e.meaning != 0 {
				found, length = e, n+1
			}
		}
		if found.roles == plain {
			for k.meaning = meaningOf(word); length > 1; length-- {
				i++
				t.tokens[i].meaning = meaningOf(t.spelling(i))
			}
			continue
		}
		if k.meaning = found.meaning; k.meaning == 0 {
			k.meaning = meaningOf(word)
		}
		// A word that is part of a name is not grammar: --no-verify, `any`.
		links := (k.gap | t.after(i+length-1).gap) & (joined | dotted)
		if links&dotted != 0 || k.gap&quoted != 0 && !k.ideograph {
			k.roles |= value
		} else if links == 0 || found.roles&filler == 0 {
			k.roles |= found.roles
		}
		if k.ideograph && found.meaning != 0 {
			k.ideograph = false // a whole word
		}
		if k.roles&foreign != 0 {
			t.scripts[otherLatin]++
		}
		for ; length > 1; length-- {
			i++
			t.tokens[i].roles, t.tokens[i].meaning = filler, meaningOf(t.spelling(i))
		}
	}
	for i := range t.tokens {
		if k, next := &t.tokens[i], t.after(i); k.ideograph && next.ideograph && (k.roles|next.roles)&filler == 0 && next.gap&(comma|colon|stop) == 0 {
			k.pair = digest.Mix(k.meaning, next.meaning)
		}
	}
}

// isNumber reports whether token i starts with a digit.
func (t *Text) isNumber(i int) bool { return isDigit(rune(t.spelling(i)[0])) }
