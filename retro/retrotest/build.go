package retrotest

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/waymark/waymark"
)

// A Step is a part of a session. A [Call] is one, and the functions that return
// a Step make the others.
type Step interface{ addTo(*builder) }

type stepFunc func(*builder)

func (f stepFunc) addTo(b *builder) { f(b) }

type builder struct {
	events           []waymark.Event
	calls, responses int
}

// Session returns the session of some steps, in the directory /project. It
// leaves Seq and Turn zero, so Events[i] gets seq i+1, and a call by itself takes
// two seqs.
func Session(steps ...Step) waymark.Session {
	var b builder
	Times(1, steps...).addTo(&b)
	return waymark.Session{Header: waymark.Header{ID: "test", Cwd: "/project"}, Events: b.events}
}

// Times repeats some steps n times.
func Times(n int, steps ...Step) Step {
	return stepFunc(func(b *builder) {
		for range n {
			for _, step := range steps {
				if step != nil {
					step.addTo(b)
				}
			}
		}
	})
}

// Events adds events as they are.
func Events(events ...waymark.Event) Step {
	return stepFunc(func(b *builder) { b.events = append(b.events, events...) })
}

// Human is a message from the user.
func Human(text string) Step { return Events(waymark.UserMessage{Text: text}) }

// Injected is a message in the user's role that no human wrote.
func Injected(text string) Step { return Events(waymark.UserMessage{Text: text, Injected: true}) }

// Assistant is a message from the model.
func Assistant(text string) Step { return Events(waymark.AssistantMessage{Text: text}) }

// Compaction replaces all that came before with a summary.
func Compaction(summary string) Step { return Events(waymark.Compaction{Summary: summary}) }

// Interruption is the user stopping the agent.
func Interruption() Step { return Events(waymark.Boundary{Reason: waymark.Interruption}) }

// A Call is a tool call and its result. As a [Step] it is a response of its own.
// [Session] gives it the ID c1, c2 and so on.
type Call struct {
	Call   waymark.ToolCall
	Result waymark.ToolResult // left out if its Outcome is Unresolved
}

// Tool is a call with raw arguments. It succeeds and prints nothing.
func Tool(name, args string) Call {
	return Call{waymark.ToolCall{Tool: name, Args: args}, waymark.ToolResult{Outcome: waymark.Success}}
}

// Shell runs a command line.
func Shell(command string) Call { return Tool("bash", `{"command":`+quote(command)+`}`) }

// Read reads a whole file.
func Read(path string) Call { return Tool("read", `{"path":`+quote(path)+`}`) }

// ReadLines reads count lines of a file from line first on.
func ReadLines(path string, first, count int) Call {
	return Tool("read", `{"path":`+quote(path)+`,"offset":`+strconv.Itoa(first)+`,"limit":`+strconv.Itoa(count)+`}`)
}

// Edit replaces some text in a file.
func Edit(path, before, after string) Call {
	return Tool("edit", `{"path":`+quote(path)+`,"old":`+quote(before)+`,"new":`+quote(after)+`}`)
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}

// Prints returns the call with a successful result.
func (c Call) Prints(text string) Call { return c.Ends(waymark.Success, text) }

// Fails returns the call with a failed result.
func (c Call) Fails(text string) Call { return c.Ends(waymark.Failure, text) }

// Unanswered returns the call with no result.
func (c Call) Unanswered() Call { return c.Ends(waymark.Unresolved, "") }

// Ends returns the call with any outcome.
func (c Call) Ends(outcome waymark.Outcome, text string) Call {
	return c.Returns(waymark.ToolResult{Outcome: outcome, Text: text})
}

// Returns returns the call with any result.
func (c Call) Returns(result waymark.ToolResult) Call { c.Result = result; return c }

func (c Call) addTo(b *builder) { Together(c).addTo(b) }

// Together is one response that issues all the calls, and then their results.
func Together(calls ...Call) Step { return batch(calls, func([]Call) {}) }

// Overtaking is [Together] with the results in the opposite order.
func Overtaking(calls ...Call) Step { return batch(calls, slices.Reverse) }

func batch(calls []Call, reorder func([]Call)) Step {
	return stepFunc(func(b *builder) {
		b.responses++
		var issued []Call
		for _, call := range calls {
			issued = append(issued, b.issue(call))
		}
		reorder(issued)
		for _, call := range issued {
			b.answer(call)
		}
	})
}

// Script is one response whose code makes the calls in turn. The model sees only
// the output.
func Script(output string, calls ...Call) Step {
	return stepFunc(func(b *builder) {
		b.responses++
		script := Tool("run_code", `{"code":"await main()"}`).Prints(output)
		script.Call.Action.Kind = waymark.Script
		script = b.issue(script)
		for _, call := range calls {
			call.Call.Script = script.Call.ID
			b.answer(b.issue(call))
		}
		b.answer(script)
	})
}

func (b *builder) issue(c Call) Call {
	b.calls++
	c.Call.ID, c.Call.Step = "c"+strconv.Itoa(b.calls), b.responses
	c.Result.ID = c.Call.ID
	b.events = append(b.events, c.Call)
	return c
}

func (b *builder) answer(c Call) {
	if c.Result.Outcome != waymark.Unresolved {
		b.events = append(b.events, c.Result)
	}
}
