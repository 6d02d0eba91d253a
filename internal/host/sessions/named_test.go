package sessions

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark/internal/host/cli"
)

func TestLogsInANamedFolder(t *testing.T) {
	contents := map[string]string{
		"run.json":      `[{"role":"user","content":"Fix it."},{"role":"assistant","content":"Done."}]`,
		"settings.json": `{"theme":"dark"}`,
		"log.jsonl":     `{"type":"session","waymark":1}`,
	}
	for _, test := range []struct{ files, want []string }{
		{[]string{"run.json", "settings.json"}, []string{"run.json"}},
		{[]string{"run.json", "log.jsonl"}, []string{"log.jsonl", "run.json"}},
		{[]string{"settings.json"}, nil},
	} {
		dir := t.TempDir()
		for _, name := range test.files {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(contents[name]), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		paths, err := Named(cli.Env{Cwd: dir}, []string{"."}, func(path string, err error) { t.Error(path, err) })
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, path := range paths {
			got = append(got, filepath.Base(path))
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("among %v (-want +got):\n%s", test.files, diff)
		}
	}
}
