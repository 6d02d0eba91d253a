package extract_test

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestMarkedMessages(t *testing.T) {
	data, err := os.ReadFile("testdata/sure.txt")
	if err != nil {
		t.Fatal(err)
	}
	unescape := strings.NewReplacer(`\n`, "\n", `\t`, "\t")
	unmark := strings.NewReplacer("«", "", "»", "", "‹", "", "›", "")
	for line := range strings.SplitSeq(string(data), "\n") {
		if line == "" || strings.HasPrefix(line, "//") {
			continue
		}
		want := unescape.Replace(line)
		if got := marked(t, unmark.Replace(want)); got != want {
			t.Errorf("\n got %q\nwant %q", got, want)
		}
	}
}

// marked returns a message with marks round its sure quotations and their headings.
func marked(t *testing.T, message string) string {
	marks := make([][]string, len(message)+1)
	add := func(at int, mark string) {
		if !slices.Contains(marks[at], mark) {
			marks[at] = append(marks[at], mark)
		}
	}
	for _, r := range sure(message) {
		for i, heading := range r.Headings {
			if slices.Contains(r.Headings[:i], heading) {
				t.Errorf("%q is quoted twice in %q", heading.In(message), message)
			}
			add(heading.Start, "‹")
			add(heading.End, "›")
		}
		add(r.Quote.Start, "«")
		add(r.Quote.End, "»")
	}
	var text strings.Builder
	for i, here := range marks {
		text.WriteString(strings.Join(here, ""))
		text.WriteString(message[i:min(i+1, len(message))])
	}
	return text.String()
}
