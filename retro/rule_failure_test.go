package retro_test

import (
	"fmt"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

const exactRun = "[2 4 6] high exact"

func TestRepeatedFailure(t *testing.T) {
	f := rt.Shell("make").Fails("no rule")
	around := func(step rt.Step) rt.Step { return seq(f, f, step, f) }
	testRule(t, retro.RepeatedFailure(), []ruleCase{
		{"three", rt.Times(3, f), exactRun, nil},
		{"two", rt.Times(2, f), "", nil},
		{"a long run is one finding", rt.Times(6, f), "[2 4 6 8 10 12] high exact", nil},
		{"two runs", rt.Times(2, f, f, f, rt.Shell("ls")), "[10 12 14] high exact; " + exactRun, nil},
		{"lower threshold", rt.Times(2, f), "[2 4] high exact", func(c *retro.Config) { c.FailLoopMin = 2 }},
		{"higher threshold", rt.Times(3, f), "", func(c *retro.Config) { c.FailLoopMin = 4 }},
		{"together", rt.Together(f, f, f), "", nil},
		{"two batches", seq(rt.Together(f, f), rt.Overtaking(f, f)), "", nil},
		{"inside one script", rt.Script("", f, f, f), "", nil},
		{"in three scripts", rt.Times(3, rt.Script("", f)), "[3 7 11] high exact", nil},
		{"cut by another call", around(rt.Read("Makefile").Prints("all:")), "", nil},
		{"cut by another failure", around(rt.Shell("ls x").Fails("no x")), "", nil},
		{"cut by a call with no result", around(rt.Shell("ls").Unanswered()), "", nil},
		{"cut by a success", around(f.Prints("ok")), "", nil},
		{"cut by a wait", around(rt.Shell("sleep 5")), "", nil},
		{"a wait in the command", rt.Times(3, rt.Shell("sleep 5; make").Fails("no rule")), "", nil},
		{"cut by a human", around(rt.Human("Try again.")), "", nil},
		{"cut by an interruption", around(rt.Interruption()), "", nil},
		{"not cut by a reminder", around(rt.Injected("You are repeating yourself.")), "[2 4 7] high exact", nil},
		{"not cut by a compaction", around(rt.Compaction("Building.")), "[2 4 7] high exact", nil},
		{"not cut by the model's words", around(rt.Assistant("Once more.")), "[2 4 7] high exact", nil},
		{"another tool", seq(f, f, rt.Tool("sh", f.Call.Args).Fails("no rule")), "", nil},
		{"interrupted", rt.Times(3, f.Ends(waymark.Interrupted, "timeout")), "", nil},
		{"denied", rt.Times(3, f.Ends(waymark.Denied, "no")), "", nil},
		{"unknown", rt.Times(3, f.Ends(waymark.Unknown, "running")), "", nil},
		{"unresolved", rt.Times(3, f.Unanswered()), "", nil},
		{"no is an answer", rt.Times(3, rt.Shell("grep x a.go").Returns(waymark.ToolResult{Outcome: waymark.Failure, ExitCode: new(1)})), "", nil},
		{"grep can fail", rt.Times(3, rt.Shell("grep x a.go").Returns(waymark.ToolResult{Outcome: waymark.Failure, ExitCode: new(2), Text: "grep: a.go: No such file"})), exactRun, nil},
		{"read from text", rt.Times(3, f.Returns(waymark.ToolResult{Outcome: waymark.Failure, FromText: true})), "[2 4 6] medium exact", nil},
		{"behind a pipe", rt.Times(3, rt.Shell("go test ./... | tail").Prints("--- FAIL: TestA (0.00s)\nFAIL")), "[2 4 6] medium exact", nil},
	})
}

// failures makes a failing call of a tool for each value in the format.
func failures(tool, format string, values ...string) rt.Step {
	var steps []rt.Step
	for _, value := range values {
		steps = append(steps, rt.Tool(tool, fmt.Sprintf(format, value)).Fails("it broke"))
	}
	return seq(steps...)
}

func TestRepeatedFailureArguments(t *testing.T) {
	const command, similar, normalized = `{"command":%q}`, "[2 4 6] medium similar", "[2 4 6] high normalized"
	flags := failures("bash", command, "python -m unittest", "python -m unittest -f", "python -m unittest -b")
	nonces := failures("api", `{"op":"x","meta":[{"nonce":%q}]}`, "aaa", "bbb", "ccc")
	temporary := func(c *retro.Config) { c.TemporaryPathPrefixes = []string{"/tmp/aa", "/var/bb"} }
	testRule(t, retro.RepeatedFailure(), []ruleCase{
		{"key order", failures("api", "%s", `{"a":1,"b":{"c":2,"d":3}}`, `{"b":{"d":3,"c":2},"a":1}`, `{ "a": 1, "b": {"c":2,"d":3} }`), exactRun, nil},
		{"similar", flags, similar, nil},
		{"similarity of 1", flags, "", func(c *retro.Config) { c.SimilarityThreshold = 1 }},
		{"not the JSON around", failures("bash", command, "make test", "make lint", "make test"), "", nil},
		{"not the equal values", failures("bash", `{"command":%q,"workdir":"/a/long/path/that/every/call/shares/with/the/rest"}`, "make test", "make lint", "make test"), "", nil},
		{"compared with the first", failures("api", `{"q":%q}`, "abcdefghijk", "bcdefghijkl", "defghijklmn"), "", nil},
		{"numbers are kept", failures("api", `{"page":%s}`, "1", "2", "3"), "", nil},
		{"timestamps are kept", failures("api", `{"at":"2026-01-02T10:00:0%sZ"}`, "1", "2", "3"), similar, nil},
		{"other files read", failures("read", `{"path":"src/components/button%s.ts"}`, "1", "2", "3"), "", nil},
		{"other files edited", failures("edit", `{"path":"src/components/button%s.ts","old":"a"}`, "1", "2", "3"), "", nil},
		{"other files in a command", failures("bash", `{"command":"python scripts/migrate_%s.py"}`, "a", "b", "c"), "", nil},
		{"other files without an extension", failures("bash", `{"command":"chmod +x scripts/deploy_%s"}`, "a", "b", "c"), "", nil},
		{"keys are not volatile by default", nonces, "", nil},
		{"volatile at depth", nonces, normalized, func(c *retro.Config) { c.VolatileArgumentKeys = []string{"nonce"} }},
		{"temporary prefixes", failures("read", `{"path":"%s/x.go"}`, "/tmp/aa", "/var/bb", "/tmp/aa"), normalized, temporary},
		{"the rest of the path is kept", failures("read", `{"path":%q}`, "/tmp/aa/x.go", "/var/bb/y.go", "/tmp/aa/z.go"), "", temporary},
		{"a shell's description", failures("bash", `{"command":"make","description":%q}`, "Build", "Try again", "One more"), exactRun, nil},
		{"another tool's description", failures("ticket", `{"description":%q}`, "Build", "Try again", "One more"), "", nil},
	})
}

func TestRepeatedFailureErrors(t *testing.T) {
	var cases []ruleCase
	for format, want := range map[string]string{
		"FAIL pkg 0.%d2s":                                 exactRun,
		"failed after %d5 ms":                             exactRun,
		"2026-01-02T10:00:0%dZ refused":                   exactRun,
		"[10:00:0%d] refused":                             exactRun,
		"killed pid 412%d":                                exactRun,
		"nil map at 0xc00012%d000":                        exactRun,
		"request id: req_8f3a%dbc9":                       exactRun,
		"in 123e4567-e89b-12d3-a456-42661417400%d":        exactRun,
		"open /tmp/go-build12345%d/a.out: not permitted":  exactRun,
		"%d failed":                                       "",
		"%d failed, 9 passed in 0.12s":                    "",
		"FAIL: TestCase%d":                                "",
		"HTTP 40%d":                                       "",
		"open /tmp/go-build12345/part%d.o: not permitted": "",
	} {
		run := func(n int) rt.Step { return rt.Shell("make").Fails(fmt.Sprintf(format, n)) }
		cases = append(cases, ruleCase{format, seq(run(3), run(2), run(1)), want, nil})
	}
	testRule(t, retro.RepeatedFailure(), cases)
}

func TestSimilarCallsAreNotCalledOneCall(t *testing.T) {
	install := func(version string) rt.Call {
		return rt.Shell("pip install foobarbaz==1." + version).Fails("no network")
	}
	cfg := retro.DefaultConfig()
	cfg.Rules = []retro.Rule{retro.RepeatedFailure()}
	report, err := retro.Analyze(rt.Session(install("1"), install("2"), install("3")), cfg)
	if err != nil || len(report.Findings) != 1 {
		t.Fatalf("got %+v, %v", report, err)
	}
	equal(t, "`pip install foobarbaz==1.3` and calls like it failed 3 times in a row with the same error: `no network`", report.Findings[0].Summary)
}
