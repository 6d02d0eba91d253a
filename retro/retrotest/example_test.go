package retrotest_test

import (
	"fmt"
	"log"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
	"github.com/waymark/waymark/retro/retrotest"
)

// deniedCall is a rule of one's own: it finds each call that was refused.
func deniedCall() retro.Rule {
	return retro.Rule{ID: "denied", Title: "Denied call", New: retro.EachAttempt(func(p *retro.Pass, a *waymark.Attempt) {
		if a.Outcome == waymark.Denied {
			p.Notify(retro.Finding{
				Confidence: retro.High,
				Summary:    p.Quote(a.Name()) + " was denied",
				Evidence:   []waymark.Evidence{a.Evidence()},
			})
		}
	})}
}

// This is all that a property test of the rule takes.
func TestDeniedCall(t *testing.T) { retrotest.Check(t, deniedCall()) }

func Example() {
	session := retrotest.Session(
		retrotest.Human("Ship it."),
		retrotest.Shell("git push").Ends(waymark.Denied, "not allowed"),
	)
	cfg := retro.DefaultConfig()
	cfg.Rules = append(cfg.Rules, deniedCall())
	report, err := retro.Analyze(session, cfg)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Findings[0].ID, report.Findings[0].Summary)

	// Each law also works by itself, on any session.
	fmt.Println(retrotest.IgnoresInjected(deniedCall(), retrotest.Sessions().Example(1)))
	// The rule makes no claim to find loops, and does not.
	failing := retrotest.Shell("make").Fails("no rule")
	fmt.Println(retrotest.FindsLoop(failing, failing, failing)(deniedCall(), session))
	// Output:
	// denied-1 `git push` was denied
	// <nil>
	// calls issued one by one: found a loop = false, want true
}
