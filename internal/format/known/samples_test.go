package known

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/internal/format"
)

// Each file of another harness is refused, or read with a result for every call.
func TestOtherHarnesses(t *testing.T) {
	readAs := map[string]string{"atif": "atif", "openai-messages": "messages", "mini-swe-agent": "messages"}
	paths, err := filepath.Glob(filepath.Join(corpus.Path(t, "corpus/formats"), "*", "*"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no samples: %v", err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		log, err := format.Open(bytes.NewReader(text), Formats()...)
		want := readAs[filepath.Base(filepath.Dir(path))]
		if want == "" && errors.Is(err, format.ErrNotLog) {
			continue
		}
		if err != nil || log.Header.Host != want {
			t.Errorf("%s: not read as %q: %v", path, want, err)
			continue
		}
		open := map[string]bool{}
		for event, err := range log.Events() {
			switch e := event.(type) {
			case nil:
				t.Errorf("%s: %v", path, err)
			case waymark.ToolCall:
				open[e.ID] = true
			case waymark.ToolResult:
				delete(open, e.ID)
			}
		}
		if len(open) > 0 {
			t.Errorf("%s: no result for %v", path, open)
		}
	}
}
