package loop_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/loop"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// Each test here has healthy work that looks like a loop, and the loops that are nearest to it.

func TestPagesOfData(t *testing.T) {
	read := rt.Tool("read", `{"path":"a.csv","offset":#,"limit":1}`)
	table := func(rows int) rt.Step {
		return each(20, func(i int) rt.Step {
			var text strings.Builder
			for row := i * rows; row < (i+1)*rows; row++ {
				fmt.Fprintf(&text, "%d,the sensor on the north wall of the cold store,celsius,%d\n", row, row*7)
			}
			return rt.ReadLines("a.csv", 1+i*rows, rows).Prints(text.String())
		})
	}
	testProgress(t, map[string]loopCase{
		"numbered rows":       {laps(20, read.Prints("#\tparcel # went to the depot")), ""},
		"rows of figures":     {laps(20, read.Prints("eur,#,0.#")), ""},
		"rows by a command":   {laps(20, rt.Shell("sed -n #p a.log").Prints("worker # has left the pool")), ""},
		"pages of 4 rows":     {table(4), ""},
		"pages of 8 rows":     {table(8), ""},
		"pages of 50 rows":    {table(50), ""},
		"past the end":        {laps(9, read.Prints("No line #: the file has 80 lines")), "fruitless at 6"},
		"past it, in silence": {laps(9, rt.Shell("sed -n #p a.log").Prints("")), "fruitless at 6"},
	})
}

func TestSearchesThatShouldFindNothing(t *testing.T) {
	grep, search := rt.Shell("grep -rn @ src").Fails(""), rt.Tool("grep", `{"pattern":"@"}`).Prints("No matches found")
	after := func(message string, n int, call rt.Call) rt.Step { return seq(rt.Human(message), laps(n, call)) }
	const audit = "Make sure that nothing still imports the old helpers."
	testProgress(t, map[string]loopCase{
		"to make sure":       {after(audit, 20, grep), ""},
		"for any":            {after("Check whether any of these flags is read.", 20, search), ""},
		"for what is unused": {after("Which of the icons are unused?", 20, search), ""},
		"in Chinese":         {after("检查一下代码里有没有写死的密钥", 20, grep), ""},
		"in other words":     {after(audit, 20, rt.Tool("search", `{"q":"@"}`).Prints("@ is not in the index")), ""},
		"without end":        {after(audit, 60, grep), "fruitless at 53"},
		"one search again":   {after(audit, 9, rt.Shell("grep -rn a src").Fails("")), "same-call at 5"},
		"silent failures":    {after(audit, 9, rt.Shell("./probe @").Fails("")), "fruitless at 8"},
		"reads past the end": {after(audit, 9, rt.Shell("sed -n #p a").Prints("")), "fruitless at 6"},
		"a hunt":             {after("There is no login page. Check where it went.", 9, grep), "fruitless at 8"},
		"words far apart": {
			after("Check the way in which the router of the shop picks a page, as I have no idea.", 9, grep), "fruitless at 8",
		},
	})
}

func TestOneTestOnManyVersions(t *testing.T) {
	back, both := rt.Shell("git checkout HEAD~1"), rt.Shell("git checkout -q v1.# && go test")
	testProgress(t, map[string]loopCase{
		"halving":          {laps(12, rt.Shell("hg bisect --bad").Prints("Testing changeset # (~# tests)"), red), ""},
		"commit by commit": {laps(12, back.Prints("HEAD is now at #f Tidy"), red), ""},
		"tag by tag":       {laps(12, rt.Shell("git checkout -q v1.#"), red), ""},
		"branch by branch": {laps(12, rt.Shell("git switch @").Prints("Switched to branch '@'"), red), ""},
		"in one command":   {laps(12, both.Fails("--- FAIL: TestA\nFAIL")), ""},
		"to and fro": {
			laps(9, rt.Shell("git switch a"), red, rt.Shell("git switch b"), red), "nothing-new at 9",
		},
		"guessed branches": {
			laps(9, rt.Shell("git switch @").Fails("fatal: invalid reference: @")), "same-error at 6",
		},
		"guessed, to test": {laps(9, both.Fails("error: no such tag")), "same-error at 6"},
		"a dirty tree":     {laps(9, rt.Shell("git switch @").Fails("Commit your changes first.")), "same-error at 6"},
		"new branches":     {laps(9, rt.Shell("git checkout -b @"), red), "edit-retest at 12"},
		"others":           {laps(9, rt.Shell("git switch -c @"), red), "edit-retest at 12"},
		"a search for one": {laps(9, rt.Shell("grep 'git switch @' a")), "fruitless at 8"},
		"one version again": {
			laps(9, rt.Shell("git switch a && go test").Fails("--- FAIL: TestA\nrun #")), "same-call at 5",
		},
		"restored files":    {laps(9, rt.Shell("git checkout -- @"), red), "edit-retest at 12"},
		"a folder so named": {laps(9, rt.Shell("touch checkout @"), red), "edit-retest at 12"},
	})
	for want, call := range map[string]rt.Call{"": both, "failure-run at 2": rt.Shell("git checkout -q v1 && go test")} {
		if got := loops(t, loop.NewFailures(2, 3, 0.8), laps(4, call.Fails("FAIL"))); got != want {
			t.Errorf("%s: got %q, want %q", call.Call.Args, got, want)
		}
	}
}

