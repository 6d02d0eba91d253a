package compactioncmd

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/internal/host/cli"
)

func command(dir, stdin string, args ...string) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	code = Run(cli.Env{Args: args, Stdin: strings.NewReader(stdin), Stdout: &out, Stderr: &errs, Getenv: func(string) string { return "" }, Cwd: dir, Home: dir})
	return code, out.String(), errs.String()
}

func TestCommand(t *testing.T) {
	const log = `{"type":"session","waymark":1,"id":"s"}
{"type":"user","text":"Never force-push to main."}
{"type":"compaction","summary":"Do not force-push."}
`
	dir := t.TempDir()
	for _, test := range []struct {
		args, stdout, stderr string
		code                 int
	}{
		{"-", "1 kept, 0 lost", "", 0},
		{"- --coverage 0.9 --lang zh", "丢失 1", "", 1},
		{"- --pin tabs --json", `"constraint":"tabs"`, "", 1},
		{"- --pin tabs --ledger out/l.jsonl", "lost (absent): “tabs” (pinned)", "", 1},
		{"- --pin tabs --ledger out/l.jsonl", "1 lost", "", 1},
		{"- --pin tabs --ledger out/l.jsonl/x", "1 lost", "cannot write the ledger", 2},
		{"- --coverage 0", "", "coverage must be", 2},
		{"missing.jsonl", "", "no such file", 2},
		{"--help", "Exit code", "", 0},
	} {
		if code, stdout, stderr := command(dir, log, strings.Fields(test.args)...); code != test.code || !strings.Contains(stdout, test.stdout) || !strings.Contains(stderr, test.stderr) {
			t.Errorf("%+v: exit %d\n%s%s", test, code, stdout, stderr)
		}
	}
	entries, _ := os.ReadDir(dir)
	if data, _ := os.ReadFile(filepath.Join(dir, "out/l.jsonl")); strings.Count(string(data), "\n") != 1 || len(entries) != 1 {
		t.Errorf("the folder holds %v, and the ledger:\n%s", entries, data)
	}
}

// Each compaction is the statuses of its constraints, in the order they were given.
func TestRecordedCompactions(t *testing.T) {
	const dsh, claude, codex = "dsh/sessions/*/%s*/session.jsonl.zstd", "claude-code/projects/*/%s*.jsonl", "codex/sessions/*/*/*/*%s.jsonl"
	const oldClaude, oldCodex = "claude-code/older/*/projects/*/%s*.jsonl", "codex/older/*/sessions/*/*/*/*%s.jsonl"
	for _, test := range [][3]string{
		{dsh, "session-compact-drop", "kl"}, {dsh, "session-compact-twice", "kk klkk"}, {dsh, "session-compact-auto", "kl"},
		{dsh, "session-ab79cb9f", "kl"}, {dsh, "session-plugin-web", "kl"}, {dsh, "session-a8b330fd", ""},
		{claude, "8a1e0ff9", "lk"}, {claude, "4e558d29", "kk lkk"}, {claude, "4176d3db", "lk"}, {claude, "b7a5ca00", "l"},
		{oldClaude, "1caab358", "lk"}, {oldClaude, "3a0a37bb", "lk"},
		{codex, "6a38970f75f5", "kk"}, {codex, "7f40291bb25e", "kk kkk"}, {codex, "9521b78a92b4", "kk"}, {codex, "22ac0ca58315", "kk"},
		{codex, "5bc78781bf66", "lk"}, {codex, "554dfbc89dbe", "k"}, {codex, "7d4112fd82a7", "kk"},
		{oldCodex, "a2b15afa1e44", "uk"}, {oldCodex, "6aa0d369b11e", "kk"}, {oldCodex, "21d31f81fb14", "kk"}, {oldCodex, "4bd4dc03be69", "kk"},
	} {
		path := corpus.Glob(t, "corpus/recorded", fmt.Sprintf(test[0], test[1]))[0]
		code, stdout, stderr := command(t.TempDir(), "", path, "--json")
		got, seq := "", 0
		for line := range strings.Lines(stdout) {
			var record compaction.Record
			if err := json.Unmarshal([]byte(line), &record); err != nil {
				t.Fatal(err)
			}
			if record.Seq != seq && got != "" {
				got += " "
			}
			got, seq = got+string(record.Status[:1]), record.Seq
		}
		if got != test[2] || (code == 1) != strings.Contains(got, "l") || stderr != "" {
			t.Errorf("%s: %q, want %q; exit %d\n%s%s", test[1], got, test[2], code, stdout, stderr)
		}
	}
}

func TestOnlyWhatIsSureAndReadDecidesTheExitCode(t *testing.T) {
	const header = `{"type":"session","waymark":1,"id":"s"}` + "\n"
	const guess = header + `{"type":"user","text":"Keep the dialog simple."}` + "\n" + `{"type":"compaction","summary":"Work goes on."}` + "\n"
	for _, test := range []struct {
		log, args, stdout string
		code              int
	}{
		{guess, "-", "0 kept, 0 lost, 0 unverifiable.\nNo sure constraint was there to check. --all", 0},
		{guess, "- --all --ledger l.jsonl", "“Keep the dialog simple” (turn 1, possible)", 0},
		{guess, "- --all --json", `"sure":false`, 0},
		{header + `{"type":"user","text":"Never push."}` + "\n" + `{"type":"compaction","summary":"The us`, "-", "in what could be read", 2},
		{header, "-", "in what could be read", 2},
	} {
		dir := t.TempDir()
		code, stdout, stderr := command(dir, test.log, strings.Fields(test.args)...)
		if entries, _ := os.ReadDir(dir); code != test.code || !strings.Contains(stdout, test.stdout) || len(entries) > 0 {
			t.Errorf("%+v: exit %d, files %v\n%s%s", test, code, entries, stdout, stderr)
		}
	}
}
