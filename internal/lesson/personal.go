package lesson

import "slices"

// This file says whose a lesson is: the team's, or that of one machine.

var (
	isInCheckout        = oneOf(`(\./)?(vendor/bin/|node_modules/\.bin/|bin/)[\w.-]+`, `\./\w+`)
	leavesCheckout      = containing(`(^|[=: ])(/|~|\$HOME|[A-Za-z]:\\|\.\.[/\\])`)
	entersAnEnvironment = containing(`^conda `, `env\w*[/\\](bin|Scripts)[/\\]`)
	hasUsualEnvironment = containing(`(^|[/\\ ])\.?v?env[/\\]`)
)

// isOfOnePerson reports whether a cure has a path outside the checkout, or an environment that someone named.
func isOfOnePerson(cure string) bool {
	return leavesCheckout(cure) || entersAnEnvironment(cure) && !hasUsualEnvironment(cure)
}

// isPersonal goes by the cure where that tells, and otherwise by the error. A missing
// program is one machine's trouble, unless every checkout needs the same install or script.
func (n *Lesson) isPersonal() bool {
	isOfMachine := n.class&machine != 0
	if n.Kind != Error || n.cure == nil {
		return isOfMachine
	}
	switch first := n.cure[0]; {
	case slices.ContainsFunc(n.words(dropped), n.dropsWrapper):
		return true
	case slices.ContainsFunc(slices.Concat(n.words(added), n.words(instead), n.words(after)), isOfOnePerson):
		return true
	case first.how == instead && isRespelling(n.replaced(), first.word):
		return true
	case first.how == instead && isInCheckout(first.word), first.how == after, n.words(inDir) != nil:
		return isOfMachine && !n.isHarmless()
	}
	return isOfMachine
}
