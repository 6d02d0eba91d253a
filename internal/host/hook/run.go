package hook

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
	"github.com/waymark/waymark/internal/redact"
)

// patience is how long the agent may be kept waiting, whatever has gone wrong.
const patience = 4 * time.Second

// Options are the hook's command line.
type Options struct {
	Hosts        []Host     // the first that has sent the payload is used
	Mode         guard.Mode // until the user sets one for the session
	Config, Lang string
	// OpenLog, if set, opens a saved log by its path or its session's ID.
	OpenLog func(target string) (*host.Log, error)
	Invalid error // what is wrong with the command line
}

type reply struct {
	Continue      *bool     `json:"continue,omitempty"`
	StopReason    string    `json:"stopReason,omitempty"`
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

// Run answers the event on standard input. It has no way to fail, as an exit code
// of 2 would deny the agent's call: the user is told instead, once.
func Run(env cli.Env, o Options) {
	done := make(chan reply, 1)
	go func() { done <- answer(env, o) }()
	select {
	case r := <-done:
		// If the reply cannot be written, nobody is left to tell.
		if r.plain != "" {
			fmt.Fprintln(env.Stdout, r.plain)
		} else if r != (reply{}) {
			_ = json.NewEncoder(env.Stdout).Encode(r)
		}
	case <-time.After(patience):
		env.Warn("waymark", errors.New("the hook gave up waiting"))
	}
}

func answer(env cli.Env, o Options) (r reply) {
	var channels Channels
	var id agentID
	var err error
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
		if err == nil {
			return
		}
		env.Warn("waymark", err)
		r = (reply{})
		if channels.User && firstFailure(env, id, err) {
			r.SystemMessage = "Waymark is not watching this session: " + redact.Project{Home: env.Home}.Excerpt(err.Error(), 300)
		}
	}()
	payload, err := readPayload(env.Stdin)
	if err != nil {
		return r
	}
	i := slices.IndexFunc(o.Hosts, func(h Host) bool { return h.Sent(payload) })
	event := payload.Get("hook_event_name").Text()
	id = (agentID{payload.Get("session_id").Text(), payload.Get("agent_id").Text()})
	if i < 0 || event == "" || id.session == "" {
		err = errors.New("standard input is not the payload of a hook")
		return r
	}
	host := o.Hosts[i]
	channels = host.Channels(event)
	if !slices.Contains(host.Events(), event) {
		return r
	}
	err = cmp.Or(o.Invalid, o.Mode.Validate())
	if err != nil {
		return r
	}
	id.agent = host.Agent(payload)
	err = update(env, o, id, payload.Get("cwd").Text(), func(a *agent) error {
		a.transcript = cmp.Or(payload.Get("transcript_path").Text(), a.transcript)
		call := &Call{Event: event, Payload: payload, Session: a.Session, Getenv: env.Getenv, Memory: a.memory}
		call.Fix = func(mode guard.Mode) {
			a.chosen = true
			a.Fail(a.Guard().SetMode(mode))
		}
		decision := host.Translate(call)
		a.memory, r = call.Memory, compose(call, decision, channels)
		return nil
	})
	return r
}

func readPayload(stdin io.Reader) (rawjson.Value, error) {
	data, err := io.ReadAll(io.LimitReader(jsonl.Decoded(stdin), jsonl.MaxLine))
	if err != nil {
		return rawjson.Value{}, err
	}
	payload, err := new(rawjson.Parser).Parse(data)
	if err != nil {
		return payload, fmt.Errorf("standard input: %w", err)
	}
	return payload, nil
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
