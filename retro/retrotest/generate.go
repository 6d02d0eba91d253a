package retrotest

import (
	"strings"

	"pgregory.net/rapid"

	"github.com/waymark/waymark"
)

// Sessions generates valid sessions of [Steps] that begin with a human message. If
// triggers are given, about a third of the steps are drawn from those.
func Sessions(triggers ...Step) *rapid.Generator[waymark.Session] {
	step := Steps()
	if len(triggers) > 0 {
		step = rapid.OneOf(step, rapid.SampledFrom(triggers), step)
	}
	steps := rapid.SliceOfN(rapid.SliceOfN(step, 1, 6), 1, 8)
	return rapid.Custom(func(t *rapid.T) waymark.Session {
		all := []Step{Human("Fix the build.")}
		for _, some := range steps.Draw(t, "steps") {
			all = append(all, some...)
		}
		return Session(all...)
	})
}

// Steps generates single calls, retries, cycles, batches whose results come in
// either order, scripts, [Messages], compactions and boundaries.
func Steps() *rapid.Generator[Step] {
	call := Calls()
	calls := rapid.SliceOfN(call, 1, 4)
	retries := rapid.Custom(func(t *rapid.T) Step {
		return Times(rapid.IntRange(2, 5).Draw(t, "times"), call.Draw(t, "call"))
	})
	return rapid.OneOf(
		retries,
		rapid.Map(call, func(c Call) Step { return c }),
		Messages(),
		retries,
		rapid.Custom(func(t *rapid.T) Step {
			return Times(rapid.IntRange(2, 5).Draw(t, "laps"), call.Draw(t, "first"), call.Draw(t, "second"))
		}),
		rapid.Map(calls, func(c []Call) Step { return Together(c...) }),
		rapid.Map(calls, func(c []Call) Step { return Overtaking(c...) }),
		rapid.Map(calls, func(c []Call) Step { return Script("done", c...) }),
		rapid.SampledFrom([]Step{
			Compaction("The build is being fixed."), Compaction("正在修复构建。Never force-push to main."),
			Interruption(), Events(waymark.Boundary{Reason: "resume"}),
		}),
	)
}

// Messages generates human, injected and assistant messages in English and
// Chinese, among them corrections and standing instructions.
func Messages() *rapid.Generator[Step] {
	text := rapid.SampledFrom([]string{
		"No, that's wrong. Revert it.", "Carry on.", "不对，撤销刚才的修改。", "继续。", "Now stop the server.",
		"Look at main.go again.", "Never force-push to main.", "必须先跑测试。",
	})
	usage := &waymark.Usage{Input: 900, Output: 12, CacheRead: 300}
	return rapid.OneOf(rapid.Map(text, Human), rapid.Map(text, Injected), rapid.Map(text, Assistant),
		rapid.Just(Events(waymark.AssistantMessage{Reasoning: "One more try.", Usage: usage})))
}

// Calls generates shell commands, reads, edits and searches with every outcome,
// or none. The pools are small so that calls and results do repeat.
func Calls() *rapid.Generator[Call] {
	calls := []Call{
		Shell("go test ./..."), Read("main.go"), Edit("main.go", "a", "b"), Shell("cat main.go"), Read("docs/说明.md"),
		Shell("go test ./... -v"), Shell("go test ./... | tail -5"), Shell("cd web && npm run build"),
		ReadLines("main.go", 1, 20), Edit("main.go", "b", "a"), Shell("sed -i s/a/b/ main.go"),
		Shell("grep -rn TODO ."), Shell("sleep 5"), Shell("git status"),
		Tool("bash", `{"command":"make lint","description":"Lint","timeout":60}`),
		Tool("search", `{"query":"TODO","filter":{"kind":"file","depth":2}}`),
		Tool("apply_patch", "*** Begin Patch\n*** Update File: main.go\n@@\n-a\n+b\n*** End Patch"),
	}
	results := []waymark.ToolResult{
		{Outcome: waymark.Failure, Text: "--- FAIL: TestAdd (0.01s)\nFAIL"},
		{Outcome: waymark.Success, Text: "package main\n"},
		{Outcome: waymark.Success, Text: "package main\n\n// 入口\nfunc main() {}\n"},
		{Outcome: waymark.Failure, Text: "错误：找不到文件", ExitCode: new(2), FromText: true},
		{Outcome: waymark.Success, Text: "a long listing", Tokens: 4500},
		{Outcome: waymark.Success, Text: strings.Repeat("line 12 of 34\n", 50), Shown: "line 12 of 34 [cut]"},
		{Outcome: waymark.Failure, ExitCode: new(1)},
		{Outcome: waymark.Success, Text: "file unchanged", Unchanged: true},
		{Outcome: waymark.Interrupted, Text: "timed out"},
		{Outcome: waymark.Denied, Text: "rejected", ByUser: true},
		{Outcome: waymark.Unknown, Text: "still running"},
		{Outcome: waymark.Unresolved},
	}
	return rapid.Custom(func(t *rapid.T) Call {
		return rapid.SampledFrom(calls).Draw(t, "call").Returns(rapid.SampledFrom(results).Draw(t, "result"))
	})
}
