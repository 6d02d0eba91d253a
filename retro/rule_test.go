package retro_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

type option = func(*retro.Config)

func seq(steps ...rt.Step) rt.Step { return rt.Times(1, steps...) }

// analyze counts four characters as a token, so that a test can work sizes out.
func analyze(t *testing.T, session waymark.Session, options ...option) *retro.Report {
	t.Helper()
	cfg := retro.DefaultConfig()
	cfg.TokenEstimator = "chars4"
	cfg.Rules = []retro.Rule{retro.RepeatedFailure(), retro.RepeatedRead(), retro.HugeOutput(), retro.UserCorrection()}
	for _, apply := range options {
		if apply != nil {
			apply(&cfg)
		}
	}
	report, err := retro.Analyze(session, cfg)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// A ruleCase wants each finding as its seqs, confidence and match, if any.
type ruleCase struct {
	name   string
	steps  rt.Step
	want   string
	option option
}

func testRule(t *testing.T, rule retro.Rule, cases []ruleCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			report := analyze(t, rt.Session(c.steps), c.option, func(cfg *retro.Config) { cfg.Rules = []retro.Rule{rule} })
			var got []string
			for _, f := range report.Findings {
				var seqs []int
				for _, e := range f.Evidence {
					seqs = append(seqs, e.Seq)
				}
				got = append(got, strings.TrimSpace(fmt.Sprintf("%v %s %s", seqs, f.Confidence, f.Match)))
			}
			slices.Sort(got)
			equal(t, c.want, strings.Join(got, "; "))
		})
	}
}

func firstFinding(t *testing.T, rule retro.Rule, steps rt.Step) retro.Finding {
	t.Helper()
	report := analyze(t, rt.Session(steps), func(cfg *retro.Config) { cfg.Rules = []retro.Rule{rule} })
	if len(report.Findings) == 0 {
		t.Fatal("no finding")
	}
	return report.Findings[0]
}

func TestLaws(t *testing.T) {
	failing, read := rt.Shell("make deploy").Fails("no rule"), rt.Read("planted.go").Prints("package planted")
	loops := map[string][]rt.Law{"R1": {rt.FindsLoop(failing, failing, failing)}, "R2": {rt.FindsLoop(read, read, read)}}
	triggers := map[string]rt.Step{
		"R7": triesAtTheTests(), "R8": editsTakenBack(), "R9": failingInCI(), "R10": rt.Times(2, refused(failing)),
		"R11": searchesForOneName(), "R12": rt.Times(5, rt.Shell("sleep 9")), "R13": carriedLog(), "R14": cacheLostOverLunch(),
		"R15": rt.Times(10, rt.Edit("a.go", "a", "b")), "R16": editsBeforeReading(),
		"R17": cartReadAgainInParts(), "R18": rt.Times(3, listKeptAlone()), "R19": reviewersOfOneEdit(),
		"R20": lasting(rt.Tool("Task", "{}"), 3*time.Hour), "R21": wokenBySubagents(8),
	}
	for _, rule := range retro.DefaultConfig().Rules {
		t.Run(rule.ID, func(t *testing.T) {
			if trigger := triggers[rule.ID]; trigger != nil {
				rt.CheckWith(t, rule, []rt.Step{trigger})
			} else {
				rt.Check(t, rule, loops[rule.ID]...)
			}
		})
	}
}

// tell prints what a rule finds in some steps.
func tell(rule retro.Rule, steps ...rt.Step) {
	cfg := retro.DefaultConfig()
	cfg.Rules = []retro.Rule{rule}
	report, err := retro.Analyze(rt.Session(steps...), cfg)
	if err != nil {
		panic(err)
	}
	for _, f := range report.Findings {
		fmt.Println(f.Summary)
	}
}

func TestNeutralLogKeepsTheSizeOfArguments(t *testing.T) {
	for _, args := range []string{`{"command":"make && make test 2>&1"}`, `{"command": "make", "cwd": "a", "timeout": 5}`} {
		if err := rt.Deterministic(retro.RepeatedFailure(), rt.Session(rt.Tool("bash", args))); err != nil {
			t.Errorf("%s: %v", args, err)
		}
	}
}
