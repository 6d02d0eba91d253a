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
	text := l.Sprintf("Installed the hook in %s, in mode %s.", "已在 %s 中安装钩子，模式为 %s。", path, mode)
	switch mode {
	case "":
		if text = l.Sprintf("Removed the hook from %s, and deleted its saved state.", "已从 %s 中移除钩子，并删除其保存的状态。", path); !changed {
			text = l.Sprintf("There is no hook in %s.", "%s 中没有钩子。", path)
		}
	case guard.Off:
		text += l.Pick("\nThat only audits compactions. For notices, install with --mode warn.", "\n该模式只审查压缩。需要提醒请加上 --mode warn 重新安装。")
	default:
	}
	if step := l.Pick(host.AfterInstall()); step != "" && mode != "" {
		text += "\n" + step
	}
	_, err = fmt.Fprintln(env.Stdout, text)
	return err
}
