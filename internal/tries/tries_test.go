package tries_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/tries"
)

// run gives a detector some tries at deploying, of which the last alone succeeds.
func run(commands ...string) (found []tries.Episode) {
	d := tries.Detector{Found: func(e tries.Episode) { found = append(found, e) }}
	for i, command := range commands {
		a := &waymark.Attempt{Response: i + 1, Subject: command, Goal: "acme deploy", Outcome: waymark.Failure}
		a.Call.Seq, a.Call.Action.Kind, a.Result.Text = i+1, waymark.Shell, "no: "+command
		if i == len(commands)-1 {
			a.Outcome = waymark.Success
		}
		d.Attempt(a)
	}
	d.Close()
	return found
}

func TestAnEpisodeEndsInWhatWorked(t *testing.T) {
	got := run("acme deploy", "acme deploy -e dev", "acme deploy --env dev")
	want := []tries.Episode{{
		Goal: "acme deploy", Kind: waymark.Shell, Count: 3, Failures: 2, Responses: 3, Worked: true, Next: 2, Opening: "acme deploy", Closing: "acme deploy --env dev",
		Error: "no: acme deploy", LastError: "no: acme deploy -e dev",
	}}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(tries.Episode{}, "Tries", "Need")); diff != "" {
		t.Fatal(diff)
	}
	if last := got[0].Last().Subject; last != "acme deploy --env dev" {
		t.Errorf("what worked is %q", last)
	}
}

func TestALongEpisodeKeepsItsEnding(t *testing.T) {
	got := run(append(make([]string, 5000), "acme deploy")...)[0]
	if got.Count != 5001 || len(got.Tries) > 100 || got.Last().Subject != "acme deploy" {
		t.Errorf("%d tries, %d kept, ending in %q", got.Count, len(got.Tries), got.Last().Subject)
	}
}
