//go:build unix

package retrocmd

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/waymark/waymark/retro"
)

func (s *scratch) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// made returns a path in the home, whose folder exists.
func (s *scratch) made(name string) string {
	path := filepath.Join(s.home, name)
	s.must(os.MkdirAll(filepath.Dir(path), 0o700))
	return path
}

func TestSearchGoesRoundOddFiles(t *testing.T) {
	kinds := map[string]func(path string) error{
		"pipe":         func(path string) error { return syscall.Mkfifo(path, 0o600) },
		"looping link": func(path string) error { return os.Symlink(path, path) },
		"empty file":   func(path string) error { return os.WriteFile(path, nil, 0o600) },
		"link to a pipe": func(path string) error {
			if err := syscall.Mkfifo(path+".pipe", 0o600); err != nil {
				return err
			}
			return os.Symlink(path+".pipe", path)
		},
	}
	for _, place := range []string{
		".codex", ".codex/sessions", ".codex/sessions/2026", ".codex/external_agent_session_imports.json",
		".codex/" + day + "/rollout-2026-05-01T00-00-00-" + uuid(2) + ".jsonl",
		".dsh", ".dsh/sessions", ".dsh/sessions/DSH", ".dsh/sessions/DSH/s", ".dsh/sessions/DSH/s/session.jsonl",
		".claude/projects/work", ".claude/projects/work/a.jsonl", ".claude/projects/work/a/subagents",
	} {
		for kind, create := range kinds {
			t.Run(place+" "+kind, func(t *testing.T) {
				s := newScratch(t)
				s.claude(uuid(1), s.cwd, 1)
				folder := "-" + separators.ReplaceAllString(s.cwd, "-") + "--"
				s.must(create(s.made(strings.Replace(place, "DSH", folder, 1))))
				s.lists(uuid(1))
				s.opens(uuid(1), "last")
				s.opens(uuid(1), "0000")
				for _, args := range [][]string{{"project"}, {"project", s.home}} {
					if got := decoded[retro.ProjectReport](s, args...).Sessions; got != 1 {
						t.Errorf("%q read %d sessions", args, got)
					}
				}
			})
		}
	}
}

func TestPipeThatTheUserNames(t *testing.T) {
	s := newScratch(t)
	pipe := s.made("log.jsonl")
	s.must(syscall.Mkfifo(pipe, 0o600))
	for _, args := range [][]string{{pipe}, {"project", pipe}} {
		written := make(chan error)
		go func() {
			const log = `{"type":"session","waymark":1}` + "\n" + `{"type":"call","id":"c","tool":"t"}`
			written <- os.WriteFile(pipe, []byte(log), 0o600)
		}()
		if got := s.ok(append(args, "--json")...); !strings.Contains(got, `"toolCalls": 1`) {
			t.Errorf("%q: %s", args, got)
		}
		s.must(<-written)
	}
}

func TestExtensionInCapitals(t *testing.T) {
	s := newScratch(t)
	s.claude(uuid(1), s.cwd, 1)
	logs, _ := filepath.Glob(filepath.Join(s.home, ".claude/projects/*/*"))
	for _, log := range append(logs, s.codex(day, uuid(2), s.cwd, 2), s.dsh("d", s.cwd, 3, "")) {
		s.must(os.Rename(log, strings.TrimSuffix(log, ".jsonl")+".JSONL"))
	}
	s.lists("d", uuid(2), uuid(1))
	if got := s.ok("project", "--json", filepath.Join(s.home, ".claude")); !strings.Contains(got, `"sessions": 1`) {
		t.Error(got)
	}
}

func TestBothNamesOfAFolderOnMacOS(t *testing.T) {
	for recorded, cwd := range map[string]string{"/private/var/f/x": "/var/f/x", "/tmp/f/x": "/private/tmp/f/x"} {
		s := newScratch(t)
		s.cwd = cwd
		s.claude(uuid(1), recorded, 1)
		s.codex(day, uuid(2), recorded, 2)
		s.dsh("d", recorded, 3, "")
		s.lists("d", uuid(2), uuid(1))
		s.cwd = filepath.Dir(cwd)
		if got := decoded[retro.ProjectReport](s, "project").Sessions; got == 0 {
			t.Errorf("the project %s has no session of %s", s.cwd, recorded)
		}
	}
}
