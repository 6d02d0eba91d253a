package retrocmd

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/retro"
)

// A scratch is a user with a home and a working directory of their own.
type scratch struct {
	testing.TB
	home, cwd, stdin, session string
	vars                      map[string]string
}

func newScratch(tb testing.TB) *scratch {
	cwd, err := filepath.EvalSymlinks(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	return &scratch{TB: tb, home: tb.TempDir(), cwd: cwd, vars: map[string]string{}}
}

func (s *scratch) run(args ...string) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	code = Run(cli.Env{Args: args, Stdin: strings.NewReader(s.stdin), Stdout: &out, Stderr: &errs,
		Getenv: func(k string) string { return s.vars[k] }, Cwd: s.cwd, Home: s.home, Session: s.session})
	return code, out.String(), errs.String()
}

func (s *scratch) ok(args ...string) string {
	s.Helper()
	code, stdout, stderr := s.run(args...)
	if code != 0 {
		s.Fatalf("%q: exit %d: %s", args, code, stderr)
	}
	return stdout
}

func (s *scratch) fails(want string, args ...string) {
	s.Helper()
	if code, stdout, stderr := s.run(args...); code != 2 || stdout != "" || !strings.Contains(stderr, want) || strings.Contains(stderr, "\x1b") {
		s.Errorf("%q: exit %d, stderr %q; want 2 and %q", args, code, stderr, want)
	}
}

func decoded[T any](s *scratch, args ...string) (value T) {
	s.Helper()
	if err := json.Unmarshal([]byte(s.ok(append(args, "--json")...)), &value); err != nil {
		s.Fatal(err)
	}
	return value
}

func (s *scratch) opens(id string, args ...string) {
	s.Helper()
	if got := decoded[retro.Report](s, args...).Session.ID; got != id {
		s.Errorf("%q opened %s, want %s", args, got, id)
	}
}

func (s *scratch) write(dir, name, text string) string {
	s.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		s.Fatal(err)
	} else if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		s.Fatal(err)
	}
	return path
}

func at(second int) time.Time { return time.Date(2026, 5, 1, 0, 0, second, 0, time.UTC) }

func uuid(n int) string { return fmt.Sprintf("%08d-0000-4000-8000-000000000000", n) }

var separators, punctuation = regexp.MustCompile(`[/\\:]+`), regexp.MustCompile(`[^a-zA-Z0-9]`)

func (s *scratch) dsh(id, cwd string, second int, more string) string {
	folder := "--" + strings.TrimLeft(separators.ReplaceAllString(cwd, "-"), "-") + "--"
	return s.write(s.home, ".dsh/sessions/"+folder+"/"+id+"/session.jsonl",
		fmt.Sprintf(`{"type":"session","version":0,"id":%q,"createdAt":%d,"cwd":%q%s}`+"\n", id, at(second).UnixMilli(), cwd, more))
}

func (s *scratch) claude(id, cwd string, second int) {
	s.write(s.home, ".claude/projects/"+punctuation.ReplaceAllString(cwd, "-")+"/"+id+".jsonl",
		fmt.Sprintf(`{"type":"user","uuid":"u1","parentUuid":null,"isSidechain":false,"sessionId":%q,"cwd":%q,"timestamp":%q,"message":{"role":"user","content":"Hello."}}`+"\n",
			id, cwd, at(second).Format(time.RFC3339)))
}

func (s *scratch) codex(folder, id, cwd string, second int) string {
	return s.write(s.home, ".codex/"+folder+"/rollout-2026-05-01T00-00-00-"+id+".jsonl",
		fmt.Sprintf(`{"timestamp":%q,"type":"session_meta","payload":{"id":%q,"timestamp":%[1]q,"cwd":%[3]q,"source":"cli","base_instructions":{"text":%q}}}`+"\n",
			at(second).Format(time.RFC3339), id, cwd, strings.Repeat("Be brief. ", 2000)))
}
