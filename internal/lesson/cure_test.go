package lesson_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func all(steps ...rt.Step) rt.Step { return rt.Times(1, steps...) }

func works(command string) rt.Step { return rt.Shell(command).Prints("ok") }

func TestWhichLaterCallShowsTheCure(t *testing.T) {
	const (
		noModule = "No module named app"
		runner   = "Use `uv run pytest` instead of `pytest`."
		inRanges = "`big.json` is too large to read whole: search it, or read it in ranges."
		moved    = "There is no `lib/db.ts`; the file is `db.ts`."
	)
	sh := rt.Shell
	failed, cure := sh("pytest").Fails(noModule), sh("uv run pytest")
	tooLarge := rt.Read("big.json").Fails("File content exceeds maximum allowed tokens")
	missing := rt.Read("lib/db.ts").Fails("File does not exist.")
	read := func(path string) rt.Step { return rt.ReadLines(path, 5, 9).Prints("x") }
	edit := rt.Edit("app.py", "a", "b").Prints("")
	for name, test := range map[string]struct {
		step rt.Step
		want string
	}{
		"soon after":      {all(failed, rt.Times(7, works("ls")), cure.Prints("")), runner},
		"long after":      {all(failed, rt.Times(8, works("ls")), cure.Prints("")), ""},
		"the tests ran":   {all(failed, cure.Fails("1 failed, 3 passed")), runner},
		"another error":   {all(failed, cure.Fails("error: permission denied")), ""},
		"a failed script": {all(sh("./seed").Fails(noModule), sh("uv run ./seed").Fails("")), ""},
		"it was stopped":  {all(failed, cure.Ends(waymark.Interrupted, "")), ""},
		"a try between": {
			all(sh("./seed").Fails(noModule), sh("./seed -x").Fails(""), works("PYTHONPATH=src ./seed")),
			"Run `seed` with `PYTHONPATH=src`.",
		},
		"it recurs behind a pipe": {all(failed, sh("TZ=UTC pytest | tail").Prints(noModule), cure.Prints("")), runner},
		"the same folder":         {episode("go vet", "go: cannot find main module", "GO111MODULE=off go vet"), ""},
		"a look first":            {all(failed, works("ls && uv run pytest")), runner},
		"a read after edit":       {all(failed, edit, read("a.py"), cure.Prints("")), ""},
		"other files":             {episode("pytest a.py", noModule, "PYTHONPATH=src pytest b.py, uv run pytest a.py"), runner},
		"another folder":          {episode("pytest", noModule, "cd api && uv run pytest"), ""},
		"an unclear launch":       {episode("pytest", noModule, "ls;pytest"), ""},
		"an unclear start":        {episode("ls;pytest", noModule, "uv run pytest"), ""},
		"no arguments": {
			episode("tox", "zsh: command not found: tox", "pwd, uv run tox"),
			"On this machine: use `uv run tox` instead of `tox`.",
		},
		"paths follow the folder": {
			episode("go vet ./api/...", "go: cannot find main module", "cd api && go vet -json ./..."),
			"Run `go vet` in `api`.",
		},
		"another command there": {episode("go vet", "go: cannot find main module", "cd api && go version"), ""},
		"more than the folder":  {episode("pytest", noModule, "cd api && WIPE=1 pytest"), ""},
		"a hook got round": {
			all(sh("git commit -m a").Ends(waymark.Denied, "Not on main."), works("git commit -n -m a")), "",
		},
		"a formatter that fails": {
			all(sh("make check").Fails("would reformat a.py"), sh("black a.py").Fails("error: cannot parse")), "",
		},

		"read in ranges":    {all(tooLarge, read("big.json"), read("a.go")), inRanges},
		"another file read": {all(tooLarge, read("a.go"), read("big.yaml")), ""},
		"less deep":         {all(missing, read("db.ts"), read("a.go")), moved},
		"missing as well":   {all(missing, rt.Read("db.ts").Fails("File does not exist.")), ""},
		"outside":           {all(missing, read(`E:\lib\db.ts`)), ""},
		"a folder's name":   {all(missing, read("old/lib/db.ts/a")), ""},
	} {
		if got := rules(t, test.step, test.step, test.step); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestNoSessionMadeTheWholeCureAlone(t *testing.T) {
	cured := func(then string) rt.Step { return episode("pytest", "No module named app", then) }
	got := rules(t, cured("PYTHONPATH=src TZ=UTC pytest -x"), cured("PYTHONPATH=src TZ=UTC pytest -s"),
		cured("PYTHONPATH=src pytest"))
	if got != "" {
		t.Errorf("got %q", got)
	}
}

func TestWhatMakesOneLesson(t *testing.T) {
	sh := rt.Shell
	thrice := func(step rt.Step, more ...rt.Step) []rt.Step { return append([]rt.Step{step, step, step}, more...) }
	each := func(step func(string) rt.Step) []rt.Step { return []rt.Step{step("ant"), step("bee"), step("cow")} }
	missing := func(path string) rt.Step { return rt.Read(path).Fails("File does not exist.") }
	large := func(path string) rt.Step { return rt.Read(path).Fails("File is too large") }
	hook := func(command, report string) []rt.Step { return thrice(sh(command).Fails("- hook id: " + report)) }
	const rewrote = "isort\n- files were modified by this hook\n"
	closed := sh("./seed").Fails("error: the shop is closed")
	refused := sh("git push").Ends(waymark.Denied, "Not on main.")
	said := func(on int) rt.Step {
		message := waymark.UserMessage{Text: "Always use yarn."}
		message.Time = day(on)
		return rt.Events(message)
	}
	noPython := episode("python a.py", "zsh: command not found: python", "env/bin/python a.py")
	noPackage := func(command, then string) rt.Step { return episode(command, "No module named app", then) }
	const usePython = "On this machine: use `env/bin/python` instead of `python`."
	for name, test := range map[string]struct {
		steps []rt.Step
		want  []string
	}{
		"fixed":          {thrice(closed, works("./seed")), nil},
		"comes and goes": {[]rt.Step{closed, works("./seed"), closed, closed}, []string{"`seed` failed with `the shop is closed`."}},
		"a file is made": {thrice(missing("a.yml"), rt.Read("a.yml").Prints("x")), nil},
		"a working file": {[]rt.Step{missing("a.yml"), rt.Read("a.yml").Prints("x"), missing("a.yml"), missing("a.yml")}, nil},
		"a folder is gone": {
			[]rt.Step{missing("old"), rt.Read("old/a.go").Prints("x"), missing("old/b.go"), missing("old")},
			[]string{"`old` was looked for and not found."},
		},
		"layout is never fixed": {
			thrice(sh("make check").Fails("would reformat a.py"), works("make check")),
			[]string{"`make check` failed with `would reformat a.py`."},
		},
		"a quirk is never fixed": {
			thrice(sh("cat a[1]").Fails("zsh: no matches found: a[1]"), works("cat a[1] | wc"), works("cat a[1]")),
			[]string{"`cat` failed with `no matches found: a[1]`."},
		},
		"a rewriter is never fixed": {
			append(hook("prek run", rewrote), works("prek run")),
			[]string{"A hook or rule stopped `prek run` with `isort: files were modified by this hook`."},
		},

		"unlike errors":  {each(func(s string) rt.Step { return sh("./seed").Fails("error: the shop has no " + s) }), nil},
		"unlike scripts": {each(func(s string) rt.Step { return sh("python a.py").Fails("KeyError: '" + s + "'") }), nil},
		"unlike files":   {each(func(s string) rt.Step { return missing("doc/" + s + ".md") }), nil},
		"large files":    {each(func(s string) rt.Step { return large("doc/" + s) }), []string{"`doc/` was too large to read whole."}},
		"at the root":    {each(large), nil},
		"one large file": {thrice(large("doc/a")), []string{"`doc/a` was too large to read whole."}},

		"refused again":        {thrice(rt.Times(5, refused)), []string{"A hook or rule stopped `git push` with `Not on main.`."}},
		"a reminder":           {thrice(all(refused, works("git push"))), nil},
		"a hook's name":        {hook("git commit", "no-main\n"), []string{"A hook or rule stopped `git commit` with `no-main`."}},
		"no hook's name":       {hook("git commit", "run the sync\n"), nil},
		"a hook's report":      {hook("git commit", rewrote+"a.py:3: unused import"), nil},
		"a long report":        {hook("git commit", "vale\na\nb\nc\nd\ne\nf\ng"), nil},
		"a shown report":       {thrice(sh("cat commit.log").Prints("- hook id: " + rewrote)), nil},
		"a printed one":        {thrice(sh("./show").Prints("- hook id: " + rewrote)), nil},
		"a formatter's answer": {thrice(sh("cargo fmt --check").Fails("Diff in /a.rs:1:")), nil},
		"a format task fails": {
			thrice(sh("make fmt").Fails("would reformat a.py")), []string{"`make fmt` failed with `would reformat a.py`."},
		},

		"unlike options":   {each(func(s string) rt.Step { return sh("ls -" + s).Fails("unknown flag '-" + s + "'") }), nil},
		"unlike addresses": {each(func(s string) rt.Step { return sh("gh api a/" + s).Fails("gh: Not Found (HTTP 404)") }), nil},
		"a quoted path": {
			each(func(s string) rt.Step { return rt.Read(s + ".md").Fails("No such file: '" + s + ".md'") }), nil,
		},
		"a file at home is made": {thrice(missing("/home/ann/a.yml"), rt.Read("/home/ann/a.yml").Prints("x")), nil},
		"a hook's error":         {hook("git commit", rewrote+"error: cannot sort\na\nb\nc\nd\ne"), nil},

		"Python and another program": {
			thrice(all(noPython, sh("jq").Fails("zsh: command not found: jq"))),
			[]string{usePython, "`jq` failed with `command not found: jq`."},
		},
		"the commoner Python": {
			thrice(all(noPython, noPackage("pytest", "uv run pytest")), noPackage("pytest", "uv run pytest")),
			[]string{"Use `uv run pytest` instead of `pytest`."},
		},
		"a step is no environment": {
			thrice(all(noPackage("pytest", "uv sync, pytest"), sh("pip").Fails("zsh: command not found: pip"))),
			[]string{"Run `uv sync` before `pytest`.", "`pip` failed with `command not found: pip`."},
		},

		"a language and a rule": {
			thrice(all(rt.Human("Never use npm."), rt.Human("Reply in Chinese."), rt.Human("Always use yarn."))),
			[]string{"Never use npm.", "Reply in Chinese.", "Always use yarn."},
		},
		"a rule and an order": {
			thrice(rt.Human("Always use yarn. Try Vale with Docker.")),
			[]string{"Always use yarn.", "The user kept asking for this: “Try Vale with Docker.”"},
		},
		"said on three days":   {[]rt.Step{said(1), said(2), said(3)}, []string{"Always use yarn."}},
		"not the user's words": {thrice(rt.Injected("Always use yarn.")), nil},
		"a copied message":     {thrice(said(1), said(4)), nil},
	} {
		if diff := cmp.Diff(test.want, texts(gather(t, test.steps...).Report().Lessons)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
