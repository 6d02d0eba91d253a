package shell

import (
	"strings"
	"testing"
)

func TestReportsFailure(t *testing.T) {
	for want, outputs := range map[bool][]string{
		true: {
			"=== RUN   TestA\n--- FAIL: TestA (0.00s)", "FAIL\tpkg [build failed]", "./a.go:3:7: undefined: x", "==== 1 failed, 2 passed in 0.1s ====",
			"FAILED (errors=1)", "Tests:       2 failed, 5 passed", " Test Files  1 failed | 3 passed (4)", " 3 pass\n 1 fail\n", "  2 failing",
			"error[E0425]: cannot find value", "a.ts(1,2): error TS2304: x", "✖ 3 problems (3 errors, 0 warnings)", "Found 2 errors.", "3 issues:",
			"make[1]: *** [all] Error 2", "npm ERR! code 1", "BUILD FAILED in 2s", "Tests run: 4, Failures: 1, Errors: 0", "4 examples, 1 failure",
			"\x1b[31mFAIL\x1b[0m src/a.test.ts\r\n", "a.c:1:2: error: expected ';'", "# fail 2",
		},
		false: {
			"", "ok  \tpkg\t0.1s", "--- PASS: TestFAIL (0.00s)", "test result: ok. 3 passed; 0 failed; 0 ignored", " 10 pass\n 0 fail", "0 issues.",
			"✖ 2 problems (0 errors, 2 warnings)", "✓ stops after: 3 failures", "retries after 3 failures", "Tests run: 4, Failures: 0, Errors: 0",
			"=== RUN   TestA\n    a_test.go:9: got: error: boom\n--- PASS: TestA\nPASS", "t.py::test_FAILED PASSED", "3 passed, 1 xfailed", "404 error page built",
			"Found 2 errors (2 fixed, 0 remaining).",
		},
	} {
		for _, output := range outputs {
			if ReportsFailure(output) != want {
				t.Errorf("ReportsFailure(%q) is not %v", output, want)
			}
		}
	}
}

func TestPatchPaths(t *testing.T) {
	for patch, want := range map[string]string{
		"*** Update File: a b\r\n*** Move to: c\n+*** Add File: no\n*** Delete File: d\n*** Add File: c": "a b,c,d",
		"--- a/x\n+++ b/x\n@@ -1 +1 @@\n--- no\n+++ no\n x\n--- a/y\n+++ /dev/null\n@@ -1 +0,0 @@":       "x,y",
		"--- x.orig\t2020\n+++ x\t2021\n@@ -1 +1 @@":                                                     "x",
		"rename from p\nrename to q\n":                                                                   "p,q",
		"prose":                                                                                          "",
	} {
		if got := strings.Join(PatchPaths(patch), ","); got != want {
			t.Errorf("PatchPaths(%q) = %q, want %q", patch, got, want)
		}
	}
}
