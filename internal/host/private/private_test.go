package private

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func TestReportNames(t *testing.T) {
	for _, name := range []string{"a.md", "复盘 1.md", "v1.2.md", "console.md", "com10.md"} {
		if err := CheckReportName(name); err != nil {
			t.Error(err)
		}
	}
	for _, name := range []string{"", ".md", "a.txt", "../a.md", `..\a.md`, "/a.md", "a/b.md", "c:a.md", "a\n.md", "a\u202e.md", "\xff.md",
		"NUL.md", "con .x.md", "Com1.md", "lpt².md", strings.Repeat("a", 253) + ".md"} {
		if CheckReportName(name) == nil {
			t.Errorf("accepted %q", name)
		}
	}
}

func TestOneOfManyExportsWins(t *testing.T) {
	cwd := t.TempDir()
	var wins, winner atomic.Int32
	var writers sync.WaitGroup
	for i := range 8 {
		writers.Go(func() {
			if _, err := Export(cwd, "a.md", bytes.Repeat([]byte{byte(i)}, 1<<16)); err == nil {
				wins.Add(1)
				winner.Store(int32(i))
			} else if !strings.Contains(err.Error(), "already exists") {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	reports := filepath.Join(cwd, ".waymark", "reports")
	if data, _ := os.ReadFile(filepath.Join(reports, "a.md")); wins.Load() != 1 || !bytes.Equal(data, bytes.Repeat([]byte{byte(winner.Load())}, 1<<16)) {
		t.Errorf("%d writers won, and the file has %d bytes", wins.Load(), len(data))
	}
	if files, _ := os.ReadDir(reports); len(files) != 2 || files[0].Name() != ".gitignore" {
		t.Errorf("the folder holds %v", files)
	}
	for _, path := range []string{reports, filepath.Join(reports, "a.md")} {
		if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is not private (%v)", path, err)
		}
	}
}

func TestExportRefusesLinks(t *testing.T) {
	for _, link := range []string{".waymark", ".waymark/reports", ".waymark/reports/a.md"} {
		cwd, target := t.TempDir(), t.TempDir()
		path, to := filepath.Join(cwd, link), target
		if strings.HasSuffix(link, ".md") {
			to = filepath.Join(target, "absent.md")
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		} else if err := os.Symlink(to, path); err != nil {
			t.Skip(err)
		}
		_, err := Export(cwd, "a.md", []byte("x"))
		if files, _ := os.ReadDir(target); err == nil || len(files) > 0 {
			t.Errorf("%s: got %v, and wrote %v", link, err, files)
		}
	}
}

func TestReplaceInAFolderOfTheUsers(t *testing.T) {
	base := t.TempDir()
	dir, err := OpenDir(filepath.Dir(base), filepath.Base(base))
	if err != nil {
		t.Fatal(err)
	}
	defer dir.Close()
	for _, text := range []string{"the first", "second"} {
		err := dir.ReplaceCache("state", []byte(text))
		if data, _ := os.ReadFile(filepath.Join(base, "state")); err != nil || string(data) != text {
			t.Errorf("got %q, %v", data, err)
		}
	}
	if files, _ := os.ReadDir(base); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}
