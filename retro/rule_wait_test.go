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
	build := rt.Shell("make all")
	testRule(t, retro.LongWait(), []ruleCase{
		{"a command", lasting(build, 2*time.Hour), "[2] medium", nil},
		{"only the longest", seq(lasting(build, 2*time.Hour), lasting(build, 3*time.Hour)), "[4] medium", nil},
		{"a slow build", lasting(build, 40*time.Minute), "", nil},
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

func ExampleLongWait() {
	tell(retro.LongWait(), lasting(rt.Tool("Task", "{}"), 3*time.Hour))
	// Output:
	// A subagent returned only after 3.0 h.
}
