package guard

import (
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/codec"
	"github.com/waymark/waymark/internal/loop"
	"github.com/waymark/waymark/retro"
)

const (
	// noticesIgnored is how many reports of a loop must have come to nothing before it is denied.
	noticesIgnored = 2
	// repeatsToDeny is how many calls in a row must each have repeated an earlier one. A
	// notice may rest on a likeness, but a denial must not stop a call that could help.
	repeatsToDeny = 8
	// maxRutCalls is how far back that earlier one may lie, and so the longest lap.
	maxRutCalls = 16
)

// A rut follows the latest calls, and counts how many in a row only repeated an earlier one.
// It is deep, and a ground for a denial, once that has gone on through its notices.
type rut struct {
	calls     []rutCall
	repeats   int  // how many at the end of calls are repeats
	isIgnored bool // they are a loop that has ignored its notices
}

type rutCall struct{ intent, output uint64 }

func (r *rut) end() { r.repeats, r.isIgnored = 0, false }

func (r *rut) isDeep() bool { return r.isIgnored && r.repeats >= repeatsToDeny }

// has reports whether a call is one of the repeats of a rut that is deep.
func (r *rut) has(call waymark.Fingerprints) bool {
	return r.isDeep() && includes(r.calls[len(r.calls)-r.repeats:], call)
}

func includes(calls []rutCall, call waymark.Fingerprints) bool {
	return slices.ContainsFunc(calls, func(c rutCall) bool { return c.intent == call.Intent })
}

func (r *rut) add(a *waymark.Attempt) {
	call := rutCall{a.Intent, loop.Gist(a)}
	if slices.Contains(r.calls, call) && !a.Waits && !a.Running {
		r.repeats = min(r.repeats+1, maxRutCalls)
	} else {
		r.end()
	}
	if len(r.calls) == maxRutCalls {
		r.calls = slices.Delete(r.calls, 0, 1)
	}
	r.calls = append(r.calls, call)
}

// hear takes each finding. A poll is never denied, since the next may bring the job's end.
func (r *rut) hear(f retro.Finding) {
	if f.Reported >= noticesIgnored && f.Pattern != loop.Polling.String() {
		r.isIgnored = true
	}
}

func (r *rut) code(c *codec.Codec) {
	codec.Slice(c, &r.calls, func(c *codec.Codec, call *rutCall) { c.Hashes(&call.intent, &call.output) })
	c.Ints(&r.repeats)
	c.Bools(&r.isIgnored)
}
