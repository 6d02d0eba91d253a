package retro_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// sized gives a call a reported size of 10 and its result one of n.
func sized(call rt.Call, n int) rt.Call {
	call.Call.Tokens, call.Result.Tokens = 10, n
	return call
}

func TestCounts(t *testing.T) {
	ls := rt.Shell("ls")
	report := analyze(t, rt.Session(
		rt.Events(waymark.UserMessage{Place: waymark.Place{Inherited: true}, Text: "Earlier."}),
		rt.Human("Go."), rt.Injected("Note."), ls, rt.Read("a").Fails("no"), rt.Shell("grep x a").Fails(""),
		rt.Compaction("So far."), rt.Human("More."), ls.Ends(waymark.Denied, ""), ls.Ends(waymark.Interrupted, ""),
		ls.Ends(waymark.Unknown, ""), ls.Unanswered(), rt.Script("", ls, ls),
	))
	equal(t, retro.Counts{
		Turns: 2, ToolCalls: 8, ScriptCalls: 2, HumanMessages: 2, Compactions: 1, Inherited: 1,
		Outcomes: map[waymark.Outcome]int{"success": 3, "failure": 1, "denied": 1, "interrupted": 1, "unknown": 1, "unresolved": 1},
		Tools:    map[string]int{"bash": 6, "read": 1, "run_code": 1},
	}, report.Counts)
}

func TestTopOutputs(t *testing.T) {
	var steps []rt.Step
	for _, n := range []int{20, 300, 10, 40, 100, 5, 100, 345} { // 1,000 with the calls
		steps = append(steps, sized(rt.Shell(fmt.Sprint("show ", n)), n))
	}
	var got []string
	for _, o := range analyze(t, rt.Session(steps...), func(c *retro.Config) { c.TopN = 3 }).TopOutputs {
		got = append(got, fmt.Sprintf("%s: seq %d, %d, %v, %t", o.Subject, o.Seq, o.Tokens, o.Share, o.Reported))
	}
	equal(t, []string{"show 345: seq 16, 345, 0.345, true", "show 300: seq 4, 300, 0.3, true", "show 100: seq 10, 100, 0.1, true"}, got)
}

func TestContent(t *testing.T) {
	failing, read := sized(rt.Shell("make").Fails("no rule"), 90), sized(rt.Read("a").Prints("x"), 40)
	twice := func(c *retro.Config) {
		c.Rules = append(c.Rules, retro.Rule{ID: "twin", New: retro.RepeatedFailure().New})
	}
	for _, test := range []struct {
		name   string
		steps  rt.Step
		want   string
		option option
	}{
		{"nothing", seq(), "0 of 0, 0, estimated", nil},
		{"text, reasoning and arguments", seq(rt.Human("1234"), rt.Events(waymark.AssistantMessage{Text: "1234", Reasoning: "1234"}), rt.Tool("x", "1234").Prints("1234")), "0 of 5, 0, estimated", nil},
		{"failures after the first", rt.Times(4, failing), "300 of 400, 0.75, reported", nil},
		{"reads after the first", rt.Times(4, read), "150 of 200, 0.75, reported", nil},
		{"each call once", rt.Times(4, failing), "300 of 400, 0.75, reported", twice},
		{"R3 and R4 add nothing", seq(sized(read, 5000), rt.Human("Undo it.")), "0 of 5012, 0, mixed", nil},
		{"a script's own text only", rt.Script("1234", failing), "0 of 7, 0, estimated", nil},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := analyze(t, rt.Session(test.steps), test.option).Content
			equal(t, test.want, fmt.Sprintf("%d of %d, %v, %s", c.AvoidableTokens, c.Tokens, c.AvoidableRatio, c.Method))
		})
	}
}

