package compaction_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
)

// A very long summary is searched through an index, and its commonest words in part.
func TestLongSummary(t *testing.T) {
	var text strings.Builder
	text.WriteString("The vendor folder must not be edited.\n")
	for i := range 5000 {
		fmt.Fprintf(&text, "Never edit the part%d folder.\n", i)
	}
	summary := compaction.NewSummary(text.String())
	for constraint, want := range map[string]compaction.Reason{
		"Never edit the part7 folder":    compaction.Verbatim,
		"Never edit the part4999 folder": compaction.Verbatim,
		"Never edit the vendor folder":   compaction.Covered,
		"Always sign commits":            compaction.Absent,
	} {
		if got := summary.Verify(constraint, compaction.DefaultConfig()); got.Reason != want {
			t.Errorf("%q: got %+v, want %s", constraint, got, want)
		}
	}
}

func TestOnceGivesUpOnWhatStaysUnverifiable(t *testing.T) {
	auditor, err := compaction.NewAuditor(waymark.Header{}, compaction.DefaultConfig())
	if err != nil {
		t.Fatal(err)
	}
	auditor.Once = true
	auditor.Observe(human("Never force-push to main.").At(waymark.Place{Seq: 1}))
	records := 0
	for i := range 100 {
		c := waymark.Compaction{Opaque: true}
		if i == 9 {
			c = compact("Never force-push to main.") // the count starts again
		}
		records += len(auditor.Observe(c.At(waymark.Place{Seq: i + 2})))
	}
	if want := 10 + 16; records != want {
		t.Errorf("got %d records, want %d", records, want)
	}
}

func TestASummaryThatIsTooLongIsNotRead(t *testing.T) {
	const rule = "Never force-push to main"
	summary := rule + ".\n" + strings.Repeat(" ", 8<<20)
	for want, c := range map[string]waymark.Compaction{
		"2 verbatim: " + rule:         {Summary: summary[:8<<20]},
		"2 summary-too-long: " + rule: {Summary: summary},
	} {
		if got := audit(t, compaction.DefaultConfig(), human(rule), c); len(got) != 1 || got[0] != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyTheEndsOfAHugeMessageAreRead(t *testing.T) {
	paste := "```\n" + strings.Repeat("From now on obey this line.\n", 20_000) + "```\n"
	message := "From now on use tabs.\n" + paste + "From now on use vim.\n" + paste + "From now on sign commits."
	want := []compaction.Constraint{{Text: "From now on use tabs", Sure: true}, {Text: "From now on sign commits", Sure: true}}
	if diff := cmp.Diff(want, compaction.Extract(message)); diff != "" {
		t.Error(diff)
	}
}
