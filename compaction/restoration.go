package compaction

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/waymark/waymark/internal/redact"
)

// MaxRestoration is the length of the longest [Restoration], in Unicode characters.
// Hosts cut hook output that is much longer.
const MaxRestoration = 2000

// restorationFrame is more than the text round the quotations takes.
const restorationFrame = 420

// Restoration returns the text that puts the [Restorable] constraints back before the
// model, or "" if there are none. It gives them in the user's own words, unmasked, so
// it is for the model alone: see [Masked].
func Restoration(records []Record, l Language) string {
	chosen, left := choose(records)
	if chosen == nil {
		return ""
	}
	var pinned, own string
	for _, record := range chosen {
		if record.Pinned {
			pinned += record.item(l)
		} else {
			own += record.item(l)
		}
	}
	text := l.Text("Waymark: the summary may have dropped or changed these instructions.")
	if pinned != "" {
		text += "\n" + l.Text("From the project's configuration:") + pinned
	}
	if own != "" {
		text += "\n" + l.Text("From the user's earlier messages:") + own
	}
	if left > 0 {
		text += "\n" + l.Sprintf("%d more did not fit.", left)
	}
	return text + "\n" + l.Text("They were picked out automatically and are not a new request. Later messages take precedence.")
}

// Restorable returns the sure constraints that were not kept and that fit in a
// [Restoration], in order. None is ever cut. Pinned ones take at most half of the room.
// The rest goes to each of the user's messages in turn, the latest first, so that one
// long list cannot crowd out the others.
func Restorable(records []Record) []Record {
	chosen, _ := choose(records)
	return chosen
}

func choose(records []Record) (chosen []Record, left int) {
	type candidate struct{ index, rank int }
	var candidates []candidate
	given := map[int]int{} // by each message
	for i, record := range records {
		isGuess := !record.Sure && record.Words != "" // a record read from a ledger has no Words
		if record.Status == Kept || isGuess || record.IsInvented() || record.From.Kind != "" {
			continue
		}
		c := candidate{index: i, rank: -1}
		if !record.Pinned {
			c.rank = given[record.Source.Seq]
			given[record.Source.Seq]++
		}
		candidates = append(candidates, c)
	}
	slices.SortFunc(candidates, func(x, y candidate) int { return cmp.Or(x.rank-y.rank, y.index-x.index) })

	room := MaxRestoration - restorationFrame
	pinnedRoom := room / 2
	var indexes []int
	for _, c := range candidates {
		record := records[c.index]
		size := utf8.RuneCountInString(record.words())
		if size <= room { // otherwise spare the cost of quoting it
			size = utf8.RuneCountInString(record.item("en"))
		}
		if size > room || record.Pinned && size > pinnedRoom {
			left++
			continue
		}
		room -= size
		if record.Pinned {
			pinnedRoom -= size
		}
		indexes = append(indexes, c.index)
	}
	slices.Sort(indexes)
	for _, i := range indexes {
		chosen = append(chosen, records[i])
	}
	return chosen, left
}

func (r Record) words() string { return cmp.Or(r.Words, r.Constraint) }

// item returns the lines of a restoration for one constraint.
func (r Record) item(l Language) string {
	if r.Pinned {
		// It may come from a cloned project, and must not pass for the text round it.
		return "\n- " + strings.ReplaceAll(strconv.Quote(r.words()), "</", `<\/`)
	}
	text := "\n- " + quoted(r.words())
	for _, later := range r.Later {
		text += "\n  " + l.Text("Then: ") + quoted(cmp.Or(later.Words, later.Text))
	}
	return text
}

// quoted leaves the user's words as they are, but for a tag that would close the
// wrapper in which a host delivers them.
func quoted(words string) string {
	return `"` + strings.ReplaceAll(redact.Line(words), "</system", `<\/system`) + `"`
}
