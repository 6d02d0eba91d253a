package retro_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	"github.com/waymark/waymark/retro/retrotest"
)

func ExampleAnalyze() {
	var session waymark.Session
	for _, id := range []string{"a", "b", "c"} {
		session.Events = append(session.Events,
			waymark.ToolCall{ID: id, Tool: "bash", Args: `{"command":"make test"}`},
			waymark.ToolResult{ID: id, Outcome: waymark.Failure, Text: "no rule to make target"})
	}
	report, err := retro.Analyze(session, retro.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Findings[0].Title)
	fmt.Println(report.Findings[0].Subject)
	// Output:
	// Repeated failure
	// make test
}

func ExampleAnalyzeStream() {
	header, events, err := waymark.ReadLog(strings.NewReader(`{"type":"session","waymark":1,"id":"s1"}
{"type":"call","id":"c1","tool":"bash","args":{"command":"go test ./..."}}
{"type":"result","id":"c1","outcome":"success","text":"ok"}
{"type":"us`))
	if err != nil {
		log.Fatal(err)
	}
	report, err := retro.AnalyzeStream(header, events, retro.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Verification[0].Command, report.Verification[0].Outcome)
	fmt.Println("skipped line", report.Issues[0].Line)
	// Output:
	// go test ./... success
	// skipped line 4
}

// printFindings runs one rule on a session.
func printFindings(rule retro.Rule, steps ...retrotest.Step) {
	cfg := retro.DefaultConfig()
	cfg.Rules = []retro.Rule{rule}
	report, err := retro.Analyze(retrotest.Session(steps...), cfg)
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range report.Findings {
		fmt.Printf("%s (%s): %s\n", f.ID, f.Confidence, f.Summary)
	}
}

func ExampleRepeatedFailure() {
	printFindings(retro.RepeatedFailure(), retrotest.Times(3, retrotest.Shell("make test").Fails("no rule")))
	// Output: R1-1 (high): `make test` failed 3 times in a row with the same error: `no rule`
}

func ExampleRepeatedRead() {
	printFindings(retro.RepeatedRead(),
		retrotest.Times(2, retrotest.Read("main.go").Prints("package main")),
		retrotest.Shell("cat main.go").Prints("package main"))
	// Output: R2-1 (high): The same lines of `main.go` were read 3 times, unchanged
}

func ExampleHugeOutput() {
	printFindings(retro.HugeOutput(), retrotest.Shell("git log -p").Returns(waymark.ToolResult{Tokens: 12000}))
	// Output: R3-1 (high): `git log -p` returned 12,000 tokens
}

func ExampleUserCorrection() {
	printFindings(retro.UserCorrection(), retrotest.Edit("main.go", "a", "b"), retrotest.Human("No, revert that."))
	// Output: R4-1 (low): The user said: “No, revert that.”
}
