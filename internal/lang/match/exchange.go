package match

import "slices"

// A mention is a word of content with the preposition before it, if it has one.
type mention struct{ link, meaning uint64 }

// sides is what a text asks for and what it rules out, less what it has on both sides.
type sides struct{ wanted, unwanted []mention }

// exchanged reports whether the passage asks for what the rule rules out, and rules out what it asks
// for, though both halves may have the same words: "from dev to staging, never from staging to dev".
func (a *alignment) exchanged() bool {
	if !a.rule.roles.has(not|contrast) || len(a.rule.text.clauses) < 2 {
		return false
	}
	want := a.rule.text.sides(0, min(int32(len(a.rule.text.tokens)), maxSentence))
	got := a.x.sides(a.own, a.end)
	return overlap(want.wanted, got.unwanted) && overlap(want.unwanted, got.wanted)
}

func (t *Text) sides(first, end int32) sides {
	var wanted, unwanted []mention
	for i := first; i < end; i++ {
		c := t.clauseAt(i)
		if !t.tokens[i].isContent() || c.subordinate || c.topic {
			continue
		}
		m := mention{meaning: t.tokens[i].meaning}
		if link := t.neighbour(i, -1); link != i && t.tokens[link].roles.has(direction) {
			m.link = t.tokens[link].meaning
		}
		if c.negated {
			unwanted = append(unwanted, m)
		} else {
			wanted = append(wanted, m)
		}
	}
	return sides{without(wanted, unwanted), without(unwanted, wanted)}
}

func without(all, some []mention) []mention {
	return slices.DeleteFunc(slices.Clone(all), func(m mention) bool { return slices.Contains(some, m) })
}

func overlap(x, y []mention) bool {
	return slices.ContainsFunc(x, func(m mention) bool { return slices.Contains(y, m) })
}
