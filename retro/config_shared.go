package retro

import (
	"errors"
	"slices"

	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/settings"
	"github.com/waymark/waymark/tokens"
)

// Shared says how calls are compared, measured and described, in a saved session and a
// live one alike.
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
	Language Language `json:"-"`
	// Home is masked in all prose. Folders in /home and /Users always are.
	Home string `json:"-"`
}

func defaultShared() Shared {
	return Shared{
		RereadMin:           3,
		SimilarityThreshold: 0.8,
		BigOutputTokens:     4000,
		TokenEstimator:      "deepseek",
		Language:            i18n.English,
	}
}

// Validate names every setting that is out of range.
func (s Shared) Validate() error {
	_, known := tokens.Named(s.TokenEstimator)
	isTranslated := s.Language == "" || slices.Contains(i18n.Languages(), s.Language)
	return errors.Join(
		settings.AtLeast("rereadMin", s.RereadMin, 2),
		settings.Fraction("similarityThreshold", s.SimilarityThreshold),
		settings.Size("bigOutputTokens", s.BigOutputTokens),
		settings.NonEmpty("volatileArgumentKeys", s.VolatileArgumentKeys),
		settings.NonEmpty("temporaryPathPrefixes", s.TemporaryPathPrefixes),
		settings.Require(known || s.Counter != nil, "tokenEstimator", "deepseek, o200k or chars4", s.TokenEstimator),
		settings.Require(isTranslated, "language", i18n.Choices(), s.Language),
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
