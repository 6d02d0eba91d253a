package lesson

// This file lists, by class, the commands, variables and options that a cure may consist of.

// A build is a tool, the part of the project that it is to work on, and a task that only makes files.
const (
	taskRunner = `(npm|pnpm|yarn|bun|deno|turbo|make|just|task|mise)`
	buildTool  = `(npx |bunx |\./)?(` + taskRunner + `|cargo|go|dotnet|mvnw?|gradlew?|swift|mix|prisma|buf|(flutter pub|dart) run \w+)`
	buildPart  = `( -r| -q| (--filter|-F|--workspace|-w|-p|-pl)[ =][\w@/.-]+)*`
	buildTask  = `( run)? (:[\w:-]+:)?(build|compile|assemble|generate|codegen)`
)

// A folder of programs lies outside the project, or is filled by its package manager. Any other
// may hold stand-ins for the programs that a test calls.
const programFolder = `(\$\{?PATH\}?|\$env:PATH|(~|\$HOME|[A-Z]:)?[/\\][^:;]+|(\$PWD/|\./)?([\w-]+/)*(node_modules/\.bin|\.?\w*env/(bin|Scripts)))`

var (
	isTaskRunner  = oneOf(taskRunner)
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
		`(source|\.) \S+/(nvm|conda)\.sh`, `(nvm|fnm) use( [\d.]+)?`,
	)
	// A project keeps a script that fetches and starts its build tool.
	isBuildWrapper = oneOf(`mvn mvnw|gradle gradlew`)
	// These variables say where a language finds its code, how text is encoded, or how much memory it may take.
	isLanguageVariable = oneOf(
		`PATH=(`+programFolder+`[:;]?)+`,
		`((PYTHON|NODE_|CLASS|GO|LD_LIBRARY_)PATH|JAVA_HOME)=[^=]+`, `(LANG|LC_ALL|TZ|PYTHONUTF8|PYTHONIOENCODING)=.+`,
		`NODE_OPTIONS=--max-old-space-size=\d+`,
	)
	// These name a folder of the project. What a command does there is known only if it just checks.
	isPlaceVariable = oneOf(`\w*(HOME|PATH|DIR|ROOT|CACHE)=(\$PWD/|\./)?(\.|\.?[\w-]+)(/\.?[\w-]+)*/?`)
	// These values cannot point a check at a system that matters.
	isLocalValue = oneOf(
		`(?i)test(ing)?|dev(elopment)?|local|(\w+\.)*localhost|ci|dummy|fake|sqlite|127\.0\.0\.1`,
		`(\./)?(tests?|testdata|fixtures)/[\w./-]+`,
	)
	// A dotted name is a module here, and elsewhere may be a host, as db.acme.dev is.
	isLocalModule  = oneOf(`\w*(MODULE|SETTINGS)=(\w+\.)+(test(ing)?|dev(elopment)?|local)`)
	isPortVariable = oneOf(`(\w+_)?PORT=\d{2,5}`)
	// A task whose name has only these words checks, and does so here.
	isCheckTask = oneOf(`((tests?|unit|lint|checks?|verify|validate|types?|typecheck|tsc|build|all|run|ci|js|ts|go|py)[:_-]?)+`)
	// A task of one of these names only builds the documentation.
	isDocsTask = oneOf(taskRunner + `( run)? (docs?|html|docs:build|build:docs)`)
	// These options add to what is built or checked.
	isWidening = oneOf(`--?(tags|features|all-features|am|also-make)(=.+)?`)
	// These say where the code is.
	isPlaceOption = oneOf(`--(workspace|manifest-path)(=.+)?`)
	// These may just leave out the part that fails.
	isNarrowing = oneOf(`--?(lib|bins?|project|package|target|json)(=.+)?`)
	// Even within a harmless class, a word may be about a safeguard.
	touchesSafeguard = oneOf(
		`(?i).*(skip|ignore|disable|hook|husky|verif|secur|cert|ssl|tls|force|lock|frozen|strict|check|dry|git_).*`,
	)
	// A value may turn a part off, or name a system that matters.
	isRiskyValue = containing(`(?i)(^|[^a-z])(no|without|prod|live|stag)`)
	namesStandIn = containing(`(?i)(^|[^a-z])(mock|stub)`)
)

func isSelector(word string) bool {
	return isWidening(word) || isPlaceOption(word) || isNarrowing(word)
}
