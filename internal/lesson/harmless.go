package lesson

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/shell"
	"github.com/waymark/waymark/internal/tries"
)

// This file says whether a cure is harmless. Whatever is not of a known class is never advice.

// isPreparation reports whether each of some steps installs, builds or enters an environment.
func isPreparation(steps string) bool {
	for step := range strings.SplitSeq(steps, " && ") {
		step = strings.TrimSuffix(step, ")")
		entersFolder := strings.HasPrefix(step, "(cd ") && step != "(cd "+outside
		if !entersFolder && !isInstallation(step) && !isBuild(step) && !isActivation(step) {
			return false
		}
	}
	return true
}

// isHarmless reports whether every part of the agreed cure is known to do no harm.
func (n *Lesson) isHarmless() bool {
	switch n.Kind {
	case MissingPath, RefusedRead:
		return n.cure != nil
	case Error:
		return n.cure != nil && !slices.ContainsFunc(n.cure, func(c change) bool { return !n.allows(c) })
	default:
		return n.cure != nil && n.cure[0].how == redone
	}
}

func (n *Lesson) allows(c change) bool {
	failed := n.example.failed
	switch c.how {
	case inDir:
		// Without a cause, the other folder may just have other tests.
		return failed.onlyChecks() && c.word != outside && !n.isCircumstance() && !n.isKnownByEnding()
	case avoided:
		return true
	case swapped:
		return !touchesSafeguard(c.word) || n.example.rejected.list != ""
	case after:
		isNeedless := buildsAnyway(failed.name()+", "+c.word) || n.class&telling == 0 && !failed.onlyChecks()
		return isPreparation(c.word) && !isNeedless && !n.isCircumstance() || n.example.class&unformatted != 0
	case instead:
		return n.allowsProgram(c.word)
	case added:
		return n.allowsAdding(c.word)
	case dropped:
		return n.allowsDropping(c.word)
	default:
		return false
	}
}

// isCircumstance reports whether the error is of a network, a port or a permission, which
// neither a build nor another folder can have cured.
func (n *Lesson) isCircumstance() bool { return n.class&(machine|noProgram) == machine }

// allowsProgram accepts the same program started in another way, another version of
// an interpreter, and the right name of a task that only checks.
func (n *Lesson) allowsProgram(launch string) bool {
	failed, words := n.example.failed, strings.Fields(launch)
	hasOtherArguments := n.isKnownByEnding() && !slices.Equal(failed.args(), n.example.then.args())
	if !n.isNoChance || len(n.cure) > 1 || hasOtherArguments {
		return false // nothing says that the way of starting it was at fault
	}
	if isRespelling(n.replaced(), launch) {
		// A program that is there may be a wrapper that guards it, or the version that the tests are for.
		return n.class&machine != 0 && !n.isCircumstance() || isPlugIn(n.replaced(), launch) || strings.HasSuffix(launch, ".cmd")
	}
	if n.class&telling == 0 && !failed.onlyChecks() && !isInterpreter(failed.name()) {
		return false
	}
	program := shell.ProgramName(words[len(words)-1])
	runner := strings.Join(words[:len(words)-1], " ")
	areInterpreters := isInterpreter(program) && isInterpreter(failed.name())
	if program == failed.name() || areInterpreters || isBuildWrapper(failed.name()+" "+program) {
		// Another copy of a program may get round an alias or a wrapper that guards it.
		isOtherCopy := runner == "" && (isInterpreter(program) || failed.onlyChecks())
		// What the project's own runner did not find, npx would fetch from anyone.
		fetches := (runner == "npx" || runner == "bunx") && strings.Contains(failed.launch, " ")
		return (isOtherCopy || isRunner(runner)) && !fetches && !touchesSafeguard(failed.launcher())
	}
	isOtherTask := words[0] == failed.name() && n.class&setup != 0 // or it may just leave out what fails
	return isOtherTask && invocation{words: words}.onlyChecks() && isCheckTask(program)
}

// isRespelling reports whether two launches are the names of one program on different systems:
// python and py -3, pip and pip3, npm and npm.cmd, docker-compose and docker compose.
func isRespelling(gone, come string) bool {
	name, option, _ := strings.Cut(come, " ")
	hasVersions := isInterpreter(gone) || isPythonProgram(gone)
	isOtherVersion := hasVersions && tries.IsSameGoal(gone, name) && (option == "" || isVersionOption(option))
	return isOtherVersion || isPlugIn(gone, come) || come == gone+".cmd"
}

func isPlugIn(x, y string) bool {
	return strings.Replace(x, " ", "-", 1) == strings.Replace(y, " ", "-", 1)
}

// allowsAdding accepts a variable of the language, and otherwise only what the error calls for.
// Any option or variable may get round a test that fails, so the ending alone is not enough.
func (n *Lesson) allowsAdding(word string) bool {
	failed := n.example.failed
	name, value, assigns := strings.Cut(word, "=")
	switch {
	case namesStandIn(word):
		return false
	case isLanguageVariable(word):
		return true
	case touchesSafeguard(word) || isRiskyValue(value):
		return false
	case word[0] == '-':
		askedFor := mentions(n.Error, strings.TrimLeft(name, "-")) || mentions(n.Error, name)
		selects := isWidening(word) || isPlaceOption(word) || askedFor && (isNarrowing(word) || failed.onlyBrowses())
		return failed.onlyChecks() && selects && !n.isKnownByEnding()
	case assigns:
		askedFor := mentions(n.example.error, name)
		isPlace := isPlaceVariable(word) && (askedFor || n.class&telling != 0)
		onlyBuilds := failed.onlyChecks() || isDocsTask(failed.verb)
		return onlyBuilds && (isPlace || askedFor && (isLocalValue(value) || isLocalModule(word) || isPortVariable(word)))
	}
	return slices.ContainsFunc(n.words(added), isSelector) && !isRiskyValue(word) // it is that option's value
}

// allowsDropping accepts leaving out a wrapper or an option that was itself rejected.
func (n *Lesson) allowsDropping(word string) bool {
	failed := n.example.failed
	if n.example.rejected.list != "" {
		return true // it is a field that does not exist
	}
	selectsNothing := isSelector(word) && strings.Contains(n.Error, " "+strings.TrimLeft(word, "-"))
	isAtFault := selectsNothing || word == n.example.rejected.word || n.isNoChance && n.dropsWrapper(word)
	return isAtFault && failed.onlyChecks() && !touchesSafeguard(word)
}

func (n *Lesson) dropsWrapper(word string) bool {
	failed := n.example.failed
	return slices.Contains(failed.words[:failed.program], word) && !strings.Contains(word, "=")
}
