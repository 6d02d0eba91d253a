package guess

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// A feature is a kind of cue with up to two word classes, as an index of weights.
type feature uint16

// The kinds of feature with one class or flag, then those with two classes.
const (
	is feature = iota * maxClasses
	has
	head
	zh
	lead
	open     feature = maxClasses * maxClasses
	pair             = 2 * open
	features         = 3 * open
)

const (
	isClause = is + iota
	isQuestion
	isLong
	isIntroduces
	isWord
	isForbidden
	isAfterRule
	isItem
	isFirst
	isWordy
	isChinese
	isConditional
	isAside
)

var (
	flagNames = [...]string{
		"clause", "question", "long", "introduces", "word", "forbidden", "after-rule",
		"item", "first", "wordy", "chinese", "conditional", "aside",
	}
	kindNames = [...]string{"is", "has", "head", "zh", "lead"}
)

func (g *grammar) name(f feature) string {
	a, b := f%open/maxClasses, f%maxClasses
	switch {
	case f >= pair:
		return "pair:" + g.Classes[a] + "," + g.Classes[b]
	case f >= open:
		return "open:" + g.Classes[a] + "," + g.Classes[b]
	case f < has:
		return "is:" + flagNames[b]
	}
	return kindNames[a] + ":" + g.Classes[b]
}

// feature is the inverse of name.
func (g *grammar) feature(name string) (feature, bool) {
	kind, rest, _ := strings.Cut(name, ":")
	first, second, two := strings.Cut(rest, ",")
	base, a, b := is, slices.Index(kindNames[:], kind), slices.Index(g.Classes, first)
	switch {
	case two:
		base, a, b = open, b, slices.Index(g.Classes, second)
		if kind == "pair" {
			base = pair
		}
	case kind == "is":
		b = slices.Index(flagNames[:], first)
	}
	return base + feature(a*maxClasses+b), a >= 0 && b >= 0
}

const (
	// maxPairs keeps a rambling clause from winning by its length.
	maxPairs = 12
	// A clause of more tokens than this is wordy.
	wordyTokens = 18
	// firstCJKByte is the lowest byte that starts a Chinese or Japanese character in UTF-8.
	firstCJKByte = 0xe3
)

// appendFeatures appends the cues of c. afterRule says that a rule precedes it.
func (g *grammar) appendFeatures(fs []feature, text string, c *candidate, afterRule bool) []feature {
	classes, main := classesOf(c.tokens), g.head(c.tokens[c.main:])
	chinese := slices.ContainsFunc(c.tokens, func(t lang.Token) bool { return text[t.Start] >= firstCJKByte })
	for f, on := range [...]bool{
		isClause:      true,
		isQuestion:    c.question,
		isLong:        c.long,
		isIntroduces:  c.Mark == ':',
		isWord:        len(c.tokens) == 1,
		isForbidden:   c.forbidden,
		isAfterRule:   afterRule,
		isItem:        c.Item,
		isFirst:       c.first,
		isWordy:       len(c.tokens) > wordyTokens,
		isChinese:     chinese,
		isConditional: c.main > 0,
		isAside:       c.Mark == ')',
	} {
		if on {
			fs = append(fs, feature(f))
		}
	}
	fs = appendSet(appendSet(fs, has, classes), lead, c.lead&^(1<<(lang.Ly+1)-1))
	if chinese {
		fs = appendSet(fs, zh, classes)
	}
	fs = append(fs, head+feature(main[0].Class))
	for i := 1; i < min(len(main), maxPairs); i++ {
		both := feature(main[i-1].Class)*maxClasses + feature(main[i].Class)
		if i == 1 {
			fs = append(fs, open+both)
		}
		if main[i-1].Class > lang.Ly || main[i].Class > lang.Ly {
			fs = append(fs, pair+both)
		}
	}
	return fs
}

func appendSet(fs []feature, kind feature, s set) []feature {
	for ; s != 0; s &= s - 1 {
		fs = append(fs, kind+feature(bits.TrailingZeros64(uint64(s))))
	}
	return fs
}
