package guard_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/corpus"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/sessions"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// persist makes the calls in turn until the guard hands back, and returns what it said at which call.
func persist(t *testing.T, g *guard.Guard, calls ...rt.Call) string {
	var said []string
	for i := range 30 {
		c := calls[i%len(calls)]
		c.Call.ID = strconv.Itoa(i)
		c.Result.Text = strings.ReplaceAll(c.Result.Text, "#", c.Call.ID)
		reply, err := g.RunResult(c.Call, func() waymark.ToolResult { return c.Result })
		switch {
		case err != nil:
			t.Fatal(err)
		case reply.HandBack:
			return strings.Join(append(said, fmt.Sprint(i+1, " back")), ", ")
		case reply.ForUser != nil:
			said = append(said, fmt.Sprint(i+1, " deny"))
		case reply.Notices != nil:
			said = append(said, fmt.Sprint(i+1, " ", rules(reply.Notices)))
		}
	}
	return strings.Join(said, ", ")
}

func TestALoopThatIgnoresItsNotices(t *testing.T) {
	status, diff := rt.Shell("git status").Prints("clean"), rt.Shell("git diff").Prints("+x")
	for name, test := range map[string]struct {
		calls []rt.Call
		want  string
	}{
		"one call":     {[]rt.Call{status}, "5 R5, 9 R5, 13 R5, 14 deny, 15 deny, 16 back"},
		"a cycle":      {[]rt.Call{status, diff}, "7 R5, 11 R5, 15 R5, 16 deny, 17 deny, 18 back"},
		"a read":       {[]rt.Call{reading}, "3 R2, 7 R2, 11 R2, 12 deny, 13 deny, 14 back"},
		"new receipts": {[]rt.Call{rt.Tool("message", "{}").Prints("sent as m#")}, "5 R5, 9 R5, 13 R5, 14 deny, 15 deny, 16 back"},
		"a poll":       {[]rt.Call{rt.Tool("job_output", "{}").Prints("running")}, "13 R5, 17 R5, 21 R5"},
	} {
		if got := persist(t, newGuard(t, guard.Block), test.calls...); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestWhatLiftsTheDenialOfALoop(t *testing.T) {
	status := rt.Shell("git status").Prints("clean")
	for name, test := range map[string]struct {
		then rt.Step
		deny bool
	}{
		"a reminder":    {rt.Injected("Stop."), true},
		"a human":       {rt.Human("Again."), false},
		"a new answer":  {status.Prints("M a.go"), false},
		"another call":  {rt.Edit("a", "x", "y").Unanswered(), false},
		"seven repeats": {rt.Times(1, rt.Shell("true"), rt.Times(7, status)), false},
		"eight repeats": {rt.Times(1, rt.Shell("true"), rt.Times(8, status)), true},
	} {
		g := newGuard(t, guard.Block)
		observe(t, g, rt.Session(rt.Times(13, status), test.then).Events...)
		if got := g.Check(status.Call).Deny; got != test.deny {
			t.Errorf("after %s: denied %t", name, got)
		}
	}
}

func TestNoticesOfOneLoopGetFirmer(t *testing.T) {
	notices := observe(t, newGuard(t, guard.Warn), rt.Session(rt.Times(20, failing)).Events...)
	for i, want := range []string{"2 times in a row", "gone on since the last notice", "Last notice of this loop"} {
		if len(notices) != 3 || !strings.Contains(notices[i].Text, want) {
			t.Fatalf("notice %d lacks %q: %+v", i, want, notices)
		}
	}
}

func TestReportedLoops(t *testing.T) {
	for name, want := range map[string]bool{
		"same-command-throwaway-word": true, "same-call-numbered-label": true, "command-appends-itself": true,
		"same-message-new-receipt": true, "stop-hook-ping-pong": true, "three-identical-timeouts": true,
		"word-flaky-mutes-missing-script": true,
		"scroll-with-new-screenshots":     false, "calendar-paged-snapshot-injected": false,
	} {
		log, err := host.Open(corpus.Path(t, "cases/reports/"+name+".jsonl"), sessions.Formats()...)
		if err != nil {
			t.Fatal(err)
		}
		g := newGuard(t, guard.Warn)
		var notices []guard.Notice
		for event, err := range log.Events() {
			if err == nil {
				notices = append(notices, observe(t, g, event)...)
			}
		}
		log.Close()
		if (notices != nil) != want {
			t.Errorf("%s: %+v", name, notices)
		}
	}
}

func TestTheLongestLapThatIsDenied(t *testing.T) {
	for length, want := range map[int]bool{16: true, 17: false} {
		lap := each("git show v%d", strings.Repeat("a line\n", 3), length, waymark.Success)
		g := newGuard(t, guard.Block)
		observe(t, g, rt.Session(rt.Times(4, lap...)).Events...)
		if got := g.Check(rt.Shell("git show v0").Call).Deny; got != want {
			t.Errorf("a lap of %d calls: denied %t", length, got)
		}
	}
}
