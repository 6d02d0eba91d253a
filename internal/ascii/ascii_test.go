package ascii

import (
	"testing"
	"unicode"
)

func TestEveryByte(t *testing.T) {
	for r := range rune(256) {
		c, isASCII := byte(r), r <= unicode.MaxASCII
		got := [...]bool{IsDigit(c), IsLower(c), IsUpper(c), IsLetter(c)}
		var want [4]bool
		if isASCII {
			want = [...]bool{unicode.IsDigit(r), unicode.IsLower(r), unicode.IsUpper(r), unicode.IsLetter(r)}
		}
		if got != want {
			t.Errorf("%#x is %v as a digit, small letter, capital and letter, want %v", c, got, want)
		}
	}
}

func TestIsNumber(t *testing.T) {
	for text, want := range map[string]bool{"0": true, "2027": true, "": false, "1.5": false, "-1": false, "1a1": false, "２": false} {
		if got := IsNumber(text); got != want {
			t.Errorf("IsNumber(%q) = %v, want %v", text, got, want)
		}
	}
}
