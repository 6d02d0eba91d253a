package retro_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func triesAtTheTests() rt.Step {
	return seq(
		rt.Shell("pytest tests").Fails("bash: pytest: command not found"),
		rt.Shell("python -m pytest tests").Fails("No module named pytest"),
		rt.Shell("uv run pytest tests").Prints("8 passed"),
	)
}

func TestSeveralTries(t *testing.T) {
	red, green := rt.Shell("go test ./...").Fails("--- FAIL: TestTax"), rt.Shell("go test ./...").Prints("ok")
	fix, look := rt.Edit("tax.go", "a", "b"), rt.Read("tax.go")
	stale := fix.Fails("text not found")
	count := func(filter string) rt.Step { return rt.Shell("golangci-lint run ./... | " + filter).Prints("7") }
	issue := func(number string) rt.Step { return rt.Shell("gh issue view " + number + " --json title,body") }
	partly := waymark.ToolResult{ExitCode: new(2), Text: "rg: lib: No such file\na:1\nb:1\nc:1\nd:1\n"}
	refused := rt.Shell("make deploy").Returns(waymark.ToolResult{Outcome: waymark.Denied, ByUser: true})
	testRule(t, retro.SeveralTries(), []ruleCase{
		{"other ways to run one check", triesAtTheTests(), "[2 4 6] medium", nil},
		{"red, then green", seq(red, look, fix, green), "", nil},
		{"red, then formatted", seq(rt.Shell("npm run lint").Fails("1 error"), rt.Shell("npm run lint -- --fix")), "", nil},
		{"a quick detour", seq(rt.Shell("git push").Fails("no upstream"), rt.Shell("git push -u origin tax")), "[2 4] low", nil},
		{"an error behind a pipe", seq(rt.Shell("acme sync --all | tail").Prints("error: unknown flag"), rt.Shell("acme sync")), "[2 4] low", nil},
		{"a search that missed one folder", rt.Times(3, rt.Shell("rg tax src lib").Returns(partly), look), "", nil},
		{"a search with one match", rt.Times(3, rt.Shell("rg tax src lib").Fails("rg: lib: No such file\nsrc/a.go:1:tax"), look), "", nil},
		{"a list of failed checks", rt.Times(3, rt.Shell("gh pr checks").Fails("lint\tfail\t3s"), look), "", nil},
		{"one check, then another", seq(red, rt.Shell("npm run lint").Fails("1 error")), "", nil},
		{"one linter, then another", seq(rt.Shell("go vet ./...").Fails("a.go:1: bad"), rt.Shell("golangci-lint run")), "", nil},
		{"a linter by another name", seq(rt.Shell("npm run lint").Fails("no script"), rt.Shell("npx eslint .")), "[2 4] low", nil},
		{"a conflict", seq(rt.Shell("git rebase main").Fails("CONFLICT (content)"), fix, rt.Shell("git rebase --continue")), "", nil},
		{"one test after another", seq(rt.Shell("cargo test tax"), rt.Shell("cargo test cart"), rt.Shell("cargo test user")), "", nil},
		{"two short rounds", seq(red, fix, red, fix, green), "[2 6 10] low", nil},
		{"three rounds", seq(red, fix, red, fix, red, fix, green), "[2 6 10 14] high", nil},
		{"tests written first", seq(rt.Edit("tax_test.go", "a", "b"), red, red, fix, green), "", nil},
		{"new tests that were wrong", seq(rt.Times(2, rt.Edit("tax_test.go", "a", "b"), red), fix, green), "[4 8 12] low", nil},
		{"a success ends it", seq(red, fix, green, fix, red, fix, green, fix, red), "", nil},
		{"a question to a service, now and then", rt.Times(3, rt.Shell("gh release view v2").Fails("not found"), rt.Times(4, look)), "", nil},
		{"far apart", rt.Times(3, red, rt.Times(11, look)), "", nil},
		{"issued together", rt.Together(red, red, red), "", nil},
		{"a plain loop", rt.Times(3, red), "", nil},
		{"one refused edit", seq(stale, fix), "", nil},
		{"a large one", seq(rt.Edit("tax.go", "a", strings.Repeat("b", 8000)).Fails("not read yet"), fix), "[2 4] low", nil},
		{"refused edits", seq(stale, look, stale, fix), "[2 6 8] medium", nil},
		{"one output, filtered four ways", seq(count("head"), count("tail"), count("wc"), count("sort")), "[2 4 6 8] low", nil},
		{"one command on four things", seq(issue("101"), issue("102"), issue("103"), issue("104")), "", nil},
		{"searches with no match", rt.Times(4, rt.Shell("grep -r tax .").Fails(""), look), "", nil},
		{"the user's refusals", rt.Times(3, refused, look), "", nil},
	})
}

