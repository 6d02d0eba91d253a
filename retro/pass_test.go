package retro_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	"github.com/waymark/waymark/retro/retrotest"
)

func TestARuleMayReuseItsEvidence(t *testing.T) {
	var pair []waymark.Evidence
	everySecond := retro.EachAttempt(func(p *retro.Pass, a *waymark.Attempt) {
		pair = append(pair, a.Evidence())
		if len(pair) == 2 {
			p.Notify(retro.Finding{Evidence: pair})
			pair = pair[:0]
		}
	})
	cfg := retro.DefaultConfig()
	cfg.Rules = []retro.Rule{{ID: "pairs", New: everySecond}}
	report, err := retro.Analyze(retrotest.Session(retrotest.Times(4, retrotest.Shell("make"))), cfg)
	if err != nil {
		t.Fatal(err)
	}
	got := map[string][]int{}
	for _, f := range report.Findings {
		got[f.ID] = []int{f.Evidence[0].Seq, f.Evidence[1].Seq}
	}
	if diff := cmp.Diff(map[string][]int{"pairs-1": {2, 4}, "pairs-2": {6, 8}}, got); diff != "" {
		t.Errorf("the seqs of the evidence (-want +got):\n%s", diff)
	}
}
