package lesson_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/lesson"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// rules returns the lines proposed for a session of each step, a day apart.
func rules(t *testing.T, steps ...rt.Step) string {
	t.Helper()
	var out strings.Builder
	if err := gather(t, steps...).Report().WriteRules(&out); err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(strings.TrimPrefix(out.String(), "- "))
}

// episode is a failed command and the commands that then worked, separated by commas.
func episode(command, output, then string) rt.Step {
	steps := []rt.Step{rt.Shell(command).Fails(output)}
	for next := range strings.SplitSeq(then, ", ") {
		steps = append(steps, rt.Shell(next).Prints("ok"))
	}
	return rt.Times(1, steps...)
}

func TestOnlyHarmlessCuresBecomeLines(t *testing.T) {
	const denied, noModule = "error: permission denied", "No module named app"
	for _, test := range []struct{ command, output, then, want string }{
		{"pytest", noModule, "uv run pytest", "Use `uv run pytest` instead of `pytest`."},
		{"pytest", noModule, ".venv/bin/pytest", "Use `.venv/bin/pytest` instead of `pytest`."},
		{"pytest", noModule, "PYTHONPATH=src pytest", "Run `pytest` with `PYTHONPATH=src`."},
		{"pytest", noModule, "uv sync, pytest", "Run `uv sync` before `pytest`."},
		{"pytest", noModule, "cd api && pytest", "Run `pytest` in `api`."},
		{"./a.sh", "bash: ./a.sh: 权限不够", "bash a.sh", "On this machine: use `bash a.sh` instead of `./a.sh`."},
		{"python -m unittest", "bash: python: command not found", "python3 -m unittest",
			"On this machine: use `python3` instead of `python`."},
		{"npm run lint", "sh: eslint: command not found", "npm ci, npm run lint", "Run `npm ci` before `npm run lint`."},
		{"grep -r x --include=*.go", "zsh: no matches found: --include=*.go", "grep -r x --include='*.go'",
			"On this machine: quote a URL, a path with brackets or an option such as `--include='*.md'`, or zsh takes it for a pattern."},
		{"make html", "error: THEME_DIR is not set", "THEME_DIR=ui/theme make html", "Run `make html` with `THEME_DIR=ui/theme`."},
		{"go vet -x9", "flag provided but not defined: -x9", "go vet", "Run `go vet` without `-x9`."},
		{"pytest t/", noModule, "PYTHONPATH=src pytest t/", "Run `pytest` with `PYTHONPATH=src`."},
		{"go test ./a/b", "build constraints exclude all Go files in a/b", "go test -tags=e2e ./a/b",
			"Run `go test ./a/b` with `-tags=e2e`."},
		{"./seed", noModule, "PYTHONPATH=src ./seed", "Run `./seed` with `PYTHONPATH=src`."},
		{"pytest", "error: DB_NAME is not set", "DB_NAME=test pytest", "Run `pytest` with `DB_NAME=test`."},
		{"go test", "matched no packages", "go test -tags e2e", "Run `go test` with `-tags e2e`."},
		{"python a.py", noModule, "env/bin/python a.py", "Use `env/bin/python` instead of `python`."},
		{"python a.py", "zsh: command not found: python", "py a.py", "On this machine: use `py` instead of `python`."},
		{"python a.py", noModule, "PYTHONPATH=src python a.py", "Run `python a.py` with `PYTHONPATH=src`."},
		{"uv run pytest", noModule, "PYTHONPATH=src uv run pytest", "Run `pytest` with `PYTHONPATH=src`."},
		{"rtk go vet", "unrecognized subcommand 'go'", "go vet", "On this machine: run `go vet` without `rtk`."},
		{"npm test", `Missing script: "test"`, "npm run test:unit", "Use `npm run test:unit` instead of `npm test`."},
		{"npm test", `Missing script: "test"`, "cd web && npm test", "Run `npm test` in `web`."},
		{"gh pr view --json checks", `Unknown JSON field: "checks"`, "gh pr view --json checkRuns",
			"`gh pr view --json` has no `checks` field; ask for `checkRuns`."},
		{"gh pr view --json votes", `Unknown JSON field: "votes"`, "gh pr view --json body",
			"`gh pr view --json` has no `votes` field."},
		{"cat -A a", "cat: illegal option -- A", "cat b", "On this machine: run `cat` without `-A`."},
		{"cat -A =x -- a", "cat: illegal option -- A", "cat -A a 2>/dev/null", ""},
		{"cat =x -- a", "cat: illegal option -- -", "cat a", ""},
		{"npm run build", `Missing script: "build"`, "cd web && npm run build", "Run `npm run build` in `web`."},
		{"cat -A a", "cat: illegal option -- A", "cat -v -e a", "On this machine: run `cat` without `-A`."},
		{"sed -Q s/a/b/ f", "sed: illegal option -- Q", "sed -i s/a/b/ f", "On this machine: run `sed` without `-Q`."},

		{"python scripts/a.py", noModule, "PYTHONPATH=. python scripts/a.py", "Run `python scripts/a.py` with `PYTHONPATH=.`."},
		{"npm test", "Error: DB_HOST is not set", "DB_HOST=db.acme.dev npm test", ""},
		{"npm test", "Error: DB_HOST is not set", "DB_HOST=localhost npm test", "Run `npm test` with `DB_HOST=localhost`."},
		{"./deploy.sh", "sh: kubectl: command not found", "PATH=./fakebin:$PATH ./deploy.sh", ""},
		{"pytest", noModule, "PYTHONPATH=tests/stubs pytest", ""},
		{"pytest", noModule, "PYTHONPATH=a/7/b pytest", ""},
		{"cargo test", "error: pass --package", "cargo test --package=core", "Run `cargo test` with `--package=core`."},
		{"cargo test", "error: pass --bless", "cargo test --bless", ""},
		{"time pytest", noModule, "time uv run pytest", "Use `uv run pytest` instead of `pytest`."},
		{"pytest", noModule, "PYTHONPATH=/tmp/x pytest", ""},
		{"pytest", noModule, "rm -r .venv, uv sync, pytest", ""},
		{"pytest", noModule, "make wipe, pytest", ""},
		{"pytest", noModule, "pytest --deselect=a", ""},
		{"pytest", denied, "sudo pytest", ""},
		{"pytest", denied, "SSL_CERT_DIR=none pytest", ""},
		{"pytest", "error: OFFLINE is not set", "OFFLINE=1 pytest", ""},
		{"make deploy", "error: STAGE is not set", "STAGE=prod make deploy", ""},
		{"make deploy", denied, "ALLOW_ROOT=1 make deploy", ""},
		{"./clean.sh", denied, "DATA_DIR=/srv/data ./clean.sh", ""},
		{"git commit", "error: gpg failed to sign the data", "HOME=/dev/null git commit", ""},
		{"npm test", "error: RAILS_ENV is not set", "RAILS_ENV=production npm test", ""},
		{"make test", "error: WIPE_DB is not set", "WIPE_DB=all make test", ""},
		{"npm run test", `npm error Missing script: "test"`, "npm run test:prod", ""},
		{"rm a", "bash: rm: command not found", "/bin/rm a", ""},
		{"npm test", "Error: DATABASE_URL is not set", "DATABASE_URL=prod/customers.db npm test", ""},
		{"make build", denied, "DESTDIR=/usr/bin make build", ""},
		{"git push", denied, "git push --tags", ""},
		{"git clean -fd", denied, "cd api && git clean -fd", ""},
		{"cargo build --locked", "error: --locked is not a valid choice", "cargo build", ""},
		{"pytest", noModule, "ls", ""},
		{"ruff check --fix", "no configuration file", "cd api && ruff check --fix", ""},
		{"cargo build --locked", "error: unexpected argument '--locked'", "cargo build", ""},
		{"bin/secure/pytest", noModule, "uv run pytest", ""},
		{"python a.py", "zsh: command not found: python", "uv run wipe a.py", ""},
		{"tidy a.py", "zsh: command not found: tidy", "python a.py", ""},
		{"eslint -q", "zsh: command not found: eslint", "tsc -q", ""},
		{"wipe1", "zsh: command not found: wipe1", "wipe2", ""},
		{"npm run js", `Missing script: "js"`, "npm run js:run", ""},
		{"npm run lint", `Missing script: "lint"`, "npm run test", ""},
		{"npm run lint", noModule, "npm run lint:js", ""},
		{"make", "make: no rule to make target", "make test", ""},
		{"pytest", noModule, "MODE=test pytest", ""},
		{"pytest", noModule, "pytest smoke", ""},
		{"pytest", "error: DB_PORT is not set", "DB_PORT=5432 pytest --target 7", ""},
		{"OFFLINE=1 pytest", noModule, "pytest", ""},
		{"cargo test --lib", "error: stale", "cargo test", ""},
		{"cargo test --doc", "error: no doc targets found", "cargo test", ""},
		{"git push --atomic", "error: unknown option '--atomic'", "git push", ""},
		{"go vet -x9", "flag provided but not defined: -x9", "go build", ""},
		{"go vet -mod", "go: -mod must be set to readonly", "go vet", ""},
		{"gh pr view --json votes", `Unknown JSON field: "votes"`, "gh pr view 7 --web", ""},
		{"make check", "would reformat a.py", "black --check a.py", ""},
		{"make check", "would reformat a.py", "prettier a.js", ""},
	} {
		step := episode(test.command, test.output, test.then)
		if got := rules(t, step, step, step); got != test.want {
			t.Errorf("%s, then %s: got %q, want %q", test.command, test.then, got, test.want)
		}
	}
}

