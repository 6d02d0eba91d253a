// Package settings checks that settings are in range, with errors that name the key.
package settings

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Require returns an error that names key unless ok.
func Require[T any](ok bool, key, want string, got T) error {
	if ok {
		return nil
	}
	return fmt.Errorf("%s must be %s, not %#v", key, want, got)
}

// AtLeast checks a whole number.
func AtLeast(key string, n, least int) error {
	return Require(n >= least, key, fmt.Sprint("at least ", least), n)
}

// Fraction checks a threshold.
func Fraction(key string, x float64) error {
	return Require(x > 0 && x <= 1, key, "above 0 and at most 1", x)
}

// Size checks a number of tokens.
func Size(key string, x float64) error {
	return Require(x >= 0 && !math.IsInf(x, 0), key, "finite and at least 0", x)
}

// NonEmpty checks a list of strings.
func NonEmpty(key string, list []string) error {
	if slices.ContainsFunc(list, func(s string) bool { return strings.TrimSpace(s) == "" }) {
		return fmt.Errorf("%s must not hold an empty string", key)
	}
	return nil
}
