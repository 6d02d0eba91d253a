// Package compactioncmd is the compaction command.
package compactioncmd

import (
	"errors"
	"slices"
	"time"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/ledger"
)

const name = "compaction"

// Run runs the command and returns the exit code.
func Run(env cli.Env) int {
	lost, err := run(env)
	if code := env.Exit(name, err); code != 0 || !lost {
		return code
	}
	return 1
}

// Serve runs the command inside the session env.Session, with a host's settings.
func Serve(env cli.Env, cfg config.Config) error {
	o, err := parse(env.Args)
	if err != nil {
		return err
	}
	if o.ledger != "" {
		return errors.New("--ledger cannot be used here: the plugin writes the ledger")
	}
	cfg, err = cfg.Served(env, o.Flags)
	if err != nil {
		return err
	}
	_, err = o.run(env, cfg)
	return err
}

type options struct {
	*cli.Flags
	pinned   []string
	coverage float64
	ledger   string
	all      bool
}

func parse(args []string) (*options, error) {
	o := &options{Flags: cli.NewFlags()}
	o.StringArrayVar(&o.pinned, "pin", nil, "")
	o.Float64Var(&o.coverage, "coverage", 0, "")
	o.StringVar(&o.ledger, "ledger", "", "")
	o.BoolVar(&o.all, "all", false, "")
	return o, o.Parse(args)
}

func run(env cli.Env) (lost bool, err error) {
	o, err := parse(env.Args)
	if err != nil {
		return false, cli.Usage(err)
	}
	if o.Help {
		return false, config.Help(env, o.Lang, help)
	}
	cfg, err := config.Load(env, o.Config, o.Lang)
	if err != nil {
		return false, err
	}
	return o.run(env, cfg)
}

func (o *options) run(env cli.Env, cfg config.Config) (lost bool, err error) {
	cfg.Pinned = slices.Concat(cfg.Pinned, o.pinned)
	if o.Changed("coverage") {
		cfg.Coverage = o.coverage
	}
	if err := cfg.Validate(); err != nil {
		return false, cli.Usage(err)
	}

	a := &audit{
		env: env, cfg: cfg, all: o.all, out: newPrinter(env.Stdout, cfg.Language, o.JSON, o.all),
		often: tally{}, sessions: map[string]bool{}, copies: newCopies(),
	}
	if namesOneLog(env, o.Args()) {
		err = a.one(o.Arg(0))
	} else {
		err = a.several(o.Args())
	}
	if err != nil {
		return false, err
	}
	// The ledger is written first, as a closed pipe ends the process.
	if o.ledger != "" {
		err = ledger.Append(".", env.Path(o.ledger), a.unkept, time.Now())
	}
	if a.torn {
		err = errors.Join(err, errors.New("part of the log could not be read, so a compaction or a constraint may have been missed"))
	}
	return a.lost, errors.Join(err, a.out.finish())
}
