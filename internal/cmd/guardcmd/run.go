// Package guardcmd is the guard command.
package guardcmd

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/claudecode"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/codex"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/hook"
	"github.com/waymark/waymark/internal/host/sessions"
)

const name = "guard"

// hosts has Codex first, since its payloads are Claude Code's with more in them.
func hosts() []hook.Host { return []hook.Host{codex.Hooks{}, claudecode.Hooks{}} }

type options struct {
	*cli.Flags
	mode, session, host string
	print               bool
}

// Run runs the command and returns the exit code.
func Run(env cli.Env) int {
	o := options{Flags: cli.NewFlags()}
	o.StringVar(&o.mode, "mode", "", "")
	o.StringVar(&o.session, "session", "", "")
	o.StringVar(&o.host, "waymark", "", "")
	o.BoolVar(&o.print, "print", false, "")
	err := o.Parse(env.Args)
	// A host takes exit code 2 as a denial, so the hook has no usage errors.
	if !o.Help && (o.Arg(0) == "hook" || err != nil && slices.Contains(env.Args, "hook")) {
		o.hook(env, err)
		return 0
	}
	if err != nil {
		return env.Exit(name, cli.Usage(err))
	}
	return env.Exit(name, o.run(env))
}

func (o options) hook(env cli.Env, invalid error) {
	settings := hook.Options{Hosts: hosts(), Mode: guard.Mode(cmp.Or(o.mode, string(guard.Off))), Config: o.Config, Lang: o.Lang, Invalid: invalid}
	settings.OpenLog = sessions.Finder{Env: env}.Open
	if host, err := hostNamed(o.host); err == nil {
		settings.Hosts = callers(host)
	}
	hook.Run(env, settings)
}

// callers returns the hosts that may run a hook that was installed in host. Codex
// imports the hooks of Claude Code with their command lines unchanged.
func callers(host hook.Host) []hook.Host {
	return []hook.Host{codex.Hooks{}, installedIn{host}}
}

func (o options) run(env cli.Env) error {
	switch command := o.Arg(0); {
	case o.Help:
		return config.Help(env, o.Lang, help)
	case command == "":
		return cli.Usage(errors.New("name a command"))
	case command == "install" || command == "uninstall":
		return o.install(env)
	case o.mode != "" || o.print:
		return cli.Usage(fmt.Errorf("%.40s takes neither --mode nor --print", command))
	case command == "replay" && o.NArg() > 2:
		return cli.Usage(errors.New("replay takes one session"))
	case command == "replay":
		return replay(env, o.Flags)
	case !slices.Contains([]string{"status", "mode", "delivery", "feedback", "allow"}, command):
		return cli.Usage(fmt.Errorf("unknown command %.40q", command))
	}
	settings := hook.Options{Config: o.Config, Lang: o.Lang, OpenLog: sessions.Finder{Env: env}.Open}
	answer, err := hook.Control(env, settings, o.session, o.Args(), o.JSON)
	if err == nil {
		_, err = fmt.Fprintln(env.Stdout, answer)
	}
	return err
}
