package sidecar

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/cmd/retrocmd"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/dsh"
	"github.com/waymark/waymark/internal/rawjson"
	"github.com/waymark/waymark/internal/redact"
)

const usage = `/waymark retro [last | SESSION-ID] [--json | --markdown | --export NAME.md]
/waymark retro show [last | SESSION-ID] FINDING-ID | SEQ [--json]
/waymark guard status [--json]
/waymark guard mode off|observe|warn|block
/waymark guard delivery model|user
/waymark guard feedback ID helpful|unnecessary|uncertain
/waymark guard feedback missed
/waymark guard allow ID`

// command answers /waymark. The answer to retro is sent when it is ready, so that
// a long log keeps no agent waiting.
func (s *server) command(id int, a *agent, header waymark.Header, request rawjson.Value) (r reply, ready bool) {
	words := strings.Fields(request.Get("line").Text())
	switch {
	case len(words) == 0 || slices.Contains([]string{"help", "--help", "-h"}, words[len(words)-1]):
		return reply{Text: usage}, true
	case words[0] == "guard":
		return answer(s.control(a, words[1:])), true
	case words[0] != "retro":
		return reply{Text: usage, Failed: true}, true
	}
	var text strings.Builder
	env := cli.Env{Args: words[1:], Stdout: &text, Stderr: &text, Getenv: s.env.Getenv, Cwd: header.Cwd, Home: s.env.Home, Session: header.ID}
	if (dsh.Format{}).Unreadable(s.admission.home) != nil {
		if !request.Get("events").Exists() {
			return reply{History: true}, true
		}
		env.Stdin = asLog(request)
	}
	cfg, admit := s.settings.Config, s.admission.admit
	s.reports.Go(func() {
		defer s.survive(id, nil)
		err := retrocmd.Serve(env, cfg, admit)
		if errors.Is(err, retrocmd.ErrHelp) {
			s.send(id, reply{Text: usage})
			return
		}
		s.send(id, answer(text.String(), err))
	})
	return reply{}, false
}

// asLog returns the header and the events of a request as the lines of a log.
func asLog(request rawjson.Value) io.Reader {
	var log bytes.Buffer
	log.Write(request.Get("header").Bytes())
	for event := range request.Get("events").Items() {
		log.WriteByte('\n')
		log.Write(event.Bytes())
	}
	log.WriteByte('\n')
	return &log
}

func (s *server) control(a *agent, args []string) (string, error) {
	asJSON := slices.Contains(args, "--json")
	if args = slices.DeleteFunc(args, func(arg string) bool { return arg == "--json" }); len(args) == 0 {
		args = []string{"status"}
	}
	text, err := a.Control(args, asJSON)
	if err != nil && args[0] == "allow" { // the user cannot type into a subagent
		for _, other := range s.agents {
			if other.root != a.root {
				continue
			}
			if text, err := other.Control(args, asJSON); err == nil {
				return text, nil
			}
		}
	}
	return text, err
}

func answer(text string, err error) reply {
	if err != nil {
		return reply{Text: redact.Secrets(redact.Line(err.Error())), Failed: true}
	}
	return reply{Text: strings.TrimRight(text, "\n")}
}
