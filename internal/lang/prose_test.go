package lang

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestProseShowsTheMarksOfQuotationsAndTables(t *testing.T) {
	for text, want := range map[string][]string{
		`She said "stop." Then go`:  {`She said "stop.`, "Then go\n"},
		"_Never push._ Ask":         {"_Never push.", "Ask\n"},
		"Wait (or not.) Ask":        {"Wait(", "or not.", "Ask\n"},
		"| tabs | never |":          {"tabs,", "never\n"},
		"Keep ｇｏ．ｍｏｄ．　Ask":          {"Keep ｇｏ．ｍｏｄ.", "　Ask\n"},
		"Stop.\tAsk":                {"Stop.", "Ask\n"},
		"Use pkg._private or `a.b`": {"Use pkg._private or `a.b`\n"},
	} {
		var got []string
		for c := range Clauses(string(Prose(text))) {
			got = append(got, c.In(text)+string(c.Mark))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q:\n%s", text, diff)
		}
	}
}
