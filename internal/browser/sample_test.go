//go:build browser

package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func analyze(t *testing.T, session waymark.Session, language retro.Language) *retro.Report {
	t.Helper()
	cfg := retro.DefaultConfig()
	cfg.Timeline, cfg.Language = true, language
	report, err := retro.Analyze(session, cfg)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// sampleSession is an invented afternoon's work. The README shows its page.
func sampleSession() waymark.Session {
	steps, n := []rt.Step{rt.Human("Add refunds to the billing service.")}, 0
	work := func(calls int) {
		for range calls {
			n++
			file := fmt.Sprintf("billing/step%d.go", n)
			switch {
			case n%17 == 0:
				steps = append(steps, rt.Shell("go build ./billing").Fails(file+":12: undefined: amount"))
			case n%3 == 0:
				steps = append(steps, rt.Edit(file, "charge", "refund").Prints(strings.Repeat("edited ", 10+n%40)))
			default:
				steps = append(steps, rt.Read(file).Prints(strings.Repeat("return total, nil\n", 8+(n*n*37%23)*(n*11%19))))
			}
		}
	}
	work(22)
	steps = append(steps, rt.Times(5, rt.Shell("make migrate").Fails("error: database billing_test does not exist")))
	work(21)
	steps = append(steps, rt.Shell("git log -p billing").Prints(strings.Repeat("+ return total, nil\n", 2100)))
	work(12)
	steps = append(steps, rt.Compaction("Adding refunds."), rt.Human("Carry on with the ledger."))
	work(14)
	steps = append(steps, rt.Times(4, rt.Read("billing/ledger.go").Prints(strings.Repeat("post(entry, account)\n", 520))))
	work(16)
	steps = append(steps, rt.Shell("git push").Ends(waymark.Denied, "denied"), rt.Human("Now the receipts."))
	work(15)
	session := rt.Session(append(steps, rt.Shell("go test ./...").Prints("ok"))...)
	session.Header.ID, session.Header.Host = "add-refunds", "example"
	return session
}

// sessionOf puts text in every place from which it can reach a page.
func sessionOf(text string) waymark.Session {
	session := rt.Session(
		rt.Times(3, rt.Shell("go test "+text).Fails("error: "+text)), rt.Times(3, rt.Read(text).Prints("x")),
		rt.Times(3, rt.Tool(text, "{}").Fails(text)), rt.Human("That's wrong. "+text))
	session.Header = waymark.Header{ID: text, Host: text, Cwd: "/p/" + text}
	return session
}

// projectOf does the same for a project.
func projectOf(text string, language retro.Language) *retro.ProjectReport {
	totals := retro.Totals{ToolCalls: 1234567, Failures: 9876, Tokens: 1234567890, AvoidableTokens: 4321, Findings: map[string]int{text: 2}}
	return &retro.ProjectReport{
		Language: language, Sessions: 3, Hosts: map[string]int{text: 3}, Totals: totals,
		Lessons: []retro.Lesson{{
			Text: text, Proposed: true, Command: text, Error: text, Cure: text, Sessions: 3, Standing: retro.StillHappening,
			Instruction: &retro.InstructionLine{File: text, Line: 1, Text: text}, Evidence: []retro.LessonEvidence{{Source: text}},
		}},
		Name: text, Kinds: []retro.WasteKind{{Title: text}}, Costliest: []retro.SessionCost{{Source: text, Prompt: text}},
		Trend:  []retro.Day{{Date: "2026-01-02", Sessions: 1, Totals: totals}, {Date: "2026-01-09", Sessions: 2, Totals: totals}},
		Issues: []retro.LogIssue{{Source: text, Issue: waymark.Issue{Message: text}}},
	}
}
