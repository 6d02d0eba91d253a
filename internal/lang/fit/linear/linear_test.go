package linear

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFitOverridesThePriorOnlyWithEvidence(t *testing.T) {
	examples := slices.Repeat([]Example{{[]string{"good"}, true, 1}, {[]string{"bad"}, false, 1}}, 50)
	w := Fit(examples, Weights{"bad": 1, "unseen": 2}, 1)
	if w["good"] < 1 || w["bad"] > -1 || w["unseen"] != 2 {
		t.Errorf("got\n%v", w)
	}
}

func TestParse(t *testing.T) {
	want := Weights{"a": 1.25, "b": -2}
	got, err := Parse("# note\n" + want.String())
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v, (-want +got):\n%s", err, diff)
	}
	if _, err := Parse("a 1 b"); err == nil {
		t.Error("a name without a weight parsed")
	}
}
