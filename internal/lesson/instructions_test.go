package lesson_test

import (
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// These are troubles to set against a line of the instructions.
var (
	runner    = episode("pytest", "No module named app", "uv run pytest")
	version   = episode("python a.py", "zsh: command not found: python", "python3 a.py")
	folder    = episode("go vet", "go: cannot find main module", "cd api && go vet")
	root      = episode("cd api && go vet", "go: cannot find main module", "cd /e/shop && go vet")
	format    = episode("npm run lint", "Code style issues found", "npx prettier --write a.js")
	install   = episode("npm test", "sh: jest: command not found", "npm ci, npm test")
	variable  = episode("pytest", "No module named app", "PYTHONPATH=src pytest")
	option    = episode("cargo test --lib", "error: no lib targets found", "cargo test")
	swap      = episode("grep -P x a | sort", "grep: invalid option -- P", "grep -E y b")
	field     = episode("gh pr view --json votes", `Unknown JSON field: "votes"`, "gh pr view --json body")
	prefix    = episode("rtk go vet", "unrecognized subcommand 'go'", "go vet")
	pattern   = episode("cat a[1]", "zsh: no matches found: a[1]", "cat 'a[1]'")
	rewriter  = episode("git commit", "- hook id: isort\n- files were modified by this hook", "git commit -a")
	moved     = all(rt.Read("ci.yml").Fails("File does not exist."), rt.Read("ci.yaml").Prints("x"))
	large     = rt.Read("data.json").Fails("File is too large")
	strays    = rt.Shell("npm test").Fails("FAIL tmp/a/b.test.ts")
	refused   = rt.Shell("git push").Ends(waymark.Denied, "Open a pull request first")
	brief     = rt.Shell("git push").Ends(waymark.Denied, "No")
	linted    = rt.Shell("git commit").Fails("a\nb\nc\nd\ne\na.md:1: MD040/fence x\nerror: the hook said no")
	inChinese = rt.Human("以后都用中文回答")
)

func TestCoveredMeansTheAdviceIsGiven(t *testing.T) {
	for _, test := range []struct {
		step rt.Step
		text string
		want retro.Standing
	}{
		{runner, "Tests: `uv run pytest -q`", retro.Covered},
		{runner, "Run `pytest -x`.\n- Use `uv run pytest` instead of `pytest`.", retro.Covered},
		{runner, "Run `pytest -x`.\n- Tests: `uv run pytest`", retro.Caused},
		{episode("pytest", "No module named app", "cd api && PYTHONPATH=src pytest"), "Run pytest in `api`.", retro.New},
		{runner, "Never run `pytest` directly.", retro.Covered},
		{runner, "Plain pytest does not work.", retro.Covered},
		{runner, "Always run Python tools through `uv run`.", retro.Covered},
		{runner, "We have `uv run`.", retro.New},
		{runner, "Never use `uv run`.", retro.New},
		{runner, "Use `uv run ruff`.", retro.New},
		{runner, "<!--\nUse `uv run pytest`.\n-->", retro.New},
		{runner, "<!-- Tests -->\nUse `uv run pytest`.", retro.Covered},
		{runner, "pytest is what `we` like.", retro.New},
		{runner, "Do not use `uv run pytest`.", retro.New},
		{runner, "Do not push. Run `pytest -x`.", retro.Caused},
		{runner, "```sh\npytest -x\n```", retro.Caused},
		{runner, "~~~sh\npytest -x\n~~~", retro.Caused},
		{version, "Seed: `python3 seed.py`", retro.New},
		{version, "Always use python3.", retro.Covered},
		{version, "Run `python a.py`, not python3.", retro.Caused},
		{version, "Use python3x, python3_a, python3-b, python39, python3.9 or ipython3.", retro.New},
		{folder, "The `api` is written in Go.", retro.New},
		{folder, "Run Go commands from `api/`.", retro.Covered},
		{folder, "Run npm from `api/`.", retro.New},
		{root, "Run Go commands from the root.", retro.Covered},
		{root, "Run Go commands in a shell.", retro.New},
		{format, "Format: `prettier --write`", retro.New},
		{format, "Run `prettier --write` before linting.", retro.Covered},
		{install, "`npm ci && npm test`", retro.Covered},
		{install, "`npm ci && npm start`", retro.New},
		{install, "Commands: `npm ci`, `npm test`", retro.New},
		{install, "Lint first.", retro.New},
		{variable, "Run pytest with `PYTHONPATH=src`.", retro.Covered},
		{variable, "Run pytest without `PYTHONPATH=src`.", retro.New},
		{variable, "Test with `pytest`.", retro.Caused},
		{variable, "```\npytest\n```", retro.Caused},
		{variable, "```\npip install pytest\n```", retro.New},
		{variable, "pytest", retro.New},
		{option, "Give clippy `--lib`.", retro.New},
		{option, "Cargo is our tool.", retro.New},
		{field, "Run `gh pr view --json votes`.", retro.Caused},
		{field, "Count the votes with gh.", retro.New},
		{prefix, "Prefix commands with `rtk`.", retro.Caused},
		{pattern, "Quote a path with brackets.", retro.Covered},
		{rewriter, "When a hook changes files, stage them.", retro.Covered},
		{moved, "CI is in ci.yaml.", retro.Covered},
		{moved, "See the docs.", retro.New},
		{moved, "See `ci.yml`.", retro.Caused},
		{moved, "| CI | `ci.yml` |", retro.Caused},
		{moved, "流水线配置在 `ci.yml`。", retro.Caused},
		{moved, "See `web/ci.yml`.", retro.New},
		{moved, "Delete any stale `ci.yml`.", retro.New},
		{moved, "Remove the jobs in `ci.yml`.", retro.New},
		{moved, "Copy `ci.example` to `ci.yml`.", retro.New},
		{moved, "```\ncp ci.example ci.yml\n```", retro.New},
		{runner, "Add `pytest` to the dev dependencies.", retro.New},
		{runner, "Dependencies: `pytest`, `ruff`", retro.New},
		{runner, "We need `pytest >= 8`.", retro.New},
		{runner, "Inside the container, run `pytest -x`.", retro.New},
		{runner, "在容器里，运行 `pytest`。", retro.New},
		{runner, "提交前运行 `pytest`。", retro.Caused},
		{option, "For the core crate, run `cargo test --lib`.", retro.New},
		{option, "Never run these:\n- `cargo test --lib`", retro.New},
		{option, "Never run these:\n- `ls`\n\nRun `cargo test --lib`.", retro.Caused},
		{option, "**In CI:**\n\n- `ls`\n- `cargo test --lib`", retro.New},
		{option, "## In crates/core\nRun `cargo test --lib`.", retro.New},
		{option, "## In crates/core\nRun `ls`.\n## Tests\nRun these:\n- `cargo test --lib`", retro.Caused},
		{option, "- Wrong: `cargo test --lib`", retro.New},
		{option, "- `cargo test --lib` runs only the unit tests.", retro.New},
		{option, "- `cargo test --lib` to run the tests", retro.Caused},
		{option, "CI runs `cargo test --lib`.", retro.New},
		{option, "Run `cargo test --lib` in `crates/core` only.", retro.New},
		{runner, "```sh\n# WRONG\npytest -x\n```", retro.New},
		{runner, "```sh\npytest -x # wrong\n```", retro.New},
		{runner, "```sh\n# Wrong\nnose\n# Test\npytest -x\n```", retro.Caused},
		{runner, "Do not run:\n```sh\npytest -x\n```", retro.New},
		{runner, "禁止运行：\n- `pytest -x`", retro.New},
		{moved, "`ci.yml` was renamed last year.", retro.New},
		{moved, "The jobs were moved from `ci.yml`.", retro.New},
		{moved, "Its jobs are in `ci.yml` inside each plugin.", retro.New},
		{large, "`data.json` is huge.", retro.Covered},
		{large, "`data.json` has the prices.", retro.New},
		{large, "The shop is huge.", retro.New},
		{strays, "Tests in `tmp` are not ours.", retro.Covered},
		{strays, "Put notes in `tmp`.", retro.New},
		{strays, "Write tests.", retro.New},
		{refused, "Open a pull request first.", retro.Covered},
		{refused, "Be brief in all that you write.", retro.New},
		{brief, "No tabs.", retro.New},
		{linted, "Mind MD040.", retro.Covered},
		{inChinese, "Reply in Chinese.", retro.Covered},
		{rt.Human("use ripgrep on the logs of the shop"), "We search using ripgrep.", retro.Covered},
		{episode("a.sh", "sh: a.sh: command not found", "bash a.sh"), "We have `bash a.sh`.", retro.Covered},
		{episode("python a.py", "No module named app", "env/bin/python a.py"), "Python: `env/bin/python`", retro.Covered},
		{inChinese, "The Chinese fonts are large.", retro.New},
		{rt.Human("use ripgrep"), "We search using ripgrep.", retro.Covered},
	} {
		lessons := gather(t, test.step, test.step, test.step).Report(retro.Instructions{Text: test.text}).Lessons
		if len(lessons) != 1 || lessons[0].Standing != test.want {
			t.Errorf("%q: got %+v, want %s", test.text, lessons, test.want)
		}
	}
}

func TestANestedFileCountsWhereTheSessionsWorked(t *testing.T) {
	nested := retro.Instructions{Text: "Use `uv run pytest`.", Folder: "api"}
	inside := all(rt.Read("api/a.py").Prints("x"), runner)
	if got := gather(t, runner, runner, runner).Report(nested).Lessons[0].Standing; got != retro.New {
		t.Errorf("a file that was never loaded: %s", got)
	}
	if got := gather(t, inside, inside, runner).Report(nested).Lessons[0].Standing; got != retro.Covered {
		t.Errorf("a nested file: %s", got)
	}
}

func TestTheLineThatCausesTroubleIsCorrected(t *testing.T) {
	for _, test := range []struct {
		step       rt.Step
		line, want string
	}{
		{option, "Test with `cargo test --lib` first.", "Test with `cargo test` first."},
		{option, "Test with `cargo test --lib core`.", ""},
		{swap, "Search with `grep -P`.", ""},
		{runner, "We like pytest: `ls`, then `pytest -x`.", "We like pytest: `ls`, then `uv run pytest -x`."},
		{moved, "See ci.yml.", "See ci.yaml."},
		{moved, "See [ci.yml](ci.yml).", "See [ci.yaml](ci.yaml)."},
		{moved, "See `ci.yml` and edit `./ci.yml`, like `web/ci.yml`.", "See `ci.yaml` and edit `./ci.yaml`, like `web/ci.yml`."},
		{all(rt.Read("a/ci.yml").Fails("File does not exist."), rt.Read("a/ci.yaml").Prints("x")), `See a\ci.yml.`, `See a\ci.yaml.`},
		{variable, "Test with `pytest`.", ""},
	} {
		got := gather(t, test.step, test.step, test.step).Report(retro.Instructions{Text: test.line}).Lessons[0].Causes
		if len(got) != 1 || got[0].Corrected != test.want {
			t.Errorf("%s: got %+v, want %q", test.line, got, test.want)
		}
	}
}
