package match

import (
	"unicode/utf8"

	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/lang"
)

// parse reads text.
func parse(text string) *Text {
	t := tokenize(text)
	t.findDescriptions()
	t.findConcessions()
	if t.scripts[han] > 0 {
		t.findNouns()
		t.findConditions()
		t.pairIdeographs()
	}
	t.divide()
	return t
}

// tokenize returns a text with its tokens, and no clauses yet.
func tokenize(text string) *Text {
	t := &Text{source: lang.Composed(text)}
	t.tokens = make([]token, 0, estimateTokens(t.source))
	letters := make([]byte, 0, len(t.source))
	pieces := make([]lang.Piece, 0, usualClause)
	scanner := lang.NewScanner(t.source, lang.Span{End: len(t.source)})
	gap := lang.Newline | lang.EmptyLine
	for more := true; more; {
		p := scanner.Next()
		gap |= p.Gap
		if p.Kind == lang.Placeholder { // a rule across the page, and no word
			continue
		}
		more = p.Kind != 0
		if !more {
			gap |= lang.Stop | lang.Newline | lang.EmptyLine
		}
		t.tokens = append(t.tokens, token{
			start: int32(p.Start), end: int32(p.End), at: int32(len(letters)),
			gap: gap, capital: p.Capital, ideograph: p.Kind == lang.Ideograph,
		})
		if gap&pause != 0 { // which no listed phrase runs over
			t.classify(pieces, letters)
			pieces = pieces[:0]
		}
		pieces = append(pieces, p)
		letters = lang.AppendFolded(letters, p.In(t.source))
		t.scripts.count(p, t.source)
		gap = 0
	}
	t.letters = string(letters)
	// The empty token at the end is out of sight, but for [Text.token].
	t.tokens = t.tokens[:len(t.tokens)-1]
	return t
}

// usualClause is how many pieces are read without asking for memory.
const usualClause = 32

// estimateTokens returns a little more than the tokens of ordinary English or Chinese.
func estimateTokens(text string) int {
	const bytesPerWord, spare = 4, 4
	wide := (len(text) - utf8.RuneCountInString(text)) / 2 // characters of three bytes
	return wide + (len(text)-3*wide)/bytesPerWord + spare
}

// classify gives roles and meanings to the tokens of some pieces, which are those before the
// last token. The first token of a listed phrase stands for all of it.
func (t *Text) classify(pieces []lang.Piece, letters []byte) {
	v := words()
	base := len(t.tokens) - 1 - len(pieces)
	for n := 0; n < len(pieces); {
		set, length := v.Phrase(t.source, pieces[n:])
		first, end := base+n, base+n+max(length, 1)
		for i := first; i < end; i++ {
			t.tokens[i].meaning = meaningOf(string(letters[t.tokens[i].at:t.tokens[i+1].at]))
		}
		isFolder := t.tokens[first+1].gap&lang.Slash != 0 && !t.tokens[first].ideograph
		if pieces[n].Kind == lang.Digits || isFolder {
			t.tokens[first].roles = value
		}
		t.classifyPhrase(first, end, v.roles[set], v.meanings[set])
		n = end - base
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
	links := k.gap | t.tokens[end].gap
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

// findNouns makes content of a character that looks like a preposition but follows one, as the
// second 从 does in 从从库 and 内 in 到内网.
func (t *Text) findNouns() {
	for i := 1; i < len(t.tokens); i++ {
		k := &t.tokens[i]
		if k.ideograph && k.roles.has(direction|place) && t.tokens[i-1].roles.has(direction) {
			k.roles = 0
		}
	}
}

// findConditions marks the negation that opens a condition of a ban, as in 未经确认不得推送,
// which is no double negative and no account.
func (t *Text) findConditions() {
	for i := range int32(len(t.tokens)) {
		k := &t.tokens[i]
		if k.roles&(not|past) != not|past || !t.isChinese(i) {
			continue
		}
		ends := pause
		if k.gap&(pause|lang.Newline) != 0 { // with no subject, it may be a clause of its own
			ends = lang.Stop
		}
		for j := i + 1; j < i+maxScope && t.token(j).gap&(ends|lang.Newline) == 0; j++ {
			isAttribute := t.spells(j, "的") && t.tokens[j-1].isContent() && !t.spells(i+1, "经") // 没有测试的代码
			if isAttribute {
				break
			}
			if t.tokens[j].roles&(not|past) == not {
				k.roles = filler | not | condition | lacking
			}
		}
	}
}

// pairIdeographs notes each two characters of content that may be one word.
func (t *Text) pairIdeographs() {
	for i := range t.tokens {
		k, next := &t.tokens[i], t.token(int32(i+1))
		of := k // or a 的 after it, which may be left out
		if t.spells(int32(i+1), "的") {
			of, next = next, t.token(int32(i+2))
		}
		if k.ideograph && next.ideograph && !(k.roles | next.roles).has(filler) && next.gap&pause == 0 {
			k.pair = digest.Mix(k.meaning, next.meaning)
			of.pair = k.pair
		}
	}
}
