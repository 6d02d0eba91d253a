package loop_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/attempt"
	"github.com/waymark/waymark/internal/loop"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// watch shows a session to a detector, and calls begins with each loop that it finds and
// the number of the call at which it does.
func watch(t *testing.T, d loop.Detector, step rt.Step, begins func(loop.Repeat, int)) {
	t.Helper()
	follow(t, d, step, func(repeat loop.Repeat, call int) {
		if repeat.Begins {
			begins(repeat, call)
		}
	})
}

// follow is like watch, but also tells of each loop that goes on.
func follow(t *testing.T, d loop.Detector, step rt.Step, tell func(loop.Repeat, int)) {
	t.Helper()
	session := rt.Session(step)
	sequence := attempt.NewSequence(session.Header)
	joiner := attempt.NewJoiner(session.Header, attempt.Options{}, 1<<20)
	calls := 0
	note := func(repeat loop.Repeat, ok bool) {
		if ok {
			tell(repeat, calls)
		}
	}
	for _, event := range session.Events {
		placed, err := sequence.Next(event)
		if err != nil {
			t.Fatal(err)
		}
		note(d.Event(placed))
		switch e := placed.(type) {
		case waymark.ToolCall:
			joiner.Call(e)
		case waymark.ToolResult:
			calls++
			note(d.Attempt(joiner.Result(e)))
		}
	}
}

func loops(t *testing.T, d loop.Detector, step rt.Step) string {
	t.Helper()
	var found []string
	watch(t, d, step, func(repeat loop.Repeat, call int) {
		found = append(found, fmt.Sprint(repeat.Pattern, " at ", call))
	})
	return strings.Join(found, ", ")
}

// laps makes n laps. In each, # stands for its number and @ for a word of its own.
func laps(n int, calls ...rt.Call) rt.Step {
	var steps []rt.Step
	for i := range n {
		fill := strings.NewReplacer("#", fmt.Sprint(100+i), "@", word(i))
		for _, call := range calls {
			call.Call.Args, call.Result.Text = fill.Replace(call.Call.Args), fill.Replace(call.Result.Text)
			steps = append(steps, call)
		}
	}
	return seq(steps...)
}

func word(i int) string { return fmt.Sprintf("x%c%c%c", 'a'+i/676, 'a'+i/26%26, 'a'+i%26) }

// page returns n different lines, from line first of one endless text.
func page(first, n int) string {
	var text strings.Builder
	for i := range n {
		text.WriteString("var " + word(first+i) + "\n")
	}
	return text.String()
}

func seq(steps ...rt.Step) rt.Step { return rt.Times(1, steps...) }

func each(n int, step func(i int) rt.Step) rt.Step {
	var steps []rt.Step
	for i := range n {
		steps = append(steps, step(i))
	}
	return seq(steps...)
}

type loopCase struct {
	step rt.Step
	want string
}