func TestSeveralTriesTellsWhatWorked(t *testing.T) {
	push, red := rt.Shell("git push"), rt.Shell("go test -run TestTax").Fails("boom")
	query := func(sql string) rt.Call { return rt.Tool("database", `{"sql":"`+sql+`"}`) }
	stale := rt.Edit("tax.go", "a", "b").Fails("text not found")
	suite, look := "go test "+strings.Repeat("./billing/... ", 6), rt.Read("tax.go")
	request := "gh pr create --title Tax --body " + strings.Repeat("word-", 30)
	deep := rt.Edit(strings.Repeat("folder/", 12)+"tax.go", "a", "b")
	for _, c := range []struct {
		name  string
		steps rt.Step
		want  string
	}{
		{"a step between", seq(push.Fails("rejected"), rt.Shell("git pull --rebase"), push), "on try 2, after `git pull --rebase`."},
		{"other arguments", seq(query("a").Fails("boom"), query("b").Fails("boom"), query("c")), "on try 3, after a change to the call."},
		{"another test", seq(red, look, red, rt.Shell("go test -run TestCart")), "2 of 2 tries failed."},
		{"the test that failed", seq(rt.Shell("go test").Fails("boom"), red, red.Prints("ok")), "until `go test -run TestTax` succeeded."},
		{"all tests", seq(red, red, rt.Shell("go test ./...")), "until `go test ./...` succeeded."},
		{
			"no tests",
			seq(rt.Shell("go test ./...").Fails("boom"), red, red.Prints("ok  \tshop\t0.1s [no tests to run]")),
			"2 of 2 tries failed.",
		},
		{
			"a look into the failure",
			seq(rt.Shell("go test ./...").Fails("boom"), red, rt.Shell("go test -v | grep rate").Prints("rate is 7")),
			"2 of 3 tries failed, and a pipe hid how the last one ended.",
		},
		{
			"a pass long after",
			seq(rt.Shell("go test ./...").Fails("boom"), red, rt.Times(12, rt.Read("tax.go")), rt.Shell("go test ./...")),
			"2 of 2 tries failed. Later, `go test ./...` succeeded.",
		},
		{
			"a command in place of the edit",
			seq(stale, stale, rt.Times(6, rt.Read("tax.go")), stale, rt.Shell("sed -i s/a/b/ tax.go")),
			"On try 4 the agent changed the file with `sed -i s/a/b/ tax.go` instead.",
		},
		{
			"a pass at the end of a long line",
			seq(rt.Shell("go test ./...").Fails("boom"), red, rt.Times(12, rt.Read("tax.go")),
				rt.Shell("echo "+strings.Repeat("word ", 300)+"> a.txt; go test ./...")),
			"Later, `go test ./...` succeeded.",
		},
		{
			"only another filter",
			seq(rt.Times(2, rt.Shell(suite+" | tail -50").Fails("boom"), look), rt.Shell(suite+" | tail -3").Prints("ok")),
			"It succeeded on try 3, after a change to the call.",
		},
		{
			"the step that the error names",
			rt.Times(2, rt.Shell("npm run build && npm run lint").Fails("lint: 2 problems"), rt.Edit("tax.go", "a", "b")),
			"`npm run lint` failed with",
		},
		{
			"a long run-up",
			rt.Times(2, rt.Shell("rm -rf "+strings.Repeat("out/ ", 200)+"&& make all").Fails("boom"), look),
			"`make all` failed with",
		},
		{
			"a commit's message",
			rt.Times(2, rt.Shell("git add a && git commit -m \"$(cat <<'EOF'\nRound tax\nEOF\n)\"").Fails("boom"), look),
			"`git commit -m …` failed with",
		},
		{
			"the path that the error names",
			rt.Times(2, rt.Shell("git rm old/a.go && git rm old/b.go").Fails("error: old/b.go has changes"), look),
			"`git rm old/b.go` failed with",
		},
		{
			"failures behind a filter",
			seq(rt.Shell("go build ./...").Fails("boom"), rt.Shell("go build ./... | grep Build").Prints("Build 9 succeeded, 3 failed."),
				rt.Shell("go build ./... | grep undefined").Prints("")),
			"2 of 3 tries failed, and a pipe hid how the last one ended.",
		},
		{
			"a piped linter that still lists errors",
			seq(rt.Times(2, rt.Shell("npx eslint .").Fails("boom"), look),
				rt.Shell("npx eslint --fix . | tail -3; git diff --stat").Prints("src/a.js:4:9 error no-undef x\n1 file changed")),
			"2 of 3 tries failed, and a pipe hid how the last one ended.",
		},
		{
			"a part picked within one word",
			seq(rt.Times(2, rt.Shell("xcodebuild test").Fails("boom"), look), rt.Shell("xcodebuild test -only-testing:Shop/Tax")),
			"2 of 2 tries failed.",
		},
		{
			"a part that passes between",
			seq(rt.Shell("go test").Fails("boom"), rt.Shell("go test -run=TestCart"), rt.Shell("go test").Fails("boom")),
			"2 tries failed, though a related run passed in between.",
		},
		{
			"a step between, and another text",
			seq(rt.Shell(request+"a").Fails("no commits"), rt.Shell("git commit -am tax"), rt.Shell(request+"b")),
			"after `git commit -am tax` and a change to the call.",
		},
		{
			"help after the complaint",
			rt.Times(2, rt.Shell("acme sync").Fails("must provide a target to sync\n\nUsage: acme sync\n  --redo  Redo a failed run"), look),
			"failed with `must provide a target to sync`",
		},
		{
			"a scratch file between",
			seq(rt.Shell("acme ask").Fails("boom"), rt.Shell("git diff > /tmp/a.diff"), rt.Shell("acme ask --stdin")),
			"It took 2 tries until",
		},
		{"an edit given up", seq(stale, stale, rt.Shell("git checkout -- tax.go"), look, stale), "3 of 3 tries failed."},
		{"a bare verdict", seq(red.Fails("FAIL"), look, red), "`go test -run TestTax` failed. 2 of 2"},
		{"a long path", seq(deep.Fails("stale"), deep.Fails("stale"), deep), "`…/tax.go` failed"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := firstFinding(t, retro.SeveralTries(), c.steps).Summary; !strings.Contains(got, c.want) {
				t.Errorf("got %q, want %q in it", got, c.want)
			}
		})
	}
}

