package guard_test

import (
	"fmt"
	"log"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/guard"
)

// A model sends the same failing command four times.
func Example() {
	g, err := guard.New(waymark.Header{Cwd: "/p"}, guard.Block, guard.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	for i := range 4 {
		call := waymark.ToolCall{ID: fmt.Sprint(i), Tool: "bash", Args: `{"command":"make"}`}
		result := waymark.ToolResult{ID: call.ID, Outcome: waymark.Failure, Text: "no rule"}
		if d := g.Check(call); d.Deny {
			result.Outcome, result.Text = waymark.Denied, d.Reason
			fmt.Println(d.Reason)
		}
		for _, event := range []waymark.Event{call, result} {
			notices, err := g.Observe(event)
			if err != nil {
				log.Fatal(err)
			}
			for _, notice := range notices {
				fmt.Println(notice.Text)
			}
		}
	}
	// Output:
	// Waymark R1: `make` failed 2 times in a row with the same error (seq 2 4). Read the error and change something before running it again.
	// Waymark: This call was not run: it has just failed the same way 3 times, and nothing has changed. A message from the user lifts this. Change something first, or ask the user.
}

// A host that starts a process for each event keeps the guard in a file.
func ExampleGuard_MarshalBinary() {
	g, err := guard.New(waymark.Header{}, guard.Observe, guard.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	data, err := g.MarshalBinary()
	if err != nil {
		log.Fatal(err)
	}
	var later guard.Guard
	if err := later.UnmarshalBinary(data); err != nil {
		log.Fatal(err)
	}
	fmt.Println(later.Status().Mode)
	// Output: observe
}

func ExampleGuard_Run() {
	g, err := guard.New(waymark.Header{}, guard.Warn, guard.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	for _, id := range []string{"1", "2"} {
		call := waymark.ToolCall{ID: id, Tool: "read", Args: `{"path":"a.go"}`}
		reply, err := g.Run(call, func() (string, bool) { return "not found", true })
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(reply.Text)
	}
	// Output:
	// not found
	// not found
	//
	// Waymark R1: `a.go` failed 2 times in a row with the same error (seq 2 4). List the folder or search for the name instead of retrying the path.
}

func ExampleGuard_Allow() {
	g, err := guard.New(waymark.Header{}, guard.Block, guard.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	call := waymark.ToolCall{ID: "1", Tool: "bash", Args: `{"command":"make"}`}
	for range 3 {
		if _, err := g.Run(call, func() (string, bool) { return "no rule", true }); err != nil {
			log.Fatal(err)
		}
	}
	decision := g.Check(call)
	fmt.Println("denied:", decision.Deny)
	if err := g.Allow(decision.ID); err != nil { // the user said so
		log.Fatal(err)
	}
	fmt.Println("denied:", g.Check(call).Deny)
	// Output:
	// denied: true
	// denied: false
}

func ExampleGuard_Feedback() {
	g, err := guard.New(waymark.Header{}, guard.Warn, guard.DefaultConfig())
	if err != nil {
		log.Fatal(err)
	}
	call := waymark.ToolCall{ID: "1", Tool: "bash", Args: `{"command":"make"}`}
	for range 2 {
		reply, err := g.Run(call, func() (string, bool) { return "no rule", true })
		if err != nil {
			log.Fatal(err)
		}
		for _, notice := range reply.Notices {
			if err := g.Feedback(notice.ID, guard.Helpful); err != nil {
				log.Fatal(err)
			}
		}
	}
	status := g.Status()
	fmt.Println(status.Counts, status.Feedback)
	// Output: map[R1:1] map[helpful:1]
}
