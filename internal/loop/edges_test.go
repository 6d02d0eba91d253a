package loop_test

import (
	"strings"
	"testing"
	"time"

	"github.com/waymark/waymark"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// filled returns a call with a word of lap i in its arguments, and the given output.
func filled(call rt.Call, i int, output string) rt.Call {
	call.Call.Args = strings.ReplaceAll(call.Call.Args, "@", word(i))
	call.Result.Text = output
	return call
}

// amid puts a line so deep in an answer that it is none of the outer ones.
func amid(line string) string { return page(100, 30) + line + "\n" + page(200, 30) }

func TestWhatIsNewInAnAnswer(t *testing.T) {
	run, read := rt.Shell("./a"), rt.Read("a.go").Prints(page(100, 9))
	stub := read.Returns(waymark.ToolResult{Outcome: waymark.Success, Text: "As before, see @", Unchanged: true})
	costs := strings.ReplaceAll(page(100, 40), "\n", ": # tokens\n")
	guessed := waymark.ToolResult{Outcome: waymark.Success, FromText: true, Text: amid("run #")}
	testProgress(t, map[string]loopCase{
		"a stub":                       {seq(read, laps(9, stub)), "same-call at 5"},
		"stubs among news":             {seq(read, laps(9, stub, newRead)), "same-call at 10"},
		"a table of costs":             {laps(20, run.Prints(costs)), ""},
		"new words on a budget":        {laps(20, run.Prints("@ is over budget")), ""},
		"a share, then a counter":      {laps(20, run.Prints("# of 900\na\nb\nc\nrun #")), ""},
		"a share in a long answer":     {laps(20, run.Prints("# of 900\n"+page(100, 30))), ""},
		"a check with a new line":      {laps(20, rt.Shell("go test").Prints(page(100, 30)+"@")), ""},
		"a counter at the far end":     {laps(9, run.Prints(page(1000, 300)+"run #")), "same-call at 5"},
		"a counter in a change":        {laps(9, rt.Shell("rm a; ./a").Prints(amid("run #"))), "same-call at 6"},
		"figures that are looked at":   {laps(20, unjudged(rt.Shell("grep @ a"), amid("row #"))), ""},
		"figures of a guessed success": {laps(20, rt.Shell("./a @").Returns(guessed)), "same-output at 7"},
		"a counter deep in a tool's":   {laps(9, rt.Tool("api", "{}").Prints(amid("run #"))), "same-call at 6"},
		"a counter deep in an error":   {laps(9, rt.Shell("cat @").Fails(amid("run #"))), "same-error at 6"},
		"blank lines":                  {laps(20, unjudged(rt.Tool("tag", `{"id":#}`), "a\n\n\nb")), ""},
		"a receipt in three lines":     {laps(20, rt.Tool("tag", `{"id":#}`).Prints("{\n\"ok\": true\n}")), ""},
		"a record with an empty list": {
			laps(20, rt.Tool("lookup", `{"a":"@"}`).Prints(`{"stock":7#,"holds":[]}`)), "",
		},
		"a search that says so":    {laps(12, rt.Shell("grep @ a").Prints("No matches in 12 files")), "fruitless at 8"},
		"page after like page":     {each(20, func(i int) rt.Step { return rt.ReadLines("a.log", 1+30*i, 30).Prints(page(100, 30)) }), ""},
		"copies of one file":       {laps(20, rt.Read("@/LICENSE").Prints(page(100, 30))), ""},
		"one check, file by file":  {laps(20, rt.Shell("pytest @.py").Prints(page(100, 30))), ""},
		"one search, file by file": {laps(9, rt.Shell("grep a @.py").Prints(page(100, 30))), "same-output at 6"},
		"a failure, file by file":  {laps(9, unjudged(rt.Shell("./a @.py"), page(100, 30))), "same-output at 6"},
		"news from each folder": {
			laps(20, rt.Tool("bash", `{"command":"./a","cwd":"@"}`).Prints("@"), diff), "",
		},
		"an error as a heading": {laps(12, unjudged(rt.Shell("./a @"), "Error: bad\n@")), "same-error at 6"},
		"a refusal in an envelope": {
			laps(9, unjudged(newEdit, `{"text":"The edit could not be applied"}`)), "same-error at 6",
		},
		"the user has spoken since": {
			seq(read, rt.Human("Go on."), laps(9, rt.Shell("grep @ a").Prints(page(100, 9)))), "same-output at 7",
		},
		"a summary is no frame": {
			seq(rt.Edit("b.go", "x", "y").Prints("Edited."), laps(4, rt.Shell("go test ./@").Prints("x@\n1 passed")),
				laps(20, newEdit, rt.Shell("go test").Fails("FAIL\n# passed"))), "",
		},
	})
}

func TestWhatExcusesARepeat(t *testing.T) {
	demo := rt.Shell("./demo").Prints(page(100, 9))
	edit, denied := rt.Edit("a", "x", "y"), waymark.ToolResult{Outcome: waymark.Denied, ByUser: true, Text: "Not now."}
	var expired []rt.Call
	for i := range 9 {
		expired = append(expired, filled(rt.Shell("./a @").Fails(""), i, "The token has expired."))
	}
	testProgress(t, map[string]loopCase{
		"a log that grows":  {laps(20, rt.Shell("tail log").Prints("@"), status), ""},
		"not a new failure": {laps(20, rt.Shell("./a @").Fails("x@"), status), "same-call at 12"},
		"not a look that now works": {
			laps(9, rt.Read("@").Fails("x@"), rt.Read("@").Prints("y@"), red), "same-call at 18",
		},
		"not an action, for a look": {
			laps(9, unjudged(rt.Tool("press", `{"a":"@"}`), "ok"), status), "same-call at 12",
		},
		"a new error after each edit": {laps(20, newEdit, rt.Shell("./a").Fails("@"), demo), ""},
		"a check that also formats": {
			laps(20, newEdit, rt.Shell("gofmt -w . && go test").Prints(page(100, 9))), "",
		},
		"a check after each change": {laps(20, rt.Shell("sed -i s/x/@/ a && go test").Prints(page(100, 30))), ""},
		"a refusal among edits":     {laps(9, newEdit, edit.Fails("There is no such text.")), "same-call at 12"},
		"an edit that has worked before": {
			laps(9, edit.Prints(page(100, 3)), edit.Fails("There is no such text.")), "same-call at 7",
		},
		"one receipt after each refusal": {
			laps(9, newEdit.Fails("There is no such text."), newEdit), "same-error at 11",
		},
		"a user who says no": {laps(9, rt.Shell("./a @").Returns(denied), newRead), ""},
		"errors that fall only once": {
			seq(rt.Shell("make").Fails(page(0, 20)), laps(12, newEdit, rt.Shell("make").Fails(page(0, 9)))), "edit-retest at 13"},
		"a tool that fails after edits": {
			laps(9, newEdit, rt.Tool("api", "{}").Fails("It is broken.")), "edit-retest at 12",
		},
		"a change that fails after them": {
			laps(9, newEdit, rt.Shell("rm a.go").Fails("It is in use.")), "edit-retest at 12",
		},
		"scripts":                     {rt.Times(9, rt.Script("done", sleep)), ""},
		"calls with no result":        {rt.Times(9, status.Unanswered()), ""},
		"repetition without a number": {seq(rt.Human("Run it repeatedly."), laps(20, demo)), "same-call at 11"},
		"runs, and not searches": {
			seq(rt.Human("Run it 8 times."), laps(9, rt.Shell("grep @ a"))), "fruitless at 8",
		},
		"a flaky program": {seq(rt.Human("It is flaky."), laps(20, demo)), "same-call at 11"},
		"is no reason to send again": {
			seq(rt.Human("It is flaky."), laps(9, rt.Tool("send", "{}").Prints("ok"))), "same-call at 5",
		},
		"errors that fall with no edit": {each(9, func(i int) rt.Step { return rt.Shell("make").Fails(page(0, 20-i)) }), "same-call at 5"},
		"known errors that fall away": {seq(rt.Shell("make all").Fails(page(0, 20)), each(15, func(i int) rt.Step {
			return seq(rt.Edit("a", "x", word(i)), rt.Shell("make").Fails(page(0, 20-i)))
		})), ""},
		"one error among news":      {laps(9, rt.Shell("./a @").Fails("The token has expired."), newRead, rt.Read("@.md").Prints("y@")), "same-error at 16"},
		"one error in one response": {rt.Together(expired...), ""},
		"errors that come and fall away": {seq(rt.Shell("make").Fails("a"), each(15, func(i int) rt.Step {
			return seq(rt.Edit("a", "x", word(i)), rt.Shell("make").Fails(page(i, 20-i)))
		})), ""},
	})
}

func TestEditsThatShowText(t *testing.T) {
	shown := page(100, 30)
	renumbered := func(run rt.Call) rt.Step { return laps(12, rt.Shell("sed -i #d a"), run) }
	refused := func(call rt.Call) rt.Step {
		return each(9, func(i int) rt.Step { return filled(call.Fails(""), i, "Not applied:\n"+page(100+10*i, 9)) })
	}
	testProgress(t, map[string]loopCase{
		"nothing new":                {laps(12, newEdit.Prints(shown)), "same-output at 9"},
		"in file after file":         {laps(20, rt.Edit("@", "x", "y").Prints(shown)), ""},
		"a new figure":               {laps(20, newEdit.Prints(amid("x = #"))), ""},
		"one edit, with new words":   {laps(20, rt.Edit("a", "x", "y").Prints("a\nb\nx@")), ""},
		"a figure, with no outcome":  {laps(20, unjudged(newEdit, amid("x = #"))), ""},
		"a redo and a failed change": {renumbered(rt.Shell("rm a.go").Fails("It is in use.")), "edit-retest at 8"},
		"a redo and a failed tool":   {renumbered(rt.Tool("api", "{}").Fails("It is broken.")), "edit-retest at 8"},
		"a redo and an old answer":   {renumbered(rt.Shell("./a @").Prints("unchanged")), "same-output at 12"},
		"a refusal and another error": {
			laps(12, newEdit.Fails("x@ not applied"), rt.Tool("api", `{"path":"a.go","q":"@"}`).Fails("x@ y")), ""},
		"a first refusal is no news": {
			laps(14, rt.Edit("a.go", "x", "y").Prints(amid("x = #")), newEdit.Fails("x@ not applied")), "same-call at 25"},
		"a brief word on each": {laps(9, newEdit.Prints("x@"), red), "edit-retest at 12"},
		"a redo and a silence": {renumbered(rt.Shell("./a @")), ""},
		"a redo and a figure":  {renumbered(rt.Shell("./a @").Prints("size #")), ""},
		"a redo and news":      {renumbered(rt.Shell("./a @").Prints("x@")), ""},
		"a redo and a refusal": {renumbered(newEdit.Fails("There is no such text.")), "same-error at 12"},
		"a read that fails":    {refused(rt.Tool("read", `{"path":"a","why":"@","pages":"@"}`)), ""},
		"a command that fails": {refused(rt.Shell("./gen @ > a.go")), ""},
		"every other is refused": {each(12, func(i int) rt.Step {
			return seq(filled(newEdit.Fails(""), i, page(100+10*i, 9)), filled(newEdit, 100+i, "ok"))
		}), ""},
	})
}

func TestWhatAHostAdds(t *testing.T) {
	after := func(call rt.Call, message func(i int) string) rt.Step {
		return each(9, func(i int) rt.Step { return seq(call, rt.Injected(message(i))) })
	}
	click := rt.Tool("click", "{}").Prints("ok")
	count := func(i int) string { return "Seen " + strings.Repeat("1", i+1) }
	timed := waymark.UserMessage{Place: waymark.Place{Time: time.Unix(1e9, 0)}, Text: "Go on.", Injected: true}
	testProgress(t, map[string]loopCase{
		"a counter":           {after(click, count), "same-call at 6"},
		"a page with figures": {after(click, func(i int) string { return page(0, 3) + count(i) }), ""},
		"one page":            {after(click, func(int) string { return page(0, 3) }), "same-call at 6"},
		"after a command":     {after(status, word), "same-call at 5"},
		"after a full answer": {after(click.Prints(page(100, 9)), word), "same-call at 5"},
		"after a failure":     {after(click.Fails("There is no such text."), word), "same-call at 5"},
		"only its own time":   {rt.Times(4, rt.Assistant("Done."), rt.Events(timed)), "no-call at 0"},
	})
}

func TestJobs(t *testing.T) {
	at := time.Unix(1e9, 0)
	timed := func(call rt.Call, from time.Time) rt.Step {
		call.Call.Time, call.Result.Time = from, at.Add(time.Minute)
		return each(20, func(i int) rt.Step {
			call.Call.ID, call.Result.ID = word(i), word(i)
			return rt.Events(call.Call, call.Result)
		})
	}
	more, ask := rt.Shell("y"), rt.Shell("./status")
	more.Call.Continues = "j"
	testProgress(t, map[string]loopCase{
		"an empty command":       {laps(20, unjudged(rt.Shell("true"), "still running")), "polling at 11"},
		"input to a job":         {laps(20, unjudged(more, "a")), "polling at 13"},
		"a status file":          {laps(20, rt.Read("status").Prints("queued")), "polling at 13"},
		"a poll with a counter":  {laps(20, poll.Prints("running, row #\na")), ""},
		"a work tree":            {laps(9, status.Prints("working tree clean")), "same-call at 5"},
		"a slow program":         {timed(rt.Shell("./a").Prints("ok"), at), "same-call at 5"},
		"a slow failure":         {timed(ask.Fails("queued"), at), "same-call at 5"},
		"a poll with no start":   {timed(poll, time.Time{}), "polling at 13"},
		"started in a script":    {seq(rt.Shell("./serve &\n./b"), laps(20, status, sleep)), ""},
		"a job in its own words": {laps(20, ask.Prints("compiling"), sleep), ""},
		"a word in a long text": {
			laps(20, rt.Shell("ls").Prints("queued\n"+page(100, 120)), sleep), "same-call at 27",
		},
		"a word seen once":        {seq(rt.Shell("ls").Prints("queued"), laps(20, status, sleep)), "same-call at 28"},
		"a wait that brings news": {laps(20, rt.Shell("sleep 5; cat log").Prints("x@"), red, red), ""},
		"news after a wait":       {laps(20, rt.Shell("ls").Prints("@"), sleep), ""},
		"a failure after a wait":  {laps(20, rt.Shell("./a").Fails("down"), sleep), "same-call at 23"},
	})
}
