package retro_test

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/retro"
	rt "github.com/waymark/waymark/retro/retrotest"
)

func TestEffect(t *testing.T) {
	for _, test := range []struct {
		before, after string // x is a session with the trouble
		want          retro.Course
	}{
		{"xxxx.", ".....", retro.Falling}, // the chance is 5/210
		{"xxx..", ".....", retro.Unclear}, // 10/120
		{".....", "xxxx.", retro.Rising},
		{"xxxxx", "....", retro.TooFew},
	} {
		var steps []rt.Step
		for _, mark := range test.before + test.after {
			steps = append(steps, map[rune]rt.Step{'x': noFile, '.': rt.Human("Hello.")}[mark])
		}
		added := january(len(test.before)).Add(time.Hour)
		file := retro.Instructions{Text: "CI is in ci.yaml.", Changed: january(30), Added: func(int) time.Time { return added }}
		want := &retro.Effect{
			Course: test.want, Added: added, FromHistory: true,
			Before: retro.Rate{Troubled: strings.Count(test.before, "x"), Sessions: len(test.before)},
			After:  retro.Rate{Troubled: strings.Count(test.after, "x"), Sessions: len(test.after)},
		}
		if diff := cmp.Diff(want, gather(daily(steps...)...).Report(file).Lessons[0].Effect); diff != "" {
			t.Errorf("%s %s: %s", test.before, test.after, diff)
		}
	}
}

func TestAnotherHostsFileDoesNotCount(t *testing.T) {
	file := retro.Instructions{Text: "CI is in ci.yaml.\nNever use npm.", Host: "codex"}
	for host, isLoaded := range map[string]bool{"codex": true, "": true, "claude-code": false} {
		sessions := thrice(noFile, rt.Shell("npm i").Prints(""))
		for i := range sessions {
			sessions[i].Header.Host = host
		}
		report := gather(sessions...).Report(file)
		if (report.Lessons[0].Standing == retro.Covered) != isLoaded || (len(report.Breaches) == 1) != isLoaded {
			t.Errorf("%q: got %s and %+v", host, report.Lessons[0].Standing, report.Breaches)
		}
	}
}

func TestALineGoesToAFileThatTheHostLoads(t *testing.T) {
	const line = "There is no `ci.yml`; the file is `ci.yaml`."
	agents := retro.Instructions{Name: "AGENTS.md", Text: line, IgnoredBy: "claude-code"}
	claude := retro.Instructions{Name: "CLAUDE.md", Text: "See AGENTS.md.", IgnoredBy: "codex"}
	for _, test := range []struct {
		host  string
		files []retro.Instructions
		want  string // the first line of the patch
	}{
		{"claude-code", []retro.Instructions{agents, claude}, "diff --git a/CLAUDE.md b/CLAUDE.md"},
		{"claude-code", []retro.Instructions{agents}, ""},
		{"codex", []retro.Instructions{agents, claude}, ""},
		{"codex", []retro.Instructions{claude}, "diff --git a/AGENTS.md b/AGENTS.md"},
	} {
		sessions := thrice(noFile)
		for i := range sessions {
			sessions[i].Header.Host = test.host
		}
		patch, _, err := gather(sessions...).Report(test.files...).Patch(test.files...)
		if got, _, _ := strings.Cut(patch, "\n"); got != test.want || err != nil {
			t.Errorf("%s with %d files: got %q, %v", test.host, len(test.files), patch, err)
		}
	}
}

