package retro

import (
	"errors"
	"fmt"

	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/settings"
)

// Audit holds the settings of R6: Coverage, Pinned and Judge. See [compaction.Config].
type Audit = compaction.Config

// A Language is [English] or [Chinese].
type Language = i18n.Language

// The languages of a report.
const (
	English = i18n.English
	Chinese = i18n.Chinese
)

// Config tunes the analysis. Start from [DefaultConfig].
type Config struct {
	// Shared has RereadMin, SimilarityThreshold, BigOutputTokens, VolatileArgumentKeys,
	// TemporaryPathPrefixes, TokenEstimator, Counter, Language and Home.
	Shared
	// Audit has Coverage, Pinned and Judge.
	Audit
	// FailLoopMin is how many failures in a row make a finding.
	FailLoopMin int `json:"failLoopMin"`
	// TopN is how many of the largest outputs the report lists.
	TopN int `json:"topN"`
	// CorrectionKeywords, unless nil, replaces the built-in detector of
	// corrections. An empty list turns the rule off.
	CorrectionKeywords []string `json:"correctionKeywords"`
	// Prices, if set, put a sum of money on each cost.
	Prices Prices `json:"prices"`
	// Timeline fills in [Report.Timeline], from which the HTML page takes its chart and its calls.
	Timeline bool `json:"-"`
	// Rules are the rules to run.
	Rules []Rule `json:"-"`
}

// DefaultConfig returns the default settings with all the built-in rules.
func DefaultConfig() Config {
	return Config{
		Shared:      defaultShared(),
		Audit:       compaction.DefaultConfig(),
		FailLoopMin: 3,
		TopN:        5,
		Rules:       DefaultRules(),
	}
}

// Validate names every setting that is out of range.
func (c Config) Validate() error {
	errs := []error{
		c.Shared.Validate(),
		c.Audit.Validate(),
		c.Prices.validate(),
		settings.AtLeast("failLoopMin", c.FailLoopMin, 2),
		settings.AtLeast("topN", c.TopN, 1),
		settings.NonEmpty("correctionKeywords", c.CorrectionKeywords),
	}
	seen := map[string]bool{}
	for _, rule := range c.Rules {
		if rule.ID == "" || rule.New == nil || seen[rule.ID] {
			errs = append(errs, fmt.Errorf("rule %q needs an ID of its own and a New function", rule.ID))
		}
		seen[rule.ID] = true
	}
	return errors.Join(errs...)
}
