package guardcmd

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/doctor"
	"github.com/waymark/waymark/internal/host/dsh"
	"github.com/waymark/waymark/internal/host/hook"
	"github.com/waymark/waymark/internal/i18n"
	"github.com/waymark/waymark/internal/rawjson"
)

func hostNamed(name string) (hook.Host, error) {
	for _, host := range hosts() {
		if host.Name() == name {
			return host, nil
		}
	}
	return nil, errors.New("name one host: claude-code or codex")
}

// installedIn is a host that the command line names, so no payload need show it.
type installedIn struct{ hook.Host }

func (installedIn) Sent(rawjson.Value) bool { return true }

// InstalledIn marks the saved state, so that uninstalling from another host leaves it.
func (h installedIn) InstalledIn() string { return h.Name() }

func (o *options) install(env cli.Env) error {
	if o.Arg(0) == "install" && o.Arg(1) == (dsh.Format{}).Name() {
		return fmt.Errorf("dsh has a plugin and no hook. To add it: %s", doctor.AddToDsh("web"))
	}
	host, err := hostNamed(o.Arg(o.NArg() - 1))
	if err != nil || o.NArg() != 2 {
		return cli.Usage(cmp.Or(err, errors.New("name one host")))
	}
	if o.plugin {
		hooks, err := hook.PluginHooks(host)
		if err == nil {
			_, err = env.Stdout.Write(hooks)
		}
		return err
	}
	l, err := config.Spoken(env, o.Lang)
	if err != nil {
		return err
	}
	request, err := o.request(env)
	if err != nil {
		return err
	}
	plan, err := hook.Plan(env, host, request)
	if err != nil {
		return err
	}
	if o.print {
		_, err := env.Stdout.Write(plan.Contents)
		return err
	}
	changed, err := plan.Apply()
	if err != nil {
		return err
	}
	var lines []string
	switch path := plan.Path; {
	case !request.Remove:
		lines = describeInstalled(plan, doctor.Examine(env, l, host.Name()), l)
	case changed:
		lines = []string{l.Sprintf("Removed the hook from %s, and deleted its saved state.", path)}
	default:
		lines = []string{l.Sprintf("There is no hook in %s.", path)}
	}
	_, err = fmt.Fprintln(env.Stdout, joinLines(lines))
	return err
}

// request checks now what the hook could only complain of in a session.
func (o *options) request(env cli.Env) (hook.Request, error) {
	if o.Arg(0) == "uninstall" {
		return hook.Request{Remove: true}, nil
	}
	request := hook.Request{Mode: guard.Mode(o.mode), Lang: o.Lang}
	if err := cmp.Or(request.Mode, guard.Off).Validate(); err != nil {
		return request, err
	}
	if o.Config != "" {
		if _, err := config.Load(env, o.Config, ""); err != nil {
			return request, err
		}
		request.Config = filepath.Clean(env.Path(o.Config)) // the hook runs in other folders
	}
	var err error
	request.Program, err = env.Executable()
	return request, err
}

// describeInstalled says what the host will now do, and what the user has yet to.
func describeInstalled(plan *hook.Installation, host doctor.Host, l i18n.Language) []string {
	var lines []string
	for _, installed := range host.Installations {
		if installed.Path != plan.Path {
			continue
		}
		done := l.Sprintf("Installed the hook in %s, in mode %s.", plan.Path, installed.Mode)
		if plan.Wrapped {
			done = l.Sprintf("A hook in %s is inside a command of yours, and was left as it is.", plan.Path)
		}
		lines = append(lines, done)
		lines = append(lines, installed.Next...)
	}
	return append(lines, host.Next...)
}
