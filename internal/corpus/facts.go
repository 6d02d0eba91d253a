package corpus

import (
	"encoding/csv"
	"os"
	"strconv"
	"testing"
)

// A Fact is a published log with counts that were made independently of Waymark.
type Fact struct {
	Name   string // such as "codex/agentv-01.jsonl.gz"
	Path   string
	Counts map[string]int // by column of facts.tsv
}

// Facts returns the rows of corpus/public/facts.tsv.
func Facts(tb testing.TB) []Fact {
	tb.Helper()
	file, err := os.Open(Path(tb, "corpus/public/facts.tsv"))
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	table := csv.NewReader(file)
	table.Comma = '\t'
	rows, err := table.ReadAll()
	if err != nil {
		tb.Fatal(err)
	}
	var facts []Fact
	for _, row := range rows[1:] {
		fact := Fact{row[0], Path(tb, "corpus/public/"+row[0]), map[string]int{}}
		for i, cell := range row[1:] {
			count, err := strconv.Atoi(cell)
			if err != nil {
				tb.Fatal(err)
			}
			fact.Counts[rows[0][i+1]] = count
		}
		facts = append(facts, fact)
	}
	return facts
}
