// Package retrocmd is the retro command, for examples/retro and for hosts that
// serve it from inside a session.
package retrocmd

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/private"
	"github.com/waymark/waymark/internal/host/sessions"
	"github.com/waymark/waymark/internal/inert"
	"github.com/waymark/waymark/retro"
)

const name = "retro"

// Run runs the command with the settings of its config file, and returns the
// exit code.
func Run(env cli.Env) int { return env.Exit(name, run(env)) }

type options struct {
	*cli.Flags
	export   string
	markdown bool
}

func parse(args []string) (*options, error) {
	o := &options{Flags: cli.NewFlags()}
	o.BoolVar(&o.markdown, "markdown", false, "")
	o.StringVar(&o.export, "export", "", "")
	err := o.Parse(args)
	switch exports := o.export != ""; {
	case err != nil || o.Help:
		return o, err
	case o.NArg() > 1:
		return o, fmt.Errorf("expected one session, not %d arguments", o.NArg())
	case o.JSON && o.markdown || exports && (o.JSON || o.markdown):
		return o, errors.New("--json, --markdown and --export exclude each other")
	case o.Arg(0) == "list" && (o.markdown || exports):
		return o, errors.New("list prints only text or --json")
	case exports:
		return o, private.CheckReportName(o.export)
	}
	return o, nil
}

func run(env cli.Env) error {
	o, err := parse(env.Args)
	if err != nil {
		return cli.Usage(err)
	}
	if o.Help {
		return config.Help(env, o.Lang, helpEnglish, helpChinese)
	}
	cfg, err := config.Load(env, o.Config, o.Lang)
	if err != nil {
		return err
	}
	finder := sessions.Finder{Env: env, Skipped: func(err error) { env.Warn(name, err) }}
	if o.Arg(0) == "list" {
		return list(finder, o.JSON, cfg.Language)
	}
	log, err := finder.Open(o.Arg(0))
	if err != nil {
		return err
	}
	return o.report(env, log, cfg)
}

// report analyses the log and closes it.
func (o *options) report(env cli.Env, log *host.Log, cfg config.Config) error {
	defer log.Close()
	report, err := retro.AnalyzeStream(log.Header, log.Events(), cfg.Config)
	if err != nil {
		return fmt.Errorf("%s: %w", cmp.Or(log.Path, "standard input"), err)
	}
	switch {
	case o.JSON:
		return report.WriteJSON(env.Stdout)
	case o.markdown:
		return report.WriteMarkdown(env.Stdout)
	case o.export != "":
		return export(env, o.export, report)
	}
	return report.WriteText(env.Stdout)
}

func export(env cli.Env, file string, report *retro.Report) error {
	var page bytes.Buffer
	if err := report.WriteMarkdown(&page); err != nil {
		return err
	}
	path, err := private.Export(env.Cwd, file, page.Bytes())
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(env.Stdout, report.Language.Sprintf("Wrote %s", "已写入 %s", inert.Line(path)))
	return err
}