func TestUsage(t *testing.T) {
	response := waymark.AssistantMessage{Usage: &waymark.Usage{Input: 1, Output: 2, CacheRead: 3, CacheWrite: 4}}
	report := analyze(t, rt.Session(rt.Events(response.At(waymark.Place{Inherited: true}), response, waymark.AssistantMessage{}, response)))
	equal(t, retro.Usage{Usage: waymark.Usage{Input: 2, Output: 4, CacheRead: 6, CacheWrite: 8}, Responses: 2}, report.Usage)
	equal(t, 0, report.Content.Tokens)
}

func TestVerification(t *testing.T) {
	poll := rt.Tool("poll", "{}").Returns(waymark.ToolResult{Outcome: waymark.Failure, ExitCode: new(1)})
	poll.Call.Continues = "c1"
	var got []string
	for _, v := range analyze(t, rt.Session(
		rt.Shell("cargo test").Ends(waymark.Unknown, "running"), poll,
		rt.Times(2, rt.Shell("go test ./...").Fails("FAIL")), rt.Shell("go test ./..."),
		rt.Shell("npm run build"), rt.Shell("pnpm lint"), rt.Shell("yarn typecheck"), rt.Shell("bun test"), rt.Shell("make test").Unanswered(),
		rt.Shell("pytest | tail").Prints("3 passed"), rt.Shell("echo go test"),
	)).Verification {
		got = append(got, fmt.Sprintf("%s: %s %s ×%d %t", v.Command, v.Kind, v.Outcome, v.Runs, v.ExitCodeHidden))
	}
	equal(t, []string{
		"cargo test: test failure ×1 false", "go test ./...: test failure ×2 false", "go test ./...: test success ×1 false",
		"npm run build: build success ×1 false", "pnpm lint: lint success ×1 false", "yarn typecheck: typecheck success ×1 false",
		"bun test: test success ×1 false", "make test: test unresolved ×1 false", "pytest: test unknown ×1 true",
	}, got)
}

func TestRankingAndProposals(t *testing.T) {
	loop := func(call rt.Call, n int) rt.Step {
		return seq(rt.Times(3, sized(call.Fails("no"), n)), rt.Human("Next."))
	}
	report := analyze(t, rt.Session(
		sized(rt.Read("/project/big.json").Prints("x"), 9000), rt.Human("Undo it."), loop(rt.Shell("make a"), 10), loop(rt.Shell("make b"), 400),
		loop(rt.Shell("make b"), 300), loop(rt.Shell("make c"), 100), rt.Times(3, sized(rt.Read("/project/src/a.go").Prints("x"), 200)),
	))
	var ids, proposals []string
	for _, f := range report.Findings {
		ids = append(ids, f.ID)
	}
	for _, p := range report.Proposals {
		proposals = append(proposals, fmt.Sprint(strings.Split(p.Text, "`")[1], p.Findings))
	}
	equal(t, "R2-1 R1-3 R1-2 R1-4 R1-1 R4-1 R3-1", strings.Join(ids, " "))
	equal(t, []string{"big.json[R3-1]"}, proposals)
}

func TestALargeFileThatIsEditedGetsNoProposal(t *testing.T) {
	read := sized(rt.Read("a.go"), 9000)
	equal(t, 1, len(analyze(t, rt.Session(read, read)).Proposals))
	equal(t, 0, len(analyze(t, rt.Session(read, read, rt.Edit("a.go", "x", "y"))).Proposals))
}

func TestMasking(t *testing.T) {
	const key = "Zq8Xw3Lm9Rt2Vb7Nc4Kd6Hf1Jg5Ps0Ya"
	// A key must not show where an excerpt cuts it either.
	for _, padding := range []int{0, 25, 40, 85, 465} {
		text := strings.Repeat(" x", padding/2) + " sk-" + key + " /home/carol/a /srv/dave/b"
		report := analyze(t, everywhere(text), func(c *retro.Config) { c.Home = "/srv/dave" })
		for format, out := range render(t, report) {
			for _, secret := range []string{key[:8], "carol", "dave"} {
				if strings.Contains(out, secret) {
					t.Errorf("padding %d: the %s report shows %s", padding, format, secret)
				}
			}
		}
	}
}
