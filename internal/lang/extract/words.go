package extract

import (
	"slices"

	"github.com/waymark/waymark/internal/lang"
)

// A class is a set of the classes of words.txt, which explains them.
type class uint64

const (
	unlisted  class = 1 << iota // an English word, a run of Chinese characters, or a "noun" of words.txt
	name                        // code, a path or a quoted name
	inflected                   // an unlisted word in -ing, -ed or -s
	filler
	also
	and
	or
	because
	ensure
	never
	always
	henceforth
	here
	whenever
	dont
	no
	alone
	must
	should
	prefer
	only
	instead
	every
	hold
	holdoff
	phase
	once
	when
	before
	until
	prep
	first
	ship
	change
	destroy
	use
	run
	add
	task
	ask
	reply
	language
	work
	product
	rules
	document
	handles
	says
	below
	above
	wh
	be
	past
	muse
	lifts
	turns
	switches
	closes
	proceeds
	me
	we
	you
	pointer
	article
)

// classNames names the classes from filler on, in order.
const classNames = `filler also and or because ensure never always henceforth here whenever dont no alone must should
	prefer only instead every hold holdoff phase once if before until prep first ship change destroy use run add task ask
	reply language work product rules document handles says below above wh be past muse lifts turns switches
	closes proceeds i we you it the`

// The classes grouped by what they do to a clause.
const (
	opener  = filler | also | and | ensure | henceforth | first // may stand before an order
	lasting = never | always | henceforth | whenever
	forbids = never | dont | holdoff
	scoping = prep | when | before | until | whenever | henceforth | phase // starts a limiting phrase
	verb    = ship | change | destroy | use | run | add | task | ask | reply | handles
	report  = wh | past | muse | says
	content = unlisted | name | inflected | verb | language | work | product | document
)

// A trait is a set of the traits of words.txt, which a word has beside its class.
type trait uint64

const (
	about trait = 1 << iota
	contrasts
	limits
	objects
	formal
	other
	back
	several
	plural
	light
	cadence
	portions
	grain
	stays
	operates
	doubt
	bound
	states
	particle
	toward
	practice
	length
	heeds
	waives
	destroyed
	modal
	governs
	joins
	causes
	indefinite
	entire
	wants
	pastForm // an unlisted word in -ed
	gerund   // a word in -ing
	numeral
)

const traitNames = `about contrasts limits objects formal other back several plural light cadence portions grain
	stays operates doubt bound states particle toward practice length heeds waives destroyed modal governs joins causes
	indefinite entire wants`

// A word is a word, or a phrase of words.txt.
type word struct {
	lang.Span
	class  class
	traits trait
}

func (w word) shows(t trait) bool { return w.traits&t != 0 }

func (w word) is(c class) bool { return w.class&c != 0 }

func (w word) isPlainVerb() bool { return w.is(verb) && !w.is(inflected) }

// mayBeVerb reports whether an English word could be a verb in its plain form.
func (w word) mayBeVerb() bool {
	return w.isPlainVerb() || w.is(unlisted|document|switches|turns) && !w.shows(toward|particle|limits|about|governs)
}

// words is a run of them.
type words []word

func (ws words) has(c class) bool { return ws.index(c) >= 0 }

func (ws words) show(t trait) bool {
	return slices.ContainsFunc(ws, func(w word) bool { return w.shows(t) })
}

func (ws words) index(c class) int {
	for i := range ws {
		if ws[i].is(c) {
			return i
		}
	}
	return -1
}

func (ws words) last() word { return ws.at(len(ws) - 1) }

// at returns word i, or one of no class if there is none.
func (ws words) at(i int) word {
	if i < 0 || i >= len(ws) {
		return word{}
	}
	return ws[i]
}

// skip returns the words from the first that is not of class c.
func (ws words) skip(c class) words {
	for len(ws) > 0 && ws[0].is(c) {
		ws = ws[1:]
	}
	return ws
}

// head returns the word that carries the mood of a clause.
func (ws words) head() word { return ws.skip(opener).at(0) }

// opensWithUnlistedVerb reports whether the first word shows itself a verb by an object that opens
// with a word of some class, as in "zap the cache" and "tear down the stack".
func (ws words) opensWithUnlistedVerb(opening class) bool {
	object := ws.at(1)
	if object.shows(particle) {
		object = ws.at(2)
	}
	return ws.at(0).is(unlisted|document) && ws[0].mayBeVerb() && object.is(opening)
}

// actsOnOne reports whether the words are a task or an unlisted verb with one particular thing for its
// object. "Prefix the commits" and "bump the number before a release" can be done again.
func (ws words) actsOnOne() bool {
	isGeneral := ws.last().is(inflected|work) || ws.show(plural) || ws.has(lasting|when|before|every)
	isTask := ws.at(0).is(task|ship) && ws.has(pointer|name|wh)
	return (isTask || ws.opensWithUnlistedVerb(article|pointer)) && !isGeneral
}

// describesSort reports whether an object picks things by what they are like, as "merged
// branches" and "any dead code" do. "Tests", "prod tables" and "all old users" name what is there now.
func (ws words) describesSort() bool {
	if end := ws.index(scoping | and); end >= 0 {
		ws = ws[:end]
	}
	return len(ws) >= 2 && ws[0].is(unlisted|inflected|name|every) && !ws[0].shows(several) && !ws.has(article)
}

// passiveDuty returns where the words' ending starts if it is like "must be", "can now be
// safely" or "is to be", and not like "must not be". Otherwise it returns -1.
func (ws words) passiveDuty() int {
	auxiliary := ws.beforeAdverb(len(ws) - 1)
	at := ws.beforeAdverb(auxiliary - 1)
	switch duty := ws.at(at); {
	case !ws.at(auxiliary).is(be) || duty.is(forbids):
		return -1
	case duty.is(must|should) || duty.shows(modal):
		return at
	case duty.shows(toward) && ws.at(at-1).is(be):
		return at - 1
	}
	return -1
}

// beforeAdverb returns i, or the place before it if word i may be an adverb.
func (ws words) beforeAdverb(i int) int {
	if w := ws.at(i); w.is(filler|also|once|first|every|unlisted) && !w.shows(modal|toward) {
		return i - 1
	}
	return i
}

// destroysPassively reports whether the words order a thing destroyed, as in "X must be deleted".
func (ws words) destroysPassively() bool {
	at := ws.index(destroy)
	return at >= 0 && ws[:at].passiveDuty() >= 0
}

// lacksObject reports whether a verb that takes an object goes straight on to a place, as in
// "remove the plans and don't include in any PR".
func (ws words) lacksObject() bool {
	body := ws.skip(opener | forbids | always)
	return body.at(0).is(add|change|destroy) && body.at(1).is(prep|henceforth)
}

// tellsHabit reports whether "never" or "always" only describes, as in "it never loads".
func (ws words) tellsHabit() bool {
	adverb := ws.index(never | always)
	return adverb >= 0 && ws.at(adverb+1).is(inflected)
}

// embedsStatement reports whether the words go on to tell what we or they do, as in "places
// where we use a lock" and "check that they don't overlap".
func (ws words) embedsStatement() bool {
	for i := 2; i < len(ws)-1; i++ {
		isSubject := ws[i].is(we|pointer) && (ws[i-1].is(when) || ws[i-1].shows(back))
		if isSubject && ws[i+1].is(verb|dont) && !ws[0].is(scoping) {
			return true
		}
	}
	return false
}
