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

func TestIsSameGoal(t *testing.T) {
	for _, test := range []struct {
		x, y string
		want bool
	}{
		{"python", "python3.12", true},
		{"python seed.py", "py seed.py", true},
		{"seed.sh", "bash seed.sh", true},
		{"npm install", "npm.cmd install", true},
		{"docker-compose up", "docker compose up", true},
		{"docker-compose up", "docker compose down", false},
		{"python seed.py", "python wipe.py", false},
		{"read a.go", "write a.go", false},
	} {
		if got := tries.IsSameGoal(test.x, test.y); got != test.want {
			t.Errorf("%s and %s: got %t", test.x, test.y, got)
		}
	}
}

func TestACallersVerdictOpensAnEpisode(t *testing.T) {
	d := tries.Detector{OnlyFailures: true}
	take := func(seq int, command string, v tries.Verdict) *tries.Episode {
		a := &waymark.Attempt{Response: seq, Subject: command, Outcome: waymark.Success}
		a.Call.Seq, a.Result.Seq = seq, seq
		a.Call.Action = waymark.Action{Kind: waymark.Shell, Command: command}
		return d.Take(a, v)
	}
	take(1, "git add a; git commit", tries.Verdict{Goal: "git add", Failed: true})
	if e := take(2, "make", tries.Verdict{Goal: "make", Worked: true}); e != nil || !d.Awaits(1) {
		t.Errorf("another goal joined %+v", e)
	}
	e := take(3, "git add -N a; git commit", tries.Verdict{Goal: "git commit", Worked: true})
	if e == nil || !e.Worked || !e.Has(1) || d.Awaits(1) {
		t.Errorf("the failed command ran again, and its episode is %+v", e)
	}
}
