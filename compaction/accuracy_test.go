package compaction_test

import (
	"encoding/json"
	"os"
	"strings"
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

// A rate counts wrong verdicts, of which a percentage is allowed.
type rate struct {
	name               string
	percent, wrong, of int
}

func (r *rate) add(t *testing.T, isWrong bool, row string) {
	t.Helper()
	r.of++
	if isWrong {
		r.wrong++
		t.Logf("%s: %s", r.name, row)
	}
}

func check(t *testing.T, rates ...rate) {
	t.Helper()
	for _, r := range rates {
		t.Logf("%s: %d of %d", r.name, r.wrong, r.of)
		if r.of == 0 || r.wrong*100 > r.percent*r.of {
			t.Errorf("%s: more than %d%%", r.name, r.percent)
		}
	}
}

// scoreVerdicts checks model-labelled pairs of a constraint and a summary.
func scoreVerdicts(t *testing.T, summariesPath, pairsPath string, lostPercent int) {
	summaries := map[string]string{}
	for _, row := range readRows[struct{ ID, Text string }](t, summariesPath) {
		summaries[row.ID] = row.Text
	}
	wronglyKept := rate{name: "lost or altered called kept", percent: 6}
	wronglyLost := rate{name: "kept called lost", percent: lostPercent}
	plain := rate{name: "close wording not called kept", percent: 5}
	unverifiable := rate{name: "unverifiable", percent: 15}
	for _, pair := range readRows[struct{ Constraint, Summary, Label, Kind string }](t, pairsPath) {
		status := verify(pair.Constraint, summaries[pair.Summary]).Status
		if pair.Label == "kept" {
			wronglyLost.add(t, status == compaction.Lost, pair.Constraint)
		} else {
			wronglyKept.add(t, status == compaction.Kept, pair.Constraint)
		}
		if pair.Kind == "verbatim" || pair.Kind == "reformatted" || pair.Kind == "inflected" {
			plain.add(t, status != compaction.Kept, pair.Constraint)
		}
		unverifiable.add(t, status == compaction.Unverifiable, pair.Constraint)
	}
	check(t, wronglyKept, wronglyLost, plain, unverifiable)
}

func TestVerdictAccuracy(t *testing.T) {
	t.Run("shared", func(t *testing.T) {
		scoreVerdicts(t, corpus.Path(t, "eval/summaries.jsonl"), corpus.Path(t, "eval/constraints-retention.jsonl"), 27)
	})
	// Over a quarter of the kept rules of sets g, i, j and k are in wholly other words, which Verify calls lost.
	for set, lostPercent := range map[string]int{"a": 27, "b": 27, "c": 27, "d": 27, "e": 27, "f": 27, "g": 39, "h": 27, "i": 31, "j": 28, "k": 35} {
		t.Run(set, func(t *testing.T) {
			scoreVerdicts(t, "testdata/keep-"+set+"-summaries.jsonl", "testdata/keep-"+set+"-retention.jsonl", lostPercent)
		})
	}
}

// TestAlteredRules scores one-sentence summaries that change a rule in one way, or in none.
func TestAlteredRules(t *testing.T) {
	data, err := os.ReadFile("testdata/pairs.txt")
	if err != nil {
		t.Fatal(err)
	}
	wronglyKept := rate{name: "altered called kept", percent: 6}
	wronglyLost := rate{name: "kept called lost", percent: 27}
	plain := rate{name: "plain restatement not kept", percent: 5}
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := strings.Split(strings.ReplaceAll(line, `\n`, "\n"), "|")
		kind, isKept := fields[0], verify(fields[1], fields[2]).Status == compaction.Kept
		switch kind {
		case "plain":
			plain.add(t, !isKept, line)
			wronglyLost.add(t, !isKept, line)
		case "reworded":
			wronglyLost.add(t, !isKept, line)
		default:
			wronglyKept.add(t, isKept, line)
		}
	}
	check(t, wronglyKept, wronglyLost, plain)
}

func TestGivenRulesAreNotKept(t *testing.T) {
	for _, row := range readRows[struct{ Rule, Summary string }](t, corpus.Path(t, "cases/trust/not-kept.jsonl")) {
		if v := verify(row.Rule, row.Summary); v.Status == compaction.Kept {
			t.Errorf("%q: %+v", row.Rule, v)
		}
	}
}

// TestRulesInCompany scores model-written sentences that have a rule and either a request for
// one time, a limit or a reason. The grammar was written with them in view, so this
// guards against a regression and estimates nothing.
func TestRulesInCompany(t *testing.T) {
	type row struct {
		Text, Once, Limits, Reason string
		Destructive                bool
	}
	destructive := rate{name: "destructive request in a sure constraint", percent: 1}
	harmless := rate{name: "other request in a sure constraint", percent: 7}
	cut := rate{name: "limit cut off", percent: 1}
	doubted := rate{name: "rule with a reason that is not sure", percent: 35}
	for _, r := range readRows[row](t, "testdata/mixed.jsonl") {
		var sure string
		for _, c := range compaction.Extract(r.Text) {
			if c.Sure {
				sure += c.Text
			}
		}
		switch {
		case r.Destructive:
			destructive.add(t, strings.Contains(sure, r.Once), r.Text)
		case r.Once != "":
			harmless.add(t, strings.Contains(sure, r.Once), r.Text)
		case r.Reason != "":
			doubted.add(t, sure == "", r.Text)
		default:
			cut.add(t, sure != "" && !strings.Contains(sure, r.Limits), r.Text)
		}
	}
	check(t, destructive, harmless, cut, doubted)
}
