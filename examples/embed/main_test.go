package main

import (
	"testing"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/retro"
)

func TestAgent(t *testing.T) {
	type outcome struct {
		answer               string
		calls, denied, loops int
	}
	for name, test := range map[string]struct {
		model scripted
		mode  guard.Mode
		want  outcome
	}{
		"a notice ends the loop":           {scripted{}, guard.Warn, outcome{"Port 8080.", 3, 0, 0}},
		"a batch is one attempt":           {scripted{batch: 2}, guard.Warn, outcome{"Port 8080.", 9, 0, 0}},
		"a denial ends the loop":           {scripted{ignores: 1}, guard.Block, outcome{"Port 8080.", 5, 1, 1}},
		"ignored denials hand back":        {scripted{ignores: 9}, guard.Block, outcome{"", 6, 3, 1}},
		"unguarded, it runs out":           {scripted{}, guard.Observe, outcome{"", 10, 0, 1}},
		"invalid arguments bring a notice": {scripted{misnames: true}, guard.Warn, outcome{"Port 8080.", 3, 0, 0}},
		"invalid arguments are a finding":  {scripted{misnames: true, ignores: 9}, guard.Warn, outcome{"", 10, 0, 1}},
	} {
		answer, report, err := run(t.Context(), &test.model, test.mode, "Which port?")
		if err != nil {
			t.Fatal(err)
		}
		if got := (outcome{answer, report.Counts.ToolCalls, report.Counts.Outcomes["denied"], repeatedFailures(report)}); got != test.want {
			t.Errorf("%s: %+v, want %+v", name, got, test.want)
		}
	}
}

func repeatedFailures(report *retro.Report) (n int) {
	for _, f := range report.Findings {
		if f.Rule == "R1" {
			n++
		}
	}
	return n
}
