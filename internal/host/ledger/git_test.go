package ledger

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/waymark/waymark/internal/host/private"
)

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	command := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=t", "-c", "user.email=t@x.test"}, args...)...)
	command.Env = []string{"HOME=" + t.TempDir(), "GIT_CONFIG_NOSYSTEM=1"}
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("git %v: %v: %s", args, err, output)
	}
	return string(output)
}

func TestGitStatusStaysClean(t *testing.T) {
	const usual = ".waymark/ledger.jsonl"
	for name, test := range map[string]struct {
		path                 string
		committed, untracked map[string]string
		worktree             bool
	}{
		"nothing":           {path: usual},
		"a config":          {path: usual, committed: map[string]string{".waymark/config.yaml": "topN: 3\n"}},
		"the user's list":   {path: usual, committed: map[string]string{".waymark/.gitignore": "notes"}},
		"the released list": {path: usual, untracked: map[string]string{".waymark/.gitignore": "/ledger.jsonl*\n"}},
		"the top folder":    {path: "lost [1].jsonl"},
		"a user's folder":   {path: "docs/lost.jsonl", committed: map[string]string{"docs/a.md": "a"}},
		"new folders":       {path: "a/b/lost.jsonl"},
		"among the reports": {path: ".waymark/reports/lost.jsonl"},
		"a second worktree": {path: "lost.jsonl", worktree: true},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			writeFiles(t, dir, test.committed)
			git(t, dir, "init")
			git(t, dir, "add", ".")
			git(t, dir, "commit", "--allow-empty", "-m", "start")
			if test.worktree {
				second := filepath.Join(t.TempDir(), "second")
				git(t, dir, "worktree", "add", second)
				dir = second
			}
			writeFiles(t, dir, test.untracked)
			for _, path := range []string{test.path, ".waymark/another.jsonl"} {
				if err := Append(dir, path, lost("s", 1), time.Now()); err != nil {
					t.Fatal(err)
				}
			}
			if _, err := private.Export(dir, "r.md", nil); err != nil {
				t.Fatal(err)
			}
			if status := git(t, dir, "status", "--porcelain", "-uall"); status != "" {
				t.Errorf("status:\n%s", status)
			}
			writeFiles(t, dir, map[string]string{".waymark/config.yaml": "topN: 4\n"})
			git(t, dir, "add", ".waymark/config.yaml")
		})
	}
}

func TestALedgerIsKnownByItsContent(t *testing.T) {
	for text, isLedger := range map[string]bool{
		`{"x":1}` + "\n":                        false,
		`{"constraint":"x>1","label":1}` + "\n": false,
		"{\n}\n":                                false,
		`{"constraint":"Never fo`:               true,
		`{"sure":true,"constraint":"c","later":"x","status":"lost","session":"s"}` + "\n": true,
	} {
		dir := t.TempDir()
		writeFiles(t, dir, map[string]string{"train.jsonl": text})
		err := Append(dir, "train.jsonl", lost("s", 1), time.Now())
		data, _ := os.ReadFile(filepath.Join(dir, "train.jsonl"))
		if changed := string(data) != text; changed != isLedger || (err == nil) != isLedger {
			t.Errorf("%q: changed %v, error %v", text, changed, err)
		}
	}
}
