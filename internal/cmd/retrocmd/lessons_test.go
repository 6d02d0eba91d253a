package retrocmd

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/waymark/waymark/internal/corpus"
)

func TestLessonCases(t *testing.T) {
	const water = "- On this machine: use `bash water.sh` instead of `./water.sh`.\n"
	for folder, want := range map[string]string{
		"warmup-subagents": "", "passing-test-as-error": "", "warning-in-good-build": "", "blames-source": "",
		"post-without-body": "", "powershell-hash-table": "", "codex-script-errors": "", "rules-escapes": "",
		"locale-zh": water, "locale-en": water, "repeated-requests": "- 答复请写成中文。\n",
	} {
		if got := newScratch(t).ok("project", "--rules", corpus.Path(t, "cases/lessons/"+folder)); got != want {
			t.Errorf("%s: got %q, want %q", folder, got, want)
		}
	}
}

func TestDiffAndSince(t *testing.T) {
	s := newScratch(t)
	s.write(s.cwd, "CLAUDE.md", "# Rules\n")
	build, locale := corpus.Path(t, "cases/lessons/falsely-covered"), corpus.Path(t, "cases/lessons/locale-en")
	if patch := s.ok("project", "--diff", build); !strings.Contains(patch, " # Rules\n+\n+- Run `yarn install` before") {
		t.Errorf("the patch is %q", patch)
	}
	if code, patch, note := s.run("project", "--diff", locale); code != 0 || patch != "" || !strings.Contains(note, "bash water.sh") {
		t.Errorf("one person's setup: exit %d, %q, %q", code, patch, note)
	}
	if got := s.project(build, "--since", "2026-03-02T00:00:00Z").Sessions; got != 2 {
		t.Errorf("%d sessions since a time, want 2", got)
	}
	if got := s.ok("project", build, "--since", "2026-12-31"); !strings.Contains(got, "No session began") {
		t.Errorf("since a later date: %s", got)
	}
	s.fails("--since must be", "project", build, "--since", "2026-13-01")
}

func TestInstructionsInAnyEncoding(t *testing.T) {
	const clean = "Run `yarn install` before `yarn run types`.\n# 规则\n"
	logs := corpus.Path(t, "cases/lessons/falsely-covered")
	utf16 := func(bom unicode.BOMPolicy, text string) string {
		encoded, err := unicode.UTF16(unicode.LittleEndian, bom).NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	cr := func(text string) string { return strings.ReplaceAll(text, "\n", "\r") }
	for name, text := range map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "CR": cr(clean), "UTF-16": utf16(unicode.UseBOM, clean),
	} {
		s := newScratch(t)
		s.write(s.cwd, "CLAUDE.md", text)
		if line := s.project(logs).Lessons[0].Instruction; line == nil || !strings.HasPrefix(clean, line.Text+"\n") {
			t.Errorf("%s: the lesson is set against %+v", name, line)
		}
	}
	for cause, text := range map[string]string{
		"(not CR)": cr("a\nb\n"), "(not UTF-16)": utf16(unicode.UseBOM, "a\n"),
		"byte-order mark": utf16(unicode.IgnoreBOM, "a\n"), "neither UTF-8": "\xb9\xe6\xd4\xf2\n",
	} {
		s := newScratch(t)
		s.write(s.cwd, "CLAUDE.md", text)
		if code, patch, note := s.run("project", "--diff", logs); code == 0 || patch != "" || !strings.Contains(note, cause) {
			t.Errorf("%s: exit %d, %q, %q", cause, code, patch, note)
		}
	}
}
