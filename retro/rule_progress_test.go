package retro_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func TestNoProgress(t *testing.T) {
	status, test := rt.Shell("git status").Prints("clean"), rt.Shell("go test").Fails("FAIL")
	poll := rt.Tool("job_output", `{"id":"j"}`).Prints("running")
	each := func(n int, step func(i int) rt.Step) rt.Step {
		var steps []rt.Step
		for i := range n {
			steps = append(steps, step(i))
		}
		return rt.Times(1, steps...)
	}
	lines := strings.Repeat("code\n", 30)
	for name, test := range map[string]struct {
		step rt.Step
		want string // pattern, count and repeated calls
	}{
		"four alike":        {rt.Times(4, status), ""},
		"five alike":        {rt.Times(5, status), "same-call 5 4"},
		"three laps":        {rt.Times(3, status, test), ""},
		"nine laps":         {rt.Times(9, status, test), "cycle 9 17"},
		"edit and revert":   {rt.Times(4, rt.Edit("a", "x", "y"), rt.Edit("a", "y", "x")), "cycle 4 6"},
		"edit and retest":   {each(9, func(i int) rt.Step { return rt.Times(1, rt.Edit("a", "x", fmt.Sprint(i)), test) }), "edit-retest 9 8"},
		"a few polls":       {rt.Times(12, poll), ""},
		"busy polling":      {rt.Times(14, poll), "polling 14 13"},
		"patient polling":   {rt.Times(30, poll, rt.Shell("sleep 5")), ""},
		"outcome unknown":   {rt.Times(5, rt.Shell("make").Ends(waymark.Unknown, "no rule")), "same-call 5 4"},
		"denied":            {rt.Times(5, status.Ends(waymark.Denied, "no")), "same-call 5 4"},
		"one error":         {each(6, func(i int) rt.Step { return rt.Tool(fmt.Sprint("t", i), "{}").Fails("expired") }), "same-error 6 5"},
		"overlap":           {each(6, func(i int) rt.Step { return rt.ReadLines("a", 10+i, 30).Prints(lines) }), "overlap 6 4"},
		"paging":            {each(9, func(i int) rt.Step { return rt.ReadLines("a", 1+20*i, 30).Prints(lines) }), ""},
		"compactions":       {rt.Times(4, rt.Read("a").Prints("a"), rt.Compaction("s")), "after-compaction 4 3"},
		"what R1 finds too": {rt.Times(9, test), "same-call 9 8"},
		"what R2 finds too": {rt.Times(9, test, rt.Read("a").Prints("a")), "cycle 9 17"},
	} {
		cfg := retro.DefaultConfig()
		cfg.Rules = []retro.Rule{retro.NoProgress()}
		report, err := retro.Analyze(rt.Session(test.step), cfg)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, f := range report.Findings {
			got += fmt.Sprint(f.Pattern, " ", f.Count, " ", f.Repeated)
		}
		if got != test.want {
			t.Errorf("%s: %q, want %q", name, got, test.want)
		}
	}
}

func ExampleNoProgress() {
	status, diff := rt.Shell("git status").Prints("M a.go"), rt.Shell("git diff").Prints("+x")
	report, err := retro.Analyze(rt.Session(rt.Times(4, status, diff)), retro.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Findings[0].Summary)
	// Output: A cycle of calls with `git status` went round 4 times with nothing new
}

func TestGitStatusIsNoPollLiveEither(t *testing.T) {
	engine, err := retro.NewEngine(waymark.Header{}, retro.DefaultConfig())
	if err != nil {
		t.Fatal(err)
	}
	status := rt.Shell("cd web && git status -s").Prints("M jobs/pending running")
	var patterns []string
	for _, event := range rt.Session(rt.Times(6, status)).Events {
		placed, _ := engine.Place(event) // the steps give valid events
		for _, f := range engine.Run(placed) {
			patterns = append(patterns, f.Pattern)
		}
	}
	equal(t, []string{"same-call"}, patterns)
}
