package lesson

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/redact"
)

const (
	minSessions = 3
	minAgreeing = 2
	maxLessons  = 10
	// maxCandidates keeps the time linear, as each proof reads every later command.
	maxCandidates = 100
	maxError      = 160
)

// A Log is the notes of one session.
type Log struct {
	Session string // shared by a session and its subagents
	Source  string
	Host    string
	Began   time.Time
	Notes   []Notes
}

// An Occurrence is the first time that something went wrong in a session.
type Occurrence struct {
	Log      *Log
	Evidence waymark.Evidence
	Quote    string // the user's words, for a request
}

// A Lesson is a trouble that recurs.
type Lesson struct {
	Kind           Kind
	Command, Error string
	Personal       bool
	First, Last    time.Time
	Occurrences    []Occurrence // one a session, in order

	signature  string
	own        []string // its line in each language, made when it is first compared
	isRule     bool     // a request that may be a line
	isNoChance bool     // the error says that the call could not work, or three sessions ended it with the cure
	isProven   bool     // its cure is harmless, and is what made the difference
	example    *trouble
	class      class
	cure       []change
	details    []string
	seen       []seen
	places     map[place]bool // of seen, made when another lesson is compared with it
}

// A place is a call, or a sentence of a message.
type place struct{ log, seq, offset int }

func (s seen) place() place {
	if s.saying != nil {
		return place{s.log, s.at.Seq, s.saying.offset}
	}
	return place{s.log, s.at.Seq, 0}
}

func (s seen) quote() string {
	if s.saying == nil {
		return ""
	}
	return s.error
}

// seen is a trouble in the log with the given place in the order.
type seen struct {
	*trouble
	log int
}

// Learn returns the lessons in some logs, the most useful first. The logs must be in
// the order in which they began, and the same order gives the same answer.
func Learn(logs []*Log) (lessons []*Lesson) {
	h := history(logs)
	groups := h.group()
	for _, signature := range slices.Sorted(maps.Keys(groups)) {
		if n := h.lesson(signature, groups[signature]); n != nil {
			lessons = append(lessons, n)
		}
	}
	worked, lastSaid := h.successes(lessons), h.lastSaid()
	lessons = slices.DeleteFunc(lessons, func(n *Lesson) bool { return h.isFixed(n, worked) || n.isReversed(lastSaid) })
	slices.SortStableFunc(lessons, byUse)
	lessons = lessons[:min(len(lessons), maxCandidates)]
	for _, n := range lessons {
		n.isProven = n.isHarmless() && h.proves(n)
	}
	lessons = slices.DeleteFunc(lessons, func(n *Lesson) bool { return n.isKnownByEnding() && !n.isProven })
	lessons = h.mergePythons(lessons)
	slices.SortStableFunc(lessons, byUse)
	var kept []*Lesson
	for _, n := range lessons {
		if len(kept) < maxLessons && !slices.ContainsFunc(kept, n.repeats) {
			kept = append(kept, n)
		}
	}
	return kept
}

func byUse(a, b *Lesson) int {
	return cmp.Or(b.weight()-a.weight(), a.example.at.Seq-b.example.at.Seq, len(b.Error)-len(a.Error))
}

type history []*Log

// group gathers the troubles by signature, each call once however many logs copy it.
func (h history) group() map[string][]seen {
	groups, copies := map[string][]seen{}, map[uint64]bool{}
	for i, log := range h {
		for _, notes := range log.Notes {
			for _, t := range notes.troubles {
				key := digest.Add(t.call, t.signature)
				if !t.reminder && (t.call == 0 || !copies[key]) {
					copies[key] = true
					groups[t.signature] = append(groups[t.signature], seen{t, i})
				}
			}
		}
	}
	mergeMissing(groups)
	h.mergeRare(groups, (*trouble).widerSignature)
	h.mergeRare(groups, (*trouble).endingSignature)
	h.groupSayings(groups)
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b seen) int { return a.log - b.log })
	}
	return groups
}

// lesson returns nil unless the trouble was in three sessions, on two days if the logs
// have dates.
func (h history) lesson(signature string, all []seen) *Lesson {
	n := h.gather(all)
	isOneDay := !n.First.IsZero() && n.First.Format(time.DateOnly) == n.Last.Format(time.DateOnly)
	if len(n.Occurrences) < minSessions || isOneDay {
		return nil
	}
	n.signature, n.Kind = signature, all[0].kind
	if n.Kind != Request {
		h.describe(n)
		return n
	}
	n.example, n.isRule = h.typicalSaying(signature, all)
	n.Error = n.example.error
	n.Personal = n.asksForLanguage() // a teammate may read another
	if !h.isAskedFor(n) {
		return nil
	}
	return n
}

