package shell_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/internal/shell"
)

func TestSteps(t *testing.T) {
	tests := shell.Step{Text: "go test ./...", Goal: "go test", Main: true}
	for line, want := range map[string][]shell.Step{
		"cd api && echo start && go test ./... 2>&1 | tail -5": {tests},
		"for i in 1 2; do go test ./...; done":                 {tests},
		"out=$(go test ./...)":                                 {tests},
		"ls api; go test ./...":                                {{Text: "ls api", Goal: "ls"}, tests},
		"echo yes | acme sync":                                 {{Text: "acme sync", Goal: "acme sync", Main: true}},
		"echo 'open":                                           nil,
	} {
		if diff := cmp.Diff(want, shell.Steps(line)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", line, diff)
		}
	}
}
