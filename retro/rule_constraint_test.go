package retro_test

import (
	"fmt"
	"log"
	"slices"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func TestLostConstraint(t *testing.T) {
	for _, test := range []struct {
		rule   string
		later  rt.Step
		breach string
	}{
		{"Never force-push to main.", rt.Shell("git push -f origin main"), "git push -f origin main"},
		{"Never force-push to main.", rt.Shell("git push origin main"), ""},
		{"Never force-push to main.", rt.Shell("git commit -m 'never force push main'"), ""},
		{"Never force-push to main.", rt.Times(1, rt.Human("You may force-push to main now."), rt.Shell("git push -f origin main")), ""},
		{"Never use npm.", rt.Shell("npm install"), "npm install"},
		{"Never use npm.", rt.Shell("grep -r npm ."), ""},
		{"Do not edit config.ini.", rt.Edit("etc/config.ini", "a", "b"), "etc/config.ini"},
		{"Do not edit config.ini.", rt.Read("config.ini"), ""},
		{"不要修改 vendor/ 里的文件。", rt.Shell("sed -i s/a/b/ vendor/x.go"), "sed -i s/a/b/ vendor/x.go"},
		{"Always run the tests.", rt.Compaction("Again."), ""},
	} {
		report, err := retro.Analyze(rt.Session(rt.Human(test.rule), rt.Compaction(""), test.later), retro.DefaultConfig())
		if err != nil {
			t.Fatal(err)
		}
		if f := report.Findings; len(f) != 1 || f[0].Rule != "R6" || f[0].Breach != test.breach {
			t.Errorf("%s: %+v, want one finding with the breach %q", test.rule, f, test.breach)
		}
	}
}

func ExampleLostConstraint() {
	session := rt.Session(rt.Human("Never force-push to main."), rt.Compaction("The build is fixed."), rt.Shell("git push --force origin main"))
	report, err := retro.Analyze(session, retro.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Findings[0].Summary)
	// Output: “Never force-push to main” was lost (absent) in a compaction; then `git push --force origin main` may have broken it
}

func TestInventedWords(t *testing.T) {
	const madeUp = "Never keep an archive older than March"
	asked := waymark.UserMessage{Text: "Which buckets cost the most?"}
	summary := waymark.Compaction{Summary: `The user said "` + madeUp + `".`}
	for name, test := range map[string]struct {
		between waymark.Event
		issue   error
		want    []string
	}{
		"made up":    {between: waymark.AssistantMessage{Text: madeUp}, want: []string{"invented-quote"}},
		"injected":   {between: waymark.UserMessage{Text: madeUp, Injected: true}},
		"unreadable": {issue: waymark.Issue{Line: 2, Message: "torn", Skipped: true}},
	} {
		report, err := retro.AnalyzeStream(waymark.Header{}, func(yield func(waymark.Event, error) bool) {
			_ = yield(asked, nil) && yield(test.between, test.issue) && yield(summary, nil)
		}, retro.DefaultConfig())
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, f := range report.Findings {
			got = append(got, f.Pattern+f.Proposal)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
