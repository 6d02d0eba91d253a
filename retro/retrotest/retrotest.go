// Package retrotest tests rules for package retro, built in or your own.
//
// [Check] holds a rule to the laws that every rule must obey, on generated
// sessions. [Session] writes a session by hand for a table test. The laws show
// that a rule is consistent, and not that its findings are right.
package retrotest

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
)

// A Law returns an error if a rule breaks it on a session.
type Law func(retro.Rule, waymark.Session) error

// Laws returns the laws of every rule.
func Laws() []Law {
	return []Law{
		Deterministic, RealEvidence, BoundedWaste, BoundedCost, Monotonic,
		IgnoresInjected, IgnoresKeyOrder, IgnoresInherited,
		SameLive, SurvivesRestart,
	}
}

// Check tests a rule against [Laws], and any more that are given, on [Sessions].
// A failure shows the smallest session that breaks a law.
//
// A rule that never fires fails too, since silence obeys every law. If it is about
// something that those sessions lack, use [CheckWith].
func Check(t *testing.T, rule retro.Rule, more ...Law) {
	t.Helper()
	CheckWith(t, rule, nil, more...)
}

// CheckWith is [Check] on sessions into which the steps that trigger the rule are mixed.
// Join steps that must come in a row with [Times].
func CheckWith(t *testing.T, rule retro.Rule, triggers []Step, more ...Law) {
	t.Helper()
	CheckOn(t, rule, Sessions(triggers...), slices.Concat(Laws(), more)...)
}

// CheckOn tests a rule against only the given laws, on sessions of your own. It too
// fails if the rule never fires.
func CheckOn(t *testing.T, rule retro.Rule, sessions *rapid.Generator[waymark.Session], laws ...Law) {
	t.Helper()
	firing, err := findFiring(rule, sessions, laws)
	if err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		if err := obeys(rule, sessions.Draw(t, "session"), laws); err != nil {
			t.Fatal(err)
		}
	})
	// The random sessions may all have missed the rule. This one comes last because it
	// cannot be shrunk, and so makes the worse message.
	if err := obeys(rule, firing, laws); err != nil && !t.Failed() {
		t.Fatal(err)
	}
}

// firingTries is how many sessions a rule gets to fire in. They are the same in every
// run, so a rule that fires seldom does not fail by chance.
const firingTries = 1000

// findFiring returns a session in which the laws are put to the test: one in which the
// rule fires, or any if a law plants its own trigger.
func findFiring(rule retro.Rule, sessions *rapid.Generator[waymark.Session], laws []Law) (waymark.Session, error) {
	isNil := func(law Law) bool { return law == nil }
	if sessions == nil || len(laws) == 0 || slices.ContainsFunc(laws, isNil) {
		return waymark.Session{}, errors.New("a check needs sessions and laws, none of them nil")
	}
	for seed := range firingTries {
		session := sessions.Example(seed)
		report, err := retro.Analyze(session, only(rule))
		if err != nil || len(report.Findings) > 0 {
			return session, err
		}
	}
	// A law such as FindsLoop plants its own trigger, and so rejects a silent rule.
	silent, session := retro.Rule{ID: rule.ID, New: retro.EachAttempt(nil)}, sessions.Example(0)
	if obeys(silent, session, laws) != nil {
		return session, nil
	}
	return session, fmt.Errorf("rule %s never fired in %d sessions, so the laws prove nothing: give the steps that "+
		"trigger it to retrotest.CheckWith, and see that each finding has Evidence", rule.ID, firingTries)
}

func obeys(rule retro.Rule, session waymark.Session, laws []Law) error {
	for _, law := range laws {
		if err := law(rule, session); err != nil {
			log, _ := neutralLog(session)
			return fmt.Errorf("rule %s: %w\nin the session\n%s", rule.ID, err, log)
		}
	}
	return nil
}
