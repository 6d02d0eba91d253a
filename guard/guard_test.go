package guard_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/guard"
	rt "github.com/waymark/waymark/retro/retrotest"
)

var (
	failing = rt.Shell("make").Fails("no rule")
	reading = rt.Read("a.go").Prints("package a")
	huge    = rt.Shell("dump").Returns(waymark.ToolResult{Outcome: waymark.Success, Text: "x", Tokens: 4001})
)

func steps(list ...rt.Step) []rt.Step { return list }

func each(format, output string, n int, ends waymark.Outcome, between ...rt.Step) (list []rt.Step) {
	for i := range n {
		list = append(append(list, rt.Shell(fmt.Sprintf(format, i)).Ends(ends, output)), between...)
	}
	return list
}

func rules(notices []guard.Notice) string {
	var list []string
	for _, notice := range notices {
		list = append(list, notice.Rule)
	}
	return strings.Join(list, " ")
}

func TestNotices(t *testing.T) {
	passing, next := rt.Shell("npm test").Prints("ok"), rt.Human("Go on.")
	for name, test := range map[string]struct {
		steps  []rt.Step
		want   string
		change func(*guard.Config)
	}{
		"a loop that stops":          {steps(rt.Times(5, failing)), "R1", unbudgeted},
		"a loop that goes on":        {steps(rt.Times(30, failing)), "R1 R1 R1", unbudgeted},
		"repeats leave the last one": {steps(rt.Times(30, failing), rt.Times(3, reading)), "R1 R1 R2", func(c *guard.Config) { c.Live.MaxPerSession = 3 }},
		"a cycle is one stretch":     {steps(rt.Times(30, passing, failing)), "R5 R5 R5", unbudgeted},
		"issued together":            {steps(rt.Together(failing, failing, failing, failing, failing, failing)), "", nil},
		"failWarnMin":                {steps(failing, failing), "", func(c *guard.Config) { c.Live.FailWarnMin = 3 }},
		"one for each loop":          {steps(next, failing, failing, rt.Times(3, reading), next, failing, failing), "R1 R2 R1", nil},
		"five a session":             {steps(rt.Times(9, next, failing, failing)), "R1 R1 R1 R1 R1", nil},
		"R3 once":                    {steps(next, huge, next, huge), "R3", nil},
		"R3 leaves the turn free":    {steps(next, huge, failing, failing), "R3 R1", nil},
		"R3 waits for a free turn":   {steps(next, failing, failing, huge, next, huge), "R1 R3", nil},
		"R3 leaves the last notice":  {steps(next, huge, failing, failing), "R1", func(c *guard.Config) { c.Live.MaxPerSession = 1 }},
		"live.bigOutputTokens":       {steps(huge), "", func(c *guard.Config) { c.Live.BigOutputTokens = new(4001.0) }},
		"asked-for reruns":           {steps(rt.Human("Run it ten times."), rt.Times(10, failing)), "", nil},
		"more than was asked for":    {steps(rt.Human("跑 5 遍"), rt.Times(6, passing)), "R5", nil},
		"a complaint asks for none":  {steps(rt.Human("It failed five times."), failing, failing), "R1", nil},
		"the same in each folder":    {each("cd ../pkg%d", "", 9, waymark.Success, passing), "", nil},
		"silent failures differ":     {each("./probe-%c", "", 9, waymark.Failure, passing, rt.Shell("sleep 1")), "", nil},
		"sleep 0 is no wait":         {steps(rt.Times(5, rt.Shell("sleep 0"), passing)), "R5", nil},
	} {
		g := newGuard(t, guard.Warn, func(c *guard.Config) {
			if test.change != nil {
				test.change(c)
			}
		})
		if got := rules(observe(t, g, rt.Session(test.steps...).Events...)); got != test.want {
			t.Errorf("%s: notices %q, want %q", name, got, test.want)
		}
	}
}

// try does what a harness does with a call of make that would fail.
func try(t *testing.T, g *guard.Guard) guard.Decision {
	call := waymark.ToolCall{ID: "try", Tool: failing.Call.Tool, Args: failing.Call.Args}
	decision, result := g.Check(call), waymark.ToolResult{ID: "try", Outcome: waymark.Failure, Text: "no rule"}
	if decision.Deny {
		result.Text = decision.Reason
	}
	observe(t, g, call, result)
	return decision
}

