package retro_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func TestTimeline(t *testing.T) {
	got := analyze(t, rt.Session(
		sized(rt.Shell("make").Unanswered(), 0), sized(rt.Shell("ls"), 7), rt.Compaction("So far."), sized(rt.Shell("make all").Fails("no"), 9),
	), withTimeline).Timeline
	want := []retro.Bar{
		{Calls: 1, Seq: 3, Tokens: 7, Outcome: waymark.Success, Name: "ls", Worst: 3, Largest: 3},
		{Calls: 1, Seq: 6, Tokens: 9, Outcome: waymark.Failure, Name: "make all", Worst: 6, Largest: 6},
		{Calls: 1, Seq: 6, Outcome: waymark.Unresolved, Name: "make", Worst: 1, Largest: 1},
	}
	if diff := cmp.Diff(want, got.Bars) + cmp.Diff([]int{1}, got.Compactions); diff != "" {
		t.Error(diff)
	}
}

func TestLongTimelineKeepsFailuresAndPeaks(t *testing.T) {
	for _, n := range []int{2000, 2001, 4000, 4001, 9003} {
		ls := sized(rt.Shell("ls"), 1)
		bars := analyze(t, rt.Session(rt.Times(7, ls), rt.Shell("make").Fails("no"), sized(rt.Shell("pwd"), 900), rt.Times(n-9, ls)), withTimeline).Timeline.Bars
		calls := 0
		for i, bar := range bars {
			if calls += bar.Calls; i < len(bars)-1 && bar.Calls != bars[0].Calls {
				t.Fatalf("%d calls: bar %d holds %d, the first %d", n, i, bar.Calls, bars[0].Calls)
			}
		}
		failed, peak := bars[7/bars[0].Calls], bars[8/bars[0].Calls]
		if calls != n || len(bars) > 2000 || len(bars) <= 1000 || failed.Outcome != waymark.Failure || failed.Name != "make" || peak.Tokens != 900 {
			t.Errorf("%d calls: %d in %d bars, with %+v and %+v", n, calls, len(bars), failed, peak)
		}
	}
}
