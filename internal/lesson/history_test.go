package lesson_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func TestWhatSessionsShowTogether(t *testing.T) {
	sh := rt.Shell
	const noModule, closed = "No module named app", "`seed` failed with `the shop is closed`."
	thrice := func(step rt.Step, more ...rt.Step) []rt.Step { return append([]rt.Step{step, step, step}, more...) }
	seed := sh("./seed").Fails("error: the shop is closed")
	big := rt.Read("a.json").Fails("File is too large")
	const tooLarge = "`a.json` was too large to read whole."
	missing := func(path string) rt.Step { return rt.Read(path).Fails("File does not exist.") }
	made := all(missing("Makefile"), rt.Read("Makefile").Prints("x"))
	quoted := func(command string) rt.Step {
		return sh(command).Ends(waymark.Denied, "Blocked: "+strings.Replace(command, ";", " then", 1))
	}
	denied := func(command string) rt.Step { return sh(command).Fails("error: permission denied") }
	unconfined := func(command string) rt.Call {
		return rt.Tool("exec_command", fmt.Sprintf(`{"cmd":%q,"sandbox_permissions":"require_escalated"}`, command))
	}
	given := func(command, dir string) rt.Call {
		return rt.Tool("exec_command", fmt.Sprintf(`{"cmd":%q,"workdir":%q}`, command, dir))
	}
	const noGoModule = "go: cannot find main module"
	lost := sh("go vet").Fails(noGoModule)
	cd := func(dir string) rt.Step { return kept("cd " + dir).Prints("") }
	inAPI := func(task string) rt.Step { return episode("go "+task, noGoModule, "cd api && go "+task) }
	withPath := episode("pytest", noModule, "PYTHONPATH=src pytest")
	activate := func(command, output string) rt.Step { return episode(command, output, ". env/bin/activate, "+command) }
	for name, test := range map[string]struct {
		steps []rt.Step
		want  string
	}{
		"it works elsewhere":  {thrice(seed, works("cd a && ./seed | tail")), ""},
		"it is still running": {thrice(seed, sh("./seed").Ends(waymark.Unknown, "Process running with session ID 7")), closed},
		"its output says no":  {thrice(sh("./seed").Fails("the shop is closed"), sh("./seed | tail").Prints("fatal: already exists")), closed},
		"a hook that quotes": {
			[]rt.Step{quoted("sleep 9; ls"), quoted("sleep 9; pwd"), quoted("sleep 9; id")},
			"A hook or rule stopped `sleep` with `Blocked: sleep * then ls`.",
		},
		"a pipe hides it":          {thrice(seed, sh("./seed | tail").Prints("error: no")), closed},
		"a folder is made":         {[]rt.Step{missing("old/a"), missing("old/a"), missing("old"), rt.Read("old/b").Prints("x")}, ""},
		"made each time":           {[]rt.Step{made, made, missing("Makefile")}, "`Makefile` was looked for and not found."},
		"a folder is named":        {thrice(all(missing("old/a"), missing("old/a"), missing("old"))), "`old` was looked for and not found."},
		"read whole since":         {thrice(big, rt.Read("a.json").Prints("x")), ""},
		"its start read since":     {thrice(big, rt.ReadLines("a.json", 1, 9).Prints("x")), tooLarge},
		"its end read since":       {thrice(big, sh("tail -n +9 a.json").Prints("x")), tooLarge},
		"a failure is no reminder": {thrice(all(seed, works("./seed"))), closed},
		"a long line worked": {
			[]rt.Step{withPath, works("pytest " + strings.Repeat("t/a ", 60) + "|| true"), withPath, withPath},
			"Run `pytest` with `PYTHONPATH=src`.",
		},
		"one error on many lines": {
			thrice(all(sh("pytest").Fails(strings.Repeat(noModule+"\n", 3)), rt.Edit("a.py", "a", "b").Prints(""),
				sh("pytest").Fails(strings.Repeat(noModule+"\n", 3)), rt.Edit("a.py", "b", "c").Prints(""), withPath)),
			"Run `pytest` with `PYTHONPATH=src`.",
		},
		"a rare cure": {
			thrice(withPath, withPath, episode("pytest", noModule, "TZ=UTC PYTHONPATH=src pytest"),
				episode("pytest", noModule, "TZ=UTC PYTHONPATH=src pytest")),
			"Run `pytest` with `PYTHONPATH=src`.",
		},
		"the sandbox was left": {
			thrice(all(denied("go vet"), unconfined("GOCACHE=.cache go vet").Prints(""))), "`go vet` failed with `permission denied`.",
		},
		"outside the sandbox": {
			thrice(all(unconfined("go vet").Fails("permission denied"), unconfined("GOCACHE=.cache go vet").Prints(""))),
			"On this machine: run `go vet` with `GOCACHE=.cache`.",
		},

		"the call's folder":  {thrice(all(lost, given("go vet", "api").Prints(""))), "Run `go vet` in `api`."},
		"the shell's folder": {thrice(all(lost, cd("api"), kept("go vet").Prints(""))), "Run `go vet` in `api`."},
		"one folder down":    {thrice(all(lost, cd("api"), cd("db"), kept("go vet").Prints(""))), "Run `go vet` in `api/db`."},
		"one folder up":      {thrice(all(lost, cd("api/db"), kept("cd .. && go vet").Prints(""))), "Run `go vet` in `api`."},
		"the same cd again":  {thrice(all(lost, cd("api"), cd("db"), cd("api"), kept("go vet").Prints(""))), "Run `go vet` in `api`."},

		"three commands": {
			thrice(all(inAPI("vet"), inAPI("test"), inAPI("build"), inAPI("list"))), "Run `go vet` and `go test` and `go build` in `api`.",
		},
		"one had no cure": {thrice(all(inAPI("vet"), sh("go run .").Fails(noGoModule))), "Run `go vet` in `api`."},
		"another program": {thrice(all(denied("go vet"), denied("cargo test"))), "`go vet` failed with `permission denied`."},
		"the commoner way in": {
			thrice(all(episode("pytest", noModule, "uv run pytest"), episode("pip list", "sh: pip: command not found", "env/bin/pip list")),
				episode("pip list", "sh: pip: command not found", "env/bin/pip list")),
			"On this machine: use `env/bin/pip` instead of `pip`.",
		},
		"one environment": {
			thrice(all(activate("pytest", noModule), activate("python a.py", "zsh: command not found: python"))),
			"Run `. env/bin/activate` before `pytest`.",
		},
	} {
		if got := joined(gather(t, test.steps...).Report().Lessons); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestWhoseLessonItIs(t *testing.T) {
	for name, test := range map[string]struct {
		step     rt.Step
		personal bool
	}{
		"a file of the project": {rt.Read("a.yml").Fails("File does not exist."), false},
		"a file at home":        {rt.Read("/home/ann/a.yml").Fails("File does not exist."), true},
		"an install":            {install, false},
		"an unknown step":       {episode("jq", "sh: jq: command not found", "brew install jq, jq"), true},
	} {
		if got := lessonsOf(t, test.step); len(got) != 1 || got[0].Personal != test.personal {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestSessionsAndDaysAreCounted(t *testing.T) {
	const copied = "toolu_0123456789abcdefghij"
	var undated time.Time
	for name, test := range map[string]struct {
		id                string
		began             []time.Time
		lessons, breaches int
	}{
		"three days":       {"c1", []time.Time{day(1), day(2), day(3)}, 1, 1},
		"one day":          {"c1", []time.Time{day(1), day(1), day(1)}, 0, 1},
		"no dates":         {"c1", []time.Time{undated, undated, undated}, 1, 0},
		"some dates":       {"c1", []time.Time{undated, day(1), day(1)}, 0, 1},
		"one session":      {"c1", []time.Time{day(1)}, 0, 0},
		"IDs of their own": {copied + "%", []time.Time{day(1), day(2), day(3)}, 1, 1},
		"copies":           {copied, []time.Time{day(1), day(2), day(3)}, 0, 0},
	} {
		project := gather(t)
		for i, began := range test.began {
			id := strings.ReplaceAll(test.id, "%", fmt.Sprint(i))
			session := rt.Session(rt.Events(
				waymark.ToolCall{ID: id, Tool: "bash", Args: `{"command":"npm i"}`},
				waymark.ToolResult{ID: id, Outcome: waymark.Failure, Text: "the shop is closed"},
			))
			header := waymark.Header{ID: fmt.Sprint("s", i), Created: began}
			if err := project.Add(header.ID, header, session.All()); err != nil {
				t.Fatal(err)
			}
		}
		report := project.Report(retro.Instructions{Text: "Never use npm."})
		if len(report.Lessons) != test.lessons || len(report.Breaches) != test.breaches {
			t.Errorf("%s: got %q and %+v", name, texts(report.Lessons), report.Breaches)
		}
	}
}