func TestALineNeedsThreeSessionsAndTwoCures(t *testing.T) {
	cured := episode("pytest", "No module named app", "uv run pytest")
	uncured := episode("pytest", "No module named app", "ls")
	for name, test := range map[string]struct {
		steps []rt.Step
		want  bool
	}{
		"two sessions": {[]rt.Step{cured, cured}, false},
		"one cure":     {[]rt.Step{cured, uncured, uncured}, false},
		"two cures":    {[]rt.Step{cured, cured, uncured}, true},
	} {
		if got := rules(t, test.steps...); (got != "") != test.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestPasteable(t *testing.T) {
	const output = "you must run the sync script now"
	for line, want := range map[string]bool{
		"Use `templates/a.tmpl`.":  true,
		"Do run the sync script.":  true,
		"must run the sync script": false,
		"Use `KEY=[masked]`.":      false,
		"Run `git commit -m …`.":   false,
		"Read `/tmp/a`.":           false,
		`Read C:\Temp\a.`:          false,
		"Read `$TMPDIR/a`.":        false,
		"":                         false,
	} {
		if got := lesson.Pasteable(line, output); got != want {
			t.Errorf("Pasteable(%q) = %t", line, got)
		}
	}
}

func TestALineNeedsProof(t *testing.T) {
	const noModule, noTarget = "No module named app", "error: no lib targets found"
	sh := rt.Shell
	edit := rt.Edit("app.py", "a", "b").Prints("")
	variable := episode("pytest", noModule, "PYTHONPATH=src pytest")
	option := episode("cargo test --lib", noTarget, "cargo test")
	folder := episode("go vet", "go: cannot find main module", "cd api && go vet")
	version := episode("python a.py", "zsh: command not found: python", "python3 a.py")
	runner := episode("python a.py", noModule, "uv run python a.py")
	field := episode("gh pr view --json votes", `Unknown JSON field: "votes"`, "gh pr view --json body")
	place := episode("go test ./a/b", "build constraints exclude all Go files in a/b", "go test -tags=e2e ./a/b")
	stale := episode("./check", "error: stale", "make build, ./check")
	moved := func(missing, read string) rt.Step {
		return all(rt.Read(missing).Fails("File does not exist."), rt.Read(read).Prints("x"))
	}
	// The trouble is in the first, third and fifth sessions, and the other step in those between.
	for name, test := range map[string]struct {
		trouble, other rt.Step
		want           bool
	}{
		"nothing against it":       {option, works("cargo test"), true},
		"the option works":         {option, works("cargo test -p core --lib"), false},
		"its end is hidden":        {option, works("cargo test --lib 2>/dev/null"), true},
		"it fails otherwise":       {option, sh("cargo test --lib").Fails("test result: FAILED"), true},
		"the variable is spare":    {variable, works("pytest a"), false},
		"it was exported":          {variable, works("export PYTHONPATH=src; pytest a"), true},
		"the cure fails too":       {variable, sh("PYTHONPATH=src pytest").Fails(noModule), false},
		"another module":           {folder, works("cd worker && go vet"), false},
		"the program is there":     {version, works("python b.py"), false},
		"a runner has the program": {version, works("uv run python a.py"), true},
		"other code runs":          {runner, works("python a.py --help"), true},
		"the field is there":       {field, works("gh pr view 7 --json title,votes"), false},
		"the word is no field":     {field, works("gh pr view --json title --jq .votes"), true},
		"another command has it":   {field, works("gh pr list --json votes && gh pr view"), true},
		"another program fails":    {variable, sh("PYTHONPATH=src tox").Fails(noModule), true},
		"another snippet runs": {
			episode("python -c 'import app'", noModule, "uv run python -c 'import app'"), works("python -c 'import os'"), true,
		},
		"another place":  {place, works("go test ./c/d"), true},
		"the same place": {place, works("go test -v ./a/b"), false},

		"another task fails": {
			episode("npm test", noModule, "NODE_PATH=src npm test"), sh("npm run build").Fails(noModule), true,
		},
		"it ran elsewhere": {folder, sh("cd api && go vet").Fails("go: cannot find main module"), true},
		"the path finds it": {
			episode("tox", "zsh: command not found: tox", "PATH=bin tox"), works("PATH=bin tox -q"), true,
		},
		"another task runs": {
			episode("just a", "zsh: command not found: just", "mise x -- just a"), works("just b"), false,
		},
		"a place not to blame": {episode("pytest t/a", noModule, "PYTHONPATH=src pytest t/a"), works("pytest t/b"), false},

		"an edit between":     {all(sh("pytest").Fails(noModule), edit, works("uv run pytest")), nil, false},
		"an edit and step":    {all(sh("pytest").Fails(noModule), edit, works("uv sync"), works("pytest")), nil, false},
		"a step between":      {episode("pytest", noModule, "pip install app, PYTHONPATH=src pytest"), nil, false},
		"a look between":      {episode("pytest", noModule, "ls src, PYTHONPATH=src pytest"), nil, true},
		"the same steps":      {episode("make gen && pytest", noModule, "make gen && uv run pytest"), nil, true},
		"an unknown reason":   {stale, nil, true},
		"it passes by chance": {stale, episode("./check", "error: stale", "./check"), false},
		"a formatter asked":   {episode("cargo fmt --check", "Diff in /a.rs:1:", "cargo fmt"), nil, false},

		"another ending": {moved("conf/a.yml", "conf/a.yaml"), nil, true},
		"a deeper file":  {moved("src/db.ts", "src/lib/db.ts"), nil, true},
		"a common name":  {moved("src/cart/index.ts", "src/shop/index.ts"), nil, false},
		"a like name":    {moved("doc/part-1-intro.md", "doc/part-1-setup.md"), nil, false},
	} {
		if test.other == nil {
			test.other = works("ls")
		}
		if got := rules(t, test.trouble, test.other, test.trouble, test.other, test.trouble); (got != "") != test.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

// Each session puts another letter for the %.
func TestWhatElseChangedWithTheCure(t *testing.T) {
	const noModule = "No module named app"
	for _, test := range []struct {
		command, output, then string
		want                  bool
	}{
		{"pytest", noModule, "PYTHONPATH=src pytest -%", false},
		{"pytest", noModule, "PYTHONPATH=src MODE=% pytest", false},
		{"pytest t/%.py", noModule, "PYTHONPATH=src pytest ./t/%.py", true},
		{"cat -A a | wc", "cat: illegal option -- A", "cat -% a | wc", true},
	} {
		var steps []rt.Step
		for _, letter := range []string{"x", "s", "v"} {
			fill := strings.NewReplacer("%", letter).Replace
			steps = append(steps, episode(fill(test.command), test.output, fill(test.then)))
		}
		if got := rules(t, steps...); (got != "") != test.want {
			t.Errorf("%s: got %q", test.then, got)
		}
	}
}

func TestOneSessionInASideModuleLeavesTheFolder(t *testing.T) {
	folder := episode("go vet", "go: cannot find main module", "cd api && go vet")
	if got := rules(t, folder, rt.Shell("cd e2e && go vet").Prints(""), folder, folder); got != "Run `go vet` in `api`." {
		t.Errorf("got %q", got)
	}
}

// A Codex script mostly prints a command's output without its exit status.
func TestCommandsWithNoExitStatus(t *testing.T) {
	ran := func(command, output string) rt.Step { return rt.Shell(command).Ends(waymark.Unknown, output) }
	for want, step := range map[string]rt.Step{
		"`seed` failed with `the shop is closed`.": ran("./seed", "seeding\nerror: the shop is closed"),
		"There is no `a.yml`; the file is `a.yaml`.": rt.Times(1,
			ran("cat a.yml", "cat: a.yml: No such file or directory"), ran("cat a.yaml", "a: 1")),
	} {
		if got := texts(gather(t, step, step, step).Report().Lessons); len(got) != 1 || got[0] != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestErrorsThatDifferInWhatTheyQuote(t *testing.T) {
	missing := func(name string) rt.Step {
		return episode("npm test", "Error: Cannot find module '"+name+"'", "npm ci, npm test")
	}
	if got := rules(t, missing("ms"), missing("pg"), missing("zod")); got != "Run `npm ci` before `npm test`." {
		t.Errorf("missing modules: got %q", got)
	}
	unknown := func(flag string) rt.Step { return episode("go vet "+flag, "unknown flag '"+flag+"'", "go vet") }
	if got := rules(t, unknown("-aa"), unknown("-aa"), unknown("-bb")); got != "" {
		t.Errorf("unknown flags: got %q", got)
	}
}
