package retro_test

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func january(day int) time.Time { return time.Date(2027, 1, day, 9, 0, 0, 0, time.UTC) }

// daily returns a session for each step, a day apart and each in its own checkout.
func daily(steps ...rt.Step) (sessions []waymark.Session) {
	for i, step := range steps {
		session := rt.Session(step)
		session.Header = waymark.Header{ID: fmt.Sprint("s", i), Cwd: fmt.Sprint("/work", i), Created: january(i + 1)}
		sessions = append(sessions, session)
	}
	return sessions
}

func thrice(steps ...rt.Step) []waymark.Session {
	return daily(slices.Repeat([]rt.Step{rt.Times(1, steps...)}, 3)...)
}

func gather(sessions ...waymark.Session) *retro.Project {
	project, err := retro.NewProject(retro.DefaultConfig())
	for _, session := range sessions {
		if err == nil {
			err = project.Add(session.Header.ID, session.Header, session.All())
		}
	}
	if err != nil {
		log.Fatal(err)
	}
	return project
}

var (
	noPrefix = rt.Times(1, rt.Shell("rtk bun run test").Fails("error: unrecognized subcommand 'bun'"), rt.Shell("bun run test").Fails("(fail) adds\n1 fail"))
	noFile   = rt.Times(1, rt.Read("ci.yml").Fails("File does not exist."), rt.Read("ci.yaml").Prints("x"))
)

func TestLessons(t *testing.T) {
	sh, odd := rt.Shell, rt.Shell("./deploy staging").Fails("the moon is in the wrong phase")
	refused := sh("git commit -m x").Fails(strings.Repeat("checking\n", 9) + "commitlint failed: subject too long")
	copied := thrice(rt.Events(waymark.ToolCall{ID: "toolu_0123456789abcdefghij", Tool: "x"}, waymark.ToolResult{ID: "toolu_0123456789abcdefghij", Outcome: waymark.Failure, Text: "error: no"}))
	oneDay, family := thrice(odd), thrice(odd)
	for i := range oneDay {
		oneDay[i].Header.Created = january(1)
	}
	family[1].Header.Subagent, family[1].Header.Parent = true, "s0"
	for name, test := range map[string]struct {
		sessions []waymark.Session
		want     string // the start of the only lesson
	}{
		"a prefix":         {thrice(noPrefix), "On this machine: run `bun run test` without `rtk`"},
		"another program":  {thrice(sh("python a.py").Fails("zsh: command not found: python"), sh("python3 a.py").Prints("")), "On this machine: use `python3` instead of `python`"},
		"a variable":       {thrice(sh("make test").Fails("Error: DB_URL is not set"), sh("DB_URL=local make test").Prints("")), "Run `make test` with `DB_URL=local`"},
		"a folder":         {thrice(sh("npm test").Fails(`npm error Missing script: "test"`), sh("cd web && npm test").Prints("")), "Run `npm test` in `web`"},
		"a step before":    {thrice(sh("npm test").Fails("Error: Cannot find module '@app/core'"), sh("npm run generate").Prints(""), sh("npm test").Prints("")), "Run `npm run generate` before `npm test`"},
		"behind exit 0":    {thrice(sh("sed -r x f | head").Prints("sed: illegal option -- r")), "`sed` failed"},
		"an unknown error": {thrice(odd), "`deploy` failed with `the moon is in the wrong phase`."},
		"a wrong path":     {thrice(noFile), "There is no `ci.yml`; the file is `ci.yaml`."},
		"a refused read":   {thrice(rt.Read("big.json").Fails("File content (30000 tokens) exceeds maximum allowed tokens")), "`big.json` was too large"},
		"a host's hook":    {thrice(sh("pip install x").Ends(waymark.Denied, "Use uv here.")), "A hook or rule stopped `pip install` with `Use uv here.`"},
		"no bypass":        {thrice(refused, sh("git commit --no-verify -m x").Prints("")), "A hook or rule stopped `git commit`"},
		"a task's name":    {thrice(sh("npm test").Fails(`Missing script: "test"`), sh("npm run test:unit").Prints("")), "Use `npm run test:unit` instead of `npm test`"},
		"no password":      {thrice(sh("mysql app").Fails("ERROR: access denied"), sh("mysql -pS3cret app").Prints("")), "`mysql app` failed"},
		"no new snapshots": {thrice(sh("vitest run").Fails("Error: snapshot mismatched"), sh("vitest run -u").Prints("")), "`vitest` failed"},
		"not unchanged":    {thrice(odd, sh("./align"), odd.Prints("")), "`deploy` failed"},
		"a timeout":        {thrice(sh("cargo test").Ends(waymark.Interrupted, "timed out after 2m")), "`cargo test` ran out of time"},
		"a typed rule":     {thrice(rt.Human("Never add emoji to commit messages.")), "Never add emoji to commit messages."},
		"comes and goes":   {daily(odd, rt.Times(1, odd, odd.Prints("")), odd, odd.Prints("")), "`deploy` failed"},

		"two sessions":     {daily(odd, odd), ""},
		"one day":          {oneDay, ""},
		"a subagent":       {family, ""},
		"copies":           {copied, ""},
		"since fixed":      {daily(odd, odd, odd, odd.Prints("done")), ""},
		"since created":    {daily(noFile, noFile, noFile, rt.Read("ci.yml").Prints("x")), ""},
		"failing tests":    {thrice(sh("go test ./...").Fails("--- FAIL: TestA\n    a_test.go:9: error: invalid\nFAIL")), ""},
		"a probe":          {thrice(sh("ls .env").Fails("ls: .env: No such file or directory")), ""},
		"a lock":           {thrice(sh("git add .").Fails("fatal: Unable to create '.git/index.lock': File exists.")), ""},
		"a rejected edit":  {thrice(rt.Edit("a.go", "x", "y").Fails("error: no match")), ""},
		"the user says no": {thrice(sh("rm -r x").Returns(waymark.ToolResult{Outcome: waymark.Denied, ByUser: true, Text: "declined"})), ""},
		"displayed text":   {thrice(sh("cat notes | head").Prints("run: command not found")), ""},
	} {
		lessons := gather(test.sessions...).Report().Lessons
		if len(lessons) != min(len(test.want), 1) || test.want != "" && !strings.HasPrefix(lessons[0].Text, test.want) || len(lessons) > 0 && strings.Contains(lessons[0].Text+lessons[0].Cure, "no-verify") {
			t.Errorf("%s: %+v, want %q", name, lessons, test.want)
		}
	}
}

