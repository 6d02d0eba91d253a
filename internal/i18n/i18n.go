// Package i18n translates what Waymark says. Messages stand in the code in English,
// and each other language has one file in the folder catalogues. To add a language,
// copy zh.txt to a file named for its code, and translate it.
package i18n

import (
	"fmt"
	"strconv"
	"strings"
)

// A Language is a code such as "en" or "zh". The zero value is English.
type Language string

// The languages that the code knows by name.
const (
	English Language = "en"
	Chinese Language = "zh"
)

// A Message is English text that the catalogues translate.
type Message string

// A Page is several lines, each of which is a [Message].
type Page string

// Text returns a message in l, or in English if l has no translation of it.
func (l Language) Text(m Message) string {
	if l == "" || l == English {
		return string(m)
	}
	if load := catalogues()[l]; load != nil {
		if text, ok := load()[m]; ok {
			return text
		}
	}
	return string(m)
}

// Sprintf formats a message in l.
func (l Language) Sprintf(format Message, args ...any) string {
	return fmt.Sprintf(l.Text(format), args...)
}

// Page returns a page in l.
func (l Language) Page(p Page) string {
	lines := strings.Split(string(p), "\n")
	for i, line := range lines {
		lines[i] = l.Text(Message(line))
	}
	return strings.Join(lines, "\n")
}

// Count returns n with a regular English noun. A catalogue translates the plural, as
// "%s turns", and also "%s turn" if its language has a singular.
func (l Language) Count(n int, noun string) string {
	singular, plural := Message("%s "+noun), Message("%s "+noun+"s")
	hasSingular := l.Text(singular) != string(singular) || l.Text(plural) == string(plural)
	if n == 1 && hasSingular {
		return l.Sprintf(singular, Number(n))
	}
	return l.Sprintf(plural, Number(n))
}

// Join returns a list of items.
func (l Language) Join(items []string) string { return strings.Join(items, l.Text(", ")) }

// Number groups the digits of n in threes.
func Number(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}
