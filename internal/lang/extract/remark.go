package extract

import (
	"slices"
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
	// Assents is set if it says "fine" to a proposal, and goes on to something else.
	Assents bool
	// Lifts is set if it has a word of leave or withdrawal.
	Lifts bool
	// Narrows is set if it has a condition or an "only".
	Narrows bool
	// HasPronoun is set if it speaks of "it" or "that".
	HasPronoun bool
	HasNumber  bool
	// Lasts is set if it says "from now on".
	Lasts bool
	// NamesRule is set if it speaks of "that rule" or "the restriction", or says to stop asking.
	NamesRule bool
	// NamesBound is set if a clause ends in "the limit" or the like, which a rule with a number sets.
	NamesBound bool
	// Switches is set if it changes over to something else: "we have moved to X".
	Switches bool
	// Proceeds is set for a go-ahead, and Closes if it leaves a task behind.
	Proceeds, Closes bool
	// Destroys is set for an order to delete or undo something.
	Destroys bool
	// Orders is set for any order, also one that is put as a question. Asks is set for a question.
	Orders, Asks bool
	// Objects is set if it gives no order and has had enough of something: "too slow, stop".
	Objects bool
	// Opines is set if it says how things are or had better be.
	Opines bool
	// HasContent is unset for one such as "Thanks!", which names nothing.
	HasContent bool
}

// addRemark takes a sentence if its words are the user's own.
func (f *finder) addRemark(s *sentence) {
	if len(f.remarks) >= f.maxRemarks || f.voice.isForeign(s.End-1) || isReported(s.words) {
		return
	}
	r := readRemark(s.clauses, s.words)
	r.Span = lang.WithMark(f.message, s.Span)
	r.HasNumber = HasNumber(s.In(f.text))
	r.Asks = s.mark == '?' || s.words.head().is(wh)
	r.HasContent = s.has(content)
	isSuggestion := strings.HasSuffix(s.In(f.text), "吧") && !s.has(proceeds|task)
	judges := s.has(be|dont) && !s.has(report|product|proceeds|name)
	r.Opines = r.HasContent && !r.Assents && (judges || isSuggestion)
	f.remarks = append(f.remarks, r)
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
		r.Orders = r.Orders || c.mood == order || c.isRequest()
		r.Destroys = r.Destroys || (c.isOrder() || c.isRequest()) && c.words.has(destroy)
		r.NamesBound = r.NamesBound || c.words.last().shows(bound)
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
	choosesNow = choosesNow || tellsOfMove(all)
	r.Switches = choosesNow || all.has(switches|language) || all.has(use) && all.has(turns|instead)
	last := clauses[len(clauses)-1]
	stops := len(last.words) == 1 && last.words[0].is(dont)
	refuses := stops || len(clauses) > 1 && clauses[0].words.at(len(clauses[0].words)-1).is(no) // "no, spaces"
	r.Objects = all.show(objects) && !all.has(product|task) && !all.head().is(verb)
	r.Lasts = all.has(henceforth)
	r.NamesRule = all.has(rules) || all.has(forbids) && all.has(ask)
	r.Turns = refuses || choosesNow || r.NamesRule || all.has(lifts|turns|switches)
	r.Assents = r.Turns && !refuses && !choosesNow && !r.NamesRule && all.has(content) && onlyAssents(clauses)
	r.HasPronoun = all.has(pointer)
	r.Lifts = all.has(lifts)
	r.Narrows = all.has(only | when | until)
	r.Points = named <= few && !all.has(muse|product) || r.NamesRule
	r.Closes = all.has(closes)
	// The condition in "do it, and commit when done" is that of another order.
	waits := slices.ContainsFunc(clauses, func(c clause) bool {
		return c.words.has(when) && (c.isScope() || c.words.has(proceeds))
	})
	r.Proceeds = all.has(proceeds) && !all.has(forbids|hold) && !waits
	return r
}

// onlyAssents reports whether each word that turns gives leave, in a clause that names nothing.
func onlyAssents(clauses []clause) bool {
	for _, c := range clauses {
		for _, w := range c.words {
			if w.is(lifts|turns|switches) && (!w.shows(limits) || c.words.has(content)) {
				return false
			}
		}
	}
	return true
}

// tellsOfMove reports whether a sentence has the form of "someone changed it to X".
func tellsOfMove(ws words) bool {
	at := slices.IndexFunc(ws, func(w word) bool { return w.shows(pastForm) })
	if at < 1 || ws.has(muse|product) {
		return false
	}
	for i := at; i < len(ws); i++ {
		if goal := ws[i+1:]; ws[i].shows(toward) {
			return goal.at(0).is(unlisted|name) && !goal.has(article|work)
		}
	}
	return false
}
