package main

import (
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestEachLoopBringsANotice(t *testing.T) {
	server, err := newServer()
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		name    string
		mistake *mcp.CallToolParams
	}{
		{"the wrong file", read("path", "config.yml")},
		{"invalid arguments", read("file", "config.yaml")},
		{"an unknown tool", &mcp.CallToolParams{Name: "open"}},
	} {
		answers, err := converse(t.Context(), server, test.mistake)
		if err != nil {
			t.Fatal(err)
		}
		if len(answers) != 3 || !strings.Contains(answers[1], "Waymark R1") || !strings.HasPrefix(answers[2], "port: 8080") {
			t.Errorf("%s: got %q, want a failure, one with a notice, and the file", test.name, answers)
		}
	}
}
