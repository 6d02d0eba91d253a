// Package retrotest tests rules for package retro, built in or your own.
//
// [Check] holds a rule to the laws that every rule must obey, on generated
// sessions. [Session] writes a session by hand for a table test. The laws show
// that a rule is consistent, and not that its findings are right.
package retrotest

import (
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
	return []Law{Deterministic, RealEvidence, BoundedWaste, Monotonic, IgnoresInjected, IgnoresKeyOrder, IgnoresInherited}
}

// Check tests a rule against [Laws], and any more that are given, on [Sessions].
// A failure shows the smallest session that breaks a law.
func Check(t *testing.T, rule retro.Rule, more ...Law) {
	t.Helper()
	CheckOn(t, rule, Sessions(), slices.Concat(Laws(), more)...)
}

// CheckOn tests a rule against only the given laws, on sessions of your own. Use
// it for a rule that is about calls that [Sessions] never makes.
func CheckOn(t *testing.T, rule retro.Rule, sessions *rapid.Generator[waymark.Session], laws ...Law) {
	t.Helper()
	if len(laws) == 0 {
		t.Fatal("no laws to check")
	}
	rapid.Check(t, func(t *rapid.T) {
		session := sessions.Draw(t, "session")
		for _, law := range laws {
			if err := law(rule, session); err != nil {
				log, _ := neutralLog(session)
				t.Fatalf("rule %s: %v\nin the session\n%s", rule.ID, err, log)
			}
		}
	})
}
