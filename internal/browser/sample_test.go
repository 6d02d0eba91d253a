//go:build browser

package browser

import (
	"bytes"
	"os"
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

// sampleSession is the one whose report and page the README shows.
func sampleSession(t *testing.T) waymark.Session {
	t.Helper()
	log, err := os.ReadFile("../../examples/retro/testdata/sample.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	header, events, err := waymark.ReadLog(bytes.NewReader(log))
	if err != nil {
		t.Fatal(err)
	}
	session := waymark.Session{Header: header}
	for event, err := range events {
		if err != nil {
			t.Fatal(err)
		}
		session.Events = append(session.Events, event)
	}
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
