// Package compactioncmd is the compaction command.
package compactioncmd

import (
	"bufio"
	"errors"
	"fmt"
	"time"

	"github.com/waymark/waymark"
	"github.com/waymark/waymark/compaction"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/ledger"
	"github.com/waymark/waymark/internal/host/sessions"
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
	pinned, coverage, ledgerPath := flags.StringArray("pin", nil, ""), flags.Float64("coverage", 0, ""), flags.String("ledger", "", "")
	all := flags.Bool("all", false, "")
	if err := flags.Parse(env.Args); err != nil {
		return false, cli.Usage(err)
	}
	if flags.Help {
		return false, config.Help(env, flags.Lang, help)
	}
	if flags.NArg() > 1 {
		return false, cli.Usage(fmt.Errorf("expected one session, not %d arguments", flags.NArg()))
	}
	cfg, err := config.Load(env, flags.Config, flags.Lang)
	if err != nil {
		return false, err
	}
	if cfg.Pinned = append(cfg.Pinned, *pinned...); flags.Changed("coverage") {
		cfg.Coverage = *coverage
	}
	if err := cfg.Validate(); err != nil {
		return false, cli.Usage(err)
	}
	session, err := sessions.Follow(env, name, flags.Arg(0))
	if err != nil {
		return false, err
	}
	defer session.Close()
	auditor, err := compaction.NewAuditor(session.Header, cfg.Audit)
	if err != nil {
		return false, err
	}
	auditor.Home, auditor.All = cfg.Home, *all

	out := &printer{Writer: bufio.NewWriter(env.Stdout), l: cfg.Language, json: flags.JSON}
	var unkept []compaction.Record
	for event := range session.Events() {
		if event.Where().Agent != "" { // a subagent is given no constraints
			continue
		}
		records := auditor.Observe(event)
		if c, ok := event.(waymark.Compaction); ok && !c.Inherited {
			if err := out.compaction(c, records); err != nil {
				return false, err
			}
		}
		for _, record := range records {
			lost = lost || record.Sure && record.Status == compaction.Lost
			if record.Sure && record.Status != compaction.Kept && *ledgerPath != "" {
				unkept = append(unkept, record)
			}
		}
	}
	if n := auditor.Dropped(); n > 0 {
		env.Warn(name, fmt.Errorf("there are too many constraints: the oldest %d were not followed", n))
	}
	out.total(session.Skipped)
	// The ledger is written first, as a closed pipe ends the process.
	err = ledger.Append(".", env.Path(*ledgerPath), unkept, time.Now())
	if session.Torn {
		err = errors.Join(err, errors.New("part of the log could not be read, so a compaction or a constraint may have been missed"))
	}
	return lost, errors.Join(err, out.Flush())
}
