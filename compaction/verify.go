package compaction

import (
	"cmp"
	"errors"
	"math"
	"strings"

	"github.com/waymark/waymark/internal/lang/match"
	"github.com/waymark/waymark/internal/settings"
)

// Config tunes the audit. Start from [DefaultConfig].
type Config struct {
	// Coverage is the share of a constraint's content words that one passage of a
	// summary must have.
	Coverage float64 `json:"coverage"`
	// Pinned constraints are checked at every compaction, word for word.
	Pinned []string `json:"pinned"`
	// Judge, if set, gives a second opinion, as from your own model. It gets the user's
	// words unmasked, the summary and the built-in verdict, and what it returns counts
	// everywhere; to agree, return the verdict. It is not asked about pinned text, a
	// message that the host kept or a summary that cannot be read. No lock is held.
	Judge func(constraint, summary string, verdict Verdict) Verdict `json:"-"`
}

// DefaultConfig returns the default settings.
func DefaultConfig() Config { return Config{Coverage: 0.6} }

// Validate names every setting that is out of range.
func (c Config) Validate() error {
	return errors.Join(settings.Fraction("coverage", c.Coverage), settings.NonEmpty("pinned", c.Pinned))
}

// A Status says what became of a constraint.
type Status string

// The statuses.
const (
	Kept         Status = "kept"
	Lost         Status = "lost"
	Unverifiable Status = "unverifiable"
)

// A Reason says why a constraint has its [Status].
type Reason string

// The reasons for Kept, for Lost and for Unverifiable.
const (
	Verbatim Reason = "verbatim"
	Covered  Reason = "coverage"
	Retained Reason = "retained" // the host kept the message

	Absent       Reason = "absent"
	Flipped      Reason = "flipped"
	Weakened     Reason = "weakened"
	ValueChanged Reason = "value-changed"

	// These are Lost too, but of no constraint: see [Verdict.IsInvented].
	InventedQuote    Reason = "invented-quote"
	InventedApproval Reason = "invented-approval"

	Judged Reason = "judge" // of any status: [Config.Judge] changed it

	OtherLanguage    Reason = "other-language"
	OpaqueSummary    Reason = "opaque-summary"
	RetentionUnknown Reason = "retention-unknown"
)

// A Verdict is the judgement of one constraint against one summary.
type Verdict struct {
	Passage  string  `json:"summary"` // the closest, if any is close
	Status   Status  `json:"status"`
	Reason   Reason  `json:"reason"`
	Coverage float64 `json:"coverage"` // of the constraint by Passage
}

// IsInvented reports whether the verdict is on words or an approval that a summary
// ascribes to the user, and that no message holds. The Constraint of its [Record] is
// then the summary's text, which must never be passed on as the user's.
func (v Verdict) IsInvented() bool { return v.Reason == InventedQuote || v.Reason == InventedApproval }

// Verify says whether summary still gives constraint. In order:
//
//  1. It is kept if the summary spells it out, whatever the white space, case,
//     width and Markdown, unless the words round it negate, soften, limit or waive it.
//  2. It is kept if one sentence has cfg.Coverage of its content words, in any
//     inflection, with the same polarity, force, scope, names and items, each in
//     its own part, and is no mere account of what was or was not done. The reasons
//     that the constraint gives need not be there.
//  3. It is unverifiable if the summary is in another language.
//  4. Otherwise it is lost, which includes a paraphrase in other words.
//
// A heading that forbids what is listed under it, as in the Text of a Negated
// [Constraint], is applied to the last item, and that is what is checked.
//
// A Coverage that is out of range counts as the default. To check many constraints
// against one summary, use a [Summary].
func Verify(constraint, summary string, cfg Config) Verdict {
	return NewSummary(summary).Verify(constraint, cfg)
}

// A Summary is a summary that has been read once. It is safe for concurrent use.
type Summary struct {
	text  string
	index *match.Document
}

// NewSummary reads a summary.
func NewSummary(text string) *Summary { return &Summary{text, match.NewDocument(text)} }

// Verify is the package's [Verify] for this summary.
func (s *Summary) Verify(constraint string, cfg Config) Verdict {
	if settings.Fraction("", cfg.Coverage) != nil {
		cfg.Coverage = DefaultConfig().Coverage
	}
	if s == nil || s.index == nil {
		s = NewSummary("")
	}
	plain := withHeadingApplied(constraint)
	return cfg.reconsider(constraint, s.text, s.verify(plain, match.NewRule(plain), cfg.Coverage))
}

// reconsider puts a verdict before the Judge. An answer with no valid status changes nothing.
func (c Config) reconsider(constraint, summary string, own Verdict) Verdict {
	if c.Judge == nil {
		return own
	}
	answer := c.Judge(constraint, summary, own)
	isValid := answer.Status == Kept || answer.Status == Lost || answer.Status == Unverifiable
	if !isValid || answer.Status == own.Status {
		return own
	}
	return Verdict{Passage: cmp.Or(answer.Passage, own.Passage), Status: answer.Status, Reason: Judged, Coverage: own.Coverage}
}

func (s *Summary) verify(constraint string, rule *match.Rule, coverage float64) Verdict {
	if symbols := strings.TrimSpace(constraint); rule.Key() == "" && symbols != "" && strings.Contains(s.text, symbols) {
		return Verdict{symbols, Kept, Verbatim, 1}
	}
	found := s.index.Find(rule, coverage)
	verdict := verdictOf(found)
	if verdict.Status == Lost && !found.Verbatim && s.index.InOtherLanguage(rule) {
		verdict.Status, verdict.Reason = Unverifiable, OtherLanguage
	}
	return verdict
}

func verdictOf(found match.Match) Verdict {
	v := Verdict{found.Passage, Lost, Absent, math.Round(found.Coverage*100) / 100}
	switch found.Relation {
	case match.Same:
		v.Status, v.Reason = Kept, Covered
		if found.Verbatim {
			v.Reason = Verbatim
		}
	case match.Opposite:
		v.Reason = Flipped
	case match.Weaker:
		v.Reason = Weakened
	case match.OtherValue, match.OtherWord:
		v.Reason = ValueChanged
	default:
	}
	return v
}
