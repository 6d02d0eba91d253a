// Package settings holds the part of the configuration that the retrospective
// and the guard share.
package settings

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/tokens"
)

// Shared says how calls are compared, measured and described.
type Shared struct {
	// RereadMin is how many identical reads make a repeated read.
	RereadMin int `json:"rereadMin"`
	// SimilarityThreshold is the Dice score from which arguments are similar.
	SimilarityThreshold float64 `json:"similarityThreshold"`
	// BigOutputTokens is the size that a huge output exceeds.
	BigOutputTokens float64 `json:"bigOutputTokens"`
	// VolatileArgumentKeys are left out, at any depth, when calls are compared.
	VolatileArgumentKeys []string `json:"volatileArgumentKeys"`
	// TemporaryPathPrefixes all count as one folder when calls are compared.
	TemporaryPathPrefixes []string `json:"temporaryPathPrefixes"`
	// TokenEstimator is deepseek, o200k or chars4.
	TokenEstimator string `json:"tokenEstimator"`
	// Counter, if set, is used in place of TokenEstimator.
	Counter tokens.Counter `json:"-"`
	// Language is that of all prose: "en" or "zh".
	Language i18n.Language `json:"-"`
	// Home is masked in all prose. Folders in /home and /Users always are.
	Home string `json:"-"`
}

// Default returns the default settings.
func Default() Shared {
	return Shared{RereadMin: 3, SimilarityThreshold: 0.8, BigOutputTokens: 4000, TokenEstimator: "deepseek", Language: i18n.English}
}

// Validate names every setting that is out of range.
func (s Shared) Validate() error {
	_, known := tokens.Named(s.TokenEstimator)
	return errors.Join(
		AtLeast("rereadMin", s.RereadMin, 2),
		Fraction("similarityThreshold", s.SimilarityThreshold),
		Size("bigOutputTokens", s.BigOutputTokens),
		NonEmpty("volatileArgumentKeys", s.VolatileArgumentKeys),
		NonEmpty("temporaryPathPrefixes", s.TemporaryPathPrefixes),
		Require(known || s.Counter != nil, "tokenEstimator", "deepseek, o200k or chars4", s.TokenEstimator),
		Require(s.Language == "" || s.Language == i18n.English || s.Language == i18n.Chinese, "language", "en or zh", s.Language),
	)
}

// Estimator returns the counter of valid settings, and its name.
func (s Shared) Estimator() (tokens.Counter, string) {
	if s.Counter != nil {
		return s.Counter, "custom"
	}
	counter, _ := tokens.Named(s.TokenEstimator)
	return counter, s.TokenEstimator
}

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
