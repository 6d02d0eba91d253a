package loop_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/waymark/waymark"
	rt "github.com/waymark/waymark/retro/retrotest"
)

// unjudged is a call of a harness that states no outcome.
func unjudged(call rt.Call, output string) rt.Call { return call.Ends(waymark.Unknown, output) }

func write(path, text string) rt.Call {
	return rt.Tool("write", fmt.Sprintf(`{"path":%q,"content":%q}`, path, text)).Prints("ok")
}

func TestErrorsInTheText(t *testing.T) {
	run := rt.Shell("./run @")
	testProgress(t, map[string]loopCase{
		"in line 3":        {laps(9, unjudged(run, "@\nb\nError: no\nd")), "same-error at 6"},
		"in line 4":        {laps(9, unjudged(run, "@\nb\nc\nError: bad\ne")), ""},
		"in the last line": {laps(9, unjudged(run, "@\nb\nc\nd\nError: no")), "same-error at 6"},
		"with exit code 0": {laps(9, run.Prints("@\nError: no")), ""},
		"from a client":    {laps(9, run.Prints("Error: no @")), "same-error at 6"},
		"as a warning":     {laps(9, run.Prints("Error: no\nb\nc\nd\n@")), ""},
		"from a tool":      {laps(9, rt.Tool("api", `{"a":"@"}`).Prints("Error: no\nb\nc\nd\n@")), "same-error at 6"},
		"in a log":         {laps(9, unjudged(rt.Shell("grep -h @ *.log | sort"), "@\nError: bad")), ""},
		"from a search":    {laps(9, unjudged(rt.Tool("search", `{"q":"@"}`), "@\nError: no")), "same-error at 6"},
		"in a file":        {laps(9, rt.Read("@.log").Prints("Error: no @")), ""},
		"in an envelope":   {laps(9, rt.Tool("api", `{"a":"@"}`).Prints(`{"text":"Error: no @"}`)), "same-error at 6"},
	})
}

func TestDrift(t *testing.T) {
	const text = "All of the work is done, and all of the tests pass."
	retried := func(edit func(i int) rt.Call, run rt.Call) rt.Step {
		return each(12, func(i int) rt.Step {
			run := run
			run.Result.Text = strings.NewReplacer("#", fmt.Sprint(i), "@", word(i)).Replace(run.Result.Text)
			return seq(edit(i), run)
		})
	}
	every := func(lines int) func(int) rt.Call {
		return func(i int) rt.Call { return rt.Shell(fmt.Sprintf("sed -i %dd a", 1+lines*i)) }
	}
	long := func(i int) rt.Call { return write("a", page(0, 80)+word(i)+page(0, 80)) }
	moved := rt.Shell("./a").Fails("line #: bad")
	testProgress(t, map[string]loopCase{
		"one text, new names":    {laps(9, write("@.md", text)), "drift at 6"},
		"in each folder":         {laps(9, write("@/a.md", text)), ""},
		"stubs":                  {laps(9, write("@.md", "To do.")), ""},
		"each copy is tried":     {laps(9, write("@.py", text), rt.Shell("python @.py").Fails("bad")), "nothing-new at 6"},
		"six lines further":      {retried(every(6), moved), "edit-retest at 8"},
		"seven lines further":    {retried(every(7), moved), ""},
		"with a new error":       {retried(every(1), rt.Shell("./a").Fails("no @")), ""},
		"with fewer failures":    {retried(every(1), rt.Shell("./a").Fails("# passed")), ""},
		"long edits that differ": {retried(long, moved), ""},
		"a routine after each":   {laps(12, newEdit, rt.Shell("gofmt -w ."), moved), ""},
		"a trial in the command": {laps(9, rt.Shell("echo # > a; ./a").Ends(waymark.Unknown, page(0, 3))), "drift at 6"},
	})
}

func TestAnswersThatEchoTheCall(t *testing.T) {
	echo := "For @:\n" + page(100, 3)
	longNo := "No @ here." + strings.Repeat(" Try again.", 40)
	testProgress(t, map[string]loopCase{
		"a search":            {laps(12, rt.Tool("search", `{"q":"@"}`).Prints(echo)), "same-output at 7"},
		"file after file":     {laps(12, rt.Read("@.go").Prints(echo)), ""},
		"item after item":     {laps(12, unjudged(rt.Shell("./a @"), echo)), ""},
		"trial after trial":   {laps(12, newEdit, unjudged(rt.Shell("./a @"), echo)), "same-output at 14"},
		"new figures":         {laps(12, unjudged(rt.Shell("./a @"), "size #\n"+page(100, 3))), ""},
		"a short no":          {laps(12, unjudged(rt.Tool("where", `{"a":"@"}`), "@ is not here")), "fruitless at 8"},
		"a long no":           {laps(12, unjudged(rt.Tool("where", `{"a":"@"}`), longNo)), ""},
		"a no in each file":   {laps(12, rt.Read("@.md").Prints("@ is not here")), ""},
		"no fault in each":    {laps(12, unjudged(rt.Shell("go vet ./@"), "@ has no faults")), ""},
		"a tool that is mute": {laps(12, unjudged(rt.Tool("press", `{"a":"@"}`), "")), ""},
	})
}

