package match

import "github.com/waymark/waymark/internal/lang"

// maxRemarks is how many clauses after a rule may still be about it.
const maxRemarks = 4

// waiver judges what a summary goes on to say of a rule that it has given from token
// first to token last:
//
//  1. A clause that withdraws something, and names nothing else, withdraws the rule.
//  2. After "but", so does a clause that withdraws anything, and one that tells of an
//     approval makes an exception to it. So does a later approval that names nothing else.
//
// What stands in one quotation with the rule is the user's own, and does not count.
func (x *Index) waiver(r *Rule, first, last int32) Relation {
	from := x.tokens[last].clause + 1
	end := min(x.sentences[x.lastRemark(x.clauseAt(last).sentence)].end, from+maxRemarks)
	objects := false
	for _, c := range x.clauses[from:end] {
		own := x.rolesOf(c.first, min(c.end, c.first+maxSentence))
		objects = objects || own.has(adversative) || x.turnsLater(&c)
		added := (own | c.roles&void) &^ r.roles
		if c.negated {
			continue
		}
		relation := Same
		switch {
		case added.has(revoke|void) && (objects || x.namesOnlyRules(c.first, c.end)):
			relation = Opposite
		case objects && (added.has(grants) || added.has(permit) && own.has(reports|meta)):
			relation = Weaker
		}
		if relation != Same && (!x.isQuoted(first) || !x.isQuoted(c.first)) {
			return relation
		}
	}
	return Same
}

// turnsLater reports whether a clause says only what became of something, as "and later agreed" does.
func (t *Text) turnsLater(c *clause) bool {
	return c.roles.has(meta) && t.namesOnlyRules(c.first, c.end)
}

// lastRemark returns the sentence after s if that may comment on it, and otherwise s. One
// that introduces what follows, as "Obsolete rules:" does, is no comment.
func (t *Text) lastRemark(s int32) int32 {
	if int(s)+1 == len(t.sentences) {
		return s
	}
	first, _ := t.extent(s + 1)
	next := &t.sentences[s+1]
	if t.tokens[first].gap&lang.Newline != 0 || next.introduces {
		return s
	}
	if next.roles.has(revoke|void) || t.tokens[first].roles.has(adversative) {
		return s + 1
	}
	return s
}
