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

	"github.com/waymark/waymark/retro"
)

func (s *scratch) project(args ...string) (report retro.ProjectReport) {
	s.Helper()
	if err := json.Unmarshal([]byte(s.ok(append([]string{"project", "--json"}, args...)...)), &report); err != nil {
		s.Fatal(err)
	}
	return report
}

func TestProjectFindsItsSessions(t *testing.T) {
	s, worktree := newScratch(t), t.TempDir()
	put := func(path, text string) {
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
	top := s.cwd
	put(filepath.Join(top, ".git", "worktrees", "w", "gitdir"), filepath.Join(worktree, ".git")+"\n")
	put(filepath.Join(top, "web", "AGENTS.md"), "Run `rtk make`.")
	folder := func(cwd string) string {
		return filepath.Join(s.home, ".claude", "projects", regexp.MustCompile(`[^A-Za-z0-9]`).ReplaceAllString(cwd, "-"))
	}
	for i, cwd := range []string{top, filepath.Join(top, "api"), worktree, top + "-other"} {
		record := fmt.Sprintf(`"sessionId":"s%d","cwd":%q,"timestamp":%q`, i, cwd, time.Now().AddDate(0, 0, -2*i).Format(time.RFC3339))
		call := func(id, command, result string) string {
			return fmt.Sprintf(`{"type":"assistant",%[1]s,"message":{"id":%[2]q,"content":[{"type":"tool_use","id":%[2]q,"name":"Bash","input":{"command":%[3]q}}]}}
{"type":"user",%[1]s,"message":{"content":[{"type":"tool_result","tool_use_id":%[2]q,%[4]s}]}}
`, record, id, command, result)
		}
		put(filepath.Join(folder(cwd), fmt.Sprintf("s%d.jsonl", i)), call("a", "rtk make", `"is_error":true,"content":"Exit code 2\nunrecognized subcommand"`)+call("b", "make", `"content":"ok"`))
	}
	put(filepath.Join(folder(top), "broken.jsonl"), "hello")

	s.cwd = filepath.Join(top, "web")
	if r := s.project(); r.Sessions != 3 || len(r.Issues) != 1 || len(r.Lessons) != 1 || r.Lessons[0].Standing != retro.Caused {
		t.Errorf("%+v", r)
	}
	if r := s.project("--since", "3d"); r.Sessions != 2 || len(r.Lessons) != 0 {
		t.Errorf("since three days: %+v", r)
	}
	s.cwd = t.TempDir()
	if err := os.Mkdir(filepath.Join(s.cwd, "..", ".git"), 0o700); err != nil { // empty, and so no checkout
		t.Fatal(err)
	}
	if code, rules, warning := s.run("project", "--rules", filepath.Join(s.home, ".claude")); code != 0 || !strings.HasPrefix(rules, "- On this machine: run `make` without `rtk`") || !strings.Contains(warning, "broken.jsonl") {
		t.Errorf("exit %d: %s%s", code, rules, warning)
	}
	for _, args := range []string{"project", "project missing", "project . ", "project --since soon", "last --rules", "project --html --rules"} {
		if code, _, _ := s.run(strings.Fields(args)...); code != 2 {
			t.Errorf("%s: exit %d", args, code)
		}
	}
}
