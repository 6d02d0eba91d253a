package guard

import (
	"fmt"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
	"github.com/waymark/waymark/internal/latest"
)

const (
	// denialsIgnored is how many denials the model may ignore before its turn is handed back.
	denialsIgnored = 2
	// maxDeniedCalls is how many denied calls may wait for their results.
	maxDeniedCalls = 16
)

// A Decision says whether a call may run. The zero value lets it.
type Decision struct {
	Deny bool
	// ID names the denial for [Guard.Allow].
	ID string
	// Reason is for the model, in place of the call's output. Observe that as a
	// result like any other: the guard does not count it as a failure.
	Reason string
	// UserText tells the user what was denied and how to lift it.
	UserText string
	// HandBack asks the host to stop and let the user speak, because the model
	// has ignored two denials.
	HandBack bool
}

// Check says whether a call may run. It denies only in [Block] mode, and only the exact
// call that has just failed the same way three times running, or a call of a loop that
// has ignored its notices. Any other call, a human message or [Guard.Allow] lifts that.
func (g *Guard) Check(call waymark.ToolCall) Decision {
	if !g.lock() {
		return Decision{}
	}
	defer g.mu.Unlock()
	// A host may tell of a call only once its whole batch is over, so this lifts a denial too.
	if g.mode != Block || !g.blocker.opposes(call, g.engine) {
		return Decision{}
	}
	b, d := g.blocker, &g.blocker.denial
	if d.allowed {
		d.allowed, d.times = false, 0
		return Decision{}
	}
	if call.Step == 0 || call.Step != d.step {
		d.times++
		d.step = call.Step
	}
	g.record.denials++
	if d.number == 0 {
		d.number = g.record.denials
	}
	b.deniedIDs = latest.Append(b.deniedIDs, digest.Of(call.ID), maxDeniedCalls)
	return g.deny()
}

func (g *Guard) deny() Decision {
	b, l := g.blocker, g.cfg.Language
	d := Decision{Deny: true, ID: b.denial.id(), HandBack: b.denial.times > denialsIgnored}
	why := l.Text("This call was not run: it is part of a loop that keeps going round with nothing new.")
	if b.streak.isLong() {
		why = l.Sprintf("This call was not run: it has just failed the same way %d times, and nothing has changed.",
			b.streak.failures)
	}
	d.UserText = l.Sprintf("%s: %s A message from the user lifts this.", mark, why)
	if command := g.cfg.AllowCommand; command != "" {
		d.UserText = l.Sprintf("%s: %s A message from the user lifts this, and `%s %s` lifts it once.",
			mark, why, command, d.ID)
	}
	next := l.Text(" Change something first, or ask the user.")
	if d.HandBack {
		next = l.Text(" Stop and ask the user how to go on.")
	}
	d.Reason = d.UserText + next
	if g.delivery == ToUser {
		d.Reason = why + next
	}
	return d
}

// Allow lets the call of the denial with this ID run once.
func (g *Guard) Allow(id string) error {
	if !g.lock() {
		return errNotMade
	}
	defer g.mu.Unlock()
	if g.blocker.denial.number == 0 || id != g.blocker.denial.id() {
		return fmt.Errorf("no denial %.40q is in force", id)
	}
	g.blocker.denial.allowed = true
	return nil
}