func testProgress(t *testing.T, cases map[string]loopCase) {
	t.Helper()
	for name, test := range cases {
		if got := loops(t, loop.NewProgress(), test.step); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

var (
	status  = rt.Shell("git status").Prints("clean")
	diff    = rt.Shell("git diff").Prints("+x")
	red     = rt.Shell("go test").Fails("--- FAIL: TestA\nFAIL")
	green   = rt.Shell("go test").Prints("ok a\nok b\nok c")
	newEdit = rt.Edit("a.go", "x", "@").Prints("Edited.")
	newRead = rt.Read("@.go").Prints("package @\nfunc @()\nvar @")
	sleep   = rt.Shell("sleep 5")
	poll    = rt.Tool("job_output", `{"id":"j"}`).Prints("running")
	timeout = rt.Shell("go test").Ends(waymark.Interrupted, "timed out")
	start   = rt.Tool("bash", `{"command":"npm start","background":true}`).Ends(waymark.Unknown, "Job @")
)

func TestOneCall(t *testing.T) {
	slow := func(took time.Duration) rt.Step {
		call := poll
		call.Call.Time = time.Unix(1e9, 0)
		call.Result.Time = call.Call.Time.Add(took)
		return each(20, func(i int) rt.Step {
			call.Call.ID, call.Result.ID = word(i), word(i)
			return rt.Events(call.Call, call.Result)
		})
	}
	testProgress(t, map[string]loopCase{
		"one result":          {laps(9, status), "same-call at 5"},
		"no outcome logged":   {laps(9, rt.Tool("goto", "12").Ends(waymark.Unknown, page(0, 9))), "same-call at 5"},
		"a new comment":       {each(9, func(i int) rt.Step { return rt.Shell("./sync # " + word(i)).Prints("ok") }), "same-call at 5"},
		"a new label":         {laps(9, rt.Shell(`./sync && echo "@"`).Prints("ok\n@")), "same-call at 5"},
		"a label beside code": {laps(9, rt.Tool("run", `{"code":"f()","title":"@"}`).Prints("ok")), "same-call at 5"},
		"new receipts":        {laps(9, rt.Tool("send", `{"text":"hi"}`).Prints(`{"id":"m#"}`)), "same-call at 5"},
		"a counter, failing":  {laps(9, rt.Shell("./a").Fails("sh: line #: bad")), "same-call at 5"},
		"an answer that grows": {
			each(9, func(i int) rt.Step { return rt.Shell("./add").Prints(strings.Repeat("row\n", i+3)) }), "same-call at 5",
		},
		"a new line in many":    {laps(20, rt.Shell("./train").Prints(page(100, 9)+"seed @")), "same-call at 13"},
		"a new line in few":     {laps(20, rt.Shell("./train").Prints(page(100, 8)+"seed @")), ""},
		"a share done":          {laps(20, rt.Shell("./step").Prints("Copied # of 900")), ""},
		"a fraction done":       {laps(20, rt.Shell("./step").Prints("[#/900]")), ""},
		"a percentage":          {laps(20, rt.Shell("./step").Prints("at 0.#%")), ""},
		"a count left":          {laps(20, rt.Shell("./step").Prints("# remaining")), ""},
		"a count looked at":     {laps(20, rt.Shell("wc -l log").Prints("# log")), ""},
		"among news":            {laps(9, red, newRead), "same-call at 11"},
		"among edits":           {laps(20, status, newEdit), ""},
		"together":              {rt.Together(status, status, status, status, status, status), ""},
		"polls":                 {laps(20, poll), "polling at 13"},
		"a work tree":           {laps(9, rt.Shell("cd a && git status").Prints("working tree clean")), "same-call at 5"},
		"a long status":         {laps(20, poll.Prints("busy"+strings.Repeat(" ", 996))), "polling at 13"},
		"too long for a status": {laps(20, poll.Prints("busy"+strings.Repeat(" ", 997))), "same-call at 5"},
		"polls that take 4.9s":  {slow(4900 * time.Millisecond), "polling at 13"},
		"polls that take 5s":    {slow(5 * time.Second), ""},
		"timeouts":              {laps(4, timeout), "timeout at 3"},
		"timeouts and edits":    {laps(4, timeout, newEdit), ""},
		"a job started again":   {laps(4, start), "restart at 3"},
		"restarts and edits":    {laps(9, start, newEdit), ""},
		"after compactions":     {rt.Times(5, status, diff, rt.Compaction("s")), "after-compaction at 7"},
		"work in between": {
			each(9, func(i int) rt.Step { return seq(status, rt.Edit("a", "x", word(i)), rt.Compaction("s")) }), "",
		},
	})
}

func TestVaryingCalls(t *testing.T) {
	refusal := "Your edit was not applied:\n" + page(100, 9) + "@"
	window := func(i int) rt.Step { return rt.ReadLines("a.go", 1+i, 30).Prints(page(i, 30)) }
	testProgress(t, map[string]loopCase{
		"one error":            {laps(9, rt.Tool("api", `{"q":"@"}`).Fails("expired")), "same-error at 6"},
		"an error in the text": {laps(9, rt.Tool("api", `{"q":"@"}`).Prints("Error: expired")), "same-error at 6"},
		"an error that quotes": {laps(9, rt.Shell("./run @").Fails("no target @")), "same-error at 6"},
		"refused edits":        {laps(9, rt.Tool("edit", "3:3 @").Ends(waymark.Unknown, refusal)), "same-error at 6"},
		"some items fail":      {laps(20, rt.Tool("api", `{"a":"@"}`).Fails("gone"), rt.Tool("api", `{"b":"@"}`).Prints("ok")), ""},
		"one mistake in a batch": {
			rt.Together(red, rt.Shell("a").Fails("no"), rt.Shell("b").Fails("no"), rt.Shell("c").Fails("no"),
				rt.Shell("d").Fails("no"), rt.Shell("e").Fails("no"), rt.Shell("f").Fails("no")), "",
		},
		"empty searches":       {laps(9, rt.Shell("grep -r @ .").Prints("")), "fruitless at 8"},
		"no results":           {laps(9, rt.Tool("lookup", `{"name":"@"}`).Prints("No results for @.")), "fruitless at 8"},
		"empty tables":         {laps(9, rt.Tool("sql", `{"query":"select @"}`).Prints("[]")), "fruitless at 8"},
		"silence and no code":  {laps(9, rt.Shell("./run @").Ends(waymark.Unknown, "")), "fruitless at 8"},
		"silence and code 0":   {laps(20, rt.Shell("./run @").Prints("")), ""},
		"an echoing terminal":  {laps(9, rt.Shell("grep -r @ .").Ends(waymark.Unknown, "$ grep -r @ .")), "fruitless at 8"},
		"past the end":         {laps(9, rt.Tool("read", `{"path":"a","offset":#}`).Prints("Offset # is too large")), "fruitless at 6"},
		"one brief answer":     {laps(9, rt.Tool("search", `{"q":"@"}`).Prints(strings.Repeat("a", 40))), "same-output at 9"},
		"one status":           {laps(20, rt.Tool("search", `{"q":"@"}`).Prints(strings.Repeat("a", 39))), ""},
		"a batch":              {laps(20, rt.Tool("tag", `{"id":#}`).Prints("ok\n"+strings.Repeat("a", 197))), ""},
		"one wordy answer":     {laps(9, rt.Tool("tag", `{"id":#}`).Prints(strings.Repeat("a", 201))), "same-output at 6"},
		"three lines":          {laps(9, rt.Tool("tag", `{"id":#}`).Ends(waymark.Unknown, "a\nb\nc")), "same-output at 6"},
		"a receipt in lines":   {laps(20, rt.Tool("create_row", `{"id":#}`).Prints("{\n\"id\": #,\n\"ok\": true\n}")), ""},
		"file after file":      {laps(20, rt.Shell("./convert @.png").Prints(page(100, 30))), ""},
		"script after script":  {laps(9, rt.Edit("@.py", "", "x"), rt.Shell("python @.py").Prints(page(100, 30))), "same-output at 12"},
		"in each folder":       {laps(20, rt.Tool("bash", `{"command":"git status -s","cwd":"@"}`).Prints("")), ""},
		"idle":                 {laps(9, rt.Shell("echo @").Prints("@")), "idle at 6"},
		"thoughts":             {laps(20, rt.Tool("think", `{"thought":"@"}`).Prints("")), ""},
		"the same lines":       {seq(rt.Read("a.go").Prints(page(0, 99)), each(9, window)), "overlap at 7"},
		"a look at each part":  {seq(rt.Read("a.go").Prints(page(0, 200)), each(6, func(i int) rt.Step { return window(150 - 30*i) })), ""},
		"a new name each lap":  {laps(9, rt.Edit("t#.py", "", "x").Prints("Made."), rt.Shell("python t#.py").Fails("in t#.py\nKeyError")), "edit-retest at 8"},
		"a new line each lap":  {laps(12, rt.Tool("edit", "#:# import os").Ends(waymark.Unknown, "[# lines]\n#:import os\n#:import sys")), "drift at 6"},
		"one fix, many places": {laps(20, rt.Tool("edit", "#:#").Prints("@ a\n@ b\n@ c"), rt.Shell("./a").Fails("line #: bad")), ""},
	})
}

func TestCycles(t *testing.T) {
	errors := func(i int) rt.Step { return seq(rt.Edit("a", "x", word(i)), rt.Shell("make").Fails(page(i, 20-i))) }
	testProgress(t, map[string]loopCase{
		"two calls":                    {laps(9, status, diff), "cycle at 7"},
		"two calls together":           {rt.Times(9, rt.Together(status, diff)), "cycle at 7"},
		"edit and revert":              {laps(9, rt.Edit("a", "x", "y"), rt.Edit("a", "y", "x")), "cycle at 8"},
		"edit and retest":              {laps(9, newEdit, red), "edit-retest at 12"},
		"the same output":              {laps(9, newEdit, rt.Shell("./demo").Prints(page(0, 5))), "edit-retest at 14"},
		"one fault at each line":       {laps(12, newEdit, rt.Shell("./demo").Fails("line #: bad")), ""},
		"a traceback that moves":       {laps(12, newEdit, rt.Shell("./demo").Fails("line #\nf(x)\nbad")), "edit-retest at 18"},
		"refused, then made":           {laps(9, newEdit.Fails("Read it first."), newEdit.Ends(waymark.Success, page(100, 30)+"@"), green), "same-error at 16"},
		"silent probes":                {laps(9, rt.Shell("./probe @").Fails("")), "fruitless at 8"},
		"a list that shrinks":          {each(15, func(i int) rt.Step { return rt.Shell("./left").Prints(page(i, 20-i)) }), ""},
		"a routine step":               {laps(20, newEdit, rt.Tool("reload", "{}").Prints("ok")), ""},
		"errors amid old receipts":     {laps(9, rt.Tool("api", `{"a":"@"}`).Fails("no user '@'"), rt.Tool("note", `{"b":"@"}`).Ends(waymark.Unknown, "ok")), "same-error at 11"},
		"read once after a compaction": {seq(laps(9, newRead), rt.Compaction("s"), laps(9, newRead)), ""},
		"a call remembered":            {seq(laps(3, status, diff), laps(150, newRead), status, status, status), "same-call at 159"},
		"a call forgotten":             {seq(laps(3, status, diff), laps(200, newRead), status, status, status), ""},
		"tests stay green":             {laps(20, newEdit, green), ""},
		"failures counted":             {laps(20, newEdit, rt.Shell("go test").Fails("# passed")), ""},
		"errors fall away":             {each(15, errors), ""},
		"going back":                   {laps(20, rt.Tool("click", `{"on":"@"}`).Prints("@"), rt.Tool("back", "{}").Prints(page(100, 9))), ""},
		"a loop amid news":             {laps(9, newRead, status, diff), "cycle at 15"},
		"two loops":                    {seq(laps(5, status), laps(5, newRead), laps(5, diff)), "same-call at 5, same-call at 15"},
		"one with a pause":             {seq(laps(5, status), laps(4, newRead), laps(5, diff)), "same-call at 5"},
	})
}

func TestMessages(t *testing.T) {
	click := rt.Tool("click", "{}").Prints("ok")
	reply, prompt := rt.Assistant("Done."), rt.Injected("Go on.")
	paced := func(pause time.Duration) rt.Step {
		at := time.Unix(1e9, 0)
		return rt.Times(9, rt.Events(
			waymark.AssistantMessage{Place: waymark.Place{Time: at}, Text: "Done."},
			waymark.UserMessage{Place: waymark.Place{Time: at.Add(pause)}, Text: "Go on.", Injected: true}))
	}
	shown := func(text func(i int) string) rt.Step {
		return each(9, func(i int) rt.Step { return seq(click, rt.Injected(text(i))) })
	}
	pictured := func(image func(i int) string) rt.Step {
		return each(9, func(i int) rt.Step {
			return click.Returns(waymark.ToolResult{Outcome: waymark.Success, Text: "ok", Images: []string{image(i)}})
		})
	}
	one := func(int) string { return "same" }
	testProgress(t, map[string]loopCase{
		"three replies":     {rt.Times(3, reply, prompt), ""},
		"four replies":      {rt.Times(4, reply, prompt), "no-call at 0"},
		"reworded replies":  {each(4, func(i int) rt.Step { return seq(rt.Assistant(word(i)), prompt) }), "no-call at 0"},
		"reworded prompts":  {each(4, func(i int) rt.Step { return seq(reply, rt.Injected(word(i))) }), "no-call at 0"},
		"a conversation":    {each(9, func(i int) rt.Step { return seq(rt.Assistant(word(i)), rt.Injected(word(i))) }), ""},
		"with a human":      {rt.Times(9, reply, rt.Human("Go on.")), ""},
		"with calls":        {rt.Times(9, reply, prompt, sleep), ""},
		"sent back in 44s":  {paced(44 * time.Second), "no-call at 0"},
		"woken after 45s":   {paced(45 * time.Second), ""},
		"new snapshots":     {shown(word), ""},
		"one snapshot":      {shown(one), "same-call at 6"},
		"our own notices":   {shown(func(i int) string { return "Waymark R5: " + word(i) }), "same-call at 5"},
		"new screenshots":   {pictured(word), ""},
		"one screenshot":    {pictured(one), "same-call at 5"},
		"the user steps in": {rt.Times(9, status, status, status, rt.Human("Again.")), ""},
		"runs asked for":    {seq(rt.Human("Run it 8 more times."), laps(20, green)), "same-call at 9"},
		"too many":          {seq(rt.Human("Run it 900 times."), laps(60, green)), "same-call at 51"},
		"runs told of":      {seq(rt.Human("It failed 8 times."), laps(20, green)), "same-call at 5"},
		"a pasted text":     {seq(rt.Human("8 times"+strings.Repeat(" ", 994)), laps(20, green)), "same-call at 5"},
		"flaky, passing":    {seq(rt.Human("Fix the flaky test."), laps(20, green)), "same-call at 11"},
		"flaky, failing":    {seq(rt.Human("Fix the flaky test."), laps(20, red)), "same-call at 5"},
		"flaky, looking":    {seq(rt.Human("Fix the flaky test."), laps(20, status)), "same-call at 5"},
	})
}

func TestLongAnswers(t *testing.T) {
	long := func(middle string) string { return page(1000, 150) + middle + "\n" + page(2000, 150) }
	testProgress(t, map[string]loopCase{
		"the same":              {laps(9, rt.Shell("cat log | sort").Prints(long("a"))), "same-call at 5"},
		"noise in line 100":     {laps(9, rt.Shell("./a").Prints(page(1000, 99)+"took #ms\n"+page(2000, 200))), "same-call at 5"},
		"a counter in line 100": {laps(9, rt.Shell("./a").Prints(page(1000, 99)+"try #\n"+page(2000, 200))), "same-call at 6"},
		"a counter in line 101": {laps(20, rt.Shell("./a").Prints(page(1000, 100)+"try #\n"+page(2000, 200))), "same-call at 13"},
		"news in the middle":    {laps(20, rt.Shell("cat log | sort").Prints(long("@"))), ""},
	})
}

func TestWhatIsSaidOfALoop(t *testing.T) {
	empty, refused := rt.Shell("grep -r @ .").Prints(""), rt.Tool("api", `{"q":"@"}`).Fails("expired")
	for want, step := range map[string]rt.Step{
		"X gave the same result 5 times":                      laps(5, status),
		"X gave a known result 5 times, apart from details":   laps(5, rt.Tool("send", "{}").Prints("id m#")),
		"Calls such as X came back empty 8 times":             laps(8, empty),
		"Recent calls such as X brought nothing new, 7 times": laps(5, empty, refused),
		"Calls that do nothing, such as X, were made 6 times": laps(6, rt.Shell("echo @").Prints("@")),
		"X timed out or was stopped 3 times":                  seq(laps(2, empty), timeout, timeout, timeout),
		"X was started 3 times without being awaited":         seq(laps(2, empty), laps(3, start)),
		"X was polled 13 times with no wait and no change":    laps(13, poll),
		"Recent calls such as X brought nothing new, 8 times": seq(status, laps(6, empty), status, status),
	} {
		got := ""
		watch(t, loop.NewProgress(), step, func(repeat loop.Repeat, _ int) {
			got = repeat.Pattern.Summary("en", "X", repeat.Count)
		})
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhatIsSaidAsALoopGoesOn(t *testing.T) {
	empty := rt.Shell("grep -r @ .").Prints("")
	for name, test := range map[string]loopCase{
		"compactions":              {rt.Times(6, status, diff, rt.Compaction("s")), "after-compaction 6"},
		"a cycle":                  {laps(7, status, diff), "cycle 7"},
		"a cycle, then nothing":    {seq(laps(4, status, diff), laps(1, empty)), "nothing-new 7"},
		"a cycle, then retests":    {seq(laps(4, status, diff, red), laps(2, newEdit, red)), "nothing-new 11"},
		"more polls than are kept": {laps(40, poll), "polling 40"},
		"retests":                  {laps(30, newEdit, red), "edit-retest 30"},
		"retests, then repeats":    {seq(laps(4, newEdit, red), red, red, red), "nothing-new 6"},
	} {
		got := ""
		follow(t, loop.NewProgress(), test.step, func(repeat loop.Repeat, _ int) {
			got = fmt.Sprint(repeat.Pattern, " ", repeat.Count)
		})
		if got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestACallWithNoResultSaysNothing(t *testing.T) {
	d := loop.NewProgress()
	for response := 1; response < 20; response++ {
		if repeat, ok := d.Attempt(&waymark.Attempt{Response: response, Outcome: waymark.Unresolved}); ok {
			t.Fatalf("got %+v", repeat)
		}
	}
}

func TestAdvice(t *testing.T) {
	for _, test := range []struct {
		pattern loop.Pattern
		kind    waymark.ActionKind
		want    string
	}{
		{loop.FailureRun, waymark.Write, "Read the file again"},
		{loop.SameError, waymark.Read, "List the folder"},
		{loop.SameError, waymark.Shell, "Rewording the call"},
		{loop.Drift, waymark.Write, "Keep one version"},
		{loop.Overlap, waymark.Read, "Use the copy"},
	} {
		if got := test.pattern.Advice("en", test.kind); !strings.HasPrefix(got, test.want) {
			t.Errorf("%v of kind %v: got %q, want %q", test.pattern, test.kind, got, test.want)
		}
	}
}

func TestTheEvidenceOfASlowLoopIsBounded(t *testing.T) {
	back, got := rt.Tool("back", "{}").Prints(page(100, 9)), 0
	step := seq(laps(60, rt.Tool("click", `{"on":"@"}`).Ends(waymark.Unknown, "@"), back), laps(5, back))
	watch(t, loop.NewProgress(), step, func(repeat loop.Repeat, _ int) { got = len(repeat.Evidence) })
	if got != 25 {
		t.Errorf("%d calls, want the last 24 and the one that they repeat", got)
	}
}
