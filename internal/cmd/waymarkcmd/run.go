// Package waymarkcmd is the waymark command, which has the others as subcommands.
package waymarkcmd

import (
	"errors"
	"fmt"
	"os"
	"os/signal"

	"github.com/waymark/waymark/internal/cmd/compactioncmd"
	"github.com/waymark/waymark/internal/cmd/guardcmd"
	"github.com/waymark/waymark/internal/cmd/retrocmd"
	"github.com/waymark/waymark/internal/cmd/sidecar"
	"github.com/waymark/waymark/internal/host/cli"
	"github.com/waymark/waymark/internal/host/version"
)

const name = "waymark"

// Run runs the command and returns the exit code.
func Run(env cli.Env) int {
	if len(env.Args) == 0 {
		return env.Exit(name, cli.Usage(errors.New("name a command")))
	}
	command := env.Args[0]
	env.Args, env.Prefix = env.Args[1:], name+" "
	switch command {
	case "guard":
		return guardcmd.Run(env)
	case "retro":
		cli.TuneMemory()
		return retrocmd.Run(env)
	case "compaction":
		cli.TuneMemory()
		return compactioncmd.Run(env)
	case "sidecar":
		signal.Ignore(os.Interrupt) // Ctrl-C is for dsh, which then closes the input
		sidecar.Serve(env)
		return 0
	case "--version":
		_, err := fmt.Fprintln(env.Stdout, name, version.String())
		return env.Exit(name, err)
	}
	return env.Exit(name, cli.Usage(fmt.Errorf("unknown command %.40q", command)))
}
