package lesson_test

import (
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/lesson"
)

// In each output, » marks the lines of the cause.
func TestCause(t *testing.T) {
	for name, marked := range map[string]string{
		"a Go test":          "--- FAIL: TestSum (0.00s)\n    »sum_test.go:9: got 3, want 4\nFAIL\nFAIL\tshop\t0.1s",
		"a test's own log":   "a_test.go:3: opened the shop\n»a_test.go:9: cannot pay\n--- FAIL: TestPay",
		"only a test's name": "FAIL\n»--- FAIL: TestSum (0.00s)\nFAIL",
		"pytest":             "=== FAILURES ===\ntests/a.py:4: in test_a\n»E   assert 1 == 2\n1 failed in 0.1s",
		"a summary":          "=== short test summary info ===\n»FAILED tests/a.py::test_a\n1 failed, 2 passed",
		"a traceback":        "Traceback (most recent call last):\n  raise KeyError(\n»KeyError: 'id'",
		"quoted source":      "12 |   expect(a).toBe(1);\n»error: expect(received).toBe(expected)\n 2 fail",
		"a heading":          "Testing failed:\n\t»Cannot find type 'Cart' in scope\n** TEST FAILED **",
		"a line that goes on": "»thread 'pay' panicked at src/pay.rs:4:5:\n»no money\n" +
			"error: test failed, to rerun pass `--lib`",
		"a search":                  "src/a.rs:7:    fail(\"error: no\")\n»rg: docs: No such file or directory",
		"a passing hook":            "check for conflicts......Passed\n»lint......Failed",
		"a log":                     "INFO retry failed=0 again\n»could not reach the server\nbye",
		"a count":                   "Found 3 errors in 2 files.\n»Could not parse the lock",
		"a wrong setup":             "a.go:3: undefined: b\n»zsh: command not found: mockgen",
		"no word of it":             "starting\n»stopped early",
		"a start-up error":          "»stopped early\n/home/a/.bashrc: line 4: nvm: command not found",
		"a runner's footer":         "»✖ 2 problems (1 error, 1 warning)\nerror Command failed with exit code 1.\ninfo Visit the docs.",
		"a setup after a label":     "error: the build broke\n»HOST is not set",
		"a name and a complaint":    "--- FAIL: TestSum\n(fail) sums\nlint......Failed\n»could not reach the server",
		"a count of warnings":       "»stopped early\n2 problems (1 error, 1 warning)\n✖ a warning of style",
		"a missing thing":           "»could not start\nthe file does not exist",
		"a program's remark":        "»could not start\nmake: going on",
		"a label and a count":       "error: 2 tests failed\nE   2 failed\n»could not start",
		"a number and a fault":      "FAIL 7\n»the test is invalid",
		"a mark and a fault":        "FAIL\n»- error in the shop",
		"a count and a word":        "Found 3 errors today\n»could not start",
		"a log at its end":          "»stopped early\ninfo Visit the docs.",
		"a numbered banner":         "FAIL 7\n»--- FAIL: TestSum",
		"a mark is no number":       "FAIL\n»see - error in the shop",
		"an error's count":          "error: 2 failed\n»could not start",
		"a label after a complaint": "could not start\n»KeyError: 'id'",
		"nothing else":              "»FAIL",
	} {
		var want []string
		for line := range strings.Lines(marked) {
			if _, cause, ok := strings.Cut(line, "»"); ok {
				want = append(want, strings.TrimSpace(cause))
			}
		}
		if got := lesson.Cause(strings.ReplaceAll(marked, "»", "")); got != strings.Join(want, " ") {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
