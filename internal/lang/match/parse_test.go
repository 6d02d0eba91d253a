package match

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// scraps are texts put together from markup and words of grammar, in any order.
var scraps = rapid.Map(rapid.SliceOfN(rapid.SampledFrom(strings.Split(
	"\n|\n|\n\n| | |  |- |* |1. |2) |3、|4.|- [x] |# |**|___|`|\"|(|)|.|. |,|:|;|?|。|，|、|🎉|\xff|/|"+
		"never |no |not |must |the |on |if |that |than |or |and |before |user |it |but |use |edit |tags |big |5|"+
		"不要|的|用户|修改|代码|前|里|和|表|大|再", "|")), 0, 24), func(parts []string) string { return strings.Join(parts, "") })

func TestEveryTokenIsInOneClause(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := parse(scraps.Draw(t, "text"))
		var next int32
		for n, c := range text.clauses {
			if c.first != next || c.end <= c.first || text.tokens[c.first].clause != int32(n) {
				t.Fatalf("clause %d is %+v, after token %d", n, c, next)
			}
			next = c.end
		}
		if int(next) != len(text.tokens) {
			t.Errorf("the clauses have %d of %d tokens", next, len(text.tokens))
		}
	})
}

func TestAnyTwoTextsCanBeCompared(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		instruction, before, after := scraps.Draw(t, "rule"), scraps.Draw(t, "before"), scraps.Draw(t, "after")
		r := NewRule(instruction)
		for _, text := range []string{before, before + instruction + after} {
			x := NewIndex(text)
			if m := x.Find(r, most); !(m.Coverage >= 0 && m.Coverage <= 1+rounding) {
				t.Errorf("in %q: %+v", text, m)
			}
			if x.Lifts(r, true) && !x.Lifts(r, false) {
				t.Errorf("%q lifts it only as a gate", text)
			}
			if later := NewRule(text); later.Replaces(r) && len(later.text.tokens) == 0 {
				t.Errorf("%q replaces it with no word", text)
			}
		}
	})
}
