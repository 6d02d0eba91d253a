package lesson

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/shell"
)

// This file lists, by class, the cures that are known to be harmless. Whatever it does
// not know is never advice.

var (
	isInterpreter = oneOf(`python[\d.]*|py|node|bun|ruby|perl|php|bash|sh|zsh|pwsh`)
	// A runner starts a program in the project's own environment.
	isRunner = oneOf(
		`(uv|poetry|pipenv|pdm|hatch) run`, `(bundle|pnpm|npm|yarn) exec`, `npx|bunx|pnpm|yarn`,
		`mise (x|exec)( [\w@.-]+)? --`, `\S*python[\d.]*(\.exe)? -m`, `bash|sh|zsh`,
	)
	// A preparation installs what the project declares, or builds it.
	isPreparation = oneOf(
		`(npm|pnpm|yarn|bun|bundle|poetry|composer|mise) (install|ci|i)( --frozen-lockfile| --immutable)?`,
		`uv sync( --dev| --all-extras)?|go mod download|cargo fetch|dotnet restore`,
		`(uv )?pip3? install (-r [\w./-]+\.txt|-e \.)`,
		`(npm|pnpm|yarn|bun|make|just|task|mise|cargo|go|dotnet)( run)? `+
			`(build|compile|generate|codegen)( \.| \./\.\.\.| --all)?`,
	)
	isActivation = oneOf(`(source|\.) [\w./-]*env/(bin|Scripts)/activate`)
	// A project keeps a script that fetches and starts its build tool.
	isBuildWrapper = oneOf(`mvn mvnw|gradle gradlew`)
	// These variables say where a language finds its code, or how text is encoded.
	isLanguageVariable = oneOf(
		`(PATH|(PYTHON|NODE_|CLASS|GO|LD_LIBRARY_)PATH|JAVA_HOME)=[^=]+`, `(LANG|LC_ALL|TZ|PYTHONUTF8|PYTHONIOENCODING)=.+`,
	)
	// These name a folder of the project. What a command does there is known only if it just checks.
	isPlaceVariable = oneOf(`\w*(HOME|PATH|DIR|ROOT|CACHE)=(\$PWD/|\./)?(\.|\.?[\w-]+)(/\.?[\w-]+)*/?`)
	// These values cannot point a check at a system that matters.
	isLocalValue = oneOf(`(?i)test(ing)?|dev(elopment)?|local(host)?|ci|dummy|fake|sqlite|127\.0\.0\.1|\d{2,5}|(\./)?(tests?|testdata|fixtures)/[\w./-]+`)
	// A task whose name has only these words checks, and does so here.
	isCheckTask = oneOf(`((tests?|unit|lint|checks?|types?|typecheck|tsc|build|all|run|ci|js|ts|go|py)[:_-]?)+`)
	// A task of one of these names only builds the documentation.
	isDocsTask = oneOf(`(npm|pnpm|yarn|bun|make|just|task|mise)( run)? (docs?|html|docs:build|build:docs)`)
	// These options choose what is built, checked or shown.
	isSelector = oneOf(
		`--?(lib|bins?|tags|features|all-features|project|package|workspace|manifest-path|target|json|encoding|pcre2)(=.+)?`,
	)
	// These of them add to it. The others may just leave out the part that fails.
	isWidening = oneOf(`--?(tags|features|all-features|workspace|manifest-path|encoding|pcre2)(=.+)?`)
	// Even within a harmless class, a word may be about a safeguard.
	touchesSafeguard = oneOf(
		`(?i).*(skip|ignore|disable|hook|husky|verif|secur|cert|ssl|tls|force|lock|frozen|strict|check|dry|git_).*`,
	)
)

func (v invocation) parsed() shell.Line { return shell.Parse(strings.Join(v.words[v.program:], " ")) }

func (v invocation) onlyReads() bool { return v.parsed().Effect == shell.Inspects }

// onlyChecks reports whether the invocation does nothing but build, check or read.
func (v invocation) onlyChecks() bool {
	line := v.parsed()
	return line.Effect == shell.Inspects || line.Checks != nil && line.Effect != shell.Changes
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
		return failed.onlyChecks() && c.word != outside && !n.isCircumstance()
	case avoided:
		return true
	case swapped:
		return !touchesSafeguard(c.word) || n.example.rejected.list != ""
	case after:
		prepares := isPreparation(c.word) || isActivation(c.word)
		return prepares && !n.isCircumstance() || n.example.class&unformatted != 0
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
	program := programOf(words[len(words)-1])
	runner := strings.Join(words[:len(words)-1], " ")
	if n.class&telling == 0 {
		return false // nothing says that the way of starting it was at fault
	}
	if areVersions(failed.starter(), launch) || launch == failed.launch+".cmd" {
		return true
	}
	areInterpreters := isInterpreter(program) && isInterpreter(failed.name())
	if program == failed.name() || areInterpreters || isBuildWrapper(failed.name()+" "+program) {
		// Another copy of a program may get round an alias or a wrapper that guards it.
		isOtherCopy := runner == "" && (isInterpreter(program) || failed.onlyChecks())
		return (isOtherCopy || isRunner(runner)) && !touchesSafeguard(failed.launcher())
	}
	return words[0] == failed.name() && invocation{words: words}.onlyChecks() && isCheckTask(program)
}

func (n *Lesson) allowsAdding(word string) bool {
	failed := n.example.failed
	name, value, assigns := strings.Cut(word, "=")
	switch {
	case touchesSafeguard(name):
		return false
	case word[0] == '-':
		askedFor := mentions(n.Error, strings.TrimLeft(name, "-")) || mentions(n.Error, name)
		return failed.onlyChecks() && isSelector(word) && (askedFor || isWidening(word))
	case assigns:
		askedFor := mentions(n.Error, name) && isLocalValue(value)
		onlyBuilds := failed.onlyChecks() || isDocsTask(failed.verb)
		return isLanguageVariable(word) || onlyBuilds && (isPlaceVariable(word) || askedFor)
	}
	return slices.ContainsFunc(n.words(added), isSelector) // it is that option's value
}

// allowsDropping accepts leaving out a wrapper or an option that was itself rejected.
func (n *Lesson) allowsDropping(word string) bool {
	failed := n.example.failed
	if n.example.rejected.list != "" {
		return true // it is a field that does not exist
	}
	selectsNothing := isSelector(word) && strings.Contains(n.Error, " "+strings.TrimLeft(word, "-"))
	isAtFault := selectsNothing || word == n.example.rejected.word || n.class&telling != 0 && n.dropsWrapper(word)
	return isAtFault && failed.onlyChecks() && !touchesSafeguard(word)
}

func (n *Lesson) dropsWrapper(word string) bool {
	failed := n.example.failed
	return slices.Contains(failed.words[:failed.program], word) && !strings.Contains(word, "=")
}
