package attempt_test

import (
	"testing"

	"github.com/waymark/waymark/internal/attempt"
)

func TestAsksUser(t *testing.T) {
	for tool, want := range map[string]bool{
		"AskUserQuestion":    true,
		"request_user_input": true,
		"ExitPlanMode":       true,
		"mcp__chat__ask":     true,
		"Task":               false,
		"update_plan":        false,
		"wait_agent":         false,
	} {
		if got := attempt.AsksUser(tool); got != want {
			t.Errorf("AsksUser(%q) = %v, want %v", tool, got, want)
		}
	}
}
