package guardcmd

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/doctor"
	"github.com/waymark/waymark/internal/host/hook"
	"github.com/waymark/waymark/internal/host/live"
	"github.com/waymark/waymark/internal/host/sessions"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/redact"
)

func (o *options) isControl() bool {
	return slices.Contains([]string{"status", "mode", "delivery", "feedback", "allow"}, o.Arg(0))
}

// control runs a command on a session's guard.
func (o *options) control(env cli.Env) error {
	l, err := config.Spoken(env, o.Lang)
	if err != nil {
		return err
	}
	var answer string
	if o.asDefault {
		answer, err = o.storeDefault(env, l)
	} else {
		answer, err = o.inSession(env)
	}
	if errors.Is(err, hook.ErrNoSession) {
		answer, err = o.withoutSession(env, l)
	}
	if err == nil {
		_, err = fmt.Fprintln(env.Stdout, answer)
	}
	return err
}

func (o *options) inSession(env cli.Env) (string, error) {
	settings := hook.Options{Config: o.Config, Lang: o.Lang, OpenLog: sessions.Finder{Env: env}.Open}
	command := hook.Command{Words: o.Args(), Session: o.session, JSON: o.JSON, AsDefault: o.asDefault}
	return hook.Control(env, settings, command)
}

// withoutSession tells a hook that has not run here yet from one that is missing.
func (o *options) withoutSession(env cli.Env, l i18n.Language) (string, error) {
	if o.Arg(0) == "mode" || o.Arg(0) == "delivery" {
		return "", fmt.Errorf("%w: give --default for your later sessions, or --session ID", hook.ErrNoSession)
	}
	var lines []string
	for _, installed := range installations(env, l) {
		lines = append(lines, l.Sprintf("The hook is installed in %s, in mode %s.", installed.Path, installed.Mode))
		lines = append(lines, installed.Next...)
	}
	switch {
	case lines == nil:
		return "", fmt.Errorf("%w, and is not installed: run %sguard install HOST", hook.ErrNoSession, env.Prefix)
	case o.Arg(0) != "status" || o.JSON:
		return "", fmt.Errorf("%w, though it is installed: start one, or give --session ID", hook.ErrNoSession)
	}
	return joinLines(append(lines, l.Text("It has seen no session in this folder yet."))), nil
}

// storeDefault also changes the session that the command is typed in, if there is one.
func (o *options) storeDefault(env cli.Env, l i18n.Language) (string, error) {
	if o.NArg() != 2 {
		return "", live.ErrUsage
	}
	start, _ := config.LoadStart(env) // this is also how a damaged file is replaced
	if o.Arg(0) == "mode" {
		start.Mode = guard.Mode(o.Arg(1))
	} else {
		start.Delivery = guard.Delivery(o.Arg(1))
	}
	if err := start.Save(env); err != nil {
		return "", err
	}
	lines := []string{l.Sprintf("Your sessions now start in mode %s, with delivery %s.", start.Mode, start.Delivery)}
	if o.session != "" || env.Sessions() != nil {
		if answer, err := o.inSession(env); err == nil {
			lines = append(lines, l.Text("This session too. ")+answer)
		}
	}
	for _, installed := range installations(env, l) {
		if o.Arg(0) == "mode" && installed.Mode != start.Mode {
			lines = append(lines, l.Sprintf("The hook in %s has a --mode of its own, %s, which holds there.",
				installed.Path, installed.Mode))
		}
	}
	if o.JSON {
		text, err := json.Marshal(start)
		return string(text), err
	}
	return joinLines(lines), nil
}

func installations(env cli.Env, l i18n.Language) (all []doctor.Installation) {
	for _, host := range hosts() {
		all = append(all, doctor.Examine(env, l, host.Name()).Installations...)
	}
	return all
}

// joinLines keeps what comes from a file of settings from acting on the terminal.
func joinLines(lines []string) string {
	for i := range lines {
		lines[i] = redact.Line(lines[i])
	}
	return strings.Join(lines, "\n")
}