func TestGitAppliesThePatch(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("there is no git")
	}
	const line, own = "- There is no `ci.yml`; the file is `ci.yaml`.", "- On this machine: run `bun run test` without `rtk`.\n"
	const filler = "1\n2\n3\n4\n5\n6\n7\n8\n"
	noModule := rt.Times(1, rt.Shell("pytest").Fails("No module named app"), rt.Shell("uv run pytest").Prints(""))
	const runner = "- Use `uv run pytest` instead of `pytest`."
	type files = map[string]string
	for name, test := range map[string]struct{ before, after files }{
		"no file":   {files{}, files{"AGENTS.md": line + "\n" + runner + "\n"}},
		"empty":     {files{"CLAUDE.md": ""}, files{"CLAUDE.md": line + "\n" + runner + "\n"}},
		"CRLF":      {files{"AGENTS.md": "\ufeff# A\r\nb"}, files{"AGENTS.md": "\ufeff# A\r\nb\r\n\r\n" + line + "\r\n" + runner + "\r\n"}},
		"stars":     {files{"AGENTS.md": "*" + line[1:] + "\n"}, files{"AGENTS.md": "*" + line[1:] + "\n*" + runner[1:] + "\n"}},
		"BOM":       {files{"AGENTS.md": "\ufeffSee `ci.yml`.\n" + runner}, files{"AGENTS.md": "\ufeffSee `ci.yaml`.\n" + runner}},
		"two hunks": {files{"AGENTS.md": "Run `pytest -q`.\n" + filler}, files{"AGENTS.md": "Run `uv run pytest -q`.\n" + filler + "\n" + line + "\n"}},
		"last line": {files{"a b.md": runner + "\nSee `ci.yml`."}, files{"a b.md": runner + "\nSee `ci.yaml`."}},
		"one's own": {files{"AGENTS.md": line + "\n", "CLAUDE.local.md": runner + "\n"}, files{"CLAUDE.local.md": runner + "\n" + own}},
		"every cause": {
			files{"AGENTS.md": "Run `pytest` or `pytest -x`.\nSee `ci.yml`, and run `pytest -q`.\n", "b.md": "See `ci.yml`.\n"},
			files{
				"AGENTS.md": "Run `uv run pytest` or `uv run pytest -x`.\nSee `ci.yaml`, and run `uv run pytest -q`.\n",
				"b.md":      "See `ci.yaml`.\n",
			},
		},
		"a cause beside its line": {
			files{"AGENTS.md": line + "\n" + runner + "\n- Run `pytest -q`.\n"},
			files{"AGENTS.md": line + "\n" + runner + "\n- Run `uv run pytest -q`.\n"},
		},
		"code block": {files{"AGENTS.md": line + "\n```\n$ pytest\n```\n"}, files{"AGENTS.md": line + "\n```\n$ uv run pytest\n```\n"}},
	} {
		dir := t.TempDir()
		var given []retro.Instructions
		for file, text := range test.before {
			given = append(given, retro.Instructions{Name: file, Text: text, Personal: file == "CLAUDE.local.md"})
			if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		patch, left, err := gather(thrice(noFile, noModule, noPrefix)...).Report(given...).Patch(given...)
		if err != nil || slices.Contains(left, strings.TrimSpace(own[2:])) == (name == "one's own") {
			t.Errorf("%s: left %q, %v", name, left, err)
		}
		apply := exec.CommandContext(t.Context(), "git", "-c", "core.autocrlf=false", "apply")
		apply.Dir, apply.Stdin = dir, strings.NewReader(patch)
		if out, err := apply.CombinedOutput(); err != nil {
			t.Errorf("%s: %s\n%s", name, out, patch)
		}
		for file, want := range test.after {
			if got, _ := os.ReadFile(filepath.Join(dir, file)); string(got) != want {
				t.Errorf("%s: got %q, want %q", name, got, want)
			}
		}
	}
}

func TestACorrectionThatGivesNoAdviceComesWithTheLine(t *testing.T) {
	noLibrary := rt.Times(1, rt.Shell("cargo test --lib").Fails("error: no lib targets found"), rt.Shell("cargo test").Prints(""))
	project := gather(thrice(noLibrary)...)
	const first, second = "- Run `cargo test`.\n", "- Run `cargo test` without `--lib`.\n"
	for text, want := range map[string]string{"- Run `cargo test --lib`.\n": "+" + first + "+" + second, first + second: ""} {
		file := retro.Instructions{Name: "AGENTS.md", Text: text}
		patch, _, err := project.Report(file).Patch(file)
		if err != nil || !strings.HasSuffix(patch, want) || want == "" && patch != "" {
			t.Errorf("%q: got %q, %v", text, patch, err)
		}
	}
}

func ExampleProjectReport_Patch() {
	file := retro.Instructions{Name: "AGENTS.md", Text: "The build is set up in `ci.yml`.\n"}
	patch, _, err := gather(thrice(noFile)...).Report(file).Patch(file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(patch)
	// Output:
	// diff --git a/AGENTS.md b/AGENTS.md
	// --- a/AGENTS.md
	// +++ b/AGENTS.md
	// @@ -1,1 +1,1 @@
	// -The build is set up in `ci.yml`.
	// +The build is set up in `ci.yaml`.
}
