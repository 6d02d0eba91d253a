package guard

import (
	"fmt"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/digest"
)

const (
	failuresToDeny = 3
	denialsIgnored = 2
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

// Check says whether a call may run. It denies only in [Block] mode, and only the
// exact call that has just failed the same way three times running. Any other
// call, a human message or [Guard.Allow] lifts that.
func (g *Guard) Check(call waymark.ToolCall) Decision {
	if !g.lock() {
		return Decision{}
	}
	defer g.mu.Unlock()
	s := g.streak
	// A host may tell of a call only once its whole batch is over, so this lifts the streak too.
	if g.mode != Block || !s.repeats(call, g.engine) {
		return Decision{}
	}
	if s.failures < max(failuresToDeny, s.asked) || call.Step != 0 && call.Step == s.step {
		return Decision{}
	}
	if s.allowed {
		s.allowed, s.denials = false, 0
		return Decision{}
	}
	if call.Step == 0 || call.Step != s.deniedStep {
		s.denials, s.deniedStep = s.denials+1, call.Step
	}
	g.record.denials++
	if s.denial == 0 {
		s.denial = g.record.denials
	}
	s.deniedIDs = append(s.deniedIDs[max(len(s.deniedIDs)-maxDeniedCalls+1, 0):], digest.Of(call.ID))
	return g.deny()
}

func (g *Guard) deny() Decision {
	s, l := g.streak, g.cfg.Language
	d := Decision{Deny: true, ID: s.id(), HandBack: s.denials > denialsIgnored}
	why := l.Sprintf("This call was not run: it has just failed the same way %d times, and nothing has changed.", s.failures)
	d.UserText = l.Sprintf("%s: %s A message from the user lifts this.", mark, why)
	if command := g.cfg.AllowCommand; command != "" {
		d.UserText = l.Sprintf("%s: %s A message from the user lifts this, and `%s %s` lifts it once.", mark, why, command, d.ID)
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
	if g.streak.denial == 0 || id != g.streak.id() {
		return fmt.Errorf("no denial %.40q is in force", id)
	}
	g.streak.allowed = true
	return nil
}
