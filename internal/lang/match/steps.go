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

// moves says in which step of a passage the words of each step of a rule are.
type moves struct{ staysEarlier, staysLater, getsEarlier, getsLater bool }

func (m moves) kept() bool     { return m.staysEarlier && m.staysLater }
func (m moves) reversed() bool { return m.getsEarlier && m.getsLater }

// moves compares a sequence of the passage with one of the rule.
func (a *alignment) moves(want, got sequence) (m moves) {
	for n, e := range a.rule.terms {
		if a.at[n] < a.own {
			continue
		}
		seen := &m.staysEarlier
		switch wasLater, isLater := want.comesLater(e.token), got.comesLater(a.at[n]); {
		case wasLater && isLater:
			seen = &m.staysLater
		case wasLater:
			seen = &m.getsEarlier
		case isLater:
			seen = &m.getsLater
		}
		// A word that is in both steps says nothing of their order.
		*seen = *seen || !a.rule.token(n).setsOrder() && a.isOnce(n)
	}
	return m
}

// stepOrder compares the order of the steps as the two texts tell it, and returns the pivot
// of the passage.
func (a *alignment) stepOrder() (m moves, pivot int32) {
	if !a.rule.steps.exists || a.gates == Same {
		return moves{}, 0
	}
	got := a.x.sequence(a.own, a.end)
	if !got.exists {
		return moves{}, 0
	}
	return a.moves(a.rule.steps, got), got.pivot
}

// alignPivot lets another word answer to the rule's "before" or "after", if it gives the same order.
func (a *alignment) alignPivot() {
	for n, e := range a.rule.terms {
		if a.at[n] >= 0 || !a.rule.token(n).setsOrder() {
			continue
		}
		if order, pivot := a.stepOrder(); order.kept() {
			a.at[n] = pivot
			a.answers[pivot-a.first]++
			a.covered += e.weight
		}
		return
	}
}

// dropsOrder reports whether the rule says "first this, then that" and the passage does not.
func (a *alignment) dropsOrder() bool {
	t, steps := a.rule.text, a.rule.steps
	saysFirst := steps.exists && t.spells(steps.pivot, "then", "再") && t.find(meansFirst, 0, steps.pivot) >= 0
	if !saysFirst || a.gates == Same || a.x.find(meansFirst, a.own, a.end) >= 0 {
		return false
	}
	order, _ := a.stepOrder()
	return !order.kept()
}
