package retrotest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// A spoiler makes a finding of every attempt, and lets a test spoil it.
type spoiler struct {
	pass   *retro.Pass
	spoil  func(*spoiler, *waymark.Attempt, *retro.Finding)
	events int
	found  []retro.Finding
}

func (s *spoiler) Event(waymark.Event)       { s.events++ }
func (s *spoiler) Findings() []retro.Finding { return s.found }

func (s *spoiler) Attempt(a *waymark.Attempt) {
	f := retro.Finding{Evidence: []waymark.Evidence{a.Evidence()}}
	s.spoil(s, a, &f)
	s.found = append(s.found, f)
}

func spoiled(spoil func(*spoiler, *waymark.Attempt, *retro.Finding)) retro.Rule {
	return retro.Rule{ID: "X", New: func(p *retro.Pass) retro.Observer { return &spoiler{pass: p, spoil: spoil} }}
}

func TestEachLawCatchesABrokenRule(t *testing.T) {
	failing := rt.Shell("make deploy").Fails("no rule")
	loop, shared := rt.FindsLoop(failing, failing, failing), 0
	for _, test := range []struct {
		name, complaint string
		law             rt.Law
		spoil           func(*spoiler, *waymark.Attempt, *retro.Finding)
	}{
		{"shared state", "second run", rt.Deterministic, func(_ *spoiler, _ *waymark.Attempt, f *retro.Finding) { shared++; f.Count = shared }},
		{"wrong seq", "no event", rt.RealEvidence, func(_ *spoiler, _ *waymark.Attempt, f *retro.Finding) { f.Evidence[0].Seq++ }},
		{"wrong call", "no call", rt.RealEvidence, func(_ *spoiler, a *waymark.Attempt, f *retro.Finding) { f.Evidence[0].CallSeq = a.Result.Seq }},
		{"counts twice", "twice", rt.BoundedWaste, func(s *spoiler, a *waymark.Attempt, f *retro.Finding) {
			if len(s.found) == 0 {
				f.Evidence, f.Repeated = append(f.Evidence, a.Evidence()), 2
			}
		}},
		{"threshold upside down", "threshold", rt.Monotonic, func(s *spoiler, _ *waymark.Attempt, f *retro.Finding) { f.Repeated = s.pass.Config.FailLoopMin - 3 }},
		{"counts every event", "injected", rt.IgnoresInjected, func(s *spoiler, _ *waymark.Attempt, f *retro.Finding) { f.Count = s.events }},
		{"raw arguments", "keys", rt.IgnoresKeyOrder, func(_ *spoiler, a *waymark.Attempt, f *retro.Finding) { f.Subject = a.Call.Args }},
		{"counts turns", "inherited", rt.IgnoresInherited, func(_ *spoiler, a *waymark.Attempt, f *retro.Finding) { f.Count = a.Call.Turn }},
		{"blind to loops", "one by one", loop, func(*spoiler, *waymark.Attempt, *retro.Finding) {}},
		{"blind to batches", "together", loop, func(_ *spoiler, _ *waymark.Attempt, f *retro.Finding) { f.Repeated = 1 }},
		{"blind to scripts", "script", loop, func(_ *spoiler, a *waymark.Attempt, f *retro.Finding) {
			if a.Result.Seq == a.Call.Seq+1 {
				f.Repeated = 1
			}
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			for seed := range 50 {
				if err := test.law(spoiled(test.spoil), rt.Sessions().Example(seed)); err != nil {
					if !strings.Contains(err.Error(), test.complaint) {
						t.Errorf("got %v, want a complaint of %q", err, test.complaint)
					}
					return
				}
			}
			t.Error("the law held")
		})
	}
}

func TestASoundRuleObeysTheLaws(t *testing.T) {
	rt.Check(t, spoiled(func(*spoiler, *waymark.Attempt, *retro.Finding) {}))
}

// A law proves nothing on sessions in which no rule fires.
func TestSessionsAreEventful(t *testing.T) {
	seen := map[string]int{}
	for seed := range 200 {
		report, err := retro.Analyze(rt.Sessions().Example(seed), retro.DefaultConfig())
		if err != nil || strings.Contains(fmt.Sprint(report.Issues), "seq") { // an event is out of place
			t.Fatalf("seed %d: %v, %+v", seed, err, report)
		}
		for _, f := range report.Findings {
			seen[f.Rule]++
		}
		for outcome, n := range report.Counts.Outcomes {
			seen[string(outcome)] += n
		}
		seen["script"] += report.Counts.ScriptCalls
		seen["compaction"] += report.Counts.Compactions
	}
	for what := range strings.FieldsSeq("R1 R2 R3 R4 success failure interrupted denied unknown unresolved script compaction") {
		if seen[what] < 10 {
			t.Errorf("%s came up %d times in 200 sessions", what, seen[what])
		}
	}
}

func TestSession(t *testing.T) {
	ls := rt.Shell("ls")
	var got []string
	for _, event := range rt.Session(rt.Times(2, ls), rt.Together(ls.Unanswered(), ls), rt.Overtaking(ls, ls), rt.Script("", ls)).Events {
		switch e := event.(type) {
		case waymark.ToolCall:
			got = append(got, fmt.Sprintf("%s@%d%s", e.ID, e.Step, e.Script))
		case waymark.ToolResult:
			got = append(got, e.ID)
		}
	}
	if diff := cmp.Diff(strings.Fields("c1@1 c1 c2@2 c2 c3@3 c4@3 c4 c5@4 c6@4 c6 c5 c7@5 c8@5c7 c8 c7"), got); diff != "" {
		t.Error(diff)
	}
}
