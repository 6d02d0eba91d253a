package lesson_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// lessonsOf returns the lessons of three sessions of one step.
func lessonsOf(t *testing.T, step rt.Step) []retro.Lesson {
	t.Helper()
	return gather(t, step, step, step).Report().Lessons
}

func joined(lessons []retro.Lesson) string { return strings.Join(texts(lessons), "\n") }

// In each output, » marks the error of the lesson, up to the end of its line or a «.
func TestWhichLineIsTheError(t *testing.T) {
	filler := strings.Repeat("checking\n", 9)
	long := strings.Repeat("x", 400)
	for name, marked := range map[string]string{
		"in colour":           "\x1b[31m»the shop is closed«\x1b[0m",
		"after JSON":          `{"status":4}»the shop is closed`,
		"quoted by the host":  "exec " + long + `: \"»cannot open the shop«\n\nbye\"`,
		"a written new line":  `»cannot split on \n here`,
		"a long line":         filler + "cannot open " + long,
		"a passing test":      filler + "(pass) says permission denied",
		"a failing test":      filler + "(fail) a\ncannot open the shop",
		"a ticked test":       filler + "✓ says permission denied",
		"numbered source":     filler + "12 | fail('permission denied')",
		"a line of a patch":   filler + "+ fail('permission denied')",
		"a comment":           filler + "// permission denied",
		"a frame":             filler + "at error (a.js)",
		"in the middle":       strings.Repeat(filler, 90) + "permission denied\n" + strings.Repeat(filler, 90),
		"a count":             filler + "Errors: 12 passed, 1 failed",
		"a tool's count":      filler + "»12 passed, 1 failed« [permission denied]",
		"about the code":      filler + "a.go:3: cannot find package b",
		"about the machine":   filler + "a.go:3: open b: »permission denied",
		"an address":          filler + "»https://example.com:443 refused the call",
		"a version":           filler + "»1.2:3 is an invalid version",
		"a call":              filler + "»shop.open(a) is invalid",
		"a file with no line": filler + "»a.yml: invalid indent",
		"a hidden file":       filler + "».env:3 is invalid",
		"a coloured word":     filler + "\x1b[31m»cannot open the shop«\x1b[0m",
		"a dot at the end":    filler + "»invalid. Try again",
		"after a word":        filler + "»shop错误",
		"a warning":           filler + "warning: cannot open the shop",
		"a passing state":     filler + "the branch is required and already exists",
		"a verdict":           filler + "TypeError: cannot open the shop",
		"an exception":        filler + "»KeyError: 'id'",
		"part of a word":      filler + "the terror is over",
		"the first phrase":    "error: »unknown flag: z«: permission denied",
		"said twice":          "»permission denied\npermission denied",
	} {
		_, want, _ := strings.Cut(marked, "»")
		want, _, _ = strings.Cut(strings.Replace(want, "«", "\n", 1), "\n")
		got := ""
		for _, n := range lessonsOf(t, rt.Shell("./seed").Fails(strings.NewReplacer("»", "", "«", "").Replace(marked))) {
			got += n.Error
		}
		if !strings.HasSuffix(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestWhichCommandIsBlamed(t *testing.T) {
	for _, test := range []struct{ command, output, want string }{
		{"./a; zip b", "zip: the disk is full", "zip b"},
		{"./a; zip b", "sh: zip: command not found", "zip b"},
		{"./a zip; zip b", "zsh: command not found: zip", "zip b"},
		{"./a; zip b", "Blocked: zip it", "zip b"},
		{"./a; zip b", "gzip: the disk is full", "a"},
		{"./a; zip b", "zip : the disk is full", "zip b"},
		{"./a shop open; ./b q", "the shop cannot open row: q", "b q"},
		{"./a shop open; ./b q", "the shop cannot open 'q'", "b q"},
		{"./a shop open; ./b -z", "the shop cannot open with -z", "b -z"},
		{"./a; ./b shop", "the shop is closed", "b shop"},
		{"./x; ./b is", "the shop is closed", "x"},
		{"go vet; ./b shop", "the shop is closed", "go vet"},
		{"./a; ./b", "the shop is closed", "a"},
		{"mkdir a; ./b", "the shop is closed", "b"},
		{"cd shop && echo shop && ./b", "the shop is closed", "b"},
		{"git add a && git commit", "the shop is closed", "git commit"},
		{"git commit; git add a", "fatal: pathspec is odd", "git add a"},
		{"./a; python -c x", "Traceback:\n  File \"<string>\"\nKeyError: 3", "python -c x"},
		{"./a; python -c x", "KeyError: 3", "a"},

		{"git commit -m fix", "the shop is closed", "git commit -m …"},
		{"./a -m fix ''", "the shop is closed", "a -m fix …"},
		{"./a " + strings.Repeat("ab/", 50), "the shop is closed", "a …"},
		{"A='b c' ./a d", "the shop is closed", "a"},
		{"time env ./a /b/7", "the shop is closed", "a /b/<n>"},
		{"bash a.sh", "the shop is closed", "a.sh"},
		{"bash -x a.sh", "the shop is closed", "bash -x a.sh"},
		{"./a | bash", "bash: the shop is closed", "bash"},
	} {
		got := lessonsOf(t, rt.Shell(test.command).Fails(test.output))
		if len(got) != 1 || got[0].Command != test.want {
			t.Errorf("%s, with %q: got %q, want %q", test.command, test.output, joined(got), test.want)
		}
	}
}

func TestWhichAttemptsAreTrouble(t *testing.T) {
	sh := rt.Shell
	const gone, denied = ": No such file or directory", "permission denied"
	exit := func(code int, outcome waymark.Outcome, text string) waymark.ToolResult {
		return waymark.ToolResult{Outcome: outcome, ExitCode: &code, Text: text}
	}
	noStatus := func(command, output string) rt.Step { return sh(command).Ends(waymark.Unknown, output) }
	tool := func(name, output string) rt.Step { return rt.Tool(name, "{}").Fails(output) }
	write := rt.Edit("a.go", "a", "b")
	timedOut := func(call rt.Call) rt.Step { return call.Ends(waymark.Interrupted, "timed out") }
	stray := func(command, file string) rt.Step { return sh(command).Fails("FAIL " + file) }
	for name, test := range map[string]struct {
		step rt.Step
		want string // the start of the only lesson
	}{
		"a tool's error":        {tool("Deploy", "the page is gone"), "`Deploy` failed"},
		"a tool's missing file": {tool("Deploy", "it does not exist"), "`Deploy` failed"},
		"a tool's large file":   {tool("Deploy", "the file is too large"), "`Deploy` failed"},
		"a read's error":        {rt.Read("a.go").Fails("cannot decode it"), "`read` failed"},
		"a tool's folder":       {tool("Deploy", "cannot deploy: it is a directory"), ""},
		"a tool's lock":         {tool("Deploy", "cannot fetch\nrate limit"), ""},
		"a read of a folder":    {rt.Read("a").Fails("EISDIR: cannot read"), ""},
		"an edit of no file":    {write.Fails("File does not exist."), ""},
		"a wait":                {tool("AskUserQuestion", "cannot ask"), ""},
		"the agent's notes":     {tool("TodoWrite", "cannot note it"), ""},
		"the user's refusal":    {sh("./a").Returns(waymark.ToolResult{Outcome: waymark.Denied, ByUser: true, Text: "no"}), ""},
		"outside the project":   {rt.Read("/srv/a.go").Fails("File does not exist."), ""},

		"a search's folder":  {sh("rg a docs src").Returns(exit(2, waymark.Failure, "src/a.go:3:a\nrg: docs"+gone)), "`docs` was looked"},
		"a search in part":   {sh("rg a").Returns(exit(2, waymark.Failure, "src/a.go:3:a\npermission denied")), "`rg` failed"},
		"a script's file":    {sh("./seed a.csv").Fails("cannot open a.csv" + gone), "`a.csv` was looked"},
		"a word, no file":    {sh("./seed shop").Fails("the shop does not exist"), "`seed` failed"},
		"a dot":              {sh("./seed .").Fails("the shop does not exist."), "`seed` failed"},
		"another file":       {sh("./seed a.csv").Fails("cannot open b.csv" + gone), "`seed` failed"},
		"a file that is odd": {sh("./seed a.csv").Fails("cannot parse a.csv"), "`seed` failed"},
		"a file and a cause": {sh("./seed a.csv").Fails("a.csv" + gone + "\nHOST is not set"), "`seed` failed with `HOST"},
		"a test's file":      {sh("go test ./a.go").Fails("--- FAIL: TestA\nopen ./a.go" + gone), ""},
		"a probe":            {sh("ls a.csv").Fails("ls: a.csv" + gone), ""},
		"a look's error":     {sh("git log").Fails("fatal: the object is corrupt"), "`git log` failed"},
		"a check's file":     {sh("go vet").Fails("open go.work" + gone), "`go vet` failed"},
		"a conflict":         {sh("git merge a").Fails("CONFLICT in a\ncannot go on"), ""},
		"a Chinese conflict": {sh("git merge a").Fails("自动合并失败，修正冲突然后提交修正的结果。"), ""},

		"a piped file":       {sh("rg a docs | head").Prints("rg: docs" + gone), "`docs` was looked"},
		"a piped script":     {sh("./seed | tail").Prints("fatal: the shop is closed"), "`seed` failed"},
		"a piped shell":      {sh("ls | jq .").Prints("bash: jq: command not found"), "`jq` failed"},
		"a piped error":      {sh("ls | sort -Q").Prints("error: unknown option -Q"), "`sort` failed"},
		"an unsigned error":  {sh("gh pr view --json a | head").Prints(`Unknown JSON field: "a"`), "`gh pr view` failed"},
		"an error in a list": {sh("ls | sort").Prints("error: " + denied + strings.Repeat("\nx", 300)), ""},
		"another's words":    {sh("ls | sort").Prints("zip: " + denied), ""},
		"no one's words":     {sh("ls | sort").Prints(": " + denied), ""},
		"a search's match":   {sh("grep -H a b.log | sort").Prints("b.log: " + denied), ""},
		"a file's words":     {sh("cat a.log; cat b.log").Prints("cat: " + denied), ""},
		"it worked":          {sh("zip a").Prints("zip: " + denied), ""},
		"no status":          {noStatus("zip a", "zip: "+denied), "`zip` failed"},
		"a check, no status": {noStatus("go vet", denied), "`go vet` failed"},
		"no search":          {sh("rg a").Returns(exit(1, waymark.Success, "rg : 无法将“rg”项识别为 cmdlet")), "`rg` failed"},
		"an empty search":    {sh("rg a").Returns(exit(0, waymark.Success, "rg: "+denied)), ""},
		"a PowerShell path": {
			noStatus("Get-Content doc/a.md", `Get-Content : Cannot find path 'E:\shop\doc\a.md'`), "`doc/a.md` was looked",
		},
		"garbles in a file": {sh("cat a.md").Prints("锛锛锛"), ""},
		"garbles in UTF-8":  {sh("Get-Content a.md -Encoding UTF8").Prints("锛锛锛"), ""},

		"a sandbox":        {sh("./a").Ends(waymark.Denied, denied), "`a` failed"},
		"a quoted command": {sh("git push -u a").Ends(waymark.Denied, "No git push -u a"), "A hook or rule stopped `git push` with `No git push`"},
		"a silent refusal": {sh("./a").Ends(waymark.Denied, ""), ""},
		"a notice":         {write.Ends(waymark.Denied, "Warning: take care"), ""},
		"a refused edit":   {write.Ends(waymark.Denied, "Not there."), "A hook or rule stopped `edit` with `Not there.`"},

		"a timeout":        {timedOut(sh("./a")), "`a` ran out of time."},
		"a wait's timeout": {timedOut(sh("sleep 900")), ""},
		"a tool's timeout": {timedOut(rt.Tool("Deploy", "{}")), ""},
		"an interruption":  {sh("./a").Ends(waymark.Interrupted, ""), ""},

		"stray tests":         {stray("npm test", "tmp/copies/a/b.test.ts"), "`npm test` picked up tests under `tmp/copies/`."},
		"a script's tests":    {stray("./seed", "tmp/a/b.test.ts"), "`seed` picked up tests under `tmp/`."},
		"a numbered copy":     {stray("npm test", "tmp/2027/a/b.test.ts"), "`npm test` picked up tests under `tmp/`."},
		"a host's copies":     {stray("npm test", ".claude/worktrees/a/b.test.ts"), "`npm test` picked up tests under `.claude/worktrees/`."},
		"a check, any mark":   {sh("npm test").Fails("× tmp/a/b.test.ts" + strings.Repeat("\nx", 9)), "`npm test` picked up"},
		"no check":            {sh("./seed").Fails("tmp/a/b.test.ts" + strings.Repeat("\nx", 9)), ""},
		"asked for":           {stray("npm test tmp/a", "tmp/a/b.test.ts"), ""},
		"no test":             {stray("npm test", "tmp/a/b.ts"), ""},
		"after the project's": {stray("npm test", "src/a/b.test.ts tmp/a/b.test.ts"), "`npm test` picked up"},
		"no copy":             {stray("npm test", "tmp/b.test.ts"), ""},
		"the project's own":   {stray("npm test", "src/tmp/b.test.ts .github/a/b.test.ts"), ""},
	} {
		got := lessonsOf(t, test.step)
		if len(got) != min(len(test.want), 1) || !strings.HasPrefix(joined(got), test.want) {
			t.Errorf("%s: got %q, want %q", name, joined(got), test.want)
		}
	}
}

func TestAPollIsTheCommandThatItPolls(t *testing.T) {
	const closed = "the shop is closed"
	polled := func(id string, code int) rt.Step {
		return rt.Events(
			waymark.ToolCall{ID: "a", Tool: "exec_command", Args: `{"cmd":"./seed"}`},
			waymark.ToolResult{ID: "a", Outcome: waymark.Unknown, Text: "Process running with session ID 7"},
			waymark.ToolCall{ID: "b", Tool: "write_stdin", Args: "{}", Continues: id},
			waymark.ToolResult{ID: "b", Outcome: waymark.Success, ExitCode: &code, Text: closed},
		)
	}
	for name, test := range map[string]struct {
		step rt.Step
		want string
	}{
		"it failed":       {polled("a", 1), "`seed` failed with `" + closed + "`."},
		"it worked":       {polled("a", 0), ""},
		"another command": {polled("z", 1), ""},
	} {
		if got := joined(lessonsOf(t, test.step)); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
