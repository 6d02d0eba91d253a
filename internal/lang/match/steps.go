package match

// A sequence is a sentence that sets two steps in order, as "lint before you push", "push after
// linting" and "lint, then push" all do.
type sequence struct {
	pivot      int32 // the word that does so
	first, end int32 // the step that it introduces, or in Chinese closes
	isLater    bool  // that step is the later one
	exists     bool
}

// sequence reads the tokens from first up to end.
func (t *Text) sequence(first, end int32) (s sequence) {
	for i := first; i < end; i++ {
		k, c := &t.tokens[i], t.clauseAt(i)
		switch {
		case k.setsOrder() && t.token(i+1).roles.has(list):
			return sequence{} // "before and after"
		case k.setsOrder() && t.isChinese(i):
			return sequence{i, c.first, i, k.meaning == meansBefore, true}
		case k.setsOrder():
			return sequence{i, i, c.end, k.meaning == meansBefore, true}
		case t.spells(i, "then", "再"):
			s = sequence{i, i, end, true, true}
		}
	}
	return s
}

// comesLater reports whether token i is in the later step.
func (s sequence) comesLater(i int32) bool {
	isIntroduced := s.first <= i && i < s.end
	return isIntroduced == s.isLater
}

// A stepOrder compares the sequence of a passage with that of a rule.
type stepOrder struct {
	pivot    int32 // of the passage
	kept     bool  // each step has a word that is still in it
	reversed bool  // each has one that is now in the other
}

func (a *alignment) stepOrder() stepOrder {
	r := a.rule
	want := r.steps
	if !want.exists {
		return stepOrder{}
	}
	got := a.x.sequence(a.own, a.end)
	if !got.exists {
		return stepOrder{}
	}
	type move struct{ wasLater, isLater bool }
	moves := map[move]bool{}
	for n, e := range r.terms {
		// A word that is in both steps says nothing of their order.
		if a.at[n] >= a.own && a.isOnce(n) {
			moves[move{want.comesLater(e.token), got.comesLater(a.at[n])}] = true
		}
	}
	return stepOrder{
		pivot:    got.pivot,
		kept:     moves[move{false, false}] && moves[move{true, true}],
		reversed: moves[move{false, true}] && moves[move{true, false}],
	}
}

// alignPivot lets another word answer to the rule's "before" or "after", if it gives the same order.
func (a *alignment) alignPivot() {
	for n, e := range a.rule.terms {
		if a.at[n] >= 0 || !a.rule.token(n).setsOrder() {
			continue
		}
		if order := a.stepOrder(); order.kept {
			a.at[n] = order.pivot
			a.answers[order.pivot-a.first]++
			a.covered += e.weight
		}
		return
	}
}
