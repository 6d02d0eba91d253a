package lang

import "strings"

const (
	digits = "0123456789"
	// lowerCaseBit is all that sets a small letter apart from its capital.
	lowerCaseBit = 'a' - 'A'
)

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }

// isWordByte reports whether c is an ASCII letter, a digit or an underscore.
func isWordByte(c byte) bool {
	return isLower(c|lowerCaseBit) || '0' <= c && c <= '9' || c == '_'
}

func startsWithDigit(s string) bool { return s != "" && s[0] >= '0' && s[0] <= '9' }

// hasPrefix reports whether s starts with any of the prefixes.
func hasPrefix(s string, prefixes ...string) bool {
	for _, p := range prefixes {
		if s != "" && s[0] == p[0] && strings.HasPrefix(s, p) {
			return true
		}
	}
	return false
}

// leadingRun returns the repeats of its first character that s starts with, such as a fence.
func leadingRun(s string) string { return s[:len(s)-len(strings.TrimLeft(s, s[:1]))] }
