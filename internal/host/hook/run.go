package hook

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/lastrun"
	"github.com/waymark/waymark/internal/rawjson"
	"github.com/waymark/waymark/internal/redact"
)

// patience is how long the agent may be kept waiting, whatever has gone wrong.
const patience = 4 * time.Second

// leastWait is left for an event whose payload has used up the patience.
const leastWait = time.Second

const promptEvent = "UserPromptSubmit"

// Options are the hook's command line.
type Options struct {
	Hosts []Host // the first that has sent the payload is used
	// Mode holds until the user sets one for the session. Empty means the user's default.
	Mode         guard.Mode
	Plugin       bool // a plugin runs the hook, and the user may have the program nowhere else
	Config, Lang string
	// OpenLog, if set, opens a saved log by its path or its session's ID.
	OpenLog func(target string) (*host.Log, error)
	// Chat, if set, returns what answers a prompt that is a command of Waymark's, or nil.
	Chat    func(env cli.Env, prompt string) (answer func() string)
	Invalid error // what is wrong with the command line
}

type reply struct {
	Continue      *bool     `json:"continue,omitempty"`
	StopReason    string    `json:"stopReason,omitempty"`
	Decision      string    `json:"decision,omitempty"`
	Reason        string    `json:"reason,omitempty"`
	SystemMessage string    `json:"systemMessage,omitempty"`
	Specific      *specific `json:"hookSpecificOutput,omitempty"`

	plain string // printed in place of the rest
}

type specific struct {
	Event    string `json:"hookEventName"`
	Context  string `json:"additionalContext,omitempty"`
	Decision string `json:"permissionDecision,omitempty"`
	Reason   string `json:"permissionDecisionReason,omitempty"`
}

// A run is the handling of one event.
type run struct {
	Options
	env     cli.Env
	payload rawjson.Value
	host    Host
	event   string
	id      agentID

	// command, if set, gives the answer to the prompt.
	command func() string
	// unsaved is the prompt, until the session's state has it.
	unsaved atomic.Pointer[prompt]
}

// Run answers the event on standard input. It has no way to fail, as an exit code
// of 2 would deny the agent's call: the user is told instead, once.
func Run(env cli.Env, o Options) {
	r := &run{Options: o, env: env}
	start := time.Now()
	// A prompt must be known before the time can run out, or it could not be postponed.
	err := safely(r.receive)
	if r.event == promptEvent {
		go func() { _ = safely(loadWordLists) }() // the work itself would meet the same fault
	}
	answer, inTime := within(max(patience-time.Since(start), leastWait), func() reply { return r.answer(err) })
	if p := r.unsaved.Load(); p != nil {
		p.postpone(env)
	}
	if !inTime {
		env.Warn("waymark", errors.New("the hook gave up waiting"))
		return
	}
	if r.command != nil {
		answer = r.answerCommand()
	}
	// If the reply cannot be written, nobody is left to tell.
	if answer.plain != "" {
		fmt.Fprintln(env.Stdout, answer.plain)
	} else if answer != (reply{}) {
		_ = json.NewEncoder(env.Stdout).Encode(answer)
	}
}

// loadWordLists has the lists that a prompt needs parsed while the state is being read,
// which takes about as long. Whatever needs one first parses it, and the other waits.
func loadWordLists() error {
	const rule = "Never push."
	compaction.Extract(rule)
	compaction.Verify(rule, rule, compaction.DefaultConfig())
	return nil
}

// within leaves work running if it takes longer than limit.
func within[T any](limit time.Duration, work func() T) (result T, inTime bool) {
	done := make(chan T, 1)
	go func() { done <- work() }()
	select {
	case result = <-done:
		return result, true
	case <-time.After(limit):
		return result, false
	}
}

// safely turns a panic into an error.
func safely(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return work()
}

