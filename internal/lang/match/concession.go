package match

import "github.com/waymark/waymark/internal/lang"

// findConcessions takes the force out of the words of a phrase that grants a fact or names a
// source, and leaves the rule beside it standing: "even if it looks optional", "even though they are
// slow", "as recommended".
func (t *Text) findConcessions() {
	for i := range int32(len(t.tokens)) {
		if !t.opensConcession(i) {
			continue
		}
		for j := i; j == i || j < i+maxScope && t.token(j).gap&pause == 0; j++ {
			t.tokens[j].roles &^= weak | permit | undo
		}
	}
}

func (t *Text) opensConcession(i int32) bool {
	k := &t.tokens[i]
	switch {
	case k.isContent() || int(i)+1 == len(t.tokens):
		return false
	case k.meaning == meansEven:
		return t.spells(i+1, "if", "when")
	case k.meaning == meansAs:
		return k.gap&(pause|lang.Newline) != 0 && t.namesSource(i)
	case !k.roles.has(adversative) || !t.spells(i, "though", "although"):
		return false
	}
	describes := t.tokens[i+1].roles.has(pronoun) && t.spells(i+2, "is", "are") && t.token(i+3).roles&^(opinion|undo) == 0
	if !describes || !t.token(i+3).roles.has(undo) {
		return describes
	}
	// What is "outdated" is the object of a ban, unless the ban itself has been spoken of.
	before := t.rolesOf(max(i-maxScope, 0), i)
	return before.has(not) && !before.has(reports|meta)
}

// namesSource reports whether the "as" at token i opens a phrase such as "as the user suggested".
func (t *Text) namesSource(i int32) bool {
	last := i + 1
	for t.tokens[last].roles.has(article|reports) && t.token(last+1).gap&pause == 0 {
		last++
	}
	return t.endsInEd(last) && t.token(last+1).gap&pause != 0
}
