//go:build browser

package browser

import (
	"fmt"
	"io"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// crowded returns a page with two failures and a compaction, and so many reads around each.
func crowded(t *testing.T, reads int, language retro.Language) func(io.Writer) error {
	t.Helper()
	var steps []rt.Step
	for i, step := range []rt.Step{
		rt.Shell("make db").Fails("error: no database"), rt.Compaction("Refunds are half done."),
		rt.Shell("git push").Fails("fatal: no remote"), rt.Shell("pwd").Prints("/the/end"),
	} {
		for j := range reads {
			steps = append(steps, rt.Read(fmt.Sprintf("f%d-%d.go", i, j)).Prints(fmt.Sprint("package p", i, j)))
		}
		steps = append(steps, step)
	}
	return analyze(t, rt.Session(steps...), language).WriteHTML
}

func TestMouseOpensACall(t *testing.T) {
	b := newTab(t)
	b.open(crowded(t, 10, retro.English), 1000, "light")
	b.click(".stop.success rect")
	b.wantText("#chosen", "f0-0.go", "package p0 0")
	b.click(".stop.failure path")
	b.wantText("#chosen", "make db", "error: no database")
	b.click("[data-step='1']")
	b.wantText("#chosen", "f1-0.go")
	b.click("[data-step=failure]")
	b.wantText("#chosen", "git push")
	b.click(".stop.summary path")
	b.wantText("#chosen", "Refunds are half done.")
	b.click(".figures a")
	b.wantText("#failures", "error: no database", "fatal: no remote")
}

func TestAFingerFindsAFailureAmongThinBars(t *testing.T) {
	b := newTab(t)
	b.open(crowded(t, 700, retro.Chinese), 360, "dark")
	b.tap(".stop.failure rect", 6)
	b.wantText("#chosen", "make db", "error: no database", "失败")
	b.tap(".stop.summary path", -6)
	b.wantText("#chosen", "Refunds are half done.")
	b.tap("[data-step=failure]", 0)
	b.wantText("#chosen", "git push")
	b.tap(".stop.success rect", 2)
	b.wantText("#chosen", "f0-")
}

func TestKeyboardWalksTheChart(t *testing.T) {
	b := newTab(t)
	b.open(crowded(t, 2, retro.English), 1000, "light")
	b.tabTo(".stop")
	for _, step := range [][2]string{
		{kb.Enter, "f0-0.go"}, {kb.ArrowRight + kb.ArrowRight, "error: no database"},
		{kb.ArrowRight + kb.ArrowRight + kb.ArrowRight, "Refunds are half done."}, {kb.End, "/the/end"},
		{kb.ArrowLeft, "f3-1.go"}, {kb.Home, "f0-0.go"},
	} {
		b.do(chromedp.KeyEvent(step[0]))
		b.wantText("#chosen", step[1])
	}
	b.do(chromedp.KeyEvent(kb.Tab))
	b.want(`document.activeElement.matches("#viewer button")`)
}

func TestAnEpisodeShowsItsCostItsCallsAndItsParts(t *testing.T) {
	session := rt.Session(rt.Human("Migrate."), rt.Times(3, rt.Shell("make db").Fails("error: no database")))
	report := analyze(t, session, retro.English)
	loop := report.Findings[0]
	episode := loop
	episode.ID, episode.Title, loop.Under = "R7-1", "Several tries", "R7-1"
	report.Findings = []retro.Finding{episode, loop}
	b := newTab(t)
	b.open(report.WriteHTML, 1000, "light")
	b.want(`document.querySelectorAll(".findings > li").length == 1`)
	b.wantText(".findings summary", "of the cost", "2 requests")
	b.click(".findings summary")
	b.wantText("#finding-1 > .moments", "make db", "error: no database")
	b.wantText("#finding-1 .part", "Repeated failure")
}
