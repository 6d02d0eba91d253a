package retro_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func afterSubagent(n int, steps ...rt.Step) rt.Step {
	return seq(rt.Tool("Task", "{}"), rt.Assistant("Started."), rt.Times(n, steps...))
}

func wokenBySubagents(n int) rt.Step {
	return afterSubagent(n, rt.Injected("A worker is idle."), rt.Assistant("Still waiting."))
}

func TestIdleWakeups(t *testing.T) {
	notice, reply := rt.Injected("A worker is idle."), rt.Assistant("Still waiting.")
	testRule(t, retro.IdleWakeups(), []ruleCase{
		{"eight", wokenBySubagents(8), "[5 7 9 11 13 15 17 19] medium", nil},
		{"seven", wokenBySubagents(7), "", nil},
		{"with no subagent", rt.Times(9, notice, reply), "", nil},
		{"each leads to a call", afterSubagent(9, notice, reply, rt.Shell("ls"), reply), "", nil},
		{"each leads to a report", afterSubagent(9, notice, rt.Assistant(strings.Repeat("Found. ", 100))), "", nil},
		{"the user asks", afterSubagent(9, rt.Human("Done?"), notice, reply), "", nil},
	})
}

func TestIdleWakeupsAreChargedTheirRequests(t *testing.T) {
	usage := rt.Events(waymark.AssistantMessage{Usage: &waymark.Usage{Input: 1000}})
	steps := afterSubagent(8, rt.Injected("A worker is idle."), usage, rt.Assistant("Still waiting."))
	if cost := firstFinding(t, retro.IdleWakeups(), steps).Cost; cost.InputTokens < 7000 {
		t.Errorf("got %+v", cost)
	}
}

func ExampleIdleWakeups() {
	tell(retro.IdleWakeups(), wokenBySubagents(8))
	// Output:
	// After it started subagents, the agent was woken 8 times by a notice, only to reply briefly and make no call.
}
