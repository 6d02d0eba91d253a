package sidecar

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/cmd/compactioncmd"
	"github.com/waymark/waymark/internal/cmd/doctorcmd"
	"github.com/waymark/waymark/internal/cmd/retrocmd"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/dsh"
	"github.com/waymark/waymark/internal/rawjson"
	"github.com/waymark/waymark/internal/redact"
)

const prefix = "/waymark "

const usage = `/waymark retro [last | SESSION-ID] [--json | --markdown | --export NAME.md]
/waymark retro show [last | SESSION-ID] FINDING-ID | SEQ [--json]
/waymark list [--all] [--json]
/waymark project [--since 30d] [--rules | --diff | --json | --markdown | --export NAME.md]
/waymark compaction [last | SESSION-ID | project] [--all] [--json]
/waymark guard status [--json]
/waymark guard mode off|observe|warn|block [--default]
/waymark guard delivery model|user [--default]
/waymark guard feedback ID helpful|unnecessary|uncertain
/waymark guard feedback missed
/waymark guard allow ID
/waymark doctor [--json]`

// A report is a command that reads files, and so may take long.
type report struct {
	serve func(cli.Env, config.Config) error
	args  []string
}

// command answers /waymark, unless it has started a report.
func (s *server) command(id int, a *agent, header waymark.Header, request rawjson.Value) (r reply, ready bool) {
	words := strings.Fields(request.Get("line").Text())
	if len(words) == 0 || slices.Contains([]string{"help", "--help", "-h"}, words[len(words)-1]) {
		return reply{Text: usage}, true
	}
	env := cli.Env{
		Getenv: s.env.Getenv, Cwd: header.Cwd, Home: s.env.Home,
		Session: header.ID, Admit: s.admission.admit, Prefix: prefix,
	}
	var asked report
	switch words[0] {
	case "guard":
		return answer(s.control(a, words[1:])), true
	case "status", "mode", "delivery", "feedback", "allow":
		return answer(s.control(a, words)), true
	case "retro":
		asked = report{retrocmd.Serve, words[1:]}
	case "project", "list", "show":
		asked = report{retrocmd.Serve, words}
	case "compaction":
		asked = report{compactioncmd.Serve, words[1:]}
	case "doctor":
		s.startReport(id, report{serveDoctor, words[1:]}, env)
		return reply{}, false
	default:
		return reply{Text: usage, Failed: true}, true
	}
	hasLog := dsh.Format{}.Unreadable(s.admission.home) == nil
	if !hasLog && !request.Get("events").Exists() {
		return reply{History: true}, true
	}
	if !hasLog {
		env.Stdin = asLog(request)
	}
	s.startReport(id, asked, env)
	return reply{}, false
}

// startReport sends the answer when it is ready, so that a long log keeps no agent waiting.
func (s *server) startReport(id int, asked report, env cli.Env) {
	cfg := s.settings.Config
	s.reports.Go(func() {
		defer s.survive(id, nil)
		var text strings.Builder
		env.Args, env.Stdout, env.Stderr = asked.args, &text, &text
		err := asked.serve(env, cfg)
		if errors.Is(err, pflag.ErrHelp) {
			s.send(id, reply{Text: usage})
			return
		}
		s.send(id, answer(text.String(), err))
	})
}

func serveDoctor(env cli.Env, cfg config.Config) error {
	env.Args = append([]string{"--lang", string(cfg.Language)}, env.Args...)
	doctorcmd.Run(env) // it prints its own errors
	return nil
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

// answer keeps what was printed before an error, such as the audit of a damaged log.
func answer(text string, err error) reply {
	if err != nil {
		return reply{Text: text + redact.Secrets(redact.Line(err.Error())), Failed: true}
	}
	return reply{Text: strings.TrimRight(text, "\n")}
}
