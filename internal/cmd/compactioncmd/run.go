// Package compactioncmd is the compaction command.
package compactioncmd

import (
	"errors"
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

func run(env cli.Env) (lost bool, err error) {
	flags := cli.NewFlags()
	pinned := flags.StringArray("pin", nil, "")
	coverage := flags.Float64("coverage", 0, "")
	ledgerPath := flags.String("ledger", "", "")
	all := flags.Bool("all", false, "")
	if err := flags.Parse(env.Args); err != nil {
		return false, cli.Usage(err)
	}
	if flags.Help {
		return false, config.Help(env, flags.Lang, help)
	}
	cfg, err := config.Load(env, flags.Config, flags.Lang)
	if err != nil {
		return false, err
	}
	cfg.Pinned = append(cfg.Pinned, *pinned...)
	if flags.Changed("coverage") {
		cfg.Coverage = *coverage
	}
	if err := cfg.Validate(); err != nil {
		return false, cli.Usage(err)
	}

	a := &audit{
		env: env, cfg: cfg, all: *all, out: newPrinter(env.Stdout, cfg.Language, flags.JSON),
		often: tally{}, sessions: map[string]bool{}, copies: newCopies(),
	}
	if namesOneLog(env, flags.Args()) {
		err = a.one(flags.Arg(0))
	} else {
		err = a.several(flags.Args())
	}
	if err != nil {
		return false, err
	}
	// The ledger is written first, as a closed pipe ends the process.
	if *ledgerPath != "" {
		err = ledger.Append(".", env.Path(*ledgerPath), a.unkept, time.Now())
	}
	if a.torn {
		err = errors.Join(err, errors.New("part of the log could not be read, so a compaction or a constraint may have been missed"))
	}
	return a.lost, errors.Join(err, a.out.finish())
}
