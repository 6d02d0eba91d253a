package anyof

import "testing"

func TestStartsAndIn(t *testing.T) {
	for _, test := range []struct {
		text       string
		starts, in bool
	}{
		{"go test", true, true},
		{"make all", true, true},
		{"cargo test", false, true},
		{"g", false, false},
		{"", false, false},
	} {
		if got := Starts(test.text, "go", "make"); got != test.starts {
			t.Errorf("Starts(%q) = %t", test.text, got)
		}
		if got := In(test.text, "go", "make"); got != test.in {
			t.Errorf("In(%q) = %t", test.text, got)
		}
	}
}