func TestTriesShareAGoal(t *testing.T) {
	fail := func(command string) rt.Call { return rt.Shell(command).Fails("FAILED tests/test_tax.py::test_rate") }
	suite, look := fail("pytest"), rt.Read("tax.py")
	twice := seq(suite, look, suite)
	unpack := func(file string) rt.Call { return rt.Shell("tar xf shop.tgz -C out --strip-components 1 " + file) }
	testRule(t, retro.SeveralTries(), []ruleCase{
		{"a test, then a commit", seq(suite, fail("git commit -m tax"), rt.Shell("git commit -n -m tax")), "[4 6] low", nil},
		{"what follows a success", seq(fail("jest tax"), rt.Shell("npx jest tax"), rt.Shell("npx jest tax cart")), "[2 4] low", nil},
		{"passes before the failure", seq(rt.Shell("pytest -q -x"), rt.Shell("pytest -q"), fail("pytest -q -v"), rt.Shell("pytest")), "[6 8] low", nil},
		{"another project", seq(fail("dotnet build Shop.csproj"), rt.Shell("dotnet build Core.csproj")), "", nil},
		{"another type of file", seq(fail("acme check '**/*.mdx'"), rt.Shell("acme check '**/*.md'")), "", nil},
		{"a folder put right", seq(fail("node src/seed.js"), rt.Shell("node tools/seed.js")), "[2 4] low", nil},
		{"another toolchain", seq(fail("cargo +1.80 build a/b.rs"), rt.Shell("cargo +1.81 build")), "[2 4] low", nil},
		{"a look after a write", seq(fail("gh api -X POST repos/a/notes -f a=b"), rt.Shell("gh api repos/a/notes")), "", nil},
		{"help", seq(fail("acme sync --all"), rt.Shell("acme sync --help")), "", nil},
		{"the work put aside", seq(twice, rt.Shell("git stash && pytest")), "[2 6] medium", nil},
		{"a test that passes alone", seq(twice, rt.Shell("pytest tests/test_tax.py")), "[2 6] medium", nil},
		{"the test that was fixed", seq(twice, rt.Edit("tax.py", "a", "b"), rt.Shell("pytest tests/test_tax.py")), "[2 6 10] low", nil},
		{"another test after the fix", seq(twice, rt.Edit("tax.py", "a", "b"), rt.Shell("pytest tests/test_cart.py")), "[2 6] medium", nil},
		{"one command on three files", seq(rt.Shell("acme show -v -n a.js"), rt.Shell("acme show -v -n b.js"), rt.Shell("acme show -v -n c.js")), "", nil},
		{"one archive, three ways", seq(unpack("a"), unpack("b"), unpack("c")), "[2 4 6] low", nil},
	})
}

