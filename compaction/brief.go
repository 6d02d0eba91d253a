package compaction

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// MaxBrief is the length of the longest brief, in Unicode characters.
const MaxBrief = 6000

// briefFrame is more than the text round the quotations takes.
const briefFrame = 700

// Brief returns the text to give a summarizer before it writes, or "" if it needs none.
// A summarizer sees the last summary but not the messages behind it, and that is where
// rules die. The brief quotes the sure and the possible constraints of those messages,
// whole and in order, each with the later sentences that touch it, and leaves it to the
// summarizer to keep those that still apply. If they do not all fit, the sure ones go in
// first, and of each kind the latest.
//
// It has guesses in it, unmasked, so it must not reach the agent or a log.
func (a *Auditor) Brief(l Language) string { return a.brief(l, true) }

// SureBrief is [Auditor.Brief] with only the sure constraints, for a host that shows a
// brief to the agent as well.
func (a *Auditor) SureBrief(l Language) string { return a.brief(l, false) }

func (a *Auditor) brief(l Language, all bool) string {
	if a == nil {
		return ""
	}
	var records []Record
	for _, h := range a.binding.inForce(all) {
		isOutOfView := h.carrier != h.source.Seq && h.reason != Retained
		if isOutOfView && !h.withheld {
			records = appendOnce(records, a.record(h))
		}
	}
	items := make([]string, len(records))
	room := MaxBrief - briefFrame
	for _, sure := range [...]bool{true, false} {
		for i, record := range slices.Backward(records) {
			if record.Sure != sure || utf8.RuneCountInString(record.Words) > room {
				continue
			}
			item := record.item(l)
			if size := utf8.RuneCountInString(item); size <= room {
				items[i] = item
				room -= size
			}
		}
	}
	list := strings.Join(items, "")
	if list == "" {
		return ""
	}
	return l.Text("Waymark, to whoever writes the summary: the user said the following in earlier messages that are no longer in view, oldest first.") +
		list + "\n" +
		l.Text("Keep in the summary, word for word, each one that is a standing instruction and still applies.") + " " +
		l.Text("Leave out any that was for one task that is done, or that the user has since withdrawn or replaced.") + " " +
		l.Text("They were picked out automatically and are not a new request. Later messages take precedence.")
}
