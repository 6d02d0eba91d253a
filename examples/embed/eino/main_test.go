package main

import (
	"testing"

	"github.com/waymark/waymark/retro"

	"github.com/cloudwego/eino/schema"
)

func TestAgent(t *testing.T) {
	type outcome struct {
		answered             bool
		calls, denied, loops int
	}
	invalid := schema.FunctionCall{Name: "read", Arguments: `{"path":7}`}
	unknown := schema.FunctionCall{Name: "open", Arguments: `{}`}
	for name, test := range map[string]struct {
		model scripted
		want  outcome
	}{
		"a notice ends the loop":    {scripted{mistake: wrongFile}, outcome{true, 3, 0, 0}},
		"a batch is one attempt":    {scripted{mistake: wrongFile, batch: 2}, outcome{true, 9, 0, 0}},
		"a denial ends the loop":    {scripted{mistake: wrongFile, ignores: 1}, outcome{true, 5, 1, 1}},
		"ignored denials hand back": {scripted{mistake: wrongFile, ignores: 9}, outcome{false, 6, 3, 1}},
		"invalid arguments":         {scripted{mistake: invalid}, outcome{true, 3, 0, 0}},
		"an unknown tool":           {scripted{mistake: unknown}, outcome{true, 3, 0, 0}},
	} {
		answer, report, err := run(t.Context(), &test.model, "Which port?")
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		got := outcome{answer == "Port 8080.", report.Counts.ToolCalls, report.Counts.Outcomes["denied"], repeatedFailures(report)}
		if got != test.want {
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
