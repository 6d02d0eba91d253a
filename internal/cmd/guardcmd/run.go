// Package guardcmd is the guard command.
package guardcmd

import (
	"errors"
	"fmt"
	"slices"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/cmd/chat"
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
	mode, session, host      string
	print, plugin, asDefault bool
}

func parse(args []string) (*options, error) {
	o := &options{Flags: cli.NewFlags()}
	o.StringVar(&o.mode, "mode", "", "")
	o.StringVar(&o.session, "session", "", "")
	o.StringVar(&o.host, "waymark", "", "")
	o.BoolVar(&o.print, "print", false, "")
	o.BoolVar(&o.plugin, "plugin", false, "")
	o.BoolVar(&o.asDefault, "default", false, "")
	return o, o.Parse(args)
}

// Run runs the command and returns the exit code.
func Run(env cli.Env) int {
	o, err := parse(env.Args)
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

// Answer returns the answer to a line that was typed after "/waymark" in a host.
func Answer(env cli.Env, host, line string) (string, error) {
	h, err := hostNamed(host)
	if err != nil {
		return "", err
	}
	env.Prefix = h.ChatPrefix()
	return chat.Chat{Guard: runInChat}.Answer(env, line), nil
}

func runInChat(env cli.Env) int {
	o, err := parse(env.Args)
	if err != nil {
		return env.Exit(name, cli.Usage(err))
	}
	if !o.isControl() {
		return env.Exit(name, fmt.Errorf("%.40q is no command here (see %shelp)", o.Arg(0), env.Prefix))
	}
	return env.Exit(name, o.run(env))
}

func (o *options) hook(env cli.Env, invalid error) {
	settings := hook.Options{
		Hosts: hosts(), Mode: guard.Mode(o.mode), Plugin: o.plugin, Config: o.Config, Lang: o.Lang, Invalid: invalid,
		OpenLog: sessions.Finder{Env: env}.Open,
		Chat:    chat.Chat{Guard: runInChat, Config: o.Config, Lang: o.Lang}.Command,
	}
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

func (o *options) run(env cli.Env) error {
	switch command := o.Arg(0); {
	case o.Help:
		return config.Help(env, o.Lang, help)
	case command == "":
		return cli.Usage(errors.New("name a command"))
	case o.asDefault && command != "mode" && command != "delivery":
		return cli.Usage(errors.New("--default goes with mode and delivery"))
	case o.plugin && (command != "install" || !o.print || o.mode+o.Config != ""):
		return cli.Usage(errors.New("--plugin goes with install HOST --print alone: the host itself installs a plugin"))
	case command == "install" || command == "uninstall":
		return o.install(env)
	case o.mode != "" || o.print:
		return cli.Usage(fmt.Errorf("%.40s takes neither --mode nor --print", command))
	case command == "replay" && o.NArg() > 2:
		return cli.Usage(errors.New("replay takes one session"))
	case command == "replay":
		return replay(env, o.Flags)
	case o.isControl():
		return o.control(env)
	}
	return cli.Usage(fmt.Errorf("unknown command %.40q", o.Arg(0)))
}
