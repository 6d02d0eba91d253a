package retrocmd

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/sessions"
)

// ErrHelp is the error of [Serve] for a request for help, which the host words.
var ErrHelp = errors.New("help was asked for")

// Serve runs the command inside the session env.Session, with a host's settings. It
// reads only sessions that admit accepts, and never a named file or standard input.
func Serve(env cli.Env, cfg config.Config, admit func(waymark.Header) error) error {
	o, err := parse(env.Args)
	switch {
	case err != nil:
		return err
	case o.Help:
		return ErrHelp
	case o.Arg(0) == "project" || o.html:
		return errors.New("project and --html need the retro command")
	case o.Config != "":
		return errors.New("--config cannot be used here: the settings are the plugin's")
	case o.Lang != "":
		if cfg.Language, err = config.Language(o.Lang, env.Getenv); err != nil {
			return err
		}
	}
	if o.Arg(0) == "show" {
		return o.show(env, cfg, func(env cli.Env) opener { return admitting(env, admit) })
	}
	log, err := admitting(env, admit)(o.Arg(0))
	if err != nil {
		return err
	}
	return o.report(env, log, log.Events(), cfg)
}

// admitting opens only the sessions that admit accepts.
func admitting(env cli.Env, admit func(waymark.Header) error) opener {
	return func(target string) (*host.Log, error) {
		log, err := openSession(sessions.Finder{Env: env}, target, admit)
		if err != nil {
			return nil, err
		}
		if err := admit(log.Header); err != nil {
			log.Close()
			return nil, err
		}
		return log, nil
	}
}

func openSession(finder sessions.Finder, target string, admit func(waymark.Header) error) (*host.Log, error) {
	// The host hands over the current session if it has no log that can be read.
	if env := finder.Env; env.Stdin != nil && (target == "" || target == env.Session) {
		return host.OpenStream(env.Stdin, sessions.Formats()...)
	}
	if target == "last" {
		entries, err := finder.List()
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			if !finder.IsCurrent(e.Header.ID) && admit(e.Header) == nil {
				return host.Open(e.Path, sessions.Formats()...)
			}
		}
		return nil, fmt.Errorf("no earlier session ran in %s", finder.Env.Cwd)
	}
	if _, err := os.Lstat(finder.Env.Path(target)); target != "" && err == nil || target == "-" || strings.ContainsAny(target, `/\`) {
		return nil, fmt.Errorf("%s: only last or a session id can be given here, not a file", target)
	}
	return finder.Open(target)
}
