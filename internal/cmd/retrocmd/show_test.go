package retrocmd

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/retro"
)

// failingSession writes a log of Claude Code in which one command fails three times.
func (s *scratch) failingSession(id, prompt string) (log string) {
	record := func(n int, role, content string) {
		log += fmt.Sprintf(`{"type":%q,"uuid":"u%d","parentUuid":"u%d","isSidechain":false,"sessionId":%q,"cwd":%q,`+
			`"timestamp":"2026-05-01T00:00:0%[2]dZ","message":{"id":"m%[2]d","role":%[1]q,"content":%[6]s}}`+"\n",
			role, n, n-1, id, s.cwd, content)
	}
	record(1, "user", fmt.Sprintf("%q", prompt))
	for i := 1; i <= 3; i++ {
		record(2*i, "assistant", fmt.Sprintf(`[{"type":"tool_use","id":"t%d","name":"Bash","input":{"command":"make db"}}]`, i))
		record(2*i+1, "user", fmt.Sprintf(
			`[{"type":"tool_result","tool_use_id":"t%d","is_error":true,"content":"Exit code 2\nno rule for db"}]`, i))
	}
	s.write(s.home, ".claude/projects/"+punctuation.ReplaceAllString(s.cwd, "-")+"/"+id+".jsonl", log)
	return log
}

func TestShow(t *testing.T) {
	s := newScratch(t)
	s.stdin = s.failingSession(uuid(1), "Set it up.")
	seq := fmt.Sprint(decoded[retro.Report](s, "last").Findings[0].Evidence[1].Seq)
	for args, want := range map[string][]string{
		"R1-1": {"t1", "t2", "t3"}, "00000001 r1-1": {"t1", "t2", "t3"}, "- R1-1": {"t1", "t2", "t3"},
		seq: {"t2"}, "last t3": {"t3"}, "- t1": {"t1"},
	} {
		var cited []string
		for _, m := range decoded[retro.Scene](s, strings.Fields("show "+args)...).Moments {
			if m.Cited {
				cited = append(cited, m.ID)
			}
		}
		if diff := cmp.Diff(want, cited); diff != "" {
			t.Errorf("%s: %s", args, diff)
		}
	}
	if text := s.ok("show", "R1-1", "--lang", "zh"); !strings.Contains(text, "退出码 2") || !strings.Contains(text, "│ no rule for db") {
		t.Errorf("got %s", text)
	}
	s.fails("has no finding R1-9: it has R1-1", "show", "R1-9")
	s.fails("seq 99 is not in the session, which ends at", "show", "99")
	s.fails("is not a finding's id", "show", "last")
	s.fails("expected show", "show")
	s.fails("only text or --json", "show", "1", "--html")
}

func TestListShowsPromptAndSize(t *testing.T) {
	s := newScratch(t)
	log := s.failingSession(uuid(1000), "Log in\nwith password=hunter2x")
	if row := decoded[listing](s, "list").Sessions[0]; row.Bytes != int64(len(log)) || row.Prompt != "Log in with password=[masked]" {
		t.Errorf("got %+v", row)
	}
	if text := s.ok("list"); !strings.HasPrefix(text, "2026-05-01") || !strings.Contains(text, " kB  Log in with password=[masked]\n") {
		t.Errorf("got %s", text)
	}
	for i := range maxPrompted {
		s.claude(uuid(i), s.cwd, 10+i)
	}
	_, text, warning := s.run("list")
	if strings.Contains(text, "Log in") || !strings.Contains(warning, "--all") || !strings.Contains(s.ok("list", "--all"), "Log in") {
		t.Errorf("the oldest prompt should need --all, and the warning say so: %s", warning)
	}
}
