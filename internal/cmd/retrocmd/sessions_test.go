package retrocmd

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/internal/corpus"
)

const day = "sessions/2026/05/01"

func (s *scratch) lists(want ...string) {
	s.Helper()
	var got []string
	for _, session := range decoded[listing](s, "list").Sessions {
		got = append(got, session.ID)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		s.Error(diff)
	}
}

func TestLastAndList(t *testing.T) {
	s := newScratch(t)
	s.lists()
	// The files are written newest first, so the time of change is no guide.
	s.codex(day, uuid(9), filepath.Join(s.cwd, "sub"), 9)
	s.dsh("child", s.cwd, 8, `,"delegationDepth":1,"origin":"subagent","parentSession":"session-a"`)
	s.codex(day, uuid(3), s.cwd, 3)
	s.claude(uuid(2), s.cwd, 2)
	s.dsh("session-a", s.cwd, 1, "")
	s.write(s.home, ".codex/"+day+"/rollout-2026-05-01T00-00-00-"+uuid(7)+".jsonl", "")
	s.lists(uuid(3), uuid(2), "session-a")
	s.opens(uuid(3), "last")
	s.opens(uuid(3))

	s.vars["CODEX_THREAD_ID"] = uuid(3)
	s.opens(uuid(2), "last")
	s.vars["CLAUDE_CODE_SESSION_ID"] = uuid(2)
	s.opens("session-a", "last")
	s.opens(uuid(3))
	s.session = "session-a"
	s.opens("session-a")
	if !strings.Contains(s.ok("list"), "session-a  (current)") {
		t.Error("list does not mark the current session")
	}
	s.session = "gone"
	s.fails("the current session, gone")

	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(s.cwd, link); err != nil {
		t.Skip(err)
	}
	s.cwd = link
	s.lists(uuid(3), uuid(2), "session-a")
	s.cwd = ""
	s.fails("no working directory", "last")
}

func TestIDs(t *testing.T) {
	s := newScratch(t)
	s.dsh("session-a", "/other", 1, "")
	s.dsh("session-ab", "/other", 2, "")
	s.claude(uuid(12), "/other", 3)
	s.codex(day, uuid(13), "/other", 4)
	s.opens("session-a", "session-a")
	s.opens(uuid(12), "00000012")
	s.opens(uuid(13), "00000013")
	s.fails("matches 2 sessions", "session")
	s.fails("\n  "+uuid(12), "0000001")
	s.fails("no earlier session", "last")
}

func TestTooNewLogsAreNotPassedOverInSilence(t *testing.T) {
	s := newScratch(t)
	s.dsh("old", s.cwd, 1, "")
	s.write(s.dsh("new", s.cwd, 2, ""), "", `{"type":"session","version":999,"id":"new","createdAt":1}`)
	s.fails("999", "new")
	if code, _, stderr := s.run("last"); code != 0 || !strings.Contains(stderr, "skipped 1") {
		t.Errorf("exit %d, stderr %q", code, stderr)
	}
}

func TestArchived(t *testing.T) {
	s := newScratch(t)
	s.claude(uuid(1), s.cwd, 1)
	dsh, codex := s.dsh("shelved", s.cwd, 2, ""), s.codex("archived_sessions", uuid(3), s.cwd, 3)
	s.write(s.home, ".dsh/storages/workspace.json", `{"unit":{"name":"workspace","version":2},"global":{"archivedSessionIds":["shelved"]},"tables":{"workspaces":{}}}`)
	s.lists(uuid(1))
	s.opens(uuid(1), "last")
	for _, target := range []string{"shelved", "shel", dsh, uuid(3), codex} {
		s.fails("archived sessions are never read", target)
	}
	s.write(s.home, ".dsh/storages/workspace.json", "{")
	for _, target := range []string{"last", "list", "shelved", dsh} {
		s.fails("workspace.json", target)
	}
}

func TestRecordedHomes(t *testing.T) {
	for folder, c := range map[string]struct{ variable, cwd string }{
		"dsh": {"DSH_HOME", "/home/dev/project"}, "claude-code": {"CLAUDE_CONFIG_DIR", "/home/alex/project"}, "codex": {"CODEX_HOME", "/home/alex/project"},
	} {
		t.Run(folder, func(t *testing.T) {
			s := newScratch(t)
			s.cwd, s.vars[c.variable] = c.cwd, filepath.Join(s.home, folder)
			if err := os.CopyFS(s.vars[c.variable], os.DirFS(corpus.Path(t, "corpus/recorded/"+folder))); err != nil {
				t.Fatal(err)
			}
			sessions := decoded[listing](s, "list").Sessions
			if len(sessions) < 5 {
				t.Fatalf("listed %v", sessions)
			}
			s.opens(sessions[0].ID, "last")
			for _, session := range sessions {
				s.opens(session.ID, session.ID)
				s.opens(session.ID, session.Path)
			}
		})
	}
}

// BenchmarkSearch has 10,000 sessions of one host, all in the working directory.
func BenchmarkSearch(b *testing.B) {
	for host, add := range map[string]func(*scratch, int){
		"dsh":    func(s *scratch, i int) { s.dsh(uuid(i), s.cwd, i, "") },
		"claude": func(s *scratch, i int) { s.claude(uuid(i), s.cwd, i) },
		// A session that has moved can be in any project's folder, so list reads all of them.
		// So does last here, as every folder has changed since the last session began.
		"claude in 200 projects": func(s *scratch, i int) {
			s.claude(uuid(i), s.cwd+strings.Repeat("x", i%200/20)+strings.Repeat("y", i%20), i)
		},
		"codex": func(s *scratch, i int) { s.codex(day, uuid(i), s.cwd, i) },
	} {
		b.Run(host, func(b *testing.B) {
			s := newScratch(b)
			for i := range 10_000 {
				add(s, i)
			}
			for _, command := range []string{"last", "list"} {
				b.Run(command, func(b *testing.B) {
					for s.TB = b; b.Loop(); {
						s.ok(command)
					}
				})
			}
		})
	}
}
