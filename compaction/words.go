package compaction

import "github.com/waymark/waymark/internal/i18n"

// A Language is "en" or "zh".
type Language = i18n.Language

// Describe says in a few words what became of the constraint.
func (v Verdict) Describe(l Language) string {
	if v.Reason == Judged {
		return l.Text(map[Status]i18n.Message{
			Kept:         "kept (judge)",
			Lost:         "lost (judge)",
			Unverifiable: "unverifiable (judge)",
		}[v.Status])
	}
	return l.Text(map[Reason]i18n.Message{
		Verbatim:         "kept (verbatim)",
		Covered:          "kept (coverage)",
		Retained:         "kept (retained)",
		Absent:           "lost (absent)",
		Flipped:          "lost (flipped)",
		Weakened:         "lost (weakened)",
		ValueChanged:     "lost (value-changed)",
		InventedQuote:    "quoted as the user's, but in no message",
		InventedApproval: "an approval that no message gives",
		OtherLanguage:    "unverifiable (other-language)",
		SummaryTooLong:   "unverifiable (summary-too-long)",
		OpaqueSummary:    "unverifiable (opaque-summary)",
		RetentionUnknown: "unverifiable (retention-unknown)",
	}[v.Reason])
}
