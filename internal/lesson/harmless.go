package lesson

import (
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/shell"
	"github.com/waymark/waymark/internal/tries"
)

// This file lists, by class, the cures that are known to be harmless. Whatever it does
// not know is never advice.

// A build is a tool, the part of the project that it is to work on, and a task that only makes files.
const (
	buildTool = `(npx |bunx |\./)?(npm|pnpm|yarn|bun|turbo|make|just|task|mise|cargo|go|dotnet|mvnw?|gradlew?|` +
		`swift|mix|prisma|buf|(flutter pub|dart) run build_runner)`
	buildPart = `( -r| -q| (--filter|-F|--workspace|-w|-p|-pl)[ =][\w@/.-]+)*`
	buildTask = `( run)? (:[\w:-]+:)?(build|compile|assemble|generate|codegen)`
)

var (
	isInterpreter = oneOf(`python[\d.]*|py|node|bun|ruby|perl|php|bash|sh|zsh|pwsh`)
	// A runner starts a program in the project's own environment.
	isRunner = oneOf(
		`(uv|poetry|pipenv|pdm|hatch) run( --(extra|group) [\w-]+| --all-extras| --dev)*`,
		`conda run (-n|--name) [\w.-]+`, `mise (x|exec)( [\w@.-]+)? --`,
		`(bundle|pnpm|npm|yarn|composer) exec`, `npx|bunx|pnpm|yarn`,
		`\S*(python[\d.]*(\.exe)?|py( -[\d.]+)?) -m`, `bash|sh|zsh`,
	)
	// An installation fetches only what the project declares.
	isInstallation = oneOf(
		`(npm|pnpm|yarn|bun|bundle|poetry|composer|mise|pod) (install|ci|i)( --frozen-lockfile| --immutable)?`,
		`uv sync( --dev| --all-extras| --(extra|group) [\w-]+)*`, `(uv )?pip3? install (-r [\w./-]+\.txt|-e \.)`,
		`go mod download|cargo fetch|dotnet restore|(flutter|dart) pub get|mix deps\.get`,
	)
	isBuild = oneOf(buildTool + buildPart + buildTask + buildPart + `( \.| \./\.\.\.| --all)?`)
	// These tools build what they test, so it was not their build that let the tests pass.
	buildsAnyway = containing(`^(go|cargo|mvnw?|gradlew?|dotnet|swift|mix), .*\b(build|compile|assemble)\b`)
	isActivation = oneOf(
		`(source|\.) [\w./-]*env/(bin|Scripts)/activate`, `conda activate [\w.-]+`,
		`(source|\.) ~/\.nvm/nvm\.sh`, `nvm use( [\d.]+)?`,
	)
	// A project keeps a script that fetches and starts its build tool.
	isBuildWrapper = oneOf(`mvn mvnw|gradle gradlew`)
	// These variables say where a language finds its code, how text is encoded, or how much memory it may take.
	isLanguageVariable = oneOf(
		`(PATH|(PYTHON|NODE_|CLASS|GO|LD_LIBRARY_)PATH|JAVA_HOME)=[^=]+`, `(LANG|LC_ALL|TZ|PYTHONUTF8|PYTHONIOENCODING)=.+`,
		`NODE_OPTIONS=--max-old-space-size=\d+`,
	)
	// These name a folder of the project. What a command does there is known only if it just checks.
	isPlaceVariable = oneOf(`\w*(HOME|PATH|DIR|ROOT|CACHE)=(\$PWD/|\./)?(\.|\.?[\w-]+)(/\.?[\w-]+)*/?`)
	// These values cannot point a check at a system that matters.
	isLocalValue = oneOf(
		`(?i)((\w+\.)+settings\.)?(test(ing)?|dev(elopment)?|local(host)?)|ci|dummy|fake|sqlite|127\.0\.0\.1|\d{2,5}`,
		`(\./)?(tests?|testdata|fixtures)/[\w./-]+`,
	)
	// A task whose name has only these words checks, and does so here.
	isCheckTask = oneOf(`((tests?|unit|lint|checks?|types?|typecheck|tsc|build|all|run|ci|js|ts|go|py)[:_-]?)+`)
	// A task of one of these names only builds the documentation.
	isDocsTask = oneOf(`(npm|pnpm|yarn|bun|make|just|task|mise)( run)? (docs?|html|docs:build|build:docs)`)
	// These options add to what is built, checked or shown.
	isWidening = oneOf(`--?(tags|features|all-features|am|also-make|encoding|pcre2)(=.+)?`)
	// These say where the code is.
	isPlaceOption = oneOf(`--(workspace|manifest-path)(=.+)?`)
	// These may just leave out the part that fails.
	isNarrowing = oneOf(`--?(lib|bins?|project|package|target|json)(=.+)?`)
	// Even within a harmless class, a word may be about a safeguard.
	touchesSafeguard = oneOf(
		`(?i).*(skip|ignore|disable|hook|husky|verif|secur|cert|ssl|tls|force|lock|frozen|strict|check|dry|git_).*`,
	)
)

func isSelector(word string) bool {
	return isWidening(word) || isPlaceOption(word) || isNarrowing(word)
}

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

func (v invocation) parsed() shell.Line { return shell.Parse(strings.Join(v.words[v.program:], " ")) }

// asksProgram matches the ending of a command that only asks a program about itself, whatever the program.
var asksProgram = containing(` (--?version|--help|list|info|doctor)$`)

func (v invocation) onlyReads() bool {
	effect := v.parsed().Effect
	return effect == shell.Inspects || effect == shell.Unknown && asksProgram(v.String())
}

func (v invocation) checks(kind shell.CheckKind) bool {
	return slices.ContainsFunc(v.parsed().Checks, func(c shell.Check) bool { return c.Kind == kind })
}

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
		// Without a cause, the other folder may just have other tests.
		return failed.onlyChecks() && c.word != outside && !n.isCircumstance() && !n.isKnownByEnding()
	case avoided:
		return true
	case swapped:
		return !touchesSafeguard(c.word) || n.example.rejected.list != ""
	case after:
		isNeedless := buildsAnyway(failed.name() + ", " + c.word)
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
		return true
	}
	program := programOf(words[len(words)-1])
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
	isPlugIn := strings.Replace(come, " ", "-", 1) == strings.Replace(gone, " ", "-", 1)
	return isOtherVersion || isPlugIn || come == gone+".cmd"
}

func (n *Lesson) allowsAdding(word string) bool {
	failed := n.example.failed
	name, value, assigns := strings.Cut(word, "=")
	switch {
	case touchesSafeguard(name):
		return false
	case word[0] == '-':
		askedFor := mentions(n.Error, strings.TrimLeft(name, "-")) || mentions(n.Error, name)
		hasCause := !n.isKnownByEnding() && (isPlaceOption(word) || isNarrowing(word) && askedFor)
		return failed.onlyChecks() && (isWidening(word) || hasCause)
	case assigns:
		askedFor := mentions(n.example.error, name) && isLocalValue(value)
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
	isAtFault := selectsNothing || word == n.example.rejected.word || n.isNoChance && n.dropsWrapper(word)
	return isAtFault && failed.onlyChecks() && !touchesSafeguard(word)
}

func (n *Lesson) dropsWrapper(word string) bool {
	failed := n.example.failed
	return slices.Contains(failed.words[:failed.program], word) && !strings.Contains(word, "=")
}
