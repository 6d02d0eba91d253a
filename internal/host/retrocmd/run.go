// Package retrocmd is the retro command, for examples/retro and for hosts that
// serve it from inside a session.
package retrocmd

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/pflag"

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
	target, export, lang, config string
	json, markdown, help         bool
}

func parse(args []string) (o options, err error) {
	flags := pflag.NewFlagSet(name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&o.json, "json", false, "")
	flags.BoolVar(&o.markdown, "markdown", false, "")
	flags.StringVar(&o.export, "export", "", "")
	flags.StringVar(&o.lang, "lang", "", "")
	flags.StringVar(&o.config, "config", "", "")
	flags.BoolVarP(&o.help, "help", "h", false, "")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	o.target = flags.Arg(0)
	if o.help = o.help || o.target == "help"; o.help {
		return o, nil
	}
	// An unset shell variable must not quietly select the default.
	flags.Visit(func(flag *pflag.Flag) {
		if flag.Value.String() == "" {
			err = fmt.Errorf("--%s needs a value", flag.Name)
		}
	})
	switch exports := o.export != ""; {
	case err != nil:
		return o, err
	case flags.NArg() > 1:
		return o, fmt.Errorf("expected one session, not %d arguments", flags.NArg())
	case flags.NArg() == 1 && o.target == "":
		return o, errors.New("the session argument is empty")
	case o.json && o.markdown || exports && (o.json || o.markdown):
		return o, errors.New("--json, --markdown and --export exclude each other")
	case o.target == "list" && (o.markdown || exports):
		return o, errors.New("list prints only text or --json")
	case exports:
		return o, private.CheckReportName(o.export)
	}
	return o, nil
}

func run(env cli.Env) error {
	o, err := parse(env.Args)
	if err != nil {
		return fmt.Errorf("%w (see --help)", err)
	}
	lang, err := config.Language(o.lang, env.Getenv)
	if err != nil {
		return err
	}
	if o.help {
		_, err := io.WriteString(env.Stdout, lang.Pick(helpEnglish, helpChinese))
		return err
	}
	cfg, err := config.Load(env, o.config, o.lang)
	if err != nil {
		return err
	}
	finder := sessions.Finder{Env: env, Skipped: func(err error) { env.Warn(name, err) }}
	if o.target == "list" {
		return list(finder, o.json, lang)
	}
	log, err := finder.Open(o.target)
	if err != nil {
		return err
	}
	defer log.Close()
	report, err := retro.AnalyzeStream(log.Header, log.Events(), cfg.Config)
	if err != nil {
		return fmt.Errorf("%s: %w", cmp.Or(log.Path, "standard input"), err)
	}
	switch {
	case o.json:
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
