// Package match reads English and Chinese just closely enough to tell whether
// one text still gives the instruction that another gave: which words it is about,
// which of them are forbidden, how firmly, where, and with what values.
package match

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/waymark/waymark/internal/digest"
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
	gap        lang.Gap // what comes before it
	ideograph  bool
	capital    bool
	follows    bool // it is a later part of a listed phrase
}

func (k token) isContent() bool { return !k.roles.has(filler) }
func (k token) setsOrder() bool { return k.meaning == meansBefore || k.meaning == meansAfter }

// pause is the punctuation that no phrase runs over.
const pause = lang.Comma | lang.Colon | lang.Stop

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
	t.classify(t.scan())
	t.pairIdeographs()
	t.divide()
	return t
}

// scan makes a token of each piece of the text, and returns the pieces.
func (t *Text) scan() []lang.Piece {
	const bytesPerToken = 5
	letters := make([]byte, 0, len(t.source))
	pieces := make([]lang.Piece, 0, len(t.source)/bytesPerToken+1)
	scanner := lang.NewScanner(t.source, lang.Span{End: len(t.source)})
	pending := lang.Newline | lang.EmptyLine
	for {
		p := scanner.Next()
		p.Gap |= pending
		if p.Kind == lang.Placeholder { // a rule across the page, and no word
			pending = p.Gap
			continue
		}
		pending = 0
		pieces = append(pieces, p)
		if p.Kind == 0 {
			break
		}
	}
	t.tokens = make([]token, len(pieces))
	for i, p := range pieces {
		k := &t.tokens[i]
		k.start, k.end, k.at = int32(p.Start), int32(p.End), int32(len(letters))
		k.gap, k.capital, k.ideograph = p.Gap, p.Capital, p.Kind == lang.Ideograph
		letters = lang.AppendFolded(letters, p.In(t.source))
		t.countScript(p)
	}
	t.letters = string(letters)

	// The empty token at the end is out of sight, but for [Text.after].
	last := len(pieces) - 1
	t.tokens[last].gap |= lang.Stop | lang.Newline | lang.EmptyLine
	t.tokens = t.tokens[:last]
	return pieces[:last]
}

// countScript counts a word as two characters.
func (t *Text) countScript(p lang.Piece) {
	const lastLatin, lastKana = 0x24f, 0x30ff
	r, _ := lang.RuneAt(t.source, p.Start)
	switch {
	case p.Kind == lang.Ideograph:
		t.scripts[han]++
		if r <= lastKana {
			t.scripts[kana] += 2
		}
	case p.Kind != lang.Letters:
	case r > lastLatin:
		t.scripts[otherScript] += 2
	default:
		t.scripts[latin] += 2
	}
}

// classify gives each token its roles and meaning. The first token of a listed phrase
// stands for all of it.
func (t *Text) classify(pieces []lang.Piece) {
	v := words()
	for i := 0; i < len(t.tokens); {
		set, length := v.Phrase(t.source, pieces[i:])
		end := i + max(length, 1)
		for j := i; j < end; j++ {
			t.tokens[j].meaning = meaningOf(t.spelling(j))
		}
		if pieces[i].Kind == lang.Digits || t.after(i).gap&lang.Slash != 0 && !t.tokens[i].ideograph {
			t.tokens[i].roles = value
		}
		t.classifyPhrase(i, end, v.roles[set], v.meanings[set])
		i = end
	}
}

func (t *Text) classifyPhrase(first, end int, roles role, meaning uint64) {
	k := &t.tokens[first]
	if k.ideograph && meaning == 0 && !roles.has(filler|value|history|agenda) {
		// Its characters stay content, to be matched one by one.
		for i := first; i < end; i++ {
			t.tokens[i].roles = roles &^ plain
		}
		return
	}
	// A word that is part of a name is not grammar: --no-verify, `any`.
	links := k.gap | t.after(end-1).gap
	switch {
	case links&lang.Dotted != 0, k.gap&lang.Quoted != 0 && !k.ideograph:
		k.roles |= value
	case links&lang.Joined == 0, !roles.has(filler):
		k.roles |= roles
	}
	if meaning != 0 {
		k.meaning = meaning
		k.ideograph = false // a whole word
	}
	if k.roles.has(foreign) {
		t.scripts[otherLatin]++
	}
	for i := first + 1; i < end; i++ {
		t.tokens[i].roles, t.tokens[i].follows = filler, true
	}
}

// pairIdeographs notes each two characters of content that may be one word.
func (t *Text) pairIdeographs() {
	for i := range t.tokens {
		k, next := &t.tokens[i], t.after(i)
		if k.ideograph && next.ideograph && !(k.roles | next.roles).has(filler) && next.gap&pause == 0 {
			k.pair = digest.Mix(k.meaning, next.meaning)
		}
	}
}

// after returns the token that follows number i, which is an empty one at the end.
func (t *Text) after(i int) *token { return &t.tokens[:len(t.tokens)+1][i+1] }

func (t *Text) spelling(i int) string { return t.letters[t.tokens[i].at:t.after(i).at] }

// spells reports whether there is a token i, and it is one of the words.
func (t *Text) spells(i int32, some ...string) bool {
	return i >= 0 && int(i) < len(t.tokens) && slices.Contains(some, t.spelling(int(i)))
}

// isNumber reports whether token i starts with a digit.
func (t *Text) isNumber(i int) bool {
	c := t.letters[t.tokens[i].at]
	return c >= '0' && c <= '9'
}

func (t *Text) isAdverb(i int32) bool { return strings.HasSuffix(t.spelling(int(i)), "ly") }

func (t *Text) isGerund(i int32) bool { return strings.HasSuffix(t.spelling(int(i)), "ing") }

func (t *Text) isChinese(i int32) bool {
	r, _ := lang.RuneAt(t.letters, int(t.tokens[i].at))
	return lang.IsIdeograph(r)
}

// before returns the punctuation and white space before token i.
func (t *Text) before(i int) string {
	if i == 0 {
		return t.source[:t.after(-1).start]
	}
	return t.source[t.tokens[i-1].end:t.after(i-1).start]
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
