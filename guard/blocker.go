package guard

import (
	"slices"
	"strconv"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/loop"
	"github.com/waymark/waymark/retro"
)

// A blocker follows the denial in force and the two grounds for one: a streak of the same
// failure, and a rut of repeated calls.
type blocker struct {
	streak streak
	rut    rut
	step   int // of the latest call that ran

	denial    denial
	deniedIDs []uint64 // calls whose results are the guard's own words
}

type denial struct {
	number  int // in the session, or 0 if there is none
	times   int // the responses that have met it
	step    int // of the latest
	allowed bool
}

func (d denial) id() string { return "d" + strconv.Itoa(d.number) }

// rule has the engine show the blocker each event and attempt. It never has a finding.
func (b *blocker) rule() retro.Rule {
	return retro.Rule{ID: "guard: grounds for a denial", New: func(*retro.Pass) retro.Observer { return b }}
}

// opposes reports whether there is a ground to deny a call. Any call that is not a repeat
// lifts all grounds at once, as it may change something before its result is in.
func (b *blocker) opposes(call waymark.ToolCall, engine *retro.Engine) bool {
	if b.streak.failures == 0 && !b.rut.isDeep() {
		return false
	}
	prints := engine.Identify(call)
	inStreak, inRut := b.streak.has(prints), b.rut.has(prints)
	if call.Action.Kind != waymark.Script {
		if !inStreak {
			b.streak.end()
		}
		if b.rut.isDeep() && !includes(b.rut.calls, prints) { // a long lap may not be round yet
			b.rut.end()
		}
		b.liftIfGroundless()
	}
	sawLastResult := call.Step == 0 || call.Step != b.step
	return sawLastResult && (inRut || inStreak && b.streak.isLong())
}

func (b *blocker) liftIfGroundless() {
	if !b.streak.isLong() && !b.rut.isDeep() {
		b.denial = denial{}
	}
}

// screen returns an event as the rules are to see it: the guard's own words in place of
// a result are a denial, whatever the host calls them.
func (b *blocker) screen(event waymark.Event, engine *retro.Engine) waymark.Event {
	if event.Where().Inherited {
		return event
	}
	switch e := event.(type) {
	case waymark.ToolCall:
		b.opposes(e, engine)
	case waymark.ToolResult:
		if b.wasDenied(e) {
			e.Outcome = waymark.Denied
			return e
		}
	}
	return event
}

func (b *blocker) wasDenied(result waymark.ToolResult) bool {
	if i := slices.Index(b.deniedIDs, digest.Of(result.ID)); i >= 0 {
		b.deniedIDs = slices.Delete(b.deniedIDs, i, i+1)
		return true
	}
	return b.denial.number != 0 && strings.HasPrefix(result.Text, mark)
}

func (b *blocker) Event(event waymark.Event) {
	if loop.StartsAfresh(event) {
		*b = blocker{streak: streak{asked: loop.RequestIn(event).Runs}, deniedIDs: b.deniedIDs}
	}
}

func (b *blocker) Attempt(a *waymark.Attempt) {
	isOpposed := b.streak.has(a.Fingerprints) || b.rut.has(a.Fingerprints) || a.Call.Action.Kind == waymark.Script
	if a.Wraps || a.Outcome == waymark.Denied && isOpposed {
		return
	}
	b.streak.add(a)
	b.rut.add(a)
	b.step = a.Call.Step
	b.liftIfGroundless()
}

func (*blocker) Findings() []retro.Finding { return nil }

func (b *blocker) code(c *codec.Codec) {
	b.streak.code(c)
	b.rut.code(c)
	c.Ints(&b.step, &b.denial.number, &b.denial.times, &b.denial.step)
	c.Bools(&b.denial.allowed)
	codec.Slice(c, &b.deniedIDs, func(c *codec.Codec, id *uint64) { c.Hashes(id) })
}
