package retro_test

import (
	"fmt"
	"html"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func withTimeline(c *retro.Config) { c.Timeline = true }

func htmlOf(t *testing.T, report *retro.Report) string {
	t.Helper()
	var page strings.Builder
	if err := report.WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func ExampleReport_WriteHTML() {
	cfg := retro.DefaultConfig()
	cfg.Timeline = true
	report, err := retro.Analyze(rt.Session(rt.Times(3, rt.Shell("make test").Fails("no rule"))), cfg)
	if err != nil {
		log.Fatal(err)
	}
	var page strings.Builder
	if err := report.WriteHTML(&page); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(report.Timeline.Bars), strings.Contains(page.String(), "<code>make test</code>"))
	// Output: 3 true
}

func ExampleProjectReport_WriteHTML() {
	report := retro.ProjectReport{Sessions: 3, Lessons: []retro.Lesson{{Text: "Run `make db` before the tests.", Proposed: true}}}
	var page strings.Builder
	if err := report.WriteHTML(&page); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(page.String(), "Run <code>make db</code> before the tests."))
	// Output: true
}

func TestHTMLCodeSpans(t *testing.T) {
	for text, want := range map[string]string{
		"`a` and `<b>`":  "<code>a</code> and <code>&lt;b&gt;</code>",
		"`` echo `x` ``": "<code>echo `x`</code>",
		"one ` alone":    "one ` alone",
		"{text} & {}":    "{text} &amp; {}",
	} {
		if page := htmlOf(t, &retro.Report{Proposals: []retro.Proposal{{Text: text}}}); !strings.Contains(page, "<p>"+want+"</p>") {
			t.Errorf("%q does not become %q", text, want)
		}
	}
}

func TestHTMLTextAddsNoMarkup(t *testing.T) {
	code := strings.NewReplacer("<code>", "", "</code>", "")
	notMarkup := regexp.MustCompile(`[^<>"]`)
	shape := func(text string) string {
		return notMarkup.ReplaceAllString(code.Replace(htmlOf(t, &retro.Report{
			Session: retro.Session{ID: text}, Findings: []retro.Finding{{ID: text, Title: text, Summary: text}},
			Proposals: []retro.Proposal{{Text: text}}, Timeline: &retro.Timeline{Bars: []retro.Bar{{Name: text}}},
		})), "")
	}
	want := shape("x")
	rapid.Check(t, func(t *rapid.T) {
		if text := rapid.StringOf(rapid.RuneFrom([]rune("<>\"'`{}&/ a\x1b"))).Draw(t, "text"); shape(text) != want {
			t.Fatal("the markup changed")
		}
	})
}

func TestHTMLIsMasked(t *testing.T) {
	key := "sk-" + strings.Repeat("a1B2", 8)
	page := htmlOf(t, analyze(t, everywhere("<script>\x1b[31m /home/someone/x "+key), withTimeline))
	for _, raw := range []string{"<script>", "\x1b", "someone", key} {
		if strings.Contains(page, raw) {
			t.Errorf("the page holds %q", raw)
		}
	}
	if !strings.Contains(page, html.EscapeString("<script>")) {
		t.Error("the text is missing")
	}
}

func TestHTMLChartNeedsTheTimeline(t *testing.T) {
	session := rt.Session(rt.Shell("ls"))
	got := []bool{
		strings.Contains(htmlOf(t, analyze(t, session)), "<figure>"),
		strings.Contains(htmlOf(t, analyze(t, session, withTimeline)), "<figure>"),
		strings.Contains(htmlOf(t, analyze(t, rt.Session(), withTimeline)), "<figure>"),
	}
	if diff := cmp.Diff([]bool{false, true, false}, got); diff != "" {
		t.Error(diff)
	}
}

func TestHTMLReturnsWriteErrors(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "closed"))
	if err != nil {
		t.Fatal(err)
	}
	file.Close()
	if new(retro.Report).WriteHTML(file) == nil || new(retro.ProjectReport).WriteHTML(file) == nil {
		t.Error("writing to a closed file succeeds")
	}
}

func TestHTMLTrendLeavesOutEmptyRows(t *testing.T) {
	var page strings.Builder
	report := retro.ProjectReport{Trend: []retro.Day{{Date: "2026-01-02"}, {Date: "2026-01-05", Totals: retro.Totals{ToolCalls: 4, Failures: 1}}}}
	if err := report.WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	if got := page.String(); !strings.Contains(got, "failed (peak 25%)") || strings.Contains(got, "Share of tokens") {
		t.Error("want a row for failures and none for repeats")
	}
}

func TestHTMLShowsTheLastStateOfACheckFirst(t *testing.T) {
	steps := []rt.Step{rt.Shell("go test ./all").Fails("FAIL")}
	for i := range 12 {
		steps = append(steps, rt.Shell(fmt.Sprint("go test ./p", i)).Prints("ok"))
	}
	page := htmlOf(t, analyze(t, rt.Session(append(steps, rt.Shell("go test ./all").Prints("ok"))...)))
	_, checks, _ := strings.Cut(page, "Checks seen")
	first, _, _ := strings.Cut(checks, "</li>")
	if !regexp.MustCompile(`> success<.*\./all.*earlier runs: failure`).MatchString(first) {
		t.Errorf("the first check is %s", first)
	}
}

func TestHTMLGivesEachCallOfAMergedBarItsOwnSize(t *testing.T) {
	session := rt.Session(
		sized(rt.Shell("make").Fails("no"), 3), sized(rt.Shell("pwd"), 900), rt.Times(2000, sized(rt.Shell("ls"), 1)))
	want := `data-ids="seq-2 seq-4" data-x="0.00050"><title>make · failure · 3 tokens</title>`
	if !strings.Contains(htmlOf(t, analyze(t, session, withTimeline)), want) {
		t.Errorf("the page lacks %s", want)
	}
}

func TestHTMLStopsGrowing(t *testing.T) {
	size := func(loops int) int {
		var steps []rt.Step
		for i := range loops {
			steps = append(steps, rt.Times(4, rt.Shell(fmt.Sprint("make t", i)).Fails(fmt.Sprint("error: no rule t", i))),
				rt.Compaction("So far."), rt.Human("No, that's wrong."))
		}
		return len(htmlOf(t, analyze(t, rt.Session(steps...), withTimeline)))
	}
	if small, large := size(1000), size(4000); large > small*5/4 {
		t.Errorf("four times the calls take the page from %d to %d bytes", small, large)
	}
}

func TestHTMLTranslatesIssues(t *testing.T) {
	issues := []waymark.Issue{{Line: 3, Message: "skipped: invalid JSON at byte 59"}, {Message: "a new kind"}}
	page := htmlOf(t, &retro.Report{Language: retro.Chinese, Issues: issues})
	if !strings.Contains(page, "已跳过：JSON 在第 59 字节处无效") || !strings.Contains(page, "a new kind") {
		t.Error("want a known issue in Chinese, and an unknown one as it is")
	}
}
