// Package ascii classifies single bytes, which package unicode cannot do: it would take a
// byte of a longer character for a Latin-1 letter.
package ascii

import "strings"

// lowerCaseBit is all that sets a small letter apart from its capital.
const lowerCaseBit = 'a' - 'A'

// IsDigit reports whether c is 0 to 9.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsNumber reports whether text is one or more digits.
func IsNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// IsLower reports whether c is a to z.
func IsLower(c byte) bool { return 'a' <= c && c <= 'z' }

// IsUpper reports whether c is A to Z.
func IsUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

// IsLetter reports whether c is a letter of either case.
func IsLetter(c byte) bool { return IsLower(c | lowerCaseBit) }
