package lang

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/waymark/waymark/internal/ascii"
)

// RuneAt returns the character at text[i] in its plain width, so that "，" is ",", and
// its size in text. Past the end it returns 0.
func RuneAt(text string, i int) (r rune, size int) {
	if i >= len(text) {
		return 0, 1
	}
	if text[i] < utf8.RuneSelf {
		return rune(text[i]), 1
	}
	r, size = utf8.DecodeRuneInString(text[i:])
	return plainWidth(r), size
}

func plainWidth(r rune) rune {
	const ideographicSpace, firstWidthVariant = '\u3000', '\uff00'
	if r == ideographicSpace || r >= firstWidthVariant {
		if folded := width.LookupRune(r).Folded(); folded != 0 {
			return folded
		}
	}
	return r
}

// Fold returns text in plain width, lower case and simplified characters. Its punctuation stays.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		r = plainWidth(r)
		return cmp.Or(fold(r), r)
	}, text)
}

// fold returns how a character of plain width is spelled for comparison: in lower case
// or simplified. It returns 0 for the marks that spelling leaves out, as in "don't"
// and "1,000".
func fold(r rune) rune {
	switch {
	case r == '\'', r == '’', r == ',':
		return 0
	case IsIdeograph(r):
		return simplify(r)
	}
	return unicode.ToLower(r)
}

// AppendFolded appends the spelling of a word without regard to width, case, apostrophes,
// separators of thousands and traditional characters.
func AppendFolded(spelling []byte, word string) []byte {
	for i := 0; i < len(word); {
		r, size := RuneAt(word, i)
		i += size
		if folded := fold(r); folded != 0 {
			spelling = utf8.AppendRune(spelling, folded)
		}
	}
	return spelling
}

// Composed returns text with each accent joined to its letter. Chinese has none, and to
// pass over it here is several times as fast.
func Composed(text string) string {
	for _, r := range text {
		if r >= firstAccent && !unicode.Is(chinese, r) {
			return norm.NFC.String(text)
		}
	}
	return text
}

const firstAccent = 0x300

// chinese is the common characters and marks.
var chinese = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: '、', Hi: '】', Stride: 1}, {Lo: '一', Hi: '鿿', Stride: 1}, {Lo: '！', Hi: '～', Stride: 1},
}}

// The constants of the FNV hash.
const (
	basis = 14695981039346656037
	prime = 1099511628211
)

// keyOf hashes the spelling that AppendFolded gives, so that a look-up copies no text.
func keyOf(word string) uint64 {
	hash := uint64(basis)
	for i := 0; i < len(word); {
		r, size := rune(word[i]), 1
		if r < 'a' || r > 'z' {
			r, size = RuneAt(word, i)
			r = fold(r)
		}
		i += size
		if r != 0 {
			hash = (hash ^ uint64(r)) * prime
		}
	}
	return hash
}

// IsIdeograph reports whether r is of a script without spaces: Chinese or Japanese.
func IsIdeograph(r rune) bool {
	const (
		firstKana, lastCommonHan  = 0x3040, 0x9fff
		firstRareHan, lastRareHan = 0x20000, 0x31fff
	)
	if r <= lastCommonHan {
		return r >= firstKana && r != '・' // this dot stands among the kana, but is punctuation
	}
	return r >= firstRareHan && r <= lastRareHan
}

func isNumeral(r rune) bool { return r >= '0' && r <= '9' }

// isLetter reports whether r may be part of a word in a script with spaces.
func isLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return ascii.IsLetter(byte(r))
	}
	isVariationSelector := r >= '\ufe00' && r <= '\ufe0f' // the second half of an emoji
	return !IsIdeograph(r) && !isVariationSelector && (unicode.IsLetter(r) || unicode.IsMark(r))
}
