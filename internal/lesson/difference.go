package lesson

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/tries"
)

// This file says in which words two invocations differ.

// difference compares two invocations, if they have the same purpose.
func difference(failed, later invocation) (changes []change, same bool) {
	switch {
	case !tries.IsSameGoal(failed.verb, later.verb) && !isBuildWrapper(failed.name()+" "+later.name()):
		return nil, false
	case startsAnotherWay(failed, later):
		_, come := launches(failed, later)
		variables := onlyIn(later.variables(), failed.variables(), added)
		return append([]change{{instead, come}}, variables...), true
	}
	changes = slices.Concat(onlyIn(failed.words, later.words, dropped), onlyIn(later.words, failed.words, added))
	if later.dir != failed.dir {
		changes = append(changes, change{inDir, later.dir})
	}
	return changes, true
}

// launches returns the words in which the starts of two invocations differ. Of "python -m pytest"
// and "py -3 -m pytest" they are "python" and "py -3".
func launches(failed, later invocation) (gone, come string) {
	gone, _, wasModule := strings.Cut(failed.launch, " -m ")
	come, _, isModule := strings.Cut(later.launch, " -m ")
	switch {
	case wasModule && isModule:
		return gone, come
	case later.hasLongerName(failed):
		return failed.launch, later.launch + " " + later.args()[0]
	case failed.hasLongerName(later):
		return failed.launch + " " + failed.args()[0], later.launch
	}
	return failed.launch, later.launch
}

// hasLongerName reports whether the first argument is a part of the name that another invocation has in one word.
func (v invocation) hasLongerName(other invocation) bool {
	return len(v.args()) > 0 && (isVersionOption(v.args()[0]) || other.name() == v.name()+"-"+v.args()[0])
}

var isVersionOption = oneOf(`-\d(\.\d+)?`)

// onlyIn returns a change for each of these words that is not among the others.
func onlyIn(these, others []string, how how) (changes []change) {
	for _, word := range these {
		word = shape(word)
		if !slices.ContainsFunc(others, func(other string) bool { return shape(other) == word }) {
			changes = append(changes, change{how, word})
		}
	}
	return changes
}

// startsAnotherWay reports whether a later invocation has another program, or gives the same
// one a runner, an interpreter or a path that the failed one lacked.
func startsAnotherWay(failed, later invocation) bool {
	onlyDropsRunner := later.launch == failed.name()
	areKnown := later.launch != "" && failed.launch != ""
	return areKnown && later.launch != failed.launch && !onlyDropsRunner && later.dir == failed.dir
}
