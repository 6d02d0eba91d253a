// Package sidecar is the Go half of the dsh plugin. It reads requests from standard
// input and writes replies to standard output, one JSON object a line.
package sidecar

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/format"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/dsh"
	"github.com/waymark/waymark/internal/host/sessions"
	"github.com/waymark/waymark/internal/host/version"
	"github.com/waymark/waymark/internal/jsonl"
	"github.com/waymark/waymark/internal/rawjson"
	"github.com/waymark/waymark/internal/redact"
)

// maxAgents bounds the agents in memory. One that comes back is opened afresh.
const maxAgents = 256

type server struct {
	env       cli.Env
	settings  settings
	inactive  error // why there are no settings
	admission admission
	agents    map[string]*agent
	requests  int

	reports sync.WaitGroup
	output  sync.Mutex
}

// Serve answers requests until its input ends.
func Serve(env cli.Env) {
	s := &server{env: env, inactive: errors.New("the plugin has not started"), agents: map[string]*agent{}}
	s.admission.home = env.Path(dsh.Format{}.Home(env.Getenv, env.Home))
	for request := range jsonl.NewScanner(env.Stdin).All() {
		if request.Err != nil {
			s.send(0, reply{Console: "skipped a request: " + redact.Secrets(redact.Line(request.Err.Error()))})
		} else {
			s.handle(request.Value)
		}
	}
	s.reports.Wait()
}

func (s *server) handle(request rawjson.Value) {
	id, op := request.Get("id").Int(), request.Get("op").Text()
	defer s.survive(id, func() { delete(s.agents, request.Get("header").Get("id").Text()) })
	switch op {
	case opStart:
		s.send(id, s.start(request.Get("config")))
		return
	case opRegistry:
		s.admission.archived, s.admission.listed = idSet(request.Get("archived")), idSet(request.Get("listed"))
		s.send(id, reply{})
		return
	}
	a, header, err := s.find(request.Get("header"), op == opOpen)
	if err != nil {
		r := answer("", err)
		if s.inactive == nil && !errors.Is(err, host.ErrArchived) && !errors.Is(err, errUnlisted) {
			r.Console = r.Text
		}
		s.send(id, r)
		return
	} else if a == nil {
		s.send(id, reply{Unknown: true})
		return
	}
	r, ready := reply{}, true
	switch op {
	case opOpen, opSync: // find has done all
	case opPast, opEvent:
		a.read(request.Get("event"), op == opPast)
	case opCheck:
		r.Deny = a.check(request.Get("call").Text())
	case opStep:
		r = a.step(request.Get("sources"))
	case opRetry:
		r.Notice = a.TakeForModel()
	case opBrief:
		r.Brief = a.Guard().Brief()
	case opCommand:
		r, ready = s.command(id, a, header, request)
	}
	if ready {
		if text := a.TakeForUser(); text != "" {
			r.Console = redact.Line(header.ID) + ": " + text
		}
		s.send(id, r)
	}
}

func (s *server) start(row rawjson.Value) reply {
	var err error
	s.settings, err = readSettings(row, s.env)
	if err != nil {
		s.inactive = fmt.Errorf("not active: config: %s", strings.ReplaceAll(err.Error(), "\n", "; "))
		return reply{Console: redact.Secrets(redact.Line(s.inactive.Error()))}
	}
	s.inactive = nil
	start, _ := s.settings.start(s.env) // each session reports a stored default that cannot be read
	return reply{Console: redact.Line(fmt.Sprintf("active: mode %s, delivery %s, ledger %s, version %s",
		start.Mode, start.Delivery, cmp.Or(s.settings.LedgerPath, "off"), version.String()))}
}

// find admits a session and returns its agent, or nil if it is not held.
func (s *server) find(record rawjson.Value, open bool) (*agent, waymark.Header, error) {
	header, match, err := dsh.Format{}.Recognize(record)
	err = cmp.Or(s.inactive, err)
	if err == nil && match != format.Begins {
		err = errors.New("a request has no session header")
	}
	if err == nil {
		err = s.admission.admit(header)
	}
	if err != nil {
		delete(s.agents, header.ID) // it misses events from here on
		return nil, header, err
	}
	a := s.agents[header.ID]
	if open {
		a, err = s.open(header, record)
		if err != nil {
			return nil, header, err
		}
	}
	s.requests++
	if a != nil {
		a.used = s.requests
		if root := s.agents[a.root]; root != nil && root != a {
			root.used = s.requests
			a.follow(root)
		}
	}
	return a, header, nil
}

func (s *server) open(header waymark.Header, record rawjson.Value) (*agent, error) {
	start, unreadable := s.settings.start(s.env)
	a, err := newAgent(header, record, s.settings.Config, start)
	if err != nil {
		return nil, err
	}
	a.Fail(unreadable)
	a.Places.Open = func() (*host.Log, error) { return sessions.Finder{Env: s.env}.OpenID(header.ID) }
	if header.Subagent {
		a.root = header.Parent
		if parent := s.agents[header.Parent]; parent != nil {
			a.root = parent.root
		}
	}
	if len(s.agents) >= maxAgents {
		delete(s.agents, slices.MinFunc(slices.Collect(maps.Keys(s.agents)), func(x, y string) int {
			return cmp.Compare(s.agents[x].used, s.agents[y].used)
		}))
	}
	s.agents[header.ID] = a
	return a, nil
}

// survive, when deferred, turns a panic into a reply that changes nothing. The
// caller's discard, if any, throws away state that may be half changed.
func (s *server) survive(id int, discard func()) {
	cause := recover()
	if cause == nil {
		return
	}
	if discard != nil {
		discard()
	}
	r := answer("", fmt.Errorf("internal error: %v", cause))
	r.Console = r.Text
	s.send(id, r)
}

func (s *server) send(id int, r reply) {
	if id == 0 && r.Console == "" { // no one waits for it, and it has nothing to show
		return
	}
	r.ID = id
	s.output.Lock()
	defer s.output.Unlock()
	_ = json.NewEncoder(s.env.Stdout).Encode(r) // if dsh has gone, the input ends too
}
