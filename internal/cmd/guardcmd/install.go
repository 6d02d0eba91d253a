package guardcmd

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/waymark/waymark/guard"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/hook"
	"github.com/waymark/waymark/internal/rawjson"
	"github.com/waymark/waymark/internal/redact"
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

func (o options) install(env cli.Env) error {
	host, err := hostNamed(o.Arg(o.NArg() - 1))
	if err != nil || o.NArg() != 2 {
		return cli.Usage(cmp.Or(err, errors.New("name one host")))
	}
	mode := guard.Mode(cmp.Or(o.mode, string(guard.Off)))
	l, err := config.Language(o.Lang, env.Getenv)
	if err := cmp.Or(err, mode.Validate()); err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return err
	}
	if o.Arg(0) == "uninstall" {
		mode = ""
	}
	plan, err := hook.Plan(env, host, mode, program)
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
	path := redact.Line(plan.Path)
	text := l.Sprintf("Installed the hook in %s, in mode %s.", path, mode)
	switch mode {
	case "":
		if text = l.Sprintf("Removed the hook from %s, and deleted its saved state.", path); !changed {
			text = l.Sprintf("There is no hook in %s.", path)
		}
	case guard.Off:
		text += l.Text("\nThat only audits compactions. For notices, install with --mode warn.")
	default:
	}
	if step := host.AfterInstall(l); step != "" && mode != "" {
		text += "\n" + step
	}
	_, err = fmt.Fprintln(env.Stdout, text)
	return err
}
