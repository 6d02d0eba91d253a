package compaction_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/corpus"
)

func readRows[T any](tb testing.TB, path string) (rows []T) {
	tb.Helper()
	file, err := os.Open(path)
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	for decoder := json.NewDecoder(file); decoder.More(); {
		var row T
		if err := decoder.Decode(&row); err != nil {
			tb.Fatal(err)
		}
		rows = append(rows, row)
	}
	return rows
}

// scoreVerdicts checks model-labelled pairs of a constraint and a summary.
func scoreVerdicts(t *testing.T, summariesPath, pairsPath string) {
	summaries := map[string]string{}
	for _, row := range readRows[struct{ ID, Text string }](t, summariesPath) {
		summaries[row.ID] = row.Text
	}
	rates := [...]struct {
		name            string
		most, wrong, of int // most is a percentage
	}{{name: "lost or altered called kept", most: 6}, {name: "kept called lost", most: 27}, {name: "close wording not called kept", most: 5}, {name: "unverifiable", most: 15}}
	for _, pair := range readRows[struct{ Constraint, Summary, Label, Kind string }](t, pairsPath) {
		v := compaction.Verify(pair.Constraint, summaries[pair.Summary], compaction.DefaultConfig())
		near := pair.Kind == "verbatim" || pair.Kind == "reformatted" || pair.Kind == "inflected"
		for i, check := range [...]struct{ applies, wrong bool }{
			{pair.Label != "kept", v.Status == compaction.Kept},
			{pair.Label == "kept", v.Status == compaction.Lost},
			{near, v.Status != compaction.Kept},
			{true, v.Status == compaction.Unverifiable},
		} {
			if !check.applies {
				continue
			}
			if rates[i].of++; check.wrong {
				if rates[i].wrong++; i < 3 && (i != 1 || !near) {
					t.Logf("%s %q: %+v", pair.Kind, pair.Constraint, v)
				}
			}
		}
	}
	for _, rate := range rates {
		if t.Logf("%s: %d of %d", rate.name, rate.wrong, rate.of); rate.of == 0 || rate.wrong*100 > rate.most*rate.of {
			t.Errorf("%s: more than %d%%", rate.name, rate.most)
		}
	}
}

func TestVerdictAccuracy(t *testing.T) {
	t.Run("shared", func(t *testing.T) {
		scoreVerdicts(t, corpus.Path(t, "eval/summaries.jsonl"), corpus.Path(t, "eval/constraints-retention.jsonl"))
	})
	for _, set := range []string{"a", "b"} {
		t.Run(set, func(t *testing.T) {
			scoreVerdicts(t, "testdata/keep-"+set+"-summaries.jsonl", "testdata/keep-"+set+"-retention.jsonl")
		})
	}
}
