package lesson

import (
	"fmt"
	"testing"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/redact"
)

func TestALongSessionLeavesBoundedNotes(t *testing.T) {
	c := NewCollector(redact.Project{})
	run := func(command string, outcome waymark.Outcome, output string) {
		a := &waymark.Attempt{Subject: command, Outcome: outcome}
		a.Call.Action = waymark.Action{Kind: waymark.Shell, Command: command}
		a.Result.Text = output
		c.Attempt(a)
	}
	for range perSignature + 1 {
		run("./seed", waymark.Failure, "the shop is closed")
	}
	if len(c.troubles) != perSignature {
		t.Errorf("one error is kept %d times", len(c.troubles))
	}
	for i := range maxWorked + 1 {
		run(fmt.Sprint("./seed ", i), waymark.Success, "")
	}
	for i := range maxTroubles {
		c.add(&trouble{signature: fmt.Sprint(i)}, &waymark.Attempt{})
	}
	for range maxSayings + 1 {
		c.Event(waymark.UserMessage{Text: "use yarn"})
	}
	got := [...]int{len(c.troubles), len(c.worked), len(c.deeds), len(c.sayings)}
	if want := [...]int{maxTroubles, maxWorked, maxDeeds, maxSayings}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
