package lesson

import (
	"slices"
	"strings"
)

// This file asks whether a cure is what made the difference.

// proves reports whether the logs bear out a lesson's cure. For a change to a command:
//
//  1. Some try made that change and no other, apart from its files.
//  2. The command never had the same trouble with the change made.
//  3. Since the trouble began, the command has never worked without the change.
//
// The other cures are told by the error itself, or by two sessions that did nothing else.
func (h history) proves(n *Lesson) bool {
	switch {
	case n.example.then == nil:
		return true
	case n.isKnownByEnding() && !n.isNoChance:
		return false
	case n.cure[0].how == after:
		return n.isNoChance // or the step may have picked up what the task had changed
	case n.example.rejected.word == "" && !slices.ContainsFunc(n.seen, n.madeNoOtherChange):
		return false
	}
	return !slices.ContainsFunc(n.seen, n.failedDespiteCure) && !h.workedWithoutCure(n)
}

// alwaysTookCure reports whether three sessions got past a trouble by the whole cure, and none by merely trying again.
func (h history) alwaysTookCure(n *Lesson) bool {
	cured := slices.DeleteFunc(slices.Clone(n.seen), func(s seen) bool { return shared(n.cure, s.cure) < len(n.cure) })
	isFlaky := slices.ContainsFunc(n.seen, func(s seen) bool { return s.passedByChance })
	isFlaky = isFlaky || n.isKnownByEnding() && h.isFlaky(n.example.failed)
	return n.cure != nil && !isFlaky && h.sessionsOf(cured) >= minSessions
}

func (h history) isFlaky(v invocation) bool {
	return slices.ContainsFunc(h, func(log *Log) bool {
		return slices.ContainsFunc(log.Notes, func(notes Notes) bool { return notes.flaky[v.verb] })
	})
}

func (n *Lesson) madeNoOtherChange(s seen) bool {
	isOther := func(c change) bool {
		return !c.isOperand() && !slices.Contains(n.cure, c)
	}
	return shared(n.cure, s.cure) == len(n.cure) && !slices.ContainsFunc(s.cure, isOther)
}

func (n *Lesson) failedDespiteCure(s seen) bool {
	isAlike := s.failed.verb == n.example.then.verb
	return isAlike && !n.lacksCure(s.failed) && s.class&wrongFolder == 0 // which shows that it ran elsewhere
}

// lacksCure reports whether an invocation is of the form that the lesson advises against.
func (n *Lesson) lacksCure(v invocation) bool {
	t := n.example
	if t.rejected.word != "" {
		return v.verb == t.failed.verb && slices.Contains(t.rejected.choices(v), t.rejected.word)
	}
	changes, _ := difference(v, *t.then)
	return shared(n.cure, changes) == len(n.cure)
}

// hidesConditions matches a line that sets up a command's environment, or hides how it ended.
var hidesConditions = containing(`\b(source|export) `, `\$env:`, `(^|[;&] *)\. `, `\|\|`, `/dev/null`)

// isCounterexample reports whether an invocation that worked is the one that failed.
func (n *Lesson) isCounterexample(v invocation) bool {
	failed := n.example.failed
	switch {
	case v.launch != failed.launch:
		return false
	case n.cure[0].how == instead && n.class&noProgram != 0:
		return true
	case n.cure[0].how == instead: // outside the project's environment, an interpreter still serves for other code
		return v.String() == failed.String() && !slices.Contains(v.words, "…")
	}
	isSamePlace := n.place() == "" || slices.Contains(v.words, n.place())
	return isSamePlace && n.lacksCure(v)
}

// counterexampleSieve returns a quick test that spares most lines from being parsed.
func (n *Lesson) counterexampleSieve() func(line string) bool {
	failed := n.example.failed
	needed := append(n.words(dropped), failed.launch)
	if n.class&noProgram == 0 {
		needed = append(needed, strings.Fields(failed.verb)...)
	}
	return func(line string) bool {
		return !slices.ContainsFunc(needed, func(word string) bool { return !strings.Contains(line, word) })
	}
}

func (h history) workedWithoutCure(n *Lesson) bool {
	enough := 1
	if n.class&wrongFolder != 0 {
		enough = minAgreeing // a side module, or a shell whose folder the log does not show
	}
	mayBeOne := n.counterexampleSieve()
	sessions, tested := map[string]bool{}, map[deed]bool{}
	for _, log := range h[n.seen[0].log:] {
		for _, notes := range log.Notes {
			for _, d := range notes.deeds {
				line := deed{text: d.text, from: d.from}
				if !d.worked || !mayBeOne(d.text) {
					continue
				}
				if _, ok := tested[line]; !ok {
					calls := invocationsIn(d.text, d.from, notes.project)
					tested[line] = slices.ContainsFunc(calls, n.isCounterexample) && !hidesConditions(d.text)
				}
				if tested[line] {
					sessions[log.Session] = true
				}
			}
		}
	}
	return len(sessions) >= enough
}

// place returns the argument of the failed command that its error is about, if that is a path.
func (n *Lesson) place() string {
	for _, word := range n.example.failed.args() {
		if place := strings.Trim(word, "./"); strings.Contains(place, "/") && strings.Contains(n.Error, place) {
			return word
		}
	}
	return ""
}
