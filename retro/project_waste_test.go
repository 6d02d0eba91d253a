package retro_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// wasteful returns the report of a session a day, each of which fails as often as its digit says.
func wasteful(t *testing.T, digits string) *retro.ProjectReport {
	t.Helper()
	project, err := retro.NewProject(retro.DefaultConfig())
	if err != nil {
		t.Fatal(err)
	}
	for i, digit := range digits {
		session := rt.Session(rt.Human(fmt.Sprint("Task ", i, " with password=hunter2x")), rt.Read("a.go").Prints("package a"),
			rt.Times(int(digit-'0'), rt.Shell("make").Fails("error: no rule")))
		session.Header.ID, session.Header.Cwd = fmt.Sprint("s", i), "/src/shop"
		session.Header.Created = time.Date(2026, 3, 1+i, 0, 0, 0, 0, time.UTC)
		if err := project.Add(session.Header.ID, session.Header, session.All()); err != nil {
			t.Fatal(err)
		}
	}
	return project.Report()
}

func TestProjectDirection(t *testing.T) {
	for digits, want := range map[string]retro.Course{
		"876781111311": retro.Falling,
		"111131787678": retro.Rising,
		"818181818181": retro.Unclear,
		"931313131131": retro.Unclear,
		"99991111":     retro.TooFew,
		"911111111111": retro.TooFew, // one bad session is no trend
	} {
		if r := wasteful(t, digits); r.Direction.Course != want || r.Kinds[0].Direction.Course != want {
			t.Errorf("%s: got %+v and %+v, want %s", digits, r.Direction, r.Kinds[0].Direction, want)
		}
	}
}

func TestProjectNamesItsCostliest(t *testing.T) {
	r := wasteful(t, "1941")
	first, kind := r.Costliest[0], r.Kinds[0]
	got := fmt.Sprintln(r.Name, first.Session, first.Prompt, first.Finding, r.Costliest[1].Session, kind.Title, kind.Sessions)
	if want := "shop s1 Task 1 with password=[masked] R1-1 s2 Repeated failure 2\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
	if kind.Cost.Share != r.Waste.Share || r.Waste.Share <= 0 || r.Waste.WeightedTokens >= r.Cost.WeightedTokens {
		t.Errorf("the only kind costs %+v, of %+v wasted and %+v in all", kind.Cost, r.Waste, r.Cost)
	}
	var text, markdown, page strings.Builder
	if err := errors.Join(r.WriteText(&text), r.WriteMarkdown(&markdown), r.WriteHTML(&page)); err != nil {
		t.Fatal(err)
	}
	for _, out := range []string{text.String(), markdown.String(), page.String()} {
		for _, want := range []string{"Project shop", "too few sessions to tell", "2026-03-02 · s1", "2 findings in 2 sessions"} {
			if !strings.Contains(out, want) {
				t.Errorf("%q is missing from %.40q", want, out)
			}
		}
	}
}

func TestProjectPageIsHonestAboutWhatItLeavesOut(t *testing.T) {
	days := []retro.Day{
		{Date: "2026-01-02", Totals: retro.Totals{ToolCalls: 5, Failures: 1}},
		{Date: "2026-01-03", Totals: retro.Totals{ToolCalls: 500, Failures: 20}},
	}
	evidence := make([]retro.LessonEvidence, 20)
	evidence[0] = retro.LessonEvidence{Source: "a.jsonl", Began: time.Date(2026, 1, 3, 0, 0, 0, 0, time.UTC)}
	lessons := []retro.Lesson{{Sessions: 31, Evidence: evidence}}
	for want, report := range map[string]retro.ProjectReport{
		"failed (peak 4.0%)":           {Trend: days},
		"88 calls failed":              {Sessions: 9, Totals: retro.Totals{Failures: 88}},
		"latest 20 of its 31 sessions": {Lessons: lessons},
		"2026-01-03 · a.jsonl":         {Lessons: lessons},
	} {
		var page strings.Builder
		if err := report.WriteHTML(&page); err != nil || !strings.Contains(page.String(), want) {
			t.Errorf("%q is missing (%v)", want, err)
		}
	}
}
