package retrocmd

import (
	"strings"
	"testing"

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
