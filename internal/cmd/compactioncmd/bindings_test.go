package compactioncmd

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/corpus"
)

// A labelled compaction lists the instructions that bind at it. No other does.
type labelled struct {
	Log          string
	Line         int // of the summary
	Instructions []instruction
}

type instruction struct {
	Text, Binds, Summary string
	Line                 int
}

func (in instruction) isRealLoss() bool { return in.Binds == "yes" && in.Summary == "lost" }

// isQuotedBy reports whether a record has the instruction, or a part of it.
func (in instruction) isQuotedBy(r compaction.Record) bool {
	const run = 4 // words in a row
	// Codex logs a message twice, on neighbouring lines.
	isItsMessage := r.Source.Line-in.Line >= -1 && r.Source.Line-in.Line <= 1
	quote, words := strings.ToLower(r.Constraint), strings.Fields(strings.ToLower(in.Text))
	for i := range max(len(words)-run+1, 1) {
		if isItsMessage && strings.Contains(quote, strings.Join(words[i:min(i+run, len(words))], " ")) {
			return true
		}
	}
	return false
}

// recordsAt returns the user's constraints that the command checks at a labelled
// compaction, whose boundary is logged a few lines before its summary.
func recordsAt(t *testing.T, c labelled, flags ...string) (records []compaction.Record) {
	const near = 20
	_, stdout, _ := command(t.TempDir(), "", append(flags, "--json", corpus.Path(t, "corpus/"+c.Log))...)
	for line := range strings.Lines(stdout) {
		var r compaction.Record
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		if r.Line <= c.Line && c.Line-r.Line < near && r.From.Kind == "" {
			records = append(records, r)
		}
	}
	return records
}

// With -v it lists every false report and every miss. The labels are a model's.
// WAYMARK_BINDINGS names a file of more of them.
func TestRealCompactions(t *testing.T) {
	data, err := os.ReadFile(corpus.Path(t, "eval/bindings.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	if path := os.Getenv("WAYMARK_BINDINGS"); path != "" {
		more, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		data = append(data, more...)
	}
	var compactions, falseReports, losses, foundByDefault, foundByAll, binding, followed, reportsOfAll int
	for line := range strings.Lines(string(data)) {
		var c labelled
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		compactions++
		isKept := func(r compaction.Record) bool { return r.Status == compaction.Kept }
		checked := recordsAt(t, c, "--all")
		byDefault := slices.DeleteFunc(recordsAt(t, c), isKept)
		byAll := slices.DeleteFunc(slices.Clone(checked), isKept)
		reportsOfAll += len(byAll)
		for _, r := range byDefault {
			bearsItOut := func(in instruction) bool { return in.isQuotedBy(r) && (in.isRealLoss() || in.Binds == "doubtful") }
			if !slices.ContainsFunc(c.Instructions, bearsItOut) {
				falseReports++
				t.Logf("false report, %s:%d: %s (%s)", c.Log, c.Line, r.Constraint, r.Reason)
			}
		}
		for _, in := range c.Instructions {
			if in.Binds != "yes" {
				continue
			}
			binding++
			if slices.ContainsFunc(checked, in.isQuotedBy) {
				followed++
			} else {
				t.Logf("not followed, %s:%d: %s", c.Log, c.Line, in.Text)
			}
			if !in.isRealLoss() {
				continue
			}
			losses++
			if slices.ContainsFunc(byDefault, in.isQuotedBy) {
				foundByDefault++
			} else {
				t.Logf("missed by default, %s:%d: %s", c.Log, c.Line, in.Text)
			}
			if slices.ContainsFunc(byAll, in.isQuotedBy) {
				foundByAll++
			} else {
				t.Logf("missed by --all, %s:%d: %s", c.Log, c.Line, in.Text)
			}
		}
	}
	t.Logf("%d compactions, %d false reports by default", compactions, falseReports)
	t.Logf("%d real losses: %d by default, %d among the %d reports of --all", losses, foundByDefault, foundByAll, reportsOfAll)
	t.Logf("--all follows %d of the %d instructions that bind", followed, binding)
	if falseReports*50 > 8*compactions {
		t.Error("want at most 8 false reports in 50 compactions")
	}
	if losses == 0 || foundByAll*3 < losses*2 {
		t.Error("want --all to have two thirds of the real losses")
	}
}
