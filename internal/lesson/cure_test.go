package lesson_test

import (
	"testing"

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
		"soon after":      {all(failed, rt.Times(10, works("ls")), cure.Prints("")), runner},
		"long after":      {all(failed, rt.Times(11, works("ls")), cure.Prints("")), ""},
		"the tests ran":   {all(failed, cure.Fails("1 failed, 3 passed")), runner},
		"another error":   {all(failed, cure.Fails("error: permission denied")), ""},
		"a failed script": {all(sh("./seed").Fails(noModule), sh("uv run ./seed").Fails("")), ""},
		"it was stopped":  {all(failed, cure.Ends(waymark.Interrupted, "")), ""},
		"a try between": {
			all(sh("./seed").Fails(noModule), sh("./seed -x").Fails(""), works("PYTHONPATH=src ./seed")),
			"Run `./seed` with `PYTHONPATH=src`.",
		},
		"it recurs behind a pipe": {all(failed, sh("TZ=UTC pytest | tail").Prints(noModule), cure.Prints("")), runner},
		"the same folder":         {episode("go vet", "go: cannot find main module", "GO111MODULE=off go vet"), ""},
		"a look first":            {all(failed, works("ls && uv run pytest")), runner},
		"a read after edit":       {all(failed, edit, read("a.py"), cure.Prints("")), ""},
		"other files": {
			episode("pytest a.py", noModule, "PYTHONPATH=src pytest b.py, uv run pytest a.py"), runner,
		},
		"another folder":  {episode("pytest", noModule, "cd api && uv run pytest"), ""},
		"chance":          {episode("pytest", noModule, "ls;pytest"), ""},
		"a later command": {episode("ls;pytest", noModule, "uv run pytest"), runner},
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
