package retro_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func TestHeadlineCountsAndListsWhatHadACost(t *testing.T) {
	for language, want := range map[retro.Language]string{
		"en": "4 findings took 40% of the session's cost: a 10%, b 10%, c 10%, and more. 1 more had no cost to count.",
		"zh": "4 项发现占了会话开销的 40%：a 10%、b 10%、c 10% 等。另有 1 项没有可计的开销。",
	} {
		report := analyze(t, rt.Session(triesAtTheTests()), allRules)
		model := report.Findings[0]
		model.Weak, model.Cost = false, retro.Cost{}
		report.Findings = []retro.Finding{model}
		for _, title := range []string{"a", "b", "c", "d"} {
			model.Title, model.Cost = title, retro.Cost{WeightedTokens: 100, Share: 0.1}
			report.Findings = append(report.Findings, model)
		}
		report.Language, report.Waste.Share = language, 0.4
		if text := render(t, report)["txt"]; !strings.Contains(text, want) {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
}

func TestTextGivesOneLineAndCountsThePartsOfAFinding(t *testing.T) {
	report := analyze(t, rt.Session(triesAtTheTests()), allRules)
	whole := report.Findings[0]
	whole.Weak = false
	for i := range whole.Evidence {
		whole.Evidence[i].Line = 40 + i
	}
	part := retro.Finding{ID: "R3-1", Rule: "R3", Title: "Huge output", Under: whole.ID, Evidence: whole.Evidence}
	report.Findings = []retro.Finding{whole, part, part}
	text := render(t, report)["txt"]
	for _, want := range []string{"seq 2 4 6, from line 40 ·", "Includes R3 Huge output ×2\n"} {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
}

func TestOneTokenIsSingular(t *testing.T) {
	report := analyze(t, rt.Session(sized(rt.Shell("ls"), 1)))
	report.Content.Tokens = 1
	for format, text := range render(t, report) {
		if strings.Contains(text, " 1 tokens") {
			t.Errorf("%s has a plural for one token:\n%s", format, text)
		}
	}
}
