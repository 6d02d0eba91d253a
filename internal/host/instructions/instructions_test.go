package instructions

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/internal/host/cli"
)

func write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
}

func noVariables(string) string { return "" }

func TestLoad(t *testing.T) {
	root, home := t.TempDir(), t.TempDir()
	write(t, home, map[string]string{".claude/CLAUDE.md": "", ".claude/rules/a.md": "", ".codex/AGENTS.md": "", "key": ""})
	write(t, root, map[string]string{
		"CLAUDE.md": "See @docs/a.md, `@docs/b.md`, @docs and @~/key.", "docs/a.md": "@../CLAUDE.md", "docs/b.md": "",
		"CLAUDE.local.md": "", ".claude/rules/go/style.md": "", "api/AGENTS.md": "", "node_modules/x/AGENTS.md": "",
	})
	files, problems := Load(cli.Env{Cwd: root, Home: home, Getenv: noVariables}, root)
	var got []string
	for _, f := range files {
		name := filepath.ToSlash(strings.Replace(f.Name, home, "~", 1))
		got = append(got, fmt.Sprintf("%s %q %t %t", name, f.Folder, f.Personal, f.ReadOnly))
	}
	want := []string{
		`CLAUDE.md "" false false`, `docs/a.md "" false false`, `CLAUDE.local.md "" true false`,
		`.claude/rules/go/style.md "" false false`, `api/AGENTS.md "api" false false`,
		`~/.claude/CLAUDE.md "" true true`, `~/.claude/rules/a.md "" true true`, `~/.codex/AGENTS.md "" true true`,
	}
	if diff := cmp.Diff(want, got); diff != "" || problems != nil {
		t.Error(diff, problems)
	}
}

func TestLinesAreDatedByGit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("there is no git")
	}
	root := t.TempDir()
	run := func(args string) {
		cmd := exec.CommandContext(t.Context(), "git", strings.Fields("-c user.name=a -c user.email=a@b "+args)...)
		cmd.Dir, cmd.Env = root, []string{"HOME=" + root}
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %s", args, out)
		}
	}
	run("init")
	for i, text := range []string{"old\n", "new\nold\n"} {
		write(t, root, map[string]string{"AGENTS.md": text})
		run("add .")
		run(fmt.Sprintf("commit -m x --date 2026-0%d-01T00:00:00Z", i+1))
	}
	write(t, root, map[string]string{"AGENTS.md": "draft\r\nnew\r\nold\r\n"})
	files, _ := Load(cli.Env{Cwd: root, Getenv: noVariables}, root)
	for i, want := range []string{"0001-01-01", "2026-02-01", "2026-01-01"} {
		if got := files[0].Added(i + 1).Format(time.DateOnly); got != want {
			t.Errorf("line %d: got %s, want %s", i+1, got, want)
		}
	}
}

func TestWhichHostIgnoresAFile(t *testing.T) {
	type files = map[string]string
	for name, test := range map[string]struct {
		beside files
		want   string
	}{
		"alone":        {files{}, "AGENTS.md: a.md:"},
		"not imported": {files{"CLAUDE.md": "See AGENTS.md."}, "AGENTS.md:claude-code a.md:claude-code CLAUDE.md:codex"},
		"imported":     {files{"CLAUDE.md": "@AGENTS.md"}, "AGENTS.md: a.md: CLAUDE.md:codex"},
		"one's own":    {files{"CLAUDE.local.md": ""}, "AGENTS.md:claude-code a.md:claude-code CLAUDE.local.md:codex"},
		"from below":   {files{".claude/CLAUDE.md": "@../AGENTS.md"}, "AGENTS.md: a.md: .claude/CLAUDE.md:codex"},
		"linked":       {nil, "AGENTS.md: a.md:"},
	} {
		t.Run(name, func(t *testing.T) {
			root := t.TempDir()
			write(t, root, files{"AGENTS.md": "@a.md", "a.md": ""})
			write(t, root, test.beside)
			if test.beside == nil && os.Symlink("AGENTS.md", filepath.Join(root, "CLAUDE.md")) != nil {
				t.Skip("there are no links")
			}
			loaded, _ := Load(cli.Env{Cwd: root, Getenv: noVariables}, root)
			var got []string
			for _, f := range loaded {
				got = append(got, f.Name+":"+f.IgnoredBy)
			}
			if strings.Join(got, " ") != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
