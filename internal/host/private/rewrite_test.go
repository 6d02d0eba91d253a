//go:build unix

package private

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRewriteKeepsLinks(t *testing.T) {
	for name, c := range map[string]struct {
		link   func(target, name string) error
		exists bool
	}{"symbolic": {os.Symlink, true}, "to no file yet": {os.Symlink, false}, "hard": {os.Link, true}} {
		dotfile, settings := filepath.Join(t.TempDir(), "dotfile"), filepath.Join(t.TempDir(), "settings")
		if c.exists && os.WriteFile(dotfile, []byte("old"), 0o600) != nil || c.link(dotfile, settings) != nil {
			t.Fatal("cannot link", name)
		}
		err := Rewrite(settings, []byte("new"), 0o600)
		if data, _ := os.ReadFile(dotfile); err != nil || string(data) != "new" {
			t.Errorf("%s: %q, %v", name, data, err)
		}
	}
}

func TestRewriteKeepsOwners(t *testing.T) {
	home, user := t.TempDir(), owner{known: true, user: 1234, group: 5678}
	existing := filepath.Join(t.TempDir(), "settings")
	if os.WriteFile(existing, nil, 0o640) != nil || user.give(existing) != nil || user.give(home) != nil {
		t.Skip("only root writes for another user")
	}
	fresh := filepath.Join(home, ".host", "settings")
	if Rewrite(existing, []byte("new"), 0o600) != nil || Rewrite(fresh, []byte("new"), 0o600) != nil {
		t.Fatal("cannot rewrite")
	}
	for _, path := range []string{existing, fresh, filepath.Dir(fresh)} {
		if info, err := os.Stat(path); err != nil || ownerOf(info) != user {
			t.Errorf("%s is no longer the user's: %v", path, err)
		}
	}
}
