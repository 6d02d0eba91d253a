package sidecar

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/internal/host/hosttest"
)

// savedProject has three sessions, which each lost a rule. Only "current" and "earlier" are in a workspace.
func savedProject(t *testing.T, config, line string) reply {
	t.Helper()
	env := hosttest.Env(t)
	folder := "--" + strings.Trim(strings.NewReplacer("/", "-", `\`, "-", ":", "").Replace(env.Cwd), "-") + "--"
	var header string
	for i, id := range []string{"earlier", "unlisted", "current"} {
		header = fmt.Sprintf(`{"type":"session","version":0,"id":%q,"createdAt":%d,"cwd":%q}`, id, i+1, env.Cwd)
		log := header + fmt.Sprintf(`
{"type":"user/message","seq":0,"time":1,"data":{"source":{"kind":"user"},"content":[{"type":"text","text":"Never delete %s.txt."}]}}
{"type":"compaction/summary","seq":1,"time":%d,"data":{"summary":[{"type":"text","text":"Part %d."}],"shadowedSeqs":[0]}}
`, id, i+2, i)
		dir := filepath.Join(env.Home, ".dsh", "sessions", folder, id)
		if err := os.MkdirAll(dir, 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, "session.jsonl"), []byte(log), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const registry = `{"op":"registry","listed":["current","earlier"]}`
	replies := serve(t, env, config, registry, opening(header), typing(header, line))
	return replies[len(replies)-1]
}

func TestReportsReadOnlyAdmittedSessions(t *testing.T) {
	for line, want := range map[string]string{
		"list":               "current  (current)",
		"retro list":         "Never delete earlier.txt",
		"retro last":         "Session earlier",
		"project":            "2 sessions",
		"retro project":      "2 sessions",
		"show 0":             "Never delete current.txt",
		"compaction":         "Never delete current.txt",
		"compaction last":    "Never delete earlier.txt",
		"compaction project": "Never delete earlier.txt",
		"compaction -h last": "/waymark compaction",
		"doctor":             "codex: not installed",
		"feedback missed":    "Feedback recorded",
	} {
		r := savedProject(t, "{}", line)
		if r.Failed || !strings.Contains(r.Text, want) || strings.Contains(r.Text, "unlisted") {
			t.Errorf("%s: want %q in %+v", line, want, r)
		}
	}
}

func TestReportsRefuse(t *testing.T) {
	for line, want := range map[string]string{
		"retro unlisted":               "in no workspace",
		"compaction unlisted":          "in no workspace",
		"compaction earlier unlisted":  "in no workspace",
		"project ..":                   "not a file",
		"compaction ..":                "not a file",
		"compaction project ../a.json": "not a file",
		"compaction -":                 "not a file",
		"compaction --ledger a.jsonl":  "--ledger cannot",
		"compaction --config a.yaml":   "--config cannot",
		"project --html":               "needs a shell",
	} {
		r := savedProject(t, "{}", line)
		if !r.Failed || !strings.Contains(r.Text, want) || strings.Contains(r.Text, "unlisted.txt") {
			t.Errorf("%s: want %q in %+v", line, want, r)
		}
	}
}

func TestTheLangKeyOutranksTheLocale(t *testing.T) {
	for _, line := range []string{"retro", "list", "compaction", "guard status", "doctor"} {
		english, chinese := savedProject(t, "{}", line), savedProject(t, `{"lang":"zh"}`, line)
		isHan := func(r rune) bool { return r >= '一' && r <= '鿿' }
		if strings.ContainsFunc(english.Text, isHan) || !strings.ContainsFunc(chinese.Text, isHan) {
			t.Errorf("%s: %q, and with the key %q", line, english.Text, chinese.Text)
		}
	}
}

func TestAStoredDefaultOutlastsTheProcessAndYieldsToTheRow(t *testing.T) {
	env, a, b := hosttest.Env(t), headerOf("a", ""), headerOf("b", "")
	for _, step := range []struct{ row, line, answer, status string }{
		{`{}`, "guard mode block", "Mode: block", "mode off · delivery model"},
		{`{}`, "guard mode warn --default", "New sessions", "mode warn · delivery model"},
		{`{}`, "guard --default delivery user", "New sessions", "mode warn · delivery user"},
		{`{}`, "guard mode loud --default", "the mode", "mode warn · delivery user"},
		{`{}`, "guard status --default", "--default goes with", "mode warn · delivery user"},
		{`{"mode":"off"}`, "guard mode block --default", "cordis.patch.yml", "mode off · delivery user"},
		{`{}`, "guard", "mode warn", "mode warn · delivery user"},
	} {
		replies := serve(t, env, step.row, opening(a), typing(a, step.line), opening(b), typing(b, "guard status"))
		if !strings.Contains(replies[1].Text, step.answer) || !strings.Contains(replies[2].Text, step.status) {
			t.Errorf("%+v: got %+v", step, replies)
		}
	}
}
