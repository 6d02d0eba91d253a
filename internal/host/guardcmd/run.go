// Package guardcmd is the guard command.
package guardcmd

import (
	"errors"
	"fmt"

	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/config"
)

const name = "guard"

// Run runs the command and returns the exit code.
func Run(env cli.Env) int { return env.Exit(name, run(env)) }

func run(env cli.Env) error {
	flags := cli.NewFlags()
	if err := flags.Parse(env.Args); err != nil {
		return cli.Usage(err)
	}
	switch {
	case flags.Help:
		return config.Help(env, flags.Lang, helpEnglish, helpChinese)
	case flags.NArg() == 0:
		return cli.Usage(errors.New("name a command"))
	case flags.Arg(0) != "replay":
		return cli.Usage(fmt.Errorf("unknown command %.40q", flags.Arg(0)))
	case flags.NArg() > 2:
		return cli.Usage(errors.New("replay takes one session"))
	}
	return replay(env, flags)
}
