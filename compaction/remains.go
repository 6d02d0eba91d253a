package compaction

import (
	"strings"
	"sync"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/lang/match"
	"github.com/waymark/waymark/internal/redact"
)

// SummaryTooLong is the reason that nothing is verified at a compaction whose summary and
// retained messages have more than 8 MiB, which no model could be given.
const SummaryTooLong Reason = "summary-too-long"

const maxRemains = 8 << 20

func isTooLong(c waymark.Compaction) bool {
	size := len(c.Summary)
	for _, message := range c.Retained {
		size += len(message)
	}
	return size > maxRemains
}

// remains is what a compaction leaves in view: its summary, and the messages that the
// host kept beside it.
type remains struct {
	summary  *Summary
	isOpaque bool
	messages *match.Haystack        // each on one line, as a quotation is
	retained func() *match.Document // only pinned text needs them parsed
}

func newRemains(c waymark.Compaction) remains {
	if isTooLong(c) {
		c = waymark.Compaction{Opaque: true}
	}
	lines := make([]string, len(c.Retained))
	for i, message := range c.Retained {
		lines[i] = redact.Line(message)
	}
	return remains{
		summary:  NewSummary(c.Summary),
		isOpaque: c.Opaque,
		messages: match.NewHaystack(strings.Join(lines, "\n")),
		retained: sync.OnceValue(func() *match.Document {
			return match.NewDocument(strings.Join(c.Retained, ".\n\n"))
		}),
	}
}

func (r remains) verify(h *held, cfg Config) Verdict {
	if h.isPinned() {
		return r.verifyPinned(h)
	}
	if r.messages.Find(h.quote[h.headings:], 1) != nil {
		return Verdict{Status: Kept, Reason: Retained, Coverage: 1}
	}
	verdict := r.summary.verify(h.statement(), h.rule(), cfg.Coverage)
	if verdict.Status != Kept && h.core != "" {
		// The whole quotation, as a restoration gives it, has the rule in it.
		if found, _ := r.summary.index.Verbatim(match.NewRule(h.quote)); found.Relation == match.Same {
			verdict = verdictOf(found)
		}
	}
	if r.isOpaque {
		return verdict
	}
	return cfg.reconsider(h.quote, r.summary.text, verdict)
}

// verifyPinned accepts only the very words.
func (r remains) verifyPinned(h *held) Verdict {
	found, _ := r.summary.index.Verbatim(h.rule())
	verdict := verdictOf(found)
	if verdict.Status == Kept {
		return verdict
	}
	if found, _ := r.retained().Verbatim(h.rule()); found.Relation == match.Same {
		return Verdict{found.Passage, Kept, Retained, 1}
	}
	if found.Passage == "" {
		verdict.Passage = r.summary.index.Find(h.rule(), 1).Passage
	}
	return verdict
}
