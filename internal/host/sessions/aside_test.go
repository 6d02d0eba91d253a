package sessions

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/waymark/waymark/internal/host/cli"
)

func TestASideChatIsNeverTheLastSession(t *testing.T) {
	home := t.TempDir()
	const project = "/home/dev/project"
	for id, fields := range map[string]string{"main": `"createdAt":1000`, "side": `"createdAt":2000,"origin":"side"`} {
		dir := filepath.Join(home, ".dsh", "sessions", "--home-dev-project--", id)
		header := fmt.Sprintf(`{"type":"session","version":4,"id":%q,"cwd":%q,%s}`+"\n", id, project, fields)
		if err := os.MkdirAll(dir, 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, "session.v4.jsonl"), []byte(header), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	entries, err := Finder{Env: cli.Env{Home: home, Cwd: project, Getenv: func(string) string { return "" }}}.List()
	if err != nil || len(entries) != 1 || entries[0].Header.ID != "main" {
		t.Errorf("got %+v, %v; want only the session main", entries, err)
	}
}
