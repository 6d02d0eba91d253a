package retro_test

import (
	"os"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func TestPolling(t *testing.T) {
	status, look := rt.Shell("gh pr checks 12").Prints("pending"), rt.Read("a.go")
	poll := rt.Tool("wait", `{"job":1}`).Ends(waymark.Unknown, "")
	poll.Call.Continues = "c1"
	testRule(t, retro.Polling(), []ruleCase{
		{"a status", rt.Times(5, status), "[2 4 6 8 10] medium", nil},
		{"a running command", seq(rt.Shell("make e2e").Ends(waymark.Unknown, ""), rt.Times(5, poll)), "[4 6 8 10 12] medium", nil},
		{"the status of any program", rt.Times(5, rt.Shell("acme status").Prints("busy")), "[2 4 6 8 10] medium", nil},
		{"other work of any program", rt.Times(5, rt.Shell("acme import").Prints("done")), "", nil},
		{"one job, twice", rt.Times(2, rt.Times(5, status), rt.Times(5, rt.Shell("git push"))), "[2 4 6 8 10 22 24 26 28 30] high", nil},
		{
			"two jobs",
			seq(rt.Times(5, status), rt.Times(5, look), rt.Times(5, rt.Shell("acme status"))),
			"[2 4 6 8 10] medium; [22 24 26 28 30] medium", nil,
		},
		{"a few", rt.Times(4, status), "", nil},
		{"beside other work", rt.Times(5, rt.Together(poll, look)), "", nil},
		{"with news each time", rt.Times(5, status.Prints(strings.Repeat("built\n", 500))), "", nil},
		{"a file of the project", rt.Times(5, look), "", nil},
		{"after each push", rt.Times(5, rt.Shell("git push"), status), "", nil},
		{"questions to the user", rt.Times(5, rt.Tool("ask_user", "{}")), "", nil},
	})
}

func TestPollingIsChargedItsRequests(t *testing.T) {
	log, err := os.ReadFile("testdata/polling.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	report := reportOf(t, log)
	first := report.Findings[0]
	equal(t, "R12-1", first.ID)
	equal(t, retro.Cost{Requests: 39, InputTokens: 5_070_000, OutputTokens: 780, WeightedTokens: 5_073_900, Share: 0.975}, first.Cost)
	for _, f := range report.Findings[1:] {
		equal(t, first.ID, f.Under)
	}
	equal(t, []retro.Proposal{}, report.Proposals)
}

func ExamplePolling() {
	tell(retro.Polling(), rt.Times(8, rt.Shell("sleep 20; gh pr checks 12").Prints("pending")))
	// Output:
	// After a first poll, 7 more requests only waited for a job. The main call was `sleep 20; gh pr checks 12`.
}
