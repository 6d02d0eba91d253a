package guard

import (
	"errors"
	"fmt"
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/settings"
	"github.com/waymark/waymark/retro"
)

// Shared holds the settings that the guard has in common with package retro.
type Shared = retro.Shared

// Audit holds the settings of the compaction audit.
type Audit = compaction.Config

// Config tunes a guard. Start from [DefaultConfig].
type Config struct {
	// Shared has RereadMin, SimilarityThreshold, BigOutputTokens, VolatileArgumentKeys,
	// TemporaryPathPrefixes, TokenEstimator, Counter, Language and Home: see [retro.Shared].
	Shared
	// Audit has Coverage, Pinned and Judge: see [compaction.Config].
	Audit
	// Live has FailWarnMin, BigOutputTokens, MaxPerSession, MaxChars and NoBudget.
	Live Live `json:"live"`
	// Restore says whether [Warn] and [Block] put lost constraints back before the model.
	Restore bool `json:"restore"`
	// Rules are the rules to run, of which those that are SavedOnly are left out. The
	// audit of compactions is no rule here: it runs in every mode.
	Rules []retro.Rule `json:"-"`
	// AllowCommand is what the user types, before an ID, to have the host call
	// [Guard.Allow]. A denial names it if it is set.
	AllowCommand string `json:"-"`
	// Cite, if set, names the latest event for a notice, in place of the seqs of its evidence,
	// unless it returns "". It is for a host whose log counts events otherwise than the guard
	// does. It must not call the guard.
	Cite func() string `json:"-"`
	// Record, if set, gets each valid event in order with its place filled in, to
	// log it or to keep it for a retrospective. It must not call the guard.
	Record func(waymark.Event) `json:"-"`
	// Audited, if set, gets the verdicts of each compaction in every mode, to show
	// them or to keep a ledger. It must not call the guard.
	Audited func([]compaction.Record) `json:"-"`
}

// Live holds the settings that only the guard has.
type Live struct {
	// FailWarnMin is how many failures in a row bring a notice.
	FailWarnMin int `json:"failWarnMin"`
	// BigOutputTokens, unless nil, replaces the shared setting of that name.
	BigOutputTokens *float64 `json:"bigOutputTokens"`
	// MaxPerSession is how many notices a session gets.
	MaxPerSession int `json:"maxPerSession"`
	// MaxChars is the length of the longest notice, in Unicode characters.
	MaxChars int `json:"maxChars"`
	// NoBudget lifts MaxPerSession and the limit of one notice a turn for what is no loop.
	NoBudget bool `json:"-"`
}

// DefaultConfig returns the default settings.
func DefaultConfig() Config {
	return Config{
		Shared:  retro.DefaultConfig().Shared,
		Audit:   compaction.DefaultConfig(),
		Live:    Live{FailWarnMin: 2, MaxPerSession: 5, MaxChars: 400},
		Restore: true,
		Rules:   slices.DeleteFunc(retro.DefaultRules(), func(rule retro.Rule) bool { return rule.SavedOnly }),
	}
}

// Validate names every setting that is out of range.
func (c Config) Validate() error {
	saved := retro.DefaultConfig()
	saved.Shared, saved.Audit, saved.Rules = c.Shared, c.Audit, c.Rules
	return errors.Join(saved.Validate(), c.Live.Validate())
}

// forEngine returns the settings as the rules see them, with the live thresholds in
// place of the saved ones.
func (c Config) forEngine() retro.Config {
	cfg := retro.DefaultConfig()
	cfg.Shared, cfg.Audit, cfg.Rules = c.Shared, c.Audit, c.Rules
	cfg.FailLoopMin = c.Live.FailWarnMin
	if c.Live.BigOutputTokens != nil {
		cfg.BigOutputTokens = *c.Live.BigOutputTokens
	}
	return cfg
}

// Validate names every setting that is out of range.
func (l Live) Validate() error {
	const shortestNotice, longestNotice = 150, 4000
	err := errors.Join(
		settings.AtLeast("live.failWarnMin", l.FailWarnMin, 2),
		between("live.maxPerSession", l.MaxPerSession, 1, maxLogged),
		between("live.maxChars", l.MaxChars, shortestNotice, longestNotice),
	)
	if l.BigOutputTokens != nil {
		err = errors.Join(err, settings.Size("live.bigOutputTokens", *l.BigOutputTokens))
	}
	return err
}

func between(key string, value, least, most int) error {
	if least <= value && value <= most {
		return nil
	}
	return settings.Require(false, key, fmt.Sprintf("from %d to %d", least, most), value)
}

// A Mode says how much a guard does.
type Mode string

// The modes.
const (
	Off     Mode = "off"     // looks for no loops
	Observe Mode = "observe" // counts them for the status
	Warn    Mode = "warn"    // gives notices as well
	Block   Mode = "block"   // denies a call that keeps failing, and a loop that ignores its notices, as well
)

// Validate returns an error unless m is one of the modes.
func (m Mode) Validate() error {
	return settings.Require(m == Off || m == Observe || m.speaks(), "the mode", "off, observe, warn or block", m)
}

func (m Mode) speaks() bool { return m == Warn || m == Block }

// A Delivery says who gets the notices.
type Delivery string

// The deliveries.
const (
	ToModel Delivery = "model" // with the next request, and never as the user's words
	ToUser  Delivery = "user"  // the model must not see them
)

// Validate returns an error unless d is one of the deliveries.
func (d Delivery) Validate() error {
	return settings.Require(d == ToModel || d == ToUser, "the delivery", "model or user", d)
}
