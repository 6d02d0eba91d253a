package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestReview(t *testing.T) {
	const attempt = `,{"role":"assistant","tool_calls":[{"id":"c%d","type":"function",
		"function":{"name":"bash","arguments":"{\"command\":\"go test ./...\"}"}}]},
		{"role":"tool","tool_call_id":"c%[1]d","content":"--- FAIL: TestAdd\nFAIL"}`
	messages := `[{"role":"user","content":"Fix it."}`
	for i := range 4 {
		messages += fmt.Sprintf(attempt, i)
	}
	var report strings.Builder
	if err := review(strings.NewReader(messages+"]"), &report); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(report.String(), "R1") {
		t.Errorf("four failing runs gave no R1:\n%s", &report)
	}
	if err := review(strings.NewReader("not a log"), &report); err == nil {
		t.Error("what is not a log gave a report")
	}
}
