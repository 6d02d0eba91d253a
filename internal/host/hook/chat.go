package hook

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/waymark/waymark/internal/digest"
)

// commandWait, after [patience], is still less than the host waits for the hook. A hook that
// the host ends lets the prompt through to the model.
const commandWait = 5 * time.Second

// A question is the latest command that the user typed, and the copy of the hook that
// answered it. Every copy gets the same payload.
type question struct{ payload, answerer uint64 }

// takesAsCommand reports whether the prompt is a command of the user's to Waymark. Such a
// prompt is no message: it gives no constraint, and lifts no denial.
func (r *run) takesAsCommand() bool {
	if r.Chat == nil || r.id.agent != "" || !strings.Contains(r.payload.Get("prompt").Text(), "waymark") {
		return false
	}
	env := r.env
	env.Session, env.Cwd = r.id.session, cmp.Or(r.payload.Get("cwd").Text(), env.Cwd)
	command := r.Chat(env, r.host.Typed(r.payload))
	if command == nil {
		return false
	}
	this := question{digest.Of(r.payload.Raw()), digest.Of(fmt.Sprint(env.Program, env.Args))}
	call := &Call{Event: r.event, Payload: r.payload, Getenv: env.Getenv}
	isAnswered := false
	// Without state the command is answered all the same: it may be doctor.
	_ = update(r.env, r.Options, r.id, env.Cwd, func(a *agent) error {
		call.Memory = a.memory
		isAnswered = a.asked.payload == this.payload && a.asked.answerer != this.answerer
		if !isAnswered {
			a.asked = this
		}
		return nil
	})
	if !r.host.IsHuman(call) {
		return false
	}
	if !isAnswered {
		r.command = command
	}
	return true
}

// answerCommand keeps the prompt from the model. The host shows the user the reason.
func (r *run) answerCommand() reply {
	text, inTime := within(commandWait, func() (text string) {
		err := safely(func() error {
			text = r.command()
			return nil
		})
		if err != nil {
			return "waymark: " + err.Error()
		}
		return text
	})
	if !inTime {
		text = "waymark: this takes longer than a hook may: run it in a terminal"
	}
	return reply{Decision: "block", Reason: text}
}
