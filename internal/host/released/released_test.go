package released

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/ledger"
	"github.com/waymark/waymark/retro"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func stored(name string) []byte { return must(os.ReadFile(filepath.Join("testdata", "f8864dc", name))) }

// checkWhole fails unless the JSON form of got has every value of the stored text.
// Later releases may add keys.
func checkWhole(t *testing.T, text []byte, got any) {
	t.Helper()
	var before, after any
	if err := json.Unmarshal(text, &before); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(must(json.Marshal(got)), &after); err != nil {
		t.Fatal(err)
	}
	dropNewKeys(before, after)
	if diff := cmp.Diff(before, after); diff != "" {
		t.Errorf("-stored +read:\n%s", diff)
	}
}

func dropNewKeys(before, after any) {
	switch after := after.(type) {
	case map[string]any:
		old, _ := before.(map[string]any)
		for key, value := range after {
			if _, ok := old[key]; !ok {
				delete(after, key)
			}
			dropNewKeys(old[key], value)
		}
	case []any:
		old, _ := before.([]any)
		for i := range min(len(old), len(after)) {
			dropNewKeys(old[i], after[i])
		}
	}
}

func lines(text []byte) [][]byte { return bytes.Split(bytes.TrimSpace(text), []byte("\n")) }

func TestLog(t *testing.T) {
	log := stored("session.jsonl")
	header, events, err := waymark.ReadLog(bytes.NewReader(log))
	if err != nil {
		t.Fatal(err)
	}
	got := []any{header}
	for event, err := range events {
		got = append(got, must(event, err))
	}
	want := lines(log)
	if len(got) != len(want) {
		t.Fatalf("read %d of %d lines", len(got), len(want))
	}
	for i, line := range want {
		checkWhole(t, line, got[i])
	}
}

func TestConfig(t *testing.T) {
	checkWhole(t, []byte(`{
		"failLoopMin": 3, "rereadMin": 4, "similarityThreshold": 0.9, "bigOutputTokens": 8000, "topN": 2,
		"volatileArgumentKeys": ["requestId"], "temporaryPathPrefixes": ["/scratch/"],
		"correctionKeywords": ["no", "wrong", "不对"], "tokenEstimator": "chars4",
		"live": {"failWarnMin": 3, "bigOutputTokens": 9000, "maxPerSession": 3, "maxChars": 300},
		"coverage": 0.7, "pinned": ["Run the tests before each commit"], "ledgerPath": ".waymark/ledger.jsonl"
	}`), must(config.FromYAML(stored("config.yaml"))))
}

func TestLedger(t *testing.T) {
	old, dir := stored("ledger.jsonl"), t.TempDir()
	path := filepath.Join(dir, "ledger.jsonl")
	if err := os.WriteFile(path, old, 0o600); err != nil {
		t.Fatal(err)
	}
	var records []compaction.Record
	for _, line := range lines(old) {
		var record compaction.Record
		if err := json.Unmarshal(line, &record); err != nil {
			t.Fatal(err)
		}
		checkWhole(t, line, record)
		records = append(records, record)
	}
	fresh := records[0]
	fresh.Constraint = "Never edit the lock file"
	if err := ledger.Append(dir, "ledger.jsonl", append(records, fresh), time.Time{}); err != nil {
		t.Fatal(err)
	}
	// The stored records are known, so only the fresh one is added.
	if diff := cmp.Diff(string(old)+string(must(fresh.AppendLine(nil))), string(must(os.ReadFile(path)))); diff != "" {
		t.Error(diff)
	}
}

func TestReport(t *testing.T) {
	text := stored("report.json")
	var report retro.Report
	if err := json.Unmarshal(text, &report); err != nil {
		t.Fatal(err)
	}
	checkWhole(t, text, report)
}
