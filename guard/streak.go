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

// A streak is the latest call, if it failed, and how often it has done so in a row.
type streak struct {
	exact, output  uint64
	failures       int
	response, step int // of the latest failure

	asked int // the runs that the user's latest message asked for

	denial              int // its number in the session, or 0
	denials, deniedStep int
	allowed             bool
	deniedIDs           []uint64 // calls whose results are the guard's own words
}

// rule has the engine show the streak each event and attempt. It never has a finding.
func (s *streak) rule() retro.Rule {
	return retro.Rule{ID: "guard: failures in a row", New: func(*retro.Pass) retro.Observer { return s }}
}

func (s *streak) id() string { return "d" + strconv.Itoa(s.denial) }

func (s *streak) lift() { *s = streak{deniedIDs: s.deniedIDs, asked: s.asked} }

// repeats reports whether call is the one that keeps failing. Any other lifts the streak
// at once, as it may change something before its result is in.
func (s *streak) repeats(call waymark.ToolCall, engine *retro.Engine) bool {
	if s.failures == 0 {
		return false
	}
	if engine.Identify(call) == s.exact {
		return true
	}
	if call.Action.Kind != waymark.Script {
		s.lift()
	}
	return false
}

// screen returns an event as the rules are to see it: the guard's own words in place of
// a result are a denial, whatever the host calls them.
func (s *streak) screen(event waymark.Event, engine *retro.Engine) waymark.Event {
	if event.Where().Inherited {
		return event
	}
	switch e := event.(type) {
	case waymark.ToolCall:
		s.repeats(e, engine)
	case waymark.ToolResult:
		if s.wasDenied(e) {
			e.Outcome = waymark.Denied
			return e
		}
	}
	return event
}

func (s *streak) wasDenied(result waymark.ToolResult) bool {
	if i := slices.Index(s.deniedIDs, digest.Of(result.ID)); i >= 0 {
		s.deniedIDs = slices.Delete(s.deniedIDs, i, i+1)
		return true
	}
	return s.denial != 0 && strings.HasPrefix(result.Text, mark)
}

func (s *streak) Event(event waymark.Event) {
	if loop.StartsAfresh(event) {
		s.lift()
		s.asked = loop.RunsAskedFor(event)
	}
}

func (s *streak) Attempt(a *waymark.Attempt) {
	isOwnDenial := a.Outcome == waymark.Denied && (a.Exact == s.exact || a.Call.Action.Kind == waymark.Script)
	switch {
	case a.Wraps, isOwnDenial:
		return
	case a.Outcome != waymark.Failure || a.Waits:
		s.lift()
		return
	case a.Exact != s.exact || a.Output != s.output:
		s.lift()
		s.exact, s.output = a.Exact, a.Output
	case a.Response == s.response:
		return // issued together with the last
	}
	s.failures++
	s.response, s.step = a.Response, a.Call.Step
}

func (*streak) Findings() []retro.Finding { return nil }

func (s *streak) code(c *codec.Codec) {
	c.Hashes(&s.exact, &s.output)
	c.Ints(&s.failures, &s.response, &s.step, &s.asked, &s.denial, &s.denials, &s.deniedStep)
	c.Bools(&s.allowed)
	codec.Slice(c, &s.deniedIDs, func(c *codec.Codec, id *uint64) { c.Hashes(id) })
}