func TestBlock(t *testing.T) {
	thrice := rt.Times(3, failing)
	for name, test := range map[string]struct {
		before []rt.Step
		deny   bool
	}{
		"three failures":   {steps(thrice), true},
		"in scripts":       {steps(rt.Times(3, rt.Script("x", failing))), true},
		"a reminder":       {steps(thrice, rt.Injected("Stop."), rt.Compaction("s")), true},
		"two":              {steps(failing, failing), false},
		"together":         {steps(rt.Together(failing, failing, failing)), false},
		"another error":    {steps(failing, failing, failing.Fails("2 errors")), false},
		"a similar call":   {steps(rt.Times(3, rt.Shell("make -s").Fails("no rule"))), false},
		"an edit":          {steps(thrice, rt.Edit("Makefile", "a", "b")), false},
		"an edit, running": {steps(thrice, rt.Edit("Makefile", "a", "b").Unanswered()), false},
		"a wait":           {steps(failing, failing, rt.Shell("sleep 9"), failing), false},
		"a human":          {steps(thrice, rt.Human("Again.")), false},
		"timeouts":         {steps(rt.Times(3, failing.Ends(waymark.Interrupted, "slow"))), false},
	} {
		g := newGuard(t, guard.Block)
		observe(t, g, rt.Session(test.before...).Events...)
		if got := try(t, g).Deny; got != test.deny {
			t.Errorf("after %s: denied %v, want %v", name, got, test.deny)
		}
	}
}

func TestDenials(t *testing.T) {
	g := newGuard(t, guard.Block, func(c *guard.Config) { c.AllowCommand = "guard allow" })
	var got []string
	for i := range 9 {
		if i == 6 {
			if g.Allow("d9") == nil || g.Allow(g.Status().Denied) != nil {
				t.Error("Allow must take the denial in force, and no other")
			}
		}
		d := try(t, g)
		got = append(got, fmt.Sprint(d.ID, map[bool]string{true: " hand back"}[d.HandBack]))
	}
	if diff := cmp.Diff([]string{"", "", "", "d1", "d1", "d1 hand back", "", "d1", "d1"}, got); diff != "" {
		t.Error(diff)
	}
	if err := g.SetDelivery(guard.ToUser); err != nil {
		t.Fatal(err)
	}
	if d := try(t, g); strings.Contains(d.Reason, "Waymark") || !strings.Contains(d.UserText, "allow d1") {
		t.Errorf("with delivery to the user: %+v", d)
	}
	if g.Check(waymark.ToolCall{ID: "e", Tool: "edit"}); try(t, g).Deny {
		t.Error("a call that has only been checked must lift the denial")
	}
}

func TestStatus(t *testing.T) {
	g := newGuard(t, guard.Observe, func(c *guard.Config) { c.Counter = func(string) int { return 7 } })
	turn := rt.Session(rt.Human("Go."), failing, failing).Events
	observe(t, g, turn...)
	if g.SetMode("loud") == nil || g.SetDelivery("") == nil || g.SetMode(guard.Warn) != nil {
		t.Error("only a known mode or delivery may be set")
	}
	observe(t, g, turn...)
	if g.Feedback("n1", guard.Helpful) != nil || g.Feedback("", guard.Missed) != nil || g.Feedback("n2", guard.Helpful) == nil || g.Feedback("n1", "fine") == nil {
		t.Error("feedback needs a known verdict, and a known notice unless one was missed")
	}
	want := guard.Status{
		Mode: guard.Warn, Delivery: guard.ToModel, Counts: map[string]int{"R1": 2}, NoticeTokens: 7,
		Notices:  []guard.Sent{{ID: "n1", Rule: "R1", Seq: 10, Verdict: guard.Helpful}},
		Feedback: map[guard.Verdict]int{guard.Helpful: 1, guard.Missed: 1},
	}
	if diff := cmp.Diff(want, g.Status()); diff != "" {
		t.Error(diff)
	}
}