func TestStanding(t *testing.T) {
	for _, test := range []struct {
		step    rt.Step
		line    string
		changed time.Time
		want    retro.Standing
	}{
		{noPrefix, "Tests run with bun.", time.Time{}, retro.New},
		{noPrefix, "Always prefix commands with `rtk`.", time.Time{}, retro.Caused},
		{noPrefix, "Never put rtk before bun.", january(9), retro.Covered},
		{noPrefix, "Never put rtk before bun.", january(2), retro.StillHappening},
		{rt.Times(1, rt.Shell("pytest").Fails("No module named app"), rt.Shell("uv run pytest").Prints("")), "Run tests with `pytest`.", time.Time{}, retro.Caused},
		{noFile, "See `ci.yml`.", time.Time{}, retro.Caused},
		{noFile, "See `ci.yml.bak`.", time.Time{}, retro.New},
		{noFile, "CI is set up in ci.yaml.", time.Time{}, retro.Covered},
	} {
		report := gather(thrice(test.step)...).Report(retro.Instructions{Name: "AGENTS.md", Text: "# Rules\r\n" + test.line, Changed: test.changed})
		var rules bytes.Buffer
		n := report.Lessons[0]
		if err := report.WriteRules(&rules); err != nil || n.Standing != test.want || (rules.Len() > 0) != (test.want == retro.New) || test.want != retro.New && n.Instruction.Line != 2 {
			t.Errorf("%q: %s at %+v and the rules %q, want %s", test.line, n.Standing, n.Instruction, &rules, test.want)
		}
	}
}

func TestProjectsMergeInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sessions := daily(rapid.SliceOfN(rapid.OneOf(rt.Steps(), rapid.SampledFrom([]rt.Step{noPrefix, noFile})), 0, 12).Draw(t, "steps")...)
		shuffled := rapid.Permutation(slices.Concat(sessions, sessions[:len(sessions)/3])).Draw(t, "order")
		cut := rapid.IntRange(0, len(shuffled)).Draw(t, "cut")
		merged := gather(shuffled[cut:]...)
		merged.Merge(gather(shuffled[:cut]...))
		if diff := cmp.Diff(gather(sessions...).Report(), merged.Report()); diff != "" {
			t.Error(diff)
		}
	})
}

func TestHostileLogIsInertInEveryFormat(t *testing.T) {
	const key = "ghp_" + "Zx81kQpLm2Zx81kQpLm2Zx81kQpLm2"
	hostile := "<script>x()</script> ![a](http://b) \x1b[2J\u202e /home/kim/x " + key
	sessions := thrice(rt.Human("No, that's wrong. Never run "+hostile), rt.Times(3, rt.Shell("./go '"+hostile+"' "+key).Fails("error: "+hostile)),
		rt.Read("<img src=x>"+key).Fails("does not exist"), rt.Compaction("Lost."), rt.Human("Wrong! "+hostile))
	for i := range sessions {
		sessions[i].Header.ID += hostile
	}
	cfg := retro.DefaultConfig()
	cfg.Timeline = true
	one, err := retro.Analyze(sessions[0], cfg)
	many := gather(sessions...).Report()
	if err != nil || len(one.Findings) < 2 || len(many.Lessons) < 2 {
		t.Fatalf("nothing to show: %v, %+v, %+v", err, one, many)
	}
	for i, write := range []func(io.Writer) error{one.WriteText, many.WriteText, one.WriteJSON, many.WriteJSON, one.WriteHTML, many.WriteHTML, one.WriteMarkdown, many.WriteMarkdown, many.WriteRules} {
		var out strings.Builder
		if err := write(&out); err != nil {
			t.Fatal(err)
		}
		for k, live := range []string{key, "\x1b", "\u202e", "/home/kim", "<script>x", "<img", "![a]("} {
			if markup := k >= 4; strings.Contains(out.String(), live) && (!markup || i >= 2 && (k < 6 || i >= 6)) {
				t.Errorf("format %d holds %q", i, live)
			}
		}
	}
}

func ExampleProject() {
	project, err := retro.NewProject(retro.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	for _, id := range []string{"monday", "tuesday", "friday"} {
		session := rt.Session(rt.Read("ci.yml").Fails("File does not exist."), rt.Read("ci.yaml").Prints("on: push"))
		session.Header.ID = id
		if err := project.Add(id+".jsonl", session.Header, session.All()); err != nil {
			log.Fatal(err)
		}
	}
	if err := project.Report().WriteRules(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output: - There is no `ci.yml`; the file is `ci.yaml`.
}
