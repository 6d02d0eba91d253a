// Package i18n chooses between English and Chinese. The two forms of a message
// stand side by side where it is used, so that neither can be left out.
package i18n

import (
	"fmt"
	"strconv"
	"strings"
)

// A Language is English or Chinese. The zero value is English.
type Language string

// The languages.
const (
	English Language = "en"
	Chinese Language = "zh"
)

// Pick returns the text in l.
func (l Language) Pick(english, chinese string) string {
	if l == Chinese {
		return chinese
	}
	return english
}

// Sprintf formats the text in l.
func (l Language) Sprintf(english, chinese string, args ...any) string {
	return fmt.Sprintf(l.Pick(english, chinese), args...)
}

// Count returns n with a regular English noun, or with a Chinese measure word
// and noun.
func (l Language) Count(n int, english, chinese string) string {
	if n != 1 {
		english += "s"
	}
	return Number(n) + " " + l.Pick(english, chinese)
}

// Join returns a list of items.
func (l Language) Join(items []string) string { return strings.Join(items, l.Pick(", ", "，")) }

// Number groups the digits of n in threes, as both languages do.
func Number(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}
