package retro_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func TestOrderOfMinorFindings(t *testing.T) {
	detour := seq(rt.Shell("git push").Fails("no upstream"), rt.Shell("git push -u origin tax"))
	session := rt.Session(detour, sized(rt.Read("plan.md"), 20_000), rt.Times(30, rt.Shell("ls")), carriedLog())
	report := analyze(t, session, func(cfg *retro.Config) {
		cfg.Rules = []retro.Rule{retro.HugeOutput(), retro.SeveralTries(), retro.CarriedOutput()}
	})
	var ids []string
	for _, f := range report.Findings {
		ids = append(ids, f.ID)
	}
	// The output that an episode explains comes before the costlier one that stands alone.
	equal(t, []string{"R13-1", "R7-1", "R3-2", "R3-1"}, ids)

	var text strings.Builder
	if err := report.WriteText(&text); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(text.String(), "R7-1") {
		t.Errorf("the text shows a trifle:\n%s", &text)
	}
}

func TestManyPollsLeadThoughEachWasCheap(t *testing.T) {
	usage := rt.Events(waymark.AssistantMessage{Usage: &waymark.Usage{Input: 1000}})
	steps := seq(rt.Times(6, usage, rt.Shell("sleep 9")), rt.Times(300, usage, rt.Read("a.go")))
	equal(t, false, firstFinding(t, retro.Polling(), steps).Weak)
}

func TestACostlyFindingLeadsThoughUnsure(t *testing.T) {
	red, fix := rt.Shell("go test ./...").Fails("--- FAIL: TestTax"), rt.Edit("tax.go", "a", "b")
	usage := billed(51, 161_000, 0)
	steps := seq(cacheLostOverLunch(), rt.Times(2, usage, red, usage, fix), usage, rt.Shell("go test ./..."))
	var got []string
	for _, f := range analyze(t, rt.Session(steps), allRules).Findings {
		if !f.Weak {
			got = append(got, f.ID+" "+string(f.Confidence))
		}
	}
	// The pause cost more, but what the agent did comes first.
	equal(t, []string{"R7-1 low", "R14-1 low"}, got)
}

func TestHeadlineOwnsUpToMinorFindings(t *testing.T) {
	report := analyze(t, rt.Session(reviewersOfOneEdit()), allRules)
	if text := render(t, report)["txt"]; !strings.Contains(text, "No clear waste, only minor or unsure findings.") {
		t.Errorf("got:\n%s", text)
	}
}
