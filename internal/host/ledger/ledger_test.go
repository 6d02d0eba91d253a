package ledger

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark/compaction"
)

func lost(session string, n int) (records []compaction.Record) {
	for i := range n {
		records = append(records, compaction.Record{Session: session, Constraint: fmt.Sprint(i, strings.Repeat("长", 500)), Verdict: compaction.Verdict{Status: compaction.Lost}})
	}
	return records
}

// TestMain lets the test binary act as one of many writers.
func TestMain(m *testing.M) {
	if dir := os.Getenv("LEDGER_DIR"); dir != "" {
		for _, session := range []string{"shared", os.Getenv("LEDGER_WRITER")} {
			if err := Append(dir, "a/b/ledger.jsonl", lost(session, 10), time.Now()); err != nil {
				panic(err)
			}
		}
		return
	}
	m.Run()
}

func TestTwentyProcesses(t *testing.T) {
	dir := t.TempDir()
	var writers []*exec.Cmd
	for i := range 20 {
		writer := exec.Command(os.Args[0])
		writer.Env, writer.Stderr = []string{"LEDGER_DIR=" + dir, fmt.Sprint("LEDGER_WRITER=", i)}, os.Stderr
		if err := writer.Start(); err != nil {
			t.Fatal(err)
		}
		writers = append(writers, writer)
	}
	for _, writer := range writers {
		if err := writer.Wait(); err != nil {
			t.Error(err)
		}
	}
	data, _ := os.ReadFile(filepath.Join(dir, "a/b/ledger.jsonl"))
	keys := map[compaction.RecordKey]bool{}
	for line := range strings.Lines(string(data)) {
		var record compaction.Record
		if err := json.Unmarshal([]byte(line), &record); err != nil || keys[record.Key()] || record.Time == nil {
			t.Fatalf("a mixed, repeated or undated line: %v", err)
		}
		keys[record.Key()] = true
	}
	if _, err := os.Stat(filepath.Join(dir, "a/b/.gitignore")); err != nil || len(keys) != 210 {
		t.Errorf("%d records, want 210; %v", len(keys), err)
	}
}

func TestStoredLedgerIsKept(t *testing.T) {
	const stored = `{"constraint":"c","summary":"","status":"lost","reason":"absent","coverage":0,"session":"s","seq":2,"time":"2027-01-02T00:00:00Z"}` + "\n" + `{"torn`
	path := filepath.Join(t.TempDir(), "ledger.jsonl")
	if err := os.WriteFile(path, []byte(stored), 0o600); err != nil {
		t.Fatal(err)
	}
	records := []compaction.Record{{Constraint: "c", Session: "s", Seq: 2}, {Constraint: "c", Session: "s", Seq: 3}, {Session: "s", Verdict: compaction.Verdict{Status: compaction.Kept}}}
	err := Append("", path, records, time.Now())
	data, _ := os.ReadFile(path)
	if added, ok := strings.CutPrefix(string(data), stored+"\n"); err != nil || !ok || strings.Count(added, "\n") != 1 || !strings.Contains(added, `"seq":3`) {
		t.Errorf("%v\n%s", err, data)
	}
}

func TestStaysInTheProject(t *testing.T) {
	project, outside := t.TempDir(), t.TempDir()
	for link, target := range map[string]string{"folder": outside, "file": filepath.Join(outside, "x")} {
		if err := os.Symlink(target, filepath.Join(project, link)); err != nil {
			t.Skip(err)
		}
	}
	for _, path := range []string{"../x", "folder/x", "file"} {
		if Append(project, path, lost("s", 1), time.Now()) == nil {
			t.Errorf("%s was written", path)
		}
	}
	if entries, _ := os.ReadDir(outside); len(entries) > 0 {
		t.Errorf("outside the project: %v", entries)
	}
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "AGENTS.md")
	if err := os.WriteFile(path, []byte("# Rules"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := Append("", path, lost("s", 1), time.Now())
	if data, _ := os.ReadFile(path); err == nil || string(data) != "# Rules" {
		t.Errorf("%v: %s", err, data)
	}
}
