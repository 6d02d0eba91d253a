package lesson_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	rt "github.com/waymark/waymark/retro/retrotest"
)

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
		"fixed": {thrice(closed, works("./seed")), nil},
		"comes and goes": {
			[]rt.Step{closed, works("./seed"), closed, closed}, []string{"`seed` failed with `the shop is closed`."},
		},
		"a file is made": {thrice(missing("a.yml"), rt.Read("a.yml").Prints("x")), nil},
		"a working file": {
			[]rt.Step{missing("a.yml"), rt.Read("a.yml").Prints("x"), missing("a.yml"), missing("a.yml")}, nil,
		},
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

		"unlike errors": {
			each(func(s string) rt.Step { return sh("./seed").Fails("error: the shop has no " + s) }), nil,
		},
		"unlike scripts": {
			each(func(s string) rt.Step { return sh("python a.py").Fails("KeyError: '" + s + "'") }), nil,
		},
		"unlike files": {each(func(s string) rt.Step { return missing("doc/" + s + ".md") }), nil},
		"large files": {
			each(func(s string) rt.Step { return large("doc/" + s) }),
			[]string{"`doc/` was too large to read whole."},
		},
		"at the root":    {each(large), nil},
		"one large file": {thrice(large("doc/a")), []string{"`doc/a` was too large to read whole."}},

		"refused again": {
			thrice(rt.Times(5, refused)), []string{"A hook or rule stopped `git push` with `Not on main.`."},
		},
		"a reminder": {thrice(all(refused, works("git push"))), nil},
		"a hook's name": {
			hook("git commit", "no-main\n"), []string{"A hook or rule stopped `git commit` with `no-main`."},
		},
		"no hook's name":       {hook("git commit", "run the sync\n"), nil},
		"a hook's report":      {hook("git commit", rewrote+"a.py:3: unused import"), nil},
		"a long report":        {hook("git commit", "vale\na\nb\nc\nd\ne\nf\ng"), nil},
		"a shown report":       {thrice(sh("cat commit.log").Prints("- hook id: " + rewrote)), nil},
		"a printed one":        {thrice(sh("./show").Prints("- hook id: " + rewrote)), nil},
		"a formatter's answer": {thrice(sh("cargo fmt --check").Fails("Diff in /a.rs:1:")), nil},
		"a format task fails": {
			thrice(sh("make fmt").Fails("would reformat a.py")), []string{"`make fmt` failed with `would reformat a.py`."},
		},

		"unlike options": {
			each(func(s string) rt.Step { return sh("ls -" + s).Fails("unknown flag '-" + s + "'") }), nil,
		},
		"unlike addresses": {
			each(func(s string) rt.Step { return sh("gh api a/" + s).Fails("gh: Not Found (HTTP 404)") }), nil,
		},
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

func TestTheSurestLessonsComeFirst(t *testing.T) {
	sh := rt.Shell
	step := all(
		rt.Human("use ripgrep"),
		sh("./slow").Ends(waymark.Interrupted, "timed out"),
		sh("./seed").Fails("error: the shop is closed"),
		rt.Human("Always use yarn."),
		sh("./sync").Fails("error: TOKEN is not set"),
		rt.Read("a.yml").Fails("File does not exist."),
		episode("pytest", "No module named app", "uv run pytest"),
	)
	want := []string{"uv run", "`sync`", "`a.yml`", "`slow`", "`seed`", "yarn", "ripgrep"}
	got := texts(gather(t, step, step, step).Report().Lessons)
	if !slices.EqualFunc(got, want, strings.Contains) {
		t.Errorf("got %q, want them in the order %q", got, want)
	}
}

func TestTenLessonsAtMost(t *testing.T) {
	var steps []rt.Step
	for _, letter := range "abcdefghijkl" {
		steps = append(steps, rt.Read(string(letter)+".yml").Fails("File does not exist."))
	}
	step := all(steps...)
	if got := gather(t, step, step, step).Report().Lessons; len(got) != 10 {
		t.Errorf("got %q", texts(got))
	}
}

func TestWhatWasDoneThenIsEvidence(t *testing.T) {
	for then, want := range map[string]string{
		"sudo pytest":           "sudo pytest",
		"make wipe, pytest":     "make wipe",
		"cd api && sudo pytest": "cd api && sudo pytest",
		"cd /srv && pytest":     "pytest",
		"uv run pytest":         "", // it is the line
		"ls":                    "",
	} {
		step := episode("pytest", "No module named app", then)
		n := gather(t, step, step, step).Report().Lessons[0]
		if n.Done != want || n.Evidence[0].Quote != "" {
			t.Errorf("%s: got %+v, want %q", then, n, want)
		}
	}
}
