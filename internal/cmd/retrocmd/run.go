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
	diff                  bool
	all                   bool
}

func parse(args []string) (*options, error) {
	o := &options{Flags: cli.NewFlags()}
	o.BoolVar(&o.markdown, "markdown", false, "")
	o.StringVar(&o.export, "export", "", "")
	o.StringVar(&o.since, "since", "", "")
	o.BoolVar(&o.html, "html", false, "")
	o.BoolVar(&o.rules, "rules", false, "")
	o.BoolVar(&o.diff, "diff", false, "")
	o.BoolVar(&o.all, "all", false, "")
	err := o.Parse(args)
	modes := o.countModes()
	exports, project, show := o.export != "", o.Arg(0) == "project", o.Arg(0) == "show"
	const minShowArgs, maxShowArgs = 2, 3 // show itself, perhaps a session, and what to show
	switch {
	case err != nil || o.Help:
		return o, err
	case show && (o.NArg() < minShowArgs || o.NArg() > maxShowArgs || o.Arg(o.NArg()-1) == ""):
		return o, errors.New("expected show [SESSION] FINDING-ID | SEQ | CALL-ID")
	case o.all && o.Arg(0) != "list":
		return o, errors.New("--all goes with list")
	case o.NArg() > 1 && !project && !show:
		return o, fmt.Errorf("expected one session, not %d arguments", o.NArg())
	case modes > 1:
		return o, errors.New("--json, --markdown, --html, --rules, --diff and --export exclude each other")
	case !project && (o.rules || o.diff || o.since != ""):
		return o, errors.New("--rules, --diff and --since go with project")
	case (show || o.Arg(0) == "list") && modes > 0 && !o.JSON:
		return o, fmt.Errorf("%s prints only text or --json", o.Arg(0))
	case exports:
		return o, private.CheckReportName(o.export)
	}
	return o, nil
}

// countModes returns how many of the flags that choose the output are set.
func (o *options) countModes() int {
	n := 0
	for _, isSet := range []bool{o.JSON, o.markdown, o.html, o.rules, o.diff, o.export != ""} {
		if isSet {
			n++
		}
	}
	return n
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
	return o.run(env, cfg)
}

func (o *options) run(env cli.Env, cfg config.Config) error {
	o.language = cfg.Language
	finder := sessions.Finder{Env: env, Skipped: func(err error) { env.Warn(name, err) }}
	switch o.Arg(0) {
	case "list":
		return o.list(finder)
	case "show":
		return o.show(finder, cfg)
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
