package redact

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestLines(t *testing.T) {
	for text, want := range map[string][]string{
		" \n\n":                          nil,
		"a\r\n\n\tb  c\x1b[31m\n":        {"a", "  b c"},
		"open /p/a.go\nin /home/ann/x":   {"open a.go", "in ~/x"},
		"password:\n  hunter2x\nnext":    {"password:", "  [masked]", "next"},
		"one two three four five six 78": {"one two three four five six…"},
	} {
		if diff := cmp.Diff(want, Project{Root: "/p"}.Lines(text, 28)); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}