// gather returns a lesson that says only where and when some troubles were.
func (h history) gather(all []seen) *Lesson {
	n, sessions := &Lesson{seen: all}, map[string]bool{}
	var times []time.Time
	for _, s := range all {
		log := h[s.log]
		if !sessions[log.Session] {
			sessions[log.Session] = true
			n.Occurrences = append(n.Occurrences, Occurrence{log, s.at, s.quote()})
		}
		at := cmp.Or(s.time, log.Began).UTC()
		if !at.IsZero() {
			times = append(times, at)
		}
		n.class |= s.class
	}
	if times != nil {
		n.First, n.Last = slices.MinFunc(times, time.Time.Compare), slices.MaxFunc(times, time.Time.Compare)
	}
	return n
}

// describe fills in what failed, and the cure on which sessions agree.
func (h history) describe(n *Lesson) {
	agreedChanges := agreed(h, n.seen, func(t *trouble) []change { return t.cure })
	n.example = typical(n.seen, agreedChanges)
	for _, c := range n.example.cure { // changes that agree by count must also have been made together
		if slices.Contains(agreedChanges, c) {
			n.cure = append(n.cure, c)
		}
	}
	n.details = agreed(h, n.seen, func(t *trouble) []string { return t.details })
	n.Command, n.Error = n.example.command, n.example.error
	if n.Kind == MissingPath || n.Kind == RefusedRead {
		n.Command = strings.TrimPrefix(n.signature, string(n.Kind)+" ")
	} else if slices.ContainsFunc(n.seen, func(s seen) bool { return s.error != n.Error }) {
		n.Error = general(n.Error)
	}
	n.Error = redact.Clip(n.Error, maxError)
	n.isNoChance = n.class&telling != 0 || h.alwaysTookCure(n)
	n.Personal = n.isPersonal()
}

// agreed returns what two sessions or more have, the commonest first.
func agreed[T comparable](h history, all []seen, of func(*trouble) []T) (items []T) {
	sessions := map[T]map[string]bool{}
	for _, s := range all {
		for _, item := range of(s.trouble) {
			if sessions[item] == nil {
				sessions[item] = map[string]bool{}
				items = append(items, item)
			}
			sessions[item][h[s.log].Session] = true
		}
	}
	slices.SortStableFunc(items, func(a, b T) int { return len(sessions[b]) - len(sessions[a]) })
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool {
		return len(sessions[item]) < minAgreeing || len(sessions[item])*3 < len(sessions[items[0]])*2
	})
}

func shared[T comparable](a, b []T) (n int) {
	for _, c := range a {
		if slices.Contains(b, c) {
			n++
		}
	}
	return n
}

// typical returns the trouble with the commonest command, among those that the cure
// was seen on. Of equals, the shortest is the plainest.
func typical(all []seen, cure []change) *trouble {
	counts := map[string]int{}
	for _, s := range all {
		counts[s.command]++
	}
	return slices.MinFunc(all, func(a, b seen) int {
		return cmp.Or(shared(b.cure, cure)-shared(a.cure, cure), counts[b.command]-counts[a.command], len(a.command)-len(b.command))
	}).trouble
}

// weight is the number of sessions, and more where the lesson is surely one.
func (n *Lesson) weight() int {
	if n.Kind == Request && !n.isRule {
		return len(n.Occurrences)
	}
	factor := 2
	if n.class&telling != 0 || n.Kind != Error && n.Kind != Request && n.Kind != Timeout {
		factor += 2
	}
	if n.cure != nil {
		factor += 2
	}
	return factor * len(n.Occurrences)
}

// repeats reports whether n is another line of the same failures as other, or the
// same mistake in other words.
func (n *Lesson) repeats(other *Lesson) bool {
	if line := n.Line(i18n.English); line != "" && line == other.Line(i18n.English) {
		return true
	}
	if n.asksForLanguage() && other.asksForLanguage() {
		return true // two languages would contradict each other
	}
	if other.places == nil {
		other.places = map[place]bool{}
		for _, s := range other.seen {
			other.places[s.place()] = true
		}
	}
	same := 0
	for _, s := range n.seen {
		if other.places[s.place()] {
			same++
		}
	}
	return same*2 > len(n.seen)
}
