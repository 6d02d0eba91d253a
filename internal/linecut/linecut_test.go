package linecut

import "testing"

func TestFirstAndLast(t *testing.T) {
	for text, want := range map[string][4]string{
		"":        {},
		"a":       {"a", "", "a", ""},
		"a\n":     {"a", "", "", "a"},
		"a\nb\nc": {"a", "b\nc", "c", "a\nb"},
	} {
		var got [4]string
		got[0], got[1] = First(text)
		got[2], got[3] = Last(text)
		if got != want {
			t.Errorf("%q is cut into %q, want %q", text, got, want)
		}
	}
}