func TestInvalidEventsChangeNothing(t *testing.T) {
	g := newGuard(t, guard.Warn)
	once := []waymark.Event{waymark.ToolCall{ID: "c", Tool: "t"}, waymark.ToolResult{ID: "c", Outcome: waymark.Failure}}
	observe(t, g, once...)
	for _, event := range []waymark.Event{
		nil, (*waymark.ToolCall)(nil), waymark.ToolCall{Tool: "bash"}, waymark.ToolResult{ID: "c", Outcome: "bad"},
		waymark.UserMessage{Place: waymark.Place{Seq: 1}}, waymark.UserMessage{Tokens: -1},
	} {
		if _, err := g.Observe(event); err == nil {
			t.Errorf("%#v was accepted", event)
		}
	}
	observe(t, g, waymark.ToolResult{ID: "never called"})
	if got := rules(observe(t, g, once...)); got != "R1" {
		t.Errorf("notices %q, want R1", got)
	}
	if _, err := new(guard.Guard).Observe(once[0]); err == nil {
		t.Error("the zero guard took an event")
	}
}

func TestConfigErrorsNameTheKey(t *testing.T) {
	cfg := guard.DefaultConfig()
	cfg.Live = guard.Live{FailWarnMin: 1, BigOutputTokens: new(-1.0), MaxPerSession: 101, MaxChars: 149}
	_, err := guard.New(waymark.Header{}, "", cfg)
	for _, key := range []string{"mode", "live.failWarnMin", "live.bigOutputTokens", "live.maxPerSession", "live.maxChars"} {
		if !strings.Contains(fmt.Sprint(err), key) {
			t.Errorf("%s is not in: %v", key, err)
		}
	}
}

func TestConcurrentCalls(t *testing.T) {
	g := newGuard(t, guard.Block)
	var workers sync.WaitGroup
	for worker := range 8 {
		workers.Go(func() {
			for i := range 50 {
				call := waymark.ToolCall{ID: fmt.Sprint(worker, "-", i), Tool: "dump"}
				g.Check(call)
				_, err1 := g.Observe(call)
				_, err2 := g.Observe(waymark.ToolResult{ID: call.ID, Tokens: 5000})
				if _, err3 := g.MarshalBinary(); err1 != nil || err2 != nil || err3 != nil {
					t.Error(err1, err2, err3)
				}
			}
		})
	}
	workers.Wait()
	if got := g.Status().Counts["R3"]; got != 400 {
		t.Errorf("%d results were seen, want 400", got)
	}
}

func TestRestoration(t *testing.T) {
	events := rt.Session(rt.Human("Never force-push to main. Always run the tests before committing."), failing, failing,
		rt.Compaction("Always run the tests before committing.")).Events
	for _, test := range []struct {
		mode     guard.Mode
		delivery guard.Delivery
		want     string
	}{
		{guard.Warn, guard.ToModel, "R1 R6"},
		{guard.Warn, guard.ToUser, "R1"},
		{guard.Observe, guard.ToModel, ""},
		{guard.Off, guard.ToModel, ""},
	} {
		audited := 0
		g := newGuard(t, test.mode, func(c *guard.Config) {
			c.Live.MaxPerSession, c.Audited = 1, func(records []compaction.Record) { audited += len(records) }
		})
		if err := g.SetDelivery(test.delivery); err != nil {
			t.Fatal(err)
		}
		notices := observe(t, g, events...)
		if got := rules(notices); got != test.want || audited != 2 {
			t.Errorf("%+v: notices %q and %d verdicts", test, got, audited)
		} else if len(notices) == 2 && (!strings.Contains(notices[1].Text, "force-push") || strings.Contains(notices[1].Text, "tests")) {
			t.Errorf("restored: %s", notices[1].Text)
		}
	}
}

func TestOldestConstraintsGoFirst(t *testing.T) {
	g := newGuard(t, guard.Warn)
	for i := range 2000 {
		observe(t, g, waymark.UserMessage{Text: fmt.Sprintf("Never edit the file gen/part%d.go by hand.", i)})
	}
	text := observe(t, g, waymark.Compaction{})[0].Text
	if size := len(save(t, g)); g.Status().DroppedConstraints == 0 || size > 64<<10 || !strings.Contains(text, "part1999.go") || len(text) > compaction.MaxRestoration {
		t.Errorf("%d bytes of state, %+v, and the text:\n%s", size, g.Status(), text)
	}
}
