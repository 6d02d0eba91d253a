package extract

import (
	"strings"

	"github.com/waymark/waymark/internal/lang"
)

// A Remark is a sentence of the user's own, read for what it may do to earlier rules.
type Remark struct {
	lang.Span // with its closing mark

	// Turns is set if it allows, withdraws or changes something, whatever that is.
	Turns bool
	// Points is set if it names nothing new, as in "scratch that", so that it can only
	// be about what was said last.
	Points bool
	// HasPronoun is set if it speaks of "it" or "that".
	HasPronoun bool
	HasNumber  bool
	// Lasts is set if it says "from now on".
	Lasts bool
	// NamesRule is set if it speaks of "that rule" or "the restriction", or says to stop asking.
	NamesRule bool
	// Switches is set if it changes over to something else: "we have moved to X".
	Switches bool
	// Proceeds is set for a go-ahead, and Closes if it leaves a task behind.
	Proceeds, Closes bool
	// Destroys is set for an order to delete or undo something.
	Destroys bool
}

// Remarks returns the statements and orders of a message, without its questions and
// the words of others.
func Remarks(message, blanked string) (remarks []Remark) {
	for s := range lang.Sentences(message, blanked) {
		if isRambling(s) {
			continue
		}
		clauses := split(blanked, s)
		if len(clauses) == 0 {
			continue
		}
		all := allWords(clauses)
		if pointsBack(s, all) {
			remarks = nil
		}
		from := handsOver(message, blanked, s, clauses)
		asks := s.Last().Mark == '?' || clauses[0].words.head().is(wh)
		if !asks && !isReported(all) && (from < 0 || from >= s.End) {
			r := readRemark(clauses, all)
			r.HasNumber = HasNumber(s.In(blanked))
			r.Span = lang.WithMark(message, s.Span)
			remarks = append(remarks, r)
		}
		if from >= 0 {
			break
		}
	}
	return remarks
}

// HasNumber reports whether a text has a digit.
func HasNumber(text string) bool { return strings.ContainsAny(text, "0123456789") }

// isReported reports whether a sentence gives what someone else said.
func isReported(ws words) bool {
	at := ws.index(says)
	return at > 0 && !ws[:at].has(me|we|lifts|rules) && ws[at-1].is(content|pointer)
}

func readRemark(clauses []clause, all words) (r Remark) {
	for _, c := range clauses {
		r.Destroys = r.Destroys || c.isOrder() && c.words.has(destroy)
	}
	// A few words of its own leave room for "make it 100" and "还是用英文吧".
	const few = 3
	named := 0
	for _, w := range all {
		if w.is(content &^ verb) {
			named++
		}
	}
	choosesNow := all.has(once|henceforth) && all.has(use|be|we|language)
	// "We're on X now" gives no order, and so tells of a change.
	choosesNow = choosesNow || all[len(all)-1].is(once) && all.has(prep) && !all.has(verb|muse|product)
	r.Switches = choosesNow || all.has(switches|language) || all.has(use) && all.has(turns|instead)
	last := clauses[len(clauses)-1]
	stops := len(last.words) == 1 && last.words[0].is(dont)
	refuses := stops || len(clauses) > 1 && clauses[0].words.at(len(clauses[0].words)-1).is(no) // "no, spaces"
	r.Lasts = all.has(henceforth)
	r.NamesRule = all.has(rules) || all.has(forbids) && all.has(ask)
	r.Turns = refuses || choosesNow || r.NamesRule || all.has(lifts|turns|switches)
	r.HasPronoun = all.has(pointer)
	r.Points = named <= few && !all.has(muse|product) || r.NamesRule
	r.Closes = all.has(closes)
	r.Proceeds = all.has(proceeds) && !all.has(forbids|hold|when)
	return r
}
