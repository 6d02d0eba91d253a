package lang

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func piecesOf(text string) []Piece {
	var pieces []Piece
	s := NewScanner(text, Span{0, len(text)})
	for p := s.Next(); p.Kind != 0; p = s.Next() {
		pieces = append(pieces, p)
	}
	return pieces
}

func TestPiecesAreFolded(t *testing.T) {
	for text, want := range map[string]string{
		"Don’t force-push":      "dont force push",
		"the user's, it's":      "the user s its",
		"ＮＰＭ　１２ 這個":             "npm 12 这 个",
		"1,000 or 1,2 in v1.25": "1000 or 1 2 in v 1.25",
		"run _____ ⚠️ Été":      "run _____ été",
	} {
		var got []string
		for _, p := range piecesOf(text) {
			got = append(got, string(AppendFolded(nil, p.In(text))))
		}
		if diff := cmp.Diff(strings.Fields(want), got); diff != "" {
			t.Errorf("%q (-want +got):\n%s", text, diff)
		}
	}
}

func TestGapBeforeTheSecondPiece(t *testing.T) {
	for text, want := range map[string]Gap{
		"a b": Space, "a-b": Joined, "2MB": Joined, "a.go": Joined | Dotted, "10:30": Joined, "用go": 0,
		"a/ b": Slash | Space, "好，行": Comma, "a (b": Space | Comma, "f(x": 0, "a：b": Colon,
		"a. b": Stop | Space, "好？行": Stop, "a;b": Stop,
		"a\nb": Newline, "a\n\nb": Newline | EmptyLine, "a `b`": Space | Quoted, "`a\nb": Newline,
	} {
		if got := piecesOf(text)[1].Gap; got != want {
			t.Errorf("%q: gap %012b, want %012b", text, got, want)
		}
	}
}

func TestPhrase(t *testing.T) {
	l := ParseLexicon("[ban]\noff+limits 别动 不work\n[strong ban]\nnever\n# never\n[time]\nnever")
	masks := Masks[uint32](l, []string{"ban", "strong", "time"})
	type result struct{ Mask, Length int }
	for text, want := range map[string]result{
		"Off-limits here": {0b001, 2}, "off, limits": {}, "off": {}, "別動它": {0b001, 2}, "不 work": {0b001, 2},
		"NEVER": {0b111, 1}, "": {},
	} {
		set, length := l.Phrase(text, piecesOf(text))
		if got := (result{int(masks[set]), length}); got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestSimplifyingTwiceChangesNothing(t *testing.T) {
	for r := range rune(len(simplified)) {
		if once := simplify(r); simplify(once) != once {
			t.Errorf("%c folds to %c, and that to %c", r, once, simplify(once))
		}
	}
}

func ExampleFold() {
	fmt.Println(Fold("Don't，還是ＮＯ"))
	// Output: don't,还是no
}

func TestPiecesAndTokensAreInOrder(t *testing.T) {
	l := ParseLexicon("[x]\na+a+1 不不 s")
	part := rapid.SampledFrom(append(strings.Split("a s1_.,/-'’`\n不這Ａ", ""), "___", "\xe4\xb8"))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(part).Draw(t, "parts"), "")
		var pieces, tokens []Span
		for _, p := range piecesOf(text) {
			pieces = append(pieces, p.Span)
		}
		for _, token := range l.AppendTokens(nil, text, Span{0, len(text)}) {
			tokens = append(tokens, token.Span)
		}
		for _, spans := range [][]Span{pieces, tokens} {
			at := 0
			for _, s := range spans {
				if s.Start < at || s.End <= s.Start || s.End > len(text) {
					t.Fatalf("%v follows offset %d", s, at)
				}
				at = s.End
			}
		}
	})
}

func ExampleScanner() {
	const text = "別動 go.mod"
	s := NewScanner(text, Span{0, len(text)})
	for p := s.Next(); p.Kind != 0; p = s.Next() {
		fmt.Printf("%d %s %t\n", p.Start, AppendFolded(nil, p.In(text)), p.Gap&Joined != 0)
	}
	// Output:
	// 0 别 false
	// 3 动 false
	// 7 go false
	// 10 mod true
}

func BenchmarkParseLexicon(b *testing.B) {
	list, err := os.ReadFile("extract/words.txt")
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		ParseLexicon(string(list))
	}
}