func TestWorkInSteps(t *testing.T) {
	up, behind := rt.Shell("./migrate up 1"), rt.Shell("./verify").Fails("The schema is behind.")
	testProgress(t, map[string]loopCase{
		"from one to the next": {laps(20, up.Prints("Running upgrade #a -> #b")), ""},
		"by number":            {laps(20, up.Prints("Applied migration #")), ""},
		"by name":              {laps(20, up.Prints("Applying #_@... OK"), green), ""},
		"until a check passes": {laps(20, up.Prints("Applied # of 900"), behind), ""},
		"a look is no step":    {laps(20, rt.Shell("tail -1 log").Prints("# of 900"), behind), "same-call at 12"},
		"nor is a check": {
			laps(20, rt.Shell("gofmt -w .; go test").Prints("# passed"), behind), "same-call at 12",
		},
		"nor any news":         {laps(20, up.Prints("@"), behind), "same-call at 12"},
		"nor a new program":    {laps(20, unjudged(rt.Shell("./a @"), "# of 900"), behind), "same-call at 12"},
		"with a count of cost": {laps(20, rt.Shell("./embed").Prints("Batch #/900, 5# tokens")), ""},
		"tries that fail":      {laps(9, up.Fails("Attempt #, # left")), "same-call at 5"},
		"a matrix":             {laps(20, rt.Shell("tox -e py#").Prints(page(100, 20)+"py#: OK")), ""},
		"one check, reworded":  {laps(9, rt.Shell("pytest --@").Prints(page(100, 20))), "same-output at 6"},
		"a matrix by variable": {laps(20, rt.Shell("GOARCH=@ go build ./...")), ""},
		"a matrix by switch":   {laps(20, rt.Shell("nvm use #").Prints("Now using node v#"), green), ""},
		"equal receipts":       {laps(20, rt.Shell("black @.py").Prints("All done!\n1 file left unchanged.")), ""},
		"equal verdicts": {
			laps(20, rt.Shell("mypy @.py").Prints("Success: no issues found in 1 source file")), "",
		},
		"equal uploads": {laps(20, rt.Tool("upload", `{"path":"@"}`).Prints(`{"ok":true,"errors":[]}`)), ""},
	})
}

func TestRepliesWhileOthersWork(t *testing.T) {
	answered := func(message string) rt.Step {
		return each(9, func(i int) rt.Step { return seq(rt.Assistant("Waiting, "+word(i)), rt.Injected(message)) })
	}
	testProgress(t, map[string]loopCase{
		"a teammate":         {answered(`<teammate-message id="a">idle</teammate-message>`), ""},
		"a job":              {answered("<task-notification>A job has ended.</task-notification>"), ""},
		"a worker":           {answered("[worker 2] idle"), ""},
		"the harness":        {answered("<system-notification>Use a tool.</system-notification>"), "no-call at 0"},
		"a hook":             {answered("Ask a teammate [or a peer]."), "no-call at 0"},
		"a hook with no tag": {answered("<3 Go on."), "no-call at 0"},
		"a hook in a tag":    {answered("<reminder>Ask a teammate.</reminder>"), "no-call at 0"},
	})
}