// answer handles the event, or else reports the error in receiving it.
func (r *run) answer(err error) (answer reply) {
	if err == nil && slices.Contains(r.host.Events(), r.event) {
		err = safely(func() (err error) {
			answer, err = r.handle()
			return err
		})
	}
	if err == nil {
		return answer
	}
	r.env.Warn("waymark", err)
	if r.host == nil || !r.host.Channels(r.event).User || !firstFailure(r.env, r.id, err) {
		return reply{}
	}
	cause := redact.Project{Home: r.env.Home}.Excerpt(err.Error(), 300)
	switch {
	case errors.Is(err, errTooLarge):
		return reply{SystemMessage: "Waymark skipped an event: " + cause}
	case errors.Is(err, errOtherRelease):
		return reply{SystemMessage: "Waymark: " + cause}
	}
	return reply{SystemMessage: "Waymark is not watching this session: " + cause}
}

// receive reads the payload and checks the command line.
func (r *run) receive() (err error) {
	r.payload, err = readPayload(r.env.Stdin)
	isCut := errors.Is(err, errTooLarge)
	if err != nil && !isCut {
		return err
	}
	if !r.identify() {
		return cmp.Or(err, errors.New("standard input is not the payload of a hook"))
	}
	if invalid := cmp.Or(r.Invalid, cmp.Or(r.Mode, guard.Off).Validate()); invalid != nil {
		return invalid
	}
	if r.event == promptEvent {
		r.unsaved.Store(newPrompt(r.id, r.payload, isCut))
	}
	return err
}

func (r *run) handle() (reply, error) {
	kind := lastrun.Hook
	if r.Plugin {
		kind, r.env.Prefix = lastrun.Plugin, r.host.ChatPrefix()
	}
	lastrun.Note(r.env, r.host.Name(), kind)
	if r.event == promptEvent && r.takesAsCommand() {
		r.unsaved.Store(nil)
		return reply{}, nil
	}
	return r.translate()
}

// identify finds who has sent the payload, and about what.
func (r *run) identify() bool {
	i := slices.IndexFunc(r.Hosts, func(h Host) bool { return h.Sent(r.payload) })
	r.event, r.id.session = r.payload.Get("hook_event_name").Text(), r.payload.Get("session_id").Text()
	if i < 0 || r.event == "" || r.id.session == "" {
		return false
	}
	r.host = r.Hosts[i]
	r.id.agent = r.host.Agent(r.payload)
	return true
}

// translate gives the event to the session, after any prompts that wait for it.
func (r *run) translate() (answer reply, err error) {
	err = update(r.env, r.Options, r.id, r.payload.Get("cwd").Text(), func(a *agent) error {
		a.transcript = cmp.Or(r.payload.Get("transcript_path").Text(), a.transcript)
		afterGap := r.drain(a)
		call := r.call(a, r.payload)
		call.AfterGap = afterGap
		decision := r.host.Translate(call)
		a.memory, answer = call.Memory, compose(call, decision, r.host.Channels(r.event))
		return nil
	})
	if err == nil || errors.Is(err, errOtherRelease) {
		r.unsaved.Store(nil)
	}
	return answer, err
}

func (r *run) call(a *agent, payload rawjson.Value) *Call {
	return &Call{
		Event: payload.Get("hook_event_name").Text(), Payload: payload,
		Session: a.Session, Getenv: r.env.Getenv, Memory: a.memory,
		Fix: func(mode guard.Mode) {
			a.chosen = true
			a.Fail(a.Guard().SetMode(mode))
		},
	}
}

func compose(call *Call, decision guard.Decision, channels Channels) (r reply) {
	if call.Plain != "" {
		return reply{plain: call.Plain}
	}
	s := specific{Event: call.Event}
	if channels.User {
		r.SystemMessage = call.Session.TakeForUser()
	}
	switch {
	case decision.Deny:
		s.Decision, s.Reason = "deny", decision.Reason
		if decision.HandBack && channels.Stop {
			r.Continue, r.StopReason = new(false), decision.Reason
		}
	case channels.Model:
		s.Context = call.Session.TakeForModel()
	}
	if s != (specific{Event: call.Event}) {
		r.Specific = &s
	}
	return r
}