func TestWaits(t *testing.T) {
	down, log := rt.Shell("./ping").Fails("down"), rt.Shell("sleep 5; cat log")
	testProgress(t, map[string]loopCase{
		"between looks":      {laps(20, status, sleep), "same-call at 27"},
		"between failures":   {laps(20, down, sleep), "same-call at 23"},
		"between actions":    {laps(20, rt.Shell("./sync").Prints(page(0, 3)), sleep), "same-call at 13"},
		"in the call":        {laps(20, rt.Shell("sleep 5; ./a").Prints("ok")), "same-call at 13"},
		"for news":           {laps(20, log.Prints("@")), ""},
		"for a pending job":  {laps(20, log.Prints("queued")), ""},
		"between polls":      {laps(20, poll, sleep), ""},
		"for a started job":  {seq(laps(1, start), laps(20, status, sleep)), ""},
		"for a detached job": {seq(rt.Shell("./serve &"), laps(20, status, sleep)), ""},
		"for one of several": {seq(rt.Shell("./serve & ./b"), laps(20, status, sleep)), ""},
		"longer each time":   {laps(20, down, rt.Shell("sleep #")), ""},
		"amid new calls":     {laps(20, down, newRead, sleep), ""},
	})
}

func TestRefusedEdits(t *testing.T) {
	quoting := func(call rt.Call) rt.Step {
		return each(9, func(i int) rt.Step {
			call := call
			call.Call.Args = strings.ReplaceAll(call.Call.Args, "@", word(i))
			return call.Fails("Not applied:\n" + page(100+10*i, 9))
		})
	}
	testProgress(t, map[string]loopCase{
		"in one file":        {quoting(rt.Edit("a", "x", "@")), "same-error at 6"},
		"in file after file": {quoting(rt.Edit("@", "x", "y")), ""},
		"once in each file":  {laps(20, rt.Edit("@", "x", "y").Fails("Sure?"), rt.Edit("@", "x", "y").Prints("Edited @.")), ""},
		"in new places":      {quoting(rt.Tool("edit", "3:3 @")), ""},
		"by commands":        {quoting(rt.Shell("sed -i s/x/@/ a.go")), ""},
		"by no editor":       {quoting(rt.Tool("check", `{"path":"a","rule":"@"}`)), ""},
	})
}

func TestAnswersThatChangeALittle(t *testing.T) {
	failing := func(output string) rt.Call { return rt.Shell("./a").Fails(output) }
	scroll := each(7, func(i int) rt.Step { return rt.Tool("scroll_down", "").Prints(page(10*i, 10)) })
	testProgress(t, map[string]loopCase{
		"two counters in turn":  {laps(9, rt.Shell("./a").Prints("a #"), rt.Shell("./b").Prints("b #")), "cycle at 9"},
		"a readout":             {laps(20, rt.Shell("./a").Prints("x #\ny #")), ""},
		"a look with a counter": {laps(9, rt.Shell("ls").Prints("call #\na\nb")), "same-call at 5"},
		"tries left":            {laps(9, rt.Shell("./a").Prints("# attempts left")), "same-call at 5"},
		"a bar in the midst":    {laps(12, newEdit, failing(page(100, 30)+"0.#%\n"+page(200, 30))), "edit-retest at 18"},
		"a count at the end":    {laps(20, newEdit, failing(page(100, 60)+"# passed\nbye")), ""},
		"one new line in many":  {laps(12, newEdit, failing(page(100, 30)+"@")), "edit-retest at 18"},
		"a new brief error":     {laps(20, newEdit, failing("@")), ""},
		"scrolling once more":   {rt.Times(2, scroll), ""},
		"and a third time":      {rt.Times(3, scroll), "same-call at 18"},
		"a check stays green":   {laps(20, newEdit, rt.Shell("make test").Prints(page(100, 5))), ""},
		"timeouts that get on":  {laps(9, rt.Shell("./a").Ends(waymark.Interrupted, "at @")), ""},
		"timeouts of others":    {laps(4, rt.Shell("./a @").Ends(waymark.Interrupted, "timed out")), ""},
	})
}

func TestWhatIsAPoll(t *testing.T) {
	const polled, repeated = "polling at 13", "same-call at 5"
	ask, look, run := rt.Shell("./status"), rt.Shell("ls a"), rt.Shell("./a")
	long, next := strings.Repeat(" a", 100), rt.Tool("more", "{}")
	next.Call.Continues = "j"
	testProgress(t, map[string]loopCase{
		"a question":             {laps(20, ask.Prints("compiling")), polled},
		"with a plain word":      {laps(20, ask.Prints("nothing")), repeated},
		"a long one":             {laps(20, ask.Prints("queued"+long)), polled},
		"that says no such":      {laps(20, ask.Prints("compiling"+long)), repeated},
		"that fails":             {laps(20, ask.Fails("queued")), repeated},
		"a look":                 {laps(20, look.Prints("queued")), polled},
		"at a share":             {laps(20, look.Prints("5%")), polled},
		"at any word":            {laps(20, look.Prints("compiling")), repeated},
		"at a long text":         {laps(20, look.Prints("queued"+long)), repeated},
		"at a long file":         {laps(20, rt.Read("status").Prints("queued"+long)), repeated},
		"a program":              {laps(20, run.Prints("queued")), repeated},
		"a change":               {laps(20, rt.Shell("rm status").Prints("queued")), repeated},
		"a silent job":           {laps(20, next.Prints("")), "polling at 12"},
		"a job with output":      {laps(20, next.Prints("done")), repeated},
		"a job that is running":  {laps(20, unjudged(next, "a")), polled},
		"a look at one that is":  {laps(20, unjudged(look, "still running")), polled},
		"a tool that says it is": {laps(20, unjudged(rt.Tool("more", "{}"), "still running")), polled},
	})
}
