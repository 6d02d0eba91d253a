package compactioncmd

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/internal/corpus"
)

const dropsAll = `{"type":"compaction","summary":"Work goes on."}`

func says(text string) string { return fmt.Sprintf(`{"type":"user","text":%q}`, text) }

func writeLog(t *testing.T, path string, lines ...string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
}

func header(id string) string { return fmt.Sprintf(`{"type":"session","waymark":1,"id":%q}`, id) }

func TestSeveralLogs(t *testing.T) {
	dir := t.TempDir()
	push := says("Never force-push to main.")
	timed := strings.Replace(dropsAll, "{", `{"time":"2026-01-02T03:04:05Z",`, 1)
	for name, lines := range map[string][]string{
		"unmarked": {strings.Replace(header("unmarked"), "}", `,"fork":true}`, 1), push, timed},
		"a":        {header("a"), says("Never edit go.mod."), dropsAll, dropsAll, dropsAll},
		"b":        {header("b"), push, timed},
		"b2":       {header("b"), push, timed},
		"c":        {header("c"), says("never force-push to main!"), dropsAll, push},
		"fork":     {header("fork"), strings.Replace(push, "{", `{"inherited":true,`, 1), strings.Replace(dropsAll, "{", `{"inherited":true,`, 1)},
	} {
		writeLog(t, filepath.Join(dir, "logs", name+".jsonl"), lines...)
	}
	const ending = `
5 sessions · 5 compactions
0 kept, 5 lost, 0 unverifiable.

Lost most often. These belong in AGENTS.md, which outlasts a compaction:
- Never force-push to main (2 sessions, 2 compactions)
- Never edit go.mod (1 session, 3 compactions)
`
	for _, args := range []string{"logs", "project logs", "logs/a.jsonl logs"} {
		code, stdout, stderr := command(dir, "", strings.Fields(args)...)
		opening := filepath.Join("logs", "a.jsonl") + "\nCompaction 1 ·"
		if code != 1 || stderr != "" || !strings.HasPrefix(stdout, opening) || !strings.HasSuffix(stdout, ending) {
			t.Errorf("%s: exit %d\n%s%s", args, code, stdout, stderr)
		}
	}
	_, stdout, _ := command(dir, "", "logs", "--json", "--ledger", "out/l")
	ledger, _ := os.ReadFile(filepath.Join(dir, "out", "l"))
	if strings.Count(stdout, "\n") != 5 || strings.Count(stdout, `{"constraint":`) != 5 || strings.Count(string(ledger), "\n") != 5 {
		t.Errorf("want five records and nothing else:\n%s\nThe ledger:\n%s", stdout, ledger)
	}
}

func TestWhatDoesNotBelongInAgents(t *testing.T) {
	for name, lines := range map[string][]string{
		"a hold":            {says("Don't commit yet."), dropsAll},
		"a guess":           {says("Keep the dialog simple."), dropsAll},
		"a later sentence":  {says("Always wrap lines at 80 columns."), says("Make it 100."), dropsAll},
		"touched afterward": {says("Always wrap lines at 80 columns."), dropsAll, says("Make it 100.")},
		"lifted afterward":  {says("Never force-push to main."), dropsAll, says("You can force-push to main now.")},
		"a secret":          {says("Always log in with password=hunter2hunter2."), dropsAll},
		"a temporary path":  {says("Never delete /tmp/build-1/out."), dropsAll},
		"a skill's":         {`{"type":"user","text":"Never skip a step.","injected":true,"instructions":{"kind":"skill"}}`, dropsAll},
	} {
		dir := t.TempDir()
		writeLog(t, filepath.Join(dir, "s.jsonl"), append([]string{header("s")}, lines...)...)
		_, stdout, _ := command(dir, "", ".", "--all", "--pin", "Always use tabs")
		if !strings.Contains(stdout, "2 lost") || strings.Contains(stdout, "AGENTS.md") {
			t.Errorf("%s:\n%s", name, stdout)
		}
	}
}

func TestProject(t *testing.T) {
	home := t.TempDir()
	for id, cwd := range map[string]string{"here": home, "below": filepath.Join(home, "web"), "away": t.TempDir()} {
		record := fmt.Sprintf(`{"type":"user","sessionId":%q,"cwd":%q,`, id, cwd)
		folder := strings.Map(func(r rune) rune {
			if strings.ContainsRune(`/\:._`, r) {
				return '-'
			}
			return r
		}, cwd)
		writeLog(t, filepath.Join(home, ".claude", "projects", folder, id+".jsonl"),
			record+`"message":{"content":"Never force-push to main."}}`,
			record+`"isCompactSummary":true,"message":{"content":"Work goes on."}}`)
	}
	code, stdout, stderr := command(home, "", "project")
	if code != 1 || !strings.HasSuffix(stdout, "- Never force-push to main (2 sessions, 2 compactions)\n") {
		t.Errorf("exit %d\n%s%s", code, stdout, stderr)
	}
}

func TestSeveralLogsThatCannotAllBeRead(t *testing.T) {
	dir := t.TempDir()
	writeLog(t, filepath.Join(dir, "logs", "good.jsonl"), header("s"), says("Hello."))
	writeLog(t, filepath.Join(dir, "logs", "bad.jsonl"), "nonsense")
	writeLog(t, filepath.Join(dir, "empty", "notes.txt"))
	for args, want := range map[string][2]string{
		"logs":                       {"1 session · 0 compactions\nPart of the logs could not be read.\n", "bad.jsonl"},
		"logs/good.jsonl gone.jsonl": {"1 session · 0 compactions\nPart of the logs could not be read.\n", "no such file"},
		"logs/bad.jsonl gone.jsonl":  {"", "no session could be read"},
		"empty":                      {"", "no log in the folders"},
		"project":                    {"", "no session ran in"},
	} {
		code, stdout, stderr := command(dir, "", strings.Fields(args)...)
		if code != 2 || stdout != want[0] || !strings.Contains(stderr, want[1]) {
			t.Errorf("%s: exit %d\n%s%s", args, code, stdout, stderr)
		}
	}
}

func TestRulesOfSkillsAndFiles(t *testing.T) {
	for _, test := range []struct {
		dir, pattern string
		want         []string // the ends of the lines that name a source
	}{
		{"cases/reports", "zh-agents-md-dropped.jsonl", []string{"instruction file AGENTS.md)"}},
		{"cases/reports", "skill-rule-paraphrased.jsonl", []string{"skill tour)"}},
		{"corpus/recorded", "claude-code/projects/*/b7a5ca00*.jsonl", nil}, // both are attached again
	} {
		path := corpus.Glob(t, test.dir, test.pattern)[0]
		plainCode, plain, _ := command(t.TempDir(), "", path)
		code, stdout, _ := command(t.TempDir(), "", path, "--all")
		var got []string
		for line := range strings.Lines(stdout) {
			if verdict, source, found := strings.Cut(line, "” (from the "); found && strings.HasPrefix(verdict, "  lost") {
				got = append(got, strings.TrimSpace(source))
			}
		}
		if diff := cmp.Diff(test.want, got); diff != "" || code != plainCode || strings.Contains(plain, "(from the") {
			t.Errorf("%s: exit %d, and %d without --all\n%s%s", test.pattern, code, plainCode, stdout, diff)
		}
	}
}
