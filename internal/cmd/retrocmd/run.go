// Package retrocmd is the retro command, for examples/retro and for hosts that
// serve it from inside a session.
package retrocmd

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/internal/host"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/private"
	"github.com/waymark/waymark/internal/host/sessions"
	"github.com/waymark/waymark/internal/redact"
	"github.com/waymark/waymark/retro"
)

const name = "retro"

// Run runs the command with the settings of its config file, and returns the
// exit code.
func Run(env cli.Env) int { return env.Exit(name, run(env)) }

type options struct {
	*cli.Flags
	export, since         string
	language              retro.Language
	markdown, html, rules bool
}

func parse(args []string) (*options, error) {
	o := &options{Flags: cli.NewFlags()}
	o.BoolVar(&o.markdown, "markdown", false, "")
	o.StringVar(&o.export, "export", "", "")
	o.StringVar(&o.since, "since", "", "")
	o.BoolVar(&o.html, "html", false, "")
	o.BoolVar(&o.rules, "rules", false, "")
	err := o.Parse(args)
	modes := len(slices.DeleteFunc([]bool{o.JSON, o.markdown, o.html, o.rules, o.export != ""}, func(set bool) bool { return !set }))
	switch exports, project := o.export != "", o.Arg(0) == "project"; {
	case err != nil || o.Help:
		return o, err
	case o.NArg() > 1 && !project:
		return o, fmt.Errorf("expected one session, not %d arguments", o.NArg())
	case modes > 1:
		return o, errors.New("--json, --markdown, --html, --rules and --export exclude each other")
	case !project && (o.rules || o.since != ""):
		return o, errors.New("--rules and --since go with project")
	case o.Arg(0) == "list" && modes > 0 && !o.JSON:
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
		return config.Help(env, o.Lang, help)
	}
	cfg, err := config.Load(env, o.Config, o.Lang)
	if err != nil {
		return err
	}
	o.language = cfg.Language
	finder := sessions.Finder{Env: env, Skipped: func(err error) { env.Warn(name, err) }}
	switch o.Arg(0) {
	case "list":
		return list(finder, o.JSON, cfg.Language)
	case "project":
		return o.project(env, cfg)
	}
	log, err := finder.Open(o.Arg(0))
	if err != nil {
		return err
	}
	return o.report(env, log, log.EventsAhead(), cfg)
}

// report analyses the log and closes it.
func (o *options) report(env cli.Env, log *host.Log, events iter.Seq2[waymark.Event, error], cfg config.Config) error {
	defer log.Close()
	o.language, cfg.Timeline = cfg.Language, o.html
	report, err := retro.AnalyzeStream(log.Header, events, cfg.Config)
	if err != nil {
		return fmt.Errorf("%s: %w", cmp.Or(log.Path, "standard input"), err)
	}
	return o.write(env, report)
}

// A document is the report of a session or of a project.
type document interface {
	WriteText(io.Writer) error
	WriteJSON(io.Writer) error
	WriteMarkdown(io.Writer) error
	WriteHTML(io.Writer) error
}

func (o *options) write(env cli.Env, report document) error {
	switch {
	case o.html:
		return report.WriteHTML(env.Stdout)
	case o.JSON:
		return report.WriteJSON(env.Stdout)
	case o.markdown:
		return report.WriteMarkdown(env.Stdout)
	case o.export != "":
		return o.exportTo(env, report)
	}
	return report.WriteText(env.Stdout)
}

func (o *options) exportTo(env cli.Env, report document) error {
	var page bytes.Buffer
	if err := report.WriteMarkdown(&page); err != nil {
		return err
	}
	path, err := private.Export(env.Cwd, o.export, page.Bytes())
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(env.Stdout, o.language.Sprintf("Wrote %s", redact.Line(path)))
	return err
}
