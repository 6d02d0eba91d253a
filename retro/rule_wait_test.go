package retro_test

import (
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func lasting(call rt.Call, took time.Duration) rt.Call {
	call.Call.Time = time.Date(2026, 5, 4, 9, 0, 0, 0, time.UTC)
	call.Result.Time = call.Call.Time.Add(took)
	return call
}

func TestLongWait(t *testing.T) {
	build, agent := rt.Shell("make all"), rt.Tool("Task", "{}")
	testRule(t, retro.LongWait(), []ruleCase{
		{"a subagent", lasting(agent, 2*time.Hour), "[2] medium", nil},
		{"a timeout", lasting(build.Ends(waymark.Interrupted, "timed out"), 2*time.Hour), "[2] medium", nil},
		{"only the longest", seq(lasting(agent, 2*time.Hour), lasting(agent, 3*time.Hour)), "[4] medium", nil},
		{"a slow subagent", lasting(agent, 40*time.Minute), "", nil},
		{"an edit approved next morning", lasting(rt.Edit("tax.go", "a", "b"), 9*time.Hour), "", nil},
		{"a command approved next morning", lasting(rt.Shell("git push"), 9*time.Hour), "", nil},
		{"a question", lasting(rt.Tool("AskUserQuestion", "{}"), 2*time.Hour), "", nil},
		{"a late refusal", lasting(refused(build), 2*time.Hour), "", nil},
		{"no times", build, "", nil},
	})
}

func TestAWaitThatTookMostOfTheTimeLeads(t *testing.T) {
	usage := rt.Events(waymark.AssistantMessage{Usage: &waymark.Usage{Input: 1000}})
	session := rt.Session(usage, lasting(rt.Tool("Task", "{}"), 5*time.Hour), rt.Times(200, usage, rt.Shell("ls")))
	report := analyze(t, session, func(cfg *retro.Config) { cfg.Rules = []retro.Rule{retro.LongWait()} })
	const want = "long wait 0.5%. That was 100% of its time."
	if text := render(t, report)["txt"]; !strings.Contains(text, want) {
		t.Errorf("want %q in:\n%s", want, text)
	}
}

func TestAWaitForApprovalIsNotTheSessionsTime(t *testing.T) {
	equal(t, 0, analyze(t, rt.Session(rt.Shell("ls"), lasting(rt.Edit("tax.go", "a", "b"), 9*time.Hour))).Cost.Seconds)
}

func ExampleLongWait() {
	tell(retro.LongWait(), lasting(rt.Tool("Task", "{}"), 3*time.Hour))
	// Output:
	// A subagent returned only after 3.0 h.
}
