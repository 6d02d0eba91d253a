package lesson_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// A situation is a few sessions of one project, and the lines that they should give.
type situation struct {
	sessions []rt.Step
	want     string
}

func fails(command, output string) rt.Step  { return rt.Shell(command).Fails(output) }
func prints(command, output string) rt.Step { return rt.Shell(command).Prints(output) }
func edits(file string) rt.Step             { return rt.Edit(file, "a", "b").Prints("") }

// unjudged is a command whose host gives no exit status.
func unjudged(command, output string) rt.Step { return rt.Shell(command).Ends(waymark.Unknown, output) }

// varied makes a session for each word.
func varied(words string, session func(word string) rt.Step) (sessions []rt.Step) {
	for word := range strings.FieldsSeq(words) {
		sessions = append(sessions, session(word))
	}
	return sessions
}

func checkSituations(t *testing.T, situations map[string]situation) {
	for name, s := range situations {
		t.Run(name, func(t *testing.T) {
			if got := rules(t, s.sessions...); got != s.want {
				t.Errorf("got %q, want %q\n%s", got, s.want, joined(gather(t, s.sessions...).Report().Lessons))
			}
		})
	}
}

func TestLinesInOtherEcosystems(t *testing.T) {
	checkSituations(t, map[string]situation{
		"Gradle needs another JDK": {
			varied("Cart Order Tax", func(class string) rt.Step {
				test := "./gradlew test --tests " + class + "Test"
				return all(edits("src/main/java/"+class+".java"),
					fails(test, "FAILURE: Build failed with an exception.\n\n* What went wrong:\n"+
						"A problem occurred evaluating project ':app'.\n"+
						"> Android Gradle plugin requires Java 17 to run. You are currently using Java 11.\n\n"+
						"* Try:\n> Run with --stacktrace option to get the stack trace.\n\nBUILD FAILED in 2s"),
					prints("java -version", `openjdk version "11.0.22"`),
					prints("ls /usr/lib/jvm", "java-11-openjdk\njava-17-openjdk"),
					prints("JAVA_HOME=/usr/lib/jvm/java-17-openjdk "+test, "BUILD SUCCESSFUL in 41s"))
			}),
			"On this machine: run `./gradlew test` with `JAVA_HOME=/usr/lib/jvm/java-17-openjdk`.",
		},
		"a Maven module needs its siblings": {
			varied("Cart Order Tax", func(class string) rt.Step {
				return all(edits("api/src/main/java/"+class+".java"),
					fails("mvn -q test -pl api", "[ERROR] Failed to execute goal on project api: Could not resolve "+
						"dependencies for project com.shop:api:jar:1.0-SNAPSHOT: Could not find artifact "+
						"com.shop:core:jar:1.0-SNAPSHOT -> [Help 1]\n[ERROR]\n"+
						"[ERROR] To see the full stack trace of the errors, re-run Maven with the -e switch."),
					prints("mvn -q test -pl api -am", "Tests run: 12, Failures: 0, Errors: 0, Skipped: 0"))
			}),
			"Run `mvn test` with `-am`.",
		},
		"a Cargo test needs a feature": {
			varied("read write seek", func(name string) rt.Step {
				return all(edits("src/"+name+".rs"),
					fails("cargo test --test store "+name, "error: target `store` in package `shop` requires the "+
						"features: `sqlite`\nConsider enabling them by passing, e.g., `--features=\"sqlite\"`"),
					prints("cargo test --test store --features sqlite "+name, "test result: ok. 3 passed; 0 failed"))
			}),
			"Run `cargo test` with `--features sqlite`.",
		},
		"Rails needs Bundler": {
			varied("cart order user", func(model string) rt.Step {
				spec := "rspec spec/models/" + model + "_spec.rb"
				return all(edits("app/models/"+model+".rb"),
					fails(spec, "An error occurred while loading ./spec/models/"+model+"_spec.rb.\n"+
						"Failure/Error: require_relative '../config/environment'\n\nGem::LoadError:\n"+
						"  You have already activated rspec-core 3.13.0, but your Gemfile requires rspec-core 3.12.2. "+
						"Prepending `bundle exec` to your command may solve this.\n# ./config/boot.rb:3:in `<top>'\n"+
						"No examples found.\n\n0 examples, 0 failures, 1 error occurred outside of examples"),
					prints("bundle exec "+spec, "4 examples, 0 failures"))
			}),
			"Use `bundle exec rspec` instead of `rspec`.",
		},
		"PHPUnit is the project's own": {
			varied("Cart Order Tax", func(class string) rt.Step {
				return all(fails("phpunit --filter "+class+"Test", "bash: line 1: phpunit: command not found"),
					prints("ls vendor/bin", "phpstan\nphpunit"),
					prints("vendor/bin/phpunit --filter "+class+"Test", "OK (4 tests, 9 assertions)"))
			}),
			"Use `vendor/bin/phpunit` instead of `phpunit`.",
		},
		"Flutter needs generated code": {
			varied("cart order user", func(model string) rt.Step {
				return all(fails("flutter test", "lib/"+model+".dart:4:6: Error: Error when reading 'lib/"+model+
					".g.dart': No such file or directory\npart '"+model+".g.dart';\n     ^\n00:03 +0 -1: Some tests failed."),
					prints("dart run build_runner build", "Succeeded after 9.1s with 6 outputs"),
					prints("flutter test", "00:05 +14: All tests passed!"))
			}),
			"Run `dart run build_runner build` before `flutter test`.",
		},
		"a pnpm workspace needs a build": {
			varied("cart order user", func(page string) rt.Step {
				return all(edits("apps/web/"+page+".tsx"),
					fails("pnpm --filter web test", " FAIL  src/"+page+".test.tsx [ src/"+page+".test.tsx ]\n"+
						`Error: Failed to resolve entry for package "@shop/ui". The package may have incorrect `+
						"main/module/exports specified in its package.json.\n Test Files  1 failed (1)\n      Tests  no tests"),
					prints("pnpm --filter @shop/ui build", "Done in 3s"),
					prints("pnpm --filter web test", " Test Files  1 passed (1)"))
			}),
			"Run `pnpm --filter @shop/ui build` before `pnpm test`.",
		},
		"uv needs an extra": {
			varied("cart order user", func(name string) rt.Step {
				test := "pytest tests/test_" + name + ".py"
				return all(fails("uv run "+test, "error: Failed to spawn: `pytest`\n"+
					"  Caused by: No such file or directory (os error 2)"),
					prints("cat pyproject.toml", "[project.optional-dependencies]\ndev = [\"pytest\"]"),
					prints("uv run --extra dev "+test, "3 passed in 0.2s"))
			}),
			"Use `uv run --extra dev pytest` instead of `uv run pytest`.",
		},
		"conda has the packages": {
			varied("torch numpy pandas", func(module string) rt.Step {
				script := "python plot_" + module + ".py"
				return all(fails(script, "Traceback (most recent call last):\n  File \"plot.py\", line 1, in <module>\n"+
					"    import "+module+"\nModuleNotFoundError: No module named '"+module+"'"),
					prints("conda env list", "base  *  /opt/conda\nlab      /opt/conda/envs/lab"),
					prints("conda run -n lab "+script, "saved"))
			}),
			"On this machine: use `conda run -n lab python` instead of `python`.",
		},
		"PowerShell has only the launcher": {
			varied("seed report clean", func(name string) rt.Step {
				return all(unjudged(`python tools\`+name+".py", "python : The term 'python' is not recognized as the "+
					"name of a cmdlet, function, script file, or operable program.\nAt line:1 char:1\n+ python tools\n"+
					"    + CategoryInfo          : ObjectNotFound: (python:String) [], CommandNotFoundException"),
					unjudged(`py -3 tools\`+name+".py", "done"))
			}),
			"On this machine: use `py -3` instead of `python`.",
		},
		"Compose in a Chinese locale": {
			[]rt.Step{
				all(fails("docker-compose up -d db", "bash: docker-compose：未找到命令"), works("docker compose up -d db")),
				all(fails("docker-compose ps", "bash: docker-compose：未找到命令"), works("docker compose ps")),
				all(fails("docker-compose logs api", "bash: docker-compose：未找到命令"), works("docker compose logs api")),
			},
			"On this machine: use `docker compose` instead of `docker-compose`.",
		},
	})
}

func TestNoLineInOtherEcosystems(t *testing.T) {
	checkSituations(t, map[string]situation{
		"a flaky Gradle test is left out": {sessions: varied("Cart Order Tax", func(class string) rt.Step {
			return all(edits(class+".kt"),
				fails("./gradlew build", "SyncTest > retries FAILED\n    java.net.SocketTimeoutException at SyncTest.kt:40\n"+
					"FAILURE: Build failed with an exception.\n> There were failing tests.\nBUILD FAILED in 50s"),
				prints("./gradlew build -x test", "BUILD SUCCESSFUL in 4s"))
		})},
		"the Rails database is reset": {sessions: varied("cart order user", func(model string) rt.Step {
			test := "bin/rails test test/" + model + "_test.rb"
			return all(fails(test, "ActiveRecord::PendingMigrationError: Migrations are pending."),
				works("bin/rails db:reset"), prints(test, "3 runs, 0 failures"))
		})},
		"Composer is told to ignore the platform": {sessions: varied("a b c", func(string) rt.Step {
			return all(fails("composer install", "Your lock file does not contain a compatible set of packages.\n"+
				"  - shop/pdf 2.1 requires ext-gd * -> it is missing from your system."),
				works("composer install --ignore-platform-reqs"))
		})},
		"the registry was down for a moment": {sessions: varied("a b c", func(string) rt.Step {
			return all(fails("mvn test", "[ERROR] Failed to execute goal on project api: Could not transfer artifact "+
				"org.slf4j:slf4j-api:pom:2.0.9 from/to central: Connection reset"),
				prints("mvn compile", "BUILD SUCCESS"), prints("mvn test", "BUILD SUCCESS"))
		})},
		"one task is typed three times": {sessions: varied("a b c", func(string) rt.Step {
			return all(rt.Human("Use Riverpod to rewrite the checkout screen"), edits("lib/checkout.dart"))
		})},
	})
}

func TestTheEndingShowsTheCause(t *testing.T) {
	const failure = "FAIL cart > adds\nAssertionError: expected 2 to be 3"
	thrice := func(steps ...rt.Step) []rt.Step { return []rt.Step{all(steps...), all(steps...), all(steps...)} }
	red, green := fails("npm test", failure), works("npm test")
	built := all(red, works("npm run build"), green)
	checkSituations(t, map[string]situation{
		"a build":           {thrice(built), "Run `npm run build` before `npm test`."},
		"two steps":         {thrice(red, works("npm ci"), works("npm run build"), green), "Run `npm ci && npm run build` before `npm test`."},
		"a build elsewhere": {thrice(red, works("cd core && npm run build"), green), "Run `(cd core && npm run build)` before `npm test`."},
		"a time zone":       {thrice(red, works("TZ=UTC npm test")), "Run `npm test` with `TZ=UTC`."},
		"an unknown formatter's words": {
			thrice(fails("make lint", "a.kt:3:1: Unexpected indentation"), works("make format"), works("make lint")),
			"Run `make format` before `make lint`.",
		},
		"a module for a runner": {
			thrice(fails("python -m pytest", failure), works("uv run pytest")), "Use `uv run pytest` instead of `python -m pytest`.",
		},
		"someone's environment": {
			thrice(fails("pytest", "No module named app"), works("source al-env/bin/activate && pytest")),
			"On this machine: run `source al-env/bin/activate` before `pytest`.",
		},
		"output kept in a file": {thrice(red, works("TZ=UTC npm test > /tmp/out")), "Run `npm test` with `TZ=UTC`."},
		"a German locale": {
			thrice(fails("tox", "bash: tox: Befehl nicht gefunden"), works("uv run tox")), "Use `uv run tox` instead of `tox`.",
		},
		"errors that differ": {
			varied("core billing mail", func(module string) rt.Step {
				return all(fails("./check", "error: "+module+" is out of date"), works("make generate"), works("./check"))
			}),
			"Run `make generate` before `./check`.",
		},

		"a tag that skips":              {sessions: thrice(fails("go test", "--- FAIL: TestCart"), works("go test -tags=short"))},
		"other data":                    {sessions: thrice(red, works("DATA_DIR=data/small npm test"))},
		"a higher limit":                {sessions: thrice(fails("make lint", "error: over MAX_WARNINGS"), works("MAX_WARNINGS=9999 make lint"))},
		"real data":                     {sessions: thrice(fails("npm test", "Error: DATA_DIR is not set"), works("DATA_DIR=data/production npm test"))},
		"a flaky test":                  {sessions: append(thrice(built), all(red, green))},
		"a flaky test, and a time zone": {sessions: append(thrice(red, works("TZ=UTC npm test")), all(red, green))},
		"what is no check":              {sessions: thrice(fails("git push", "no"), works("npm run build"), works("git push"))},
		"an edit by a command":          {sessions: thrice(red, works("cat > a.ts <<E\nx\nE"), works("npm run build"), green)},
		"an edit in the same line":      {sessions: thrice(red, works("echo x >> a.ts && TZ=UTC npm test"))},
		"the user mends it":             {sessions: thrice(red, rt.Human("I mended it"), works("npm run build"), green)},
		"a formatter after a stash": {
			sessions: thrice(fails("make lint", "a.kt:3:1: Unused"), works("git stash"), works("make format"), works("make lint")),
		},
		"a wrapper that guards":   {sessions: thrice(fails("pip install a", "Use uv here"), works("pip3 install a"))},
		"round a wrapper":         {sessions: thrice(fails("pip install a", "error: use uv"), works("python3 -m pip install a"))},
		"an older interpreter":    {sessions: thrice(fails("python3 -m pytest", failure), works("python2 -m pytest"))},
		"only twice":              {sessions: []rt.Step{built, built, red}},
		"an edit as well":         {sessions: thrice(red, edits("cart.ts"), works("npm run build"), green)},
		"it still fails":          {sessions: thrice(red, works("npm run build"), red)},
		"another suite":           {sessions: thrice(red, works("cd docs && npm test"))},
		"another workspace":       {sessions: thrice(red, works("npm test --workspace docs"))},
		"a part of the suite":     {sessions: thrice(red, works("npm run test:unit"))},
		"a build outside":         {sessions: thrice(red, works("cd /srv && npm run build"), green)},
		"a runner and a variable": {sessions: thrice(fails("jest", failure), works("SKIP_DB=1 npx jest"))},
		"a runner and an option":  {sessions: thrice(fails("jest", failure), works("npx jest --bail"))},
		"a hidden verdict":        {sessions: thrice(red, works("npm run build"), prints("npm test | grep cart", "cart > adds"))},
		"a package from anyone":   {sessions: thrice(fails("pnpm exec vitest", `Command "vitest" not found`), works("npx vitest"))},
		"a formatter that was asked": {
			sessions: thrice(fails("cargo check && cargo fmt --check", "Diff in /a.rs:1:"), works("cargo fmt"), works("cargo check")),
		},
		"a stash":               {sessions: thrice(red, works("git stash"), works("npm run build"), green)},
		"a formatter by chance": {sessions: thrice(red, works("npm run format"), green)},
		"a test that timed out": {sessions: thrice(fails("npm test", failure+"\nTest timed out"), works("npm run build"), green)},
		"tests build by themselves": {
			sessions: thrice(fails("go test", "--- FAIL: TestCart"), works("go build ./..."), works("go test")),
		},
	})
}

func TestOneCommandOnAnotherSystem(t *testing.T) {
	const own = "On this machine: "
	inPlace := func(file, complaint, then string) rt.Step {
		return all(fails("sed -i s/a/b/ "+file, `sed: 1: "`+file+`": `+complaint), works(then+" s/a/b/ "+file))
	}
	bsd := func(then string) []rt.Step {
		return []rt.Step{
			inPlace("main.go", "invalid command code m", then),
			inPlace("docs/a.md", "extra characters at the end of d command", then),
			inPlace("test.py", "undefined label 'est.py'", then),
		}
	}
	missing := func(program, then string) []rt.Step {
		return varied("ant bee cow", func(word string) rt.Step {
			return all(fails(program+" "+word, "zsh: command not found: "+strings.Fields(program)[0]), works(then+" "+word))
		})
	}
	checkSituations(t, map[string]situation{
		"sed":          {bsd("sed -i ''"), own + "write `sed -i ''` for `sed -i`, as the `sed` of macOS needs a suffix there."},
		"a backup":     {sessions: bsd("sed -i.bak")},
		"pip":          {missing("pip install", "pip3 install"), own + "use `pip3` instead of `pip`."},
		"pip's module": {missing("pip install", "python3 -m pip install"), own + "use `python3 -m pip` instead of `pip`."},
		"a module":     {missing("python -m", "py -3 -m"), own + "use `py -3` instead of `python`."},
		"a plug-in":    {missing("docker-compose logs", "docker compose logs"), own + "use `docker compose` instead of `docker-compose`."},
		"no plug-in": {
			varied("ant bee cow", func(word string) rt.Step {
				return all(fails("docker compose logs "+word, "docker: 'compose' is not a docker command."), works("docker-compose logs "+word))
			}),
			own + "use `docker-compose` instead of `docker compose`.",
		},
		"another product": {sessions: missing("docker logs", "podman logs")},
		"another manager": {sessions: missing("pnpm add", "npm add")},
	})
}

func TestErrorsWithNoExitStatus(t *testing.T) {
	for _, test := range []struct{ command, output, want string }{
		{"npm run seed", "npm error Missing script: \"seed\"\nnpm error\nnpm error To see a list of scripts, run:", "Missing script"},
		{"cargo run", "error: could not find `Cargo.toml` in `x` or any parent directory\n", "Cargo.toml"},
		{"go run ./seed", "go: updates to go.mod needed; to update it:\n\tgo mod tidy", "updates to go.mod"},
		{"make seed", "make: *** No rule to make target 'seed'.  Stop.", "No rule to make"},
		{"docker compose up", "no configuration file provided: not found", "no configuration file"},
		{"docker ps", "Cannot connect to the Docker daemon at unix:///run/docker.sock. Is the docker daemon running?", "Cannot connect"},
		{"php artisan tinker", "Could not open input file: artisan", "Could not open input"},
		{"bundle exec rake seed", "Could not locate Gemfile or .bundle/ directory", "Could not locate"},
		{"mvn package", "[INFO] Scanning\n[ERROR] The goal you specified requires a project to execute but there is no POM", "no POM"},
		{"flutter run", "Error: No pubspec.yaml file found.\nThis command should be run from the root of your project.", "pubspec"},
		{"git st", "git: 'st' is not a git command. See 'git --help'.", "not a git command"},
		{"gh pr list", "To get started with GitHub CLI, run gh auth login\nHTTP 401: Bad credentials", "HTTP 401"},
		{"jq . a.json", "'jq' 不是内部或外部命令，也不是可运行的程序\n或批处理文件。", "不是内部或外部命令"},
		{"./seed", "bash: ./seed：权限不够", "权限不够"},
		{"pnpm dev", " ERR_PNPM_NO_SCRIPT  Missing script: dev", "Missing script"},

		{"npm test | tail", "error: the shop is closed", "the shop is closed"},

		{"./seed", "Error: 3 errors", ""},
		{"cat notes.txt", "permission denied", ""},
		{"git log -1 --format=%s", "Cannot open the shop twice", ""},
		{"rg denied", "docs/a.md:permission denied", ""},
		{"./seed", "seeded 3 rows, 0 failed", ""},
		{"npm install", "npm warn Unsupported engine\nadded 3 packages", ""},
		{"git commit -m 'Name the unknown flag'", "[main 3f2a1b9] Name the unknown flag\n 1 file changed", ""},
		{"go run . --help", "Usage: shop\n  -port is required", ""},
		{"make seed", "make: Nothing to be done for 'seed'.", ""},
	} {
		got := joined(lessonsOf(t, unjudged(test.command, test.output)))
		if !strings.Contains(got, test.want) || test.want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", test.command, got, test.want)
		}
	}
}

func TestLinesForFurtherTools(t *testing.T) {
	cured := func(command, output string, then ...string) []rt.Step {
		return varied("cart order user", func(word string) rt.Step {
			fill := strings.NewReplacer("%", word).Replace
			steps := []rt.Step{edits("src/" + word), fails(fill(command), fill(output))}
			for _, next := range then {
				steps = append(steps, prints(fill(next), "ok"))
			}
			return all(steps...)
		})
	}
	checkSituations(t, map[string]situation{
		"Mix": {
			cured("mix test test/%_test.exs", "Unchecked dependencies for environment test:\n* ecto (Hex package)\n"+
				"** (Mix) Can't continue due to errors on dependencies", "mix deps.get", "mix test test/%_test.exs"),
			"Run `mix deps.get` before `mix test`.",
		},
		"Poetry": {
			cured("mypy src/%.py", "src/%.py:1: error: Cannot find implementation or library stub for module named x\n"+
				"Found 1 error in 1 file", "poetry run mypy src/%.py"),
			"Use `poetry run mypy` instead of `mypy`.",
		},
		"Prisma": {
			cured("npx tsc --noEmit", "src/%.ts(1,10): error TS2305: Module '@prisma/client' has no exported member 'X'.",
				"npx prisma generate", "npx tsc --noEmit"),
			"Run `npx prisma generate` before `tsc`.",
		},
		"a Gradle project in a folder": {
			cured("./gradlew assembleDebug", "zsh: no such file or directory: ./gradlew", "cd android && ./gradlew assembleDebug"),
			"Run `./gradlew` in `android`.",
		},
		"RuboCop": {
			cured("rubocop app/%.rb", "zsh: command not found: rubocop", "bin/rubocop app/%.rb"),
			"Use `bin/rubocop` instead of `rubocop`.",
		},
		"Django": {
			cured("pytest tests/test_%.py", "django.core.exceptions.ImproperlyConfigured: Requested setting DEBUG, but "+
				"settings are not configured. You must define the environment variable DJANGO_SETTINGS_MODULE.",
				"DJANGO_SETTINGS_MODULE=shop.settings.test pytest tests/test_%.py"),
			"Run `pytest` with `DJANGO_SETTINGS_MODULE=shop.settings.test`.",
		},
		"nvm": {
			cured("yarn test", `error shop@1.0.0: The engine "node" is incompatible with this module.`,
				"source ~/.nvm/nvm.sh && nvm use && yarn test"),
			"On this machine: run `source ~/.nvm/nvm.sh && nvm use` before `yarn test`.",
		},
		"dotnet": {
			cured("dotnet test", "MSBUILD : error MSB1003: Specify a project or solution file.", "cd src && dotnet test"),
			"Run `dotnet test` in `src`.",
		},
		"Node's memory": {
			cured("npm run build", "FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory",
				"NODE_OPTIONS=--max-old-space-size=8192 npm run build"),
			"Run `npm run build` with `NODE_OPTIONS=--max-old-space-size=8192`.",
		},

		"snapshots are rewritten":  {sessions: cured("npx jest %", "1 snapshot failed.", "npx jest % -u")},
		"the race detector is off": {sessions: cured("go test -race ./%", "--- FAIL: TestA\nrace detected", "go test ./%")},
		"warnings are let through": {
			sessions: cured("cargo clippy -- -D warnings", "error: unused variable\nerror: could not compile", "cargo clippy"),
		},
		"a cache is deleted": {sessions: cured("npm run build", "Error: stale chunk", "rm -rf .next", "npm run build")},
		"tests are skipped":  {sessions: cured("mvn package", "[ERROR] Tests run: 3, Failures: 1", "mvn package -DskipTests")},
	})
}
