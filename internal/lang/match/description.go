package match

import (
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// findDescriptions makes filler of the adjectives that only give an opinion, as in "the flaky
// e2e tests" and 那个很慢的接口. They do so after a word that points to a known thing, if the
// rest of the phrase says which. In "flaky tests" and "the flaky tests" they pick some out.
func (t *Text) findDescriptions() {
	for i := range int32(len(t.tokens)) {
		if !t.tokens[i].roles.has(definite) {
			continue
		}
		first := t.wordAfter(i)
		end := t.descriptionEnd(first)
		if end == first || !t.token(end).isContent() || t.token(end).gap&pause != 0 {
			continue
		}
		if t.isPlural(end) && !t.spells(i, "these", "those") {
			continue
		}
		for j := first; j < end; j++ {
			t.tokens[j].roles, t.tokens[j].gap = filler|article, lang.Space
		}
	}
}

// descriptionEnd returns the end of the adjectives of opinion that start at token first.
func (t *Text) descriptionEnd(first int32) (end int32) {
	end = first
	hasOpinion := false
	for i := first; i < min(first+maxScope, int32(len(t.tokens))); i = t.wordAfter(i) {
		k := &t.tokens[i]
		switch {
		case k.gap&(lang.Stop|lang.Colon|lang.Newline|lang.Quoted) != 0:
			return end
		case t.spells(i, "的") && hasOpinion:
			return i + 1
		case t.isChinese(i): // after "very", all up to the 的 is the adjective
			hasOpinion = hasOpinion || k.roles.has(opinion|degree)
			if !hasOpinion || k.gap&pause != 0 {
				return end
			}
		case k.roles.has(degree), t.spells(i, "and") && end > first:
		case t.givesOpinion(i), i > first && t.tokens[i-1].roles.has(degree):
			end = t.wordAfter(i)
		default:
			return end
		}
	}
	return end
}

// opinionEndings make an adjective of quality, as those of "legacy", "primary" and "generated" do not.
var opinionEndings = strings.Fields("ky sy zy ppy mpy ggy ddy tty shy chy some")

// givesOpinion reports whether token i is an English word that judges a thing, and does not class it.
func (t *Text) givesOpinion(i int32) bool {
	k := &t.tokens[i]
	if k.capital || k.roles.has(value|idle|meta|filler) || t.token(i+1).gap&lang.Joined != 0 {
		return false
	}
	for _, ending := range opinionEndings {
		if stem, ok := strings.CutSuffix(t.spelling(i), ending); ok && stem != "" {
			return true
		}
	}
	return k.roles.has(opinion)
}
