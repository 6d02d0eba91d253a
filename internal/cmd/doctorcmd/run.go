// Package doctorcmd is the doctor command.
package doctorcmd

import (
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
	"github.com/waymark/waymark/internal/host/doctor"
	"github.com/waymark/waymark/internal/i18n"
)

const name = "doctor"

const help i18n.Page = `Show whether each host runs Waymark, and what to do if it does not.

  doctor [--json] [--lang en|zh]

It reads the hosts' settings, and neither changes nor starts anything.

Exit code: 0, or 1 if something that is installed cannot run, or 2 on an error.
`

// Run runs the command and returns the exit code.
func Run(env cli.Env) int {
	faulty, err := run(env)
	if code := env.Exit(name, err); code != 0 || !faulty {
		return code
	}
	return 1
}

func run(env cli.Env) (faulty bool, err error) {
	flags := cli.NewFlags()
	err = flags.Parse(env.Args)
	switch {
	case err != nil:
		return false, cli.Usage(err)
	case flags.Help:
		return false, config.Help(env, flags.Lang, help)
	case flags.NArg() > 0:
		return false, cli.Usage(errors.New("doctor takes no arguments"))
	}
	l, err := config.Spoken(env, flags.Lang)
	if err != nil {
		return false, err
	}
	report := doctor.ExamineAll(env, l, flags.Config)
	if flags.JSON {
		encoder := json.NewEncoder(env.Stdout)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		err = encoder.Encode(report)
	} else {
		_, err = io.WriteString(env.Stdout, describe(report, l))
	}
	return len(report.Problems) > 0 || slices.ContainsFunc(report.Hosts, doctor.Host.IsFaulty), err
}
