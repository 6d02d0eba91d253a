package retrotest

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/retro"
)

// when returns a rule that notifies of each attempt that meets a condition.
func when(condition func(*retro.Pass, *waymark.Attempt) bool) retro.Rule {
	return retro.Rule{ID: "X", New: retro.EachAttempt(func(p *retro.Pass, a *waymark.Attempt) {
		if condition(p, a) {
			p.Notify(retro.Finding{Evidence: []waymark.Evidence{a.Evidence()}})
		}
	})}
}

// everyOther notifies of every second attempt.
type everyOther struct {
	pass *retro.Pass
	seen int
}

func (*everyOther) Event(waymark.Event)       {}
func (*everyOther) Findings() []retro.Finding { return nil }

func (o *everyOther) Attempt(a *waymark.Attempt) {
	o.seen++
	if o.seen%2 == 0 {
		o.pass.Notify(retro.Finding{Evidence: []waymark.Evidence{a.Evidence()}})
	}
}

type savedEveryOther struct{ everyOther }

func (o *savedEveryOther) MarshalBinary() ([]byte, error)    { return json.Marshal(o.seen) }
func (o *savedEveryOther) UnmarshalBinary(data []byte) error { return json.Unmarshal(data, &o.seen) }

func wantComplaint(t *testing.T, name string, err error, complaint string) {
	t.Helper()
	if (err == nil) != (complaint == "") || err != nil && !strings.Contains(err.Error(), complaint) {
		t.Errorf("%s: got %v, want a complaint of %q", name, err, complaint)
	}
}

func TestLiveLaws(t *testing.T) {
	unsaved := retro.Rule{ID: "X", New: func(p *retro.Pass) retro.Observer { return &everyOther{pass: p} }}
	saved := retro.Rule{ID: "X", New: func(p *retro.Pass) retro.Observer { return &savedEveryOther{everyOther{pass: p}} }}
	savedOnly := unsaved
	savedOnly.SavedOnly = true
	session := Session(Human("Go."), Shell("ls").Unanswered(), Times(3, Shell("make")))
	for name, test := range map[string]struct {
		rule      retro.Rule
		complaint string
	}{
		"state that is saved": {saved, ""},
		"state that is not":   {unsaved, "add the methods MarshalBinary"},
		"never run live":      {savedOnly, ""},
		"only live":           {when(func(p *retro.Pass, _ *waymark.Attempt) bool { return p.Live }), "said live but not"},
		"only saved":          {when(func(p *retro.Pass, _ *waymark.Attempt) bool { return !p.Live }), "but not live"},
		"raw arguments":       {when(func(_ *retro.Pass, a *waymark.Attempt) bool { return a.Call.Args != "" }), "lost its Args"},
	} {
		wantComplaint(t, name, obeys(test.rule, session, []Law{SameLive, SurvivesRestart}), test.complaint)
	}
}

func TestARuleHasToFire(t *testing.T) {
	rule := when(func(_ *retro.Pass, a *waymark.Attempt) bool { return a.Subject == "terraform apply" })
	trigger := Shell("terraform apply")
	usual := Sessions()
	checkFiring := func(rule retro.Rule, sessions *rapid.Generator[waymark.Session], laws []Law) error {
		_, err := findFiring(rule, sessions, laws)
		return err
	}
	wantComplaint(t, "no trigger", checkFiring(rule, usual, Laws()), "never fired")
	wantComplaint(t, "a law that rejects silence", checkFiring(rule, usual, []Law{FindsLoop(trigger, trigger)}), "")
	wantComplaint(t, "the zero rule", checkFiring(retro.Rule{}, usual, Laws()), "needs an ID")
	wantComplaint(t, "no sessions", checkFiring(rule, nil, Laws()), "nil")
	wantComplaint(t, "a nil law", checkFiring(rule, usual, []Law{nil}), "nil")
	CheckWith(t, rule, []Step{trigger})
}