func TestSeveralTriesNamesTheRightError(t *testing.T) {
	push, look := rt.Shell("git push"), rt.Read("tax.go")
	for _, c := range []struct {
		steps rt.Step
		want  string
	}{
		{
			seq(push.Fails("error: the branch has no upstream"), push.Fails("fatal: could not read a key"), rt.Shell("git push -q")),
			"A later try failed with `fatal: could not read a key`. It took 3 tries",
		},
		{
			seq(rt.Shell("make test").Fails("Finished in 2s"), look, rt.Shell("make test").Fails("error: the rate is off")),
			"`make test` failed. A later try failed with `error: the rate is off`.",
		},
		{
			rt.Times(2, rt.Shell("git add docs/a.md && git commit -m a").Fails("docs/a.md:3 error MD040 no language"), look),
			"`git commit -m a` failed with",
		},
		{
			rt.Times(2, rt.Shell("git add out/a.js && git commit -m a").
				Fails("The following paths are ignored by one of your .gitignore files:\nout/a.js\nhint: Use -f."), look),
			"`git add out/a.js` failed with",
		},
		{
			seq(rt.Shell("go build ./shop").Fails("boom"), rt.Shell("go build ./core && go build -v ./shop")),
			"until `go build -v ./shop` succeeded.",
		},
	} {
		if got := firstFinding(t, retro.SeveralTries(), c.steps).Summary; !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q in it", got, c.want)
		}
	}
}

func TestLaterWorkIsNoRetry(t *testing.T) {
	commit := rt.Shell("git commit -m tax")
	retry := commit.Returns(waymark.ToolResult{Outcome: waymark.Unknown})
	refusedByGit := seq(commit.Fails("fatal: index.lock exists"), rt.Edit("cart.go", "a", "b"))
	locked := seq(commit.Fails("fatal: index.lock exists"), retry, rt.Edit("cart.go", "a", "b"))
	testRule(t, retro.SeveralTries(), []ruleCase{
		{"another commit after git refused one", seq(refusedByGit, rt.Shell("git commit -m cart")), "", nil},
		{"the same commit", seq(refusedByGit, commit), "[2 6] low", nil},
		{"the commit of other work", seq(locked, rt.Shell("git commit -m cart")), "", nil},
	})
}

func TestSeveralTriesGivesAdviceThatFits(t *testing.T) {
	commit, fix := rt.Shell("git commit -m tax"), rt.Edit("tax.go", "a", "b")
	thrice := func(start string) rt.Step {
		return seq(rt.Shell(start+"head"), rt.Shell(start+"tail"), rt.Shell(start+"sort"))
	}
	for want, steps := range map[string]rt.Step{
		"If a hook stopped it":       seq(rt.Times(2, commit.Fails("lint found 2 errors"), fix), commit),
		"If the cause will be there": seq(rt.Times(2, commit.Fails("fatal: index.lock exists"), fix), commit),
		"Where only a filter":        thrice("acme show -v -n | "),
		"If these were tries":        thrice("acme show -v -n "),
	} {
		if got := firstFinding(t, retro.SeveralTries(), steps).Suggestion; !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want it to begin %q", got, want)
		}
	}
}

func TestACheckThatSelectsNothingHasNotPassed(t *testing.T) {
	build := rt.Shell("pnpm --filter shop build").Prints("No projects matched the filters")
	equal(t, waymark.Unknown, analyze(t, rt.Session(build)).Verification[0].Outcome)
	both := rt.Shell("pnpm --filter shop build && pnpm --filter web build").Prints("No projects matched the filters\nDone")
	equal(t, waymark.Unknown, analyze(t, rt.Session(both)).Verification[0].Outcome)
}

func TestAQuotedProgramHasItsOwnName(t *testing.T) {
	equal(t, "shop print", analyze(t, rt.Session(rt.Shell(`"$OUT/shop.exe" print`))).Commands[0].Command)
}

func ExampleSeveralTries() {
	tell(retro.SeveralTries(), triesAtTheTests())
	// Output:
	// `pytest tests` failed with `bash: pytest: command not found`. It took 3 tries until `uv run pytest tests` succeeded.
}
