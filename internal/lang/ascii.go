package lang

import (
	"strings"

	"github.com/waymark/waymark/internal/ascii"
)

const digits = "0123456789"

// isWordByte reports whether c is an ASCII letter, a digit or an underscore.
func isWordByte(c byte) bool {
	return ascii.IsLetter(c) || ascii.IsDigit(c) || c == '_'
}

func startsWithDigit(s string) bool { return s != "" && ascii.IsDigit(s[0]) }

// leadingRun returns the repeats of its first character that s starts with, such as a fence.
func leadingRun(s string) string { return s[:len(s)-len(strings.TrimLeft(s, s[:1]))] }
