package sessions

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/waymark/waymark/internal/host/cli"
)

func TestLastFindsALogInAnotherFolder(t *testing.T) {
	root := cli.Resolved(t.TempDir())
	first, second := filepath.Join(root, "first"), filepath.Join(root, "second")
	started := fmt.Sprintf(`{"type":"user","sessionId":"s","cwd":%q,"message":{"content":"Hi."}}`+"\n", first)
	moved := started + fmt.Sprintf(`{"type":"relocated","relocatedCwd":%q}`+"\n", second)
	folderOfSecond := regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(second, "-")
	for name, test := range map[string]struct {
		folder, log, cwd string
		found            bool
	}{
		"where it started":       {folderOfSecond, moved, first, true},
		"where it moved":         {folderOfSecond, moved, second, true},
		"elsewhere":              {folderOfSecond, moved, root, false},
		"a chosen name":          {"work", started, first, true},
		"another in that folder": {"work", started, second, false},
	} {
		home := t.TempDir()
		folder := filepath.Join(home, ".claude", "projects", test.folder)
		if err := os.MkdirAll(folder, 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(folder, "s.jsonl"), []byte(test.log), 0o600); err != nil {
			t.Fatal(err)
		}
		log, err := Finder{Env: cli.Env{Home: home, Cwd: test.cwd, Getenv: func(string) string { return "" }}}.Open("last")
		if err == nil {
			log.Close()
		}
		if (err == nil) != test.found {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestLastPassesOverFoldersThatHaveNotChanged(t *testing.T) {
	home, began := t.TempDir(), time.Date(2026, 5, 1, 0, 0, 0, 0, time.UTC)
	write := func(folder, id string, created time.Time) string {
		dir := filepath.Join(home, ".claude", "projects", folder)
		log := fmt.Sprintf(`{"type":"user","sessionId":%q,"cwd":"/p","timestamp":%q,"message":{"content":"Hi."}}`,
			id, created.Format(time.RFC3339))
		err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, id+".jsonl"), []byte(log), 0o600))
		if err != nil {
			t.Fatal(err)
		}
		return dir
	}
	write("-p", "stayed", began)
	other := write("-q", "moved", began.Add(time.Hour))
	for want, changed := range map[string]time.Time{"moved": began.Add(2 * time.Hour), "stayed": began.Add(-time.Hour)} {
		if err := os.Chtimes(other, changed, changed); err != nil {
			t.Fatal(err)
		}
		log, err := Finder{Env: cli.Env{Home: home, Cwd: "/p", Getenv: func(string) string { return "" }}}.Open("last")
		if err != nil {
			t.Fatal(err)
		}
		log.Close()
		if log.Header.ID != want {
			t.Errorf("opened %s, want %s", log.Header.ID, want)
		}
	}
}
