// Package match reads English and Chinese just closely enough to tell whether
// one text still gives the instruction that another gave: which words it is about,
// which of them are forbidden, how firmly, where, and with what values.
package match

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/lang"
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
	scripts   scripts
}

// A token is a word, a number or an ideograph.
type token struct {
	start, end int32 // in source
	at         int32 // in letters
	clause     int32
	meaning    uint64
	pair       uint64 // of an ideograph and the next, or 0
	roles      role
	gap        lang.Gap // what comes before it
	ideograph  bool
	capital    bool
	follows    bool // it is a later part of a listed phrase
}

func (k token) isContent() bool { return !k.roles.has(filler) }
func (k token) setsOrder() bool { return k.meaning == meansBefore || k.meaning == meansAfter }

// pause is the punctuation that no phrase runs over.
const pause = lang.Comma | lang.Colon | lang.Stop

// token returns token i, or just after the last an empty one that ends the text.
func (t *Text) token(i int32) *token { return &t.tokens[:len(t.tokens)+1][i] }

func (t *Text) spelling(i int32) string { return t.letters[t.tokens[i].at:t.token(i+1).at] }

// spells reports whether there is a token i, and it is one of the words.
func (t *Text) spells(i int32, some ...string) bool {
	return i >= 0 && int(i) < len(t.tokens) && slices.Contains(some, t.spelling(i))
}

// isNumber reports whether token i starts with a digit.
func (t *Text) isNumber(i int32) bool {
	c := t.letters[t.tokens[i].at]
	return c <= '9' // any letter is above
}

func (t *Text) isAdverb(i int32) bool { return strings.HasSuffix(t.spelling(i), "ly") }

func (t *Text) isGerund(i int32) bool { return strings.HasSuffix(t.spelling(i), "ing") }

func (t *Text) isPlural(i int32) bool {
	return strings.HasSuffix(t.spelling(i), "s") && !strings.HasSuffix(t.spelling(i), "ss")
}

func (t *Text) isChinese(i int32) bool {
	r, _ := lang.RuneAt(t.letters, int(t.tokens[i].at))
	return lang.IsIdeograph(r)
}

// before returns the punctuation and white space before token i.
func (t *Text) before(i int32) string {
	if i == 0 {
		return t.source[:t.token(0).start]
	}
	return t.source[t.tokens[i-1].end:t.token(i).start]
}

// wordAfter returns the token after the word or listed phrase that starts at token i.
func (t *Text) wordAfter(i int32) int32 {
	for t.token(i + 1).follows {
		i++
	}
	return i + 1
}

// rolesOf returns all the roles of the tokens from first up to end.
func (t *Text) rolesOf(first, end int32) (roles role) {
	for _, k := range t.tokens[first:end] {
		roles |= k.roles
	}
	return roles
}

// clauseAt returns the clause of token i.
func (t *Text) clauseAt(i int32) *clause { return &t.clauses[t.tokens[i].clause] }

// extent returns the tokens of sentence s.
func (t *Text) extent(s int32) (first, end int32) {
	return t.clauses[t.sentences[s].first].first, t.clauses[t.sentences[s].end-1].end
}

// passage returns the text of the sentences from first to last.
func (t *Text) passage(first, last int32) string {
	opening, _ := t.extent(first)
	_, end := t.extent(last)
	from := len(strings.TrimRight(t.source[:t.tokens[opening].start], "`\"*_(./#["))
	to := len(t.source) - len(strings.TrimLeft(t.source[t.tokens[end-1].end:], "`\"*_).!?/]%"))
	return t.source[from:to]
}
