// Package anyof looks in a text for any of several others.
package anyof

import (
	"slices"
	"strings"
)

// Starts reports whether text starts with any of the prefixes, none of which may be empty.
func Starts(text string, prefixes ...string) bool {
	if text == "" {
		return false
	}
	for _, prefix := range prefixes {
		if text[0] == prefix[0] && strings.HasPrefix(text, prefix) { // the first byte mostly settles it
			return true
		}
	}
	return false
}

// In reports whether text contains any of the parts.
func In(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
