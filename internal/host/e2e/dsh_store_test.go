//go:build hosts

package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

// This release has no SQLite store, so a file stands in for it and the log is taken away.
func TestDshReviewsASessionThatHasNoLog(t *testing.T) {
	d := installDsh(newWorld(t), "web")
	defer d.startWeb()()
	session := d.newSession("observe")
	d.turn(session, "Fix the check.", runs(3, failing)...)
	d.expect(session, "/waymark retro", "R1")

	root := filepath.Join(d.home, ".dsh", "sessions")
	d.write(filepath.Join(root, ".segments", "sessions.sqlite"), "a database")
	logs, _ := filepath.Glob(filepath.Join(root, "--*", session, "session*"))
	if len(logs) != 1 || os.Truncate(logs[0], 0) != nil {
		t.Fatalf("cannot empty %v", logs)
	}
	d.expect(session, "/waymark retro", "R1")
}
